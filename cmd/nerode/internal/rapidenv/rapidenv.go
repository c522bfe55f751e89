// Package rapidenv hides rapid's environment variables from rapid. They are meant for
// go test: in a command, RAPID_LOG would print among the results, and a malformed value
// would panic before main.
//
// Go initialises packages in the order of their import paths, as far as their imports
// allow. This one comes before pgregory.net/rapid, and imports nothing that rapid does not.
package rapidenv

import (
	"os"
	"strings"
)

// Other variables that begin with RAPID_ may be meant for a user's process.
const names = "CHECKS STEPS FAILFILE NOFAILFILE SEED LOG V DEBUG DEBUGVIS SHRINKTIME"

func init() {
	for name := range strings.FieldsSeq(names) {
		_ = os.Unsetenv("RAPID_" + name) // it fails only on a malformed name
	}
}

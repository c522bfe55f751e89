package formats_test

import (
	"runtime/debug"
	"testing"
)

// The tests make much short-lived text while the live heap stays at a few megabytes. At
// the usual setting, a third of their time goes to collecting it.
const gcPercent = 400

func TestMain(m *testing.M) {
	debug.SetGCPercent(gcPercent)
	m.Run()
}

package formats

import (
	"fmt"
	"strings"
)

// A Dialect is the tool whose reader [WriteDOT] suits where no label suits both. With
// ordinary names only a Moore machine's states differ: name|output for AALpy, and
// name / output for LearnLib. Nerode reads either dialect without loss.
//
// Where a tool cannot take a character, the label has a character reference such as
// &#47;, which Graphviz draws as the character and the tool keeps as it is. The tool
// then has the same machine under other names, and [DOTOptions] Note is told so.
type Dialect string

// The dialects.
const (
	AALpy    Dialect = "aalpy"
	LearnLib Dialect = "learnlib" // whose files AutomataLib reads
)

// MarshalText returns the dialect's name.
func (d Dialect) MarshalText() ([]byte, error) { return []byte(d), nil }

// UnmarshalText takes a dialect's name, in any letter case.
func (d *Dialect) UnmarshalText(name []byte) error {
	named := Dialect(strings.ToLower(string(name)))
	if err := named.check(); err != nil {
		return err
	}
	*d = named
	return nil
}

func (d Dialect) check() error {
	if d != "" && d != AALpy && d != LearnLib {
		return fmt.Errorf("unknown dialect %q: choose %s or %s", string(d), AALpy, LearnLib)
	}
	return nil
}

func (d Dialect) tool() string {
	if d == LearnLib {
		return "LearnLib"
	}
	return "AALpy"
}

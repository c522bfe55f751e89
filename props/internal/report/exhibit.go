// Package report shows what a check found: the tables for a terminal, and a folder for
// each failure. It knows nothing of how a case ran.
package report

import (
	"context"
	"errors"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/props/page"
)

// An Exhibit is what a family of subjects shows of a run that failed.
type Exhibit struct {
	// Hypothesis, if not nil, is drawn beside the target.
	Hypothesis automata.Automaton
	// Brief is what a terminal is shown in place of the sections.
	Brief page.Facts
	// Sections, if not nil, returns what shows the subject's working.
	Sections func(context.Context) []page.Section
	// DrawsItself says that the sections already draw the two automata.
	DrawsItself bool
}

// A Mismatch is a failure that shows on one word.
type Mismatch struct {
	error
	Word automata.Word
	// Other, if not nil, is the automaton to compare with the target on the word.
	Other automata.Automaton
}

func (m Mismatch) Unwrap() error { return m.error }

// OnWord returns err, which is not nil, as a [Mismatch].
func OnWord(err error, w automata.Word, other automata.Automaton) error {
	return Mismatch{err, append(automata.Word{}, w...), other}
}

// MismatchOf returns the mismatch in err, or one whose word is nil.
func MismatchOf(err error) Mismatch {
	m, _ := errors.AsType[Mismatch](err)
	return m
}

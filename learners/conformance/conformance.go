// Package conformance learns black boxes: targets that run words, but cannot
// say whether a hypothesis is right. Tests stand in for that answer.
package conformance

import (
	"context"
	"fmt"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/internal/enum"
)

// A Method is a way of choosing tests.
type Method uint8

// The methods. Wp, W and H are complete: they find every difference in a target
// that has at most ExtraStates more states than the hypothesis needs.
const (
	Wp          Method = iota // Fujiwara and others' Wp-method
	W                         // Chow's and Vasilevskii's W-method, which needs more tests
	RandomWp                  // a word to a state, random symbols and a separating suffix
	RandomWords               // uniform symbols
	H                         // Dorofeeva and others' H-method, which needs the fewest tests
)

var methodNames = [...]string{"wp", "w", "random-wp", "random-words", "h"}

// String returns the name that commands use for m.
func (m Method) String() string { return enum.Name(m, methodNames[:]) }

// IsComplete reports whether m finds every difference within its reach.
func (m Method) IsComplete() bool { return m == Wp || m == W || m == H }

// MarshalText returns m's name.
func (m Method) MarshalText() ([]byte, error) { return []byte(m.String()), nil }

// UnmarshalText sets m from its name, in either letter case.
func (m *Method) UnmarshalText(name []byte) error {
	return enum.Set(m, name, "tester", methodNames[:])
}

// A Tester looks for a counterexample with membership queries only.
type Tester struct {
	Method Method
	// ExtraStates is the reach of a complete method. Each one more multiplies the
	// tests by the number of symbols.
	ExtraStates int
	// Tests is the number of random tests. Beside a complete method they are
	// RandomWp's, and look beyond its reach.
	Tests int
	// Length is the mean number of random symbols in a test. Zero means 10.
	Length int
	// Guided runs tests of a machine's untried combinations of transitions among those of a
	// complete method. They find many differences at a fraction of its cost.
	Guided bool
	Seed   uint64
	// Watch, if not nil, is told of the progress after each batch of tests.
	Watch func(Progress)
}

// maxLength keeps one test, whose length is geometric, within a few megabytes.
const maxLength = 100_000

// Check returns an error if t's settings are out of range.
func (t Tester) Check() error {
	switch {
	case int(t.Method) >= len(methodNames):
		return fmt.Errorf("unknown tester: %s", t.Method)
	case t.ExtraStates < 0 || t.Tests < 0:
		return fmt.Errorf("a tester cannot have %d extra states and %d tests", t.ExtraStates, t.Tests)
	case t.Length < 0 || t.Length > maxLength:
		return fmt.Errorf("the length of tests must be from 0 to 100,000, not %d", t.Length)
	}
	return nil
}

// Guarantee says what is known of a hypothesis of this size that has passed.
func (t Tester) Guarantee(size int) string {
	if !t.Method.IsComplete() {
		return fmt.Sprintf("none: the result passed %d random tests (%s)", t.Tests, t.Method)
	}
	const format = "right if the target needs at most %d states (%s-method, %d extra)"
	return fmt.Sprintf(format, size+t.ExtraStates, t.Method, t.ExtraStates)
}

// Test returns a word on which the box and the hypothesis differ, or nil. It makes
// its tests as it goes, the shallow ones first.
func (t Tester) Test(
	ctx context.Context,
	box learners.Teacher,
	hypothesis automata.Automaton,
) (*learners.Counterexample, error) {
	e, err := t.examine(ctx, box, hypothesis, newObservations())
	if err != nil {
		return nil, err
	}
	return e.counterexample(ctx)
}

// Progress says how far the tests of one hypothesis have come.
type Progress struct {
	// Size is the number of states, or the dimension, that the hypothesis needs.
	Size int
	// ExtraStates is the reach of the tests that it has passed so far, or [NoGuarantee].
	ExtraStates int
	// Left is the share of a complete method's suite that is still to be run.
	Left float64
}

// NoGuarantee is the reach of tests that prove nothing.
const NoGuarantee = -1

func (t Tester) report(p Progress) {
	if t.Watch != nil {
		t.Watch(p)
	}
}

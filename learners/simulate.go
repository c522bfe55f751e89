package learners

import (
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners/internal/enum"
)

// A Style is a way of choosing among the counterexamples to a hypothesis.
type Style uint8

// The styles of counterexample.
const (
	Shortest Style = iota // as short as any
	Random                // a random word, as random testing would find
	Long                  // a long word that goes wrong at its end
	Padded                // a shortest word, and then symbols that don't matter
	Late                  // a long word on which the hypothesis follows the target until near its end
)

var styleNames = [...]string{"shortest", "random", "long", "padded", "late"}

// String returns the name that files and commands use for s.
func (s Style) String() string { return enum.Name(s, styleNames[:]) }

// MarshalText returns s's name.
func (s Style) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText sets s from its name, in either letter case.
func (s *Style) UnmarshalText(name []byte) error {
	return enum.Set(s, name, "style of counterexample", styleNames[:])
}

// Examples says which counterexamples a simulated teacher gives. The zero
// Examples asks for shortest ones.
type Examples struct {
	Style Style
	// Length is the length that styles other than Shortest aim for, at most
	// 100,000. Zero means 30. A counterexample is longer if no shorter one exists,
	// and may be shorter if long ones are rare. A Late one has this many symbols before its
	// first wrong step, or else it is Long.
	Length int
	// Words are tried first: the teacher gives the first of them on which the
	// hypothesis is wrong.
	Words []automata.Word
	Seed  uint64
	// Tolerance is how far a hypothesis over R must be from the target for there to be a
	// counterexample. Zero means [automata.DefaultTolerance].
	Tolerance float64
}

const (
	defaultExampleLength = 30
	maxExampleLength     = 100_000
)

// Simulate returns a teacher that answers from a target: a DFA, a complete
// Moore or Mealy machine, or a multiplicity automaton. It finds a
// counterexample whenever there is one, which for an [automata.Real] is whenever
// [automata.Real.Compare] finds one beyond the tolerance.
func Simulate(target automata.Automaton, examples Examples) (Teacher, error) {
	switch {
	case examples.Style > Late:
		return nil, fmt.Errorf("unknown style of counterexample: %s", examples.Style)
	case examples.Length < 0 || examples.Length > maxExampleLength:
		return nil, fmt.Errorf(
			"the length of counterexamples must be from 0 to %d, not %d",
			maxExampleLength,
			examples.Length,
		)
	case examples.Length == 0:
		examples.Length = defaultExampleLength
	}
	var exact Teacher
	err := errors.New("a simulated teacher needs a target")
	if m, ok := target.(*automata.Machine); ok && m != nil {
		exact, err = newMachineTeacher(m)
	} else if w, ok := target.(*automata.Weighted); ok && w != nil {
		exact = newWeightedTeacher(w)
		err = nil
	} else if r, ok := target.(*automata.Real); ok && r != nil {
		exact, err = newRealTeacher(r, examples.Tolerance)
	}
	if err != nil || examples.Style == Shortest && len(examples.Words) == 0 {
		return exact, err
	}
	for _, w := range examples.Words {
		if err := target.Alphabet().Check(w); err != nil {
			return nil, err
		}
	}
	return &styledTeacher{
		Teacher:  exact,
		target:   target,
		examples: examples,
		rng:      rand.New(rand.NewPCG(examples.Seed, 0)),
	}, nil
}

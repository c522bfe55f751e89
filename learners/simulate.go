package learners

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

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
		return nil, fmt.Errorf("the length of counterexamples must be from 0 to %d, not %d", maxExampleLength, examples.Length)
	case examples.Length == 0:
		examples.Length = defaultExampleLength
	}
	var exact Teacher
	err := errors.New("a simulated teacher needs a target")
	if m, ok := target.(*automata.Machine); ok && m != nil {
		exact, err = newMachineTeacher(m)
	} else if w, ok := target.(*automata.Weighted); ok && w != nil {
		exact, err = newWeightedTeacher(w), nil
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
	return &stylist{Teacher: exact, target: target, examples: examples, rng: rand.New(rand.NewPCG(examples.Seed, 0))}, nil
}

// A stylist replaces the shortest counterexamples of its Teacher.
type stylist struct {
	Teacher
	target   automata.Automaton
	examples Examples
	rng      *rand.Rand
	// margin is set over R, for each hypothesis.
	margin margin
}

func (t *stylist) Equivalence(ctx context.Context, hypothesis automata.Automaton) (*Counterexample, error) {
	shortest, err := t.Teacher.Equivalence(ctx, hypothesis)
	if shortest == nil {
		return nil, err
	}
	if target, isReal := t.target.(*automata.Real); isReal {
		if t.margin, err = newMargin(ctx, target, hypothesis, shortest, t.Problem().Tolerance); err != nil {
			return nil, err
		}
	}
	for _, w := range t.examples.Words {
		if c := t.refute(hypothesis, slices.Clone(w)); c != nil {
			return c, nil
		}
	}
	length := t.examples.Length
	switch {
	case t.examples.Style == Shortest || t.target.Alphabet().Len() == 0:
		return shortest, nil
	case t.examples.Style == Random:
		for range 12 {
			if c := t.refute(hypothesis, t.randomWord(t.rng.IntN(length+1))); c != nil {
				return c, nil
			}
		}
		length = t.rng.IntN(length + 1)
	case t.examples.Style == Late:
		if c := t.delay(ctx, hypothesis, shortest.Word, length); c != nil {
			return c, nil
		}
	}
	return t.stretch(ctx, hypothesis, shortest, length), ctx.Err()
}

// stretch inserts symbols into a counterexample for as long as it stays one.
// It halves the insertion after a miss, and doubles it after a hit.
func (t *stylist) stretch(ctx context.Context, hypothesis automata.Automaton, c *Counterexample, length int) *Counterexample {
	size := length
	for try := 0; try < 48 && len(c.Word) < length && ctx.Err() == nil; try++ {
		size = min(max(size, 1), length-len(c.Word))
		at := t.rng.IntN(len(c.Word) + 1)
		if t.examples.Style == Padded && try < 16 {
			at = len(c.Word)
		}
		// A repeated word survives in machines where a random one falls into a sink.
		filler := t.randomWord(size)
		if period := 1 + t.rng.IntN(3); try%2 == 1 {
			for i := period; i < size; i++ {
				filler[i] = filler[i-period]
			}
		}
		longer := t.refute(hypothesis, slices.Concat(c.Word[:at], filler, c.Word[at:]))
		if longer != nil && t.examples.Style != Random && t.examples.Style != Padded {
			longer = cutAtFault(hypothesis, longer)
		}
		if longer == nil || len(longer.Word) <= len(c.Word) {
			size /= 2
			continue
		}
		c, size = longer, 2*size
	}
	return c
}

// refute returns w as a counterexample, or nil if the hypothesis is right on it.
func (t *stylist) refute(hypothesis automata.Automaton, w automata.Word) *Counterexample {
	// The two share the alphabet of w, so only a weight that overflows a float64 is an error.
	want, wantErr := t.target.Value(w)
	got, gotErr := hypothesis.Value(w)
	if wantErr != nil || gotErr != nil || want.Equal(got) {
		return nil
	}
	if _, isReal := want.Real(); isReal && !t.margin.separates(w, want, got) {
		return nil
	}
	return &Counterexample{w, want}
}

// cutAtFault ends a Mealy counterexample at its first wrong output.
func cutAtFault(hypothesis automata.Automaton, c *Counterexample) *Counterexample {
	if hypothesis.Kind() != automata.Mealy {
		return c
	}
	value, _ := hypothesis.Value(c.Word)
	want, got := c.Value.Outputs(), value.Outputs()
	same := 0
	for same < len(got) && got[same] == want[same] {
		same++
	}
	return &Counterexample{c.Word[:same+1], automata.MealyValue(want[:same+1])}
}

func (t *stylist) randomWord(length int) automata.Word {
	w := make(automata.Word, length)
	for i := range w {
		w[i] = t.rng.IntN(t.target.Alphabet().Len())
	}
	return w
}

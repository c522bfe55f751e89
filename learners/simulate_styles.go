package learners

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/nerode/nerode/automata"
)

// A styledTeacher replaces the shortest counterexamples of its Teacher.
type styledTeacher struct {
	Teacher
	target   automata.Automaton
	examples Examples
	rng      *rand.Rand
	// margin is set over R, for each hypothesis.
	margin margin
}

// A hypothesis that so many random words do not refute is wrong on few, and gets a shortest
// counterexample that has been stretched.
const randomTries = 12

func (t *styledTeacher) Equivalence(ctx context.Context, hypothesis automata.Automaton) (*Counterexample, error) {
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
		for range randomTries {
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

const (
	// stretchTries lets the insertion halve from the longest length to one symbol, a few times over.
	stretchTries = 48
	// Padding is tried at the end for a third of those, and then anywhere.
	paddingTries = 16
	// maxPeriod is the longest word that an insertion repeats. Short loops are the likeliest.
	maxPeriod = 3
)

// stretch inserts symbols into a counterexample for as long as it stays one.
// It halves the insertion after a miss, and doubles it after a hit.
func (t *styledTeacher) stretch(
	ctx context.Context,
	hypothesis automata.Automaton,
	c *Counterexample,
	length int,
) *Counterexample {
	// Only a Mealy machine's answer shows where it first goes wrong.
	endsAtFault := hypothesis.Kind() == automata.Mealy && t.examples.Style != Random && t.examples.Style != Padded
	size := length
	for try := 0; try < stretchTries && len(c.Word) < length && ctx.Err() == nil; try++ {
		size = min(max(size, 1), length-len(c.Word))
		at := t.rng.IntN(len(c.Word) + 1)
		if t.examples.Style == Padded && try < paddingTries {
			at = len(c.Word)
		}
		// A repeated word survives in machines where a random one falls into a sink.
		filler := t.randomWord(size)
		period := 1 + t.rng.IntN(maxPeriod)
		if try%2 == 1 {
			for i := period; i < size; i++ {
				filler[i] = filler[i-period]
			}
		}
		longer := t.refute(hypothesis, slices.Concat(c.Word[:at], filler, c.Word[at:]))
		if longer != nil && endsAtFault {
			predicted, _ := hypothesis.Value(longer.Word) // as refute has just done
			longer = longer.UntilWrong(predicted)
		}
		if longer == nil || len(longer.Word) <= len(c.Word) {
			size /= 2
			continue
		}
		c = longer
		size *= 2
	}
	return c
}

// refute returns w as a counterexample, or nil if the hypothesis is right on it.
func (t *styledTeacher) refute(hypothesis automata.Automaton, w automata.Word) *Counterexample {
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

func (t *styledTeacher) randomWord(length int) automata.Word {
	w := make(automata.Word, length)
	for i := range w {
		w[i] = t.rng.IntN(t.target.Alphabet().Len())
	}
	return w
}

package teacher

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/props/internal/numeric"
)

// clearMargin is how many times the tolerance a counterexample is off by, if any word is.
const clearMargin = 100

// A realTeacher makes sure that a learner over R fails only by its own arithmetic. Its answers
// are rounded once, and its counterexamples are wrong at the scale of the whole target.
type realTeacher struct {
	// Teacher proposes counterexamples in the case's style.
	learners.Teacher
	target numeric.Target
}

// simulate returns the teacher of any target.
func simulate(target automata.Automaton, examples learners.Examples) (learners.Teacher, error) {
	a, isReal := target.(*automata.Real)
	if !isReal {
		return learners.Simulate(target, examples)
	}
	measured := numeric.TargetOf(a)
	examples.Tolerance = clearMargin * measured.Tolerance()
	examples.Length = min(cmp.Or(examples.Length, math.MaxInt), measured.MaxLength(examples.Style))
	styled, err := learners.Simulate(target, examples)
	return realTeacher{styled, measured}, err
}

func (t realTeacher) Problem() learners.Problem {
	p := t.Teacher.Problem()
	p.Tolerance = t.target.Tolerance()
	return p
}

// Membership takes a batch that has been checked.
func (t realTeacher) Membership(_ context.Context, b learners.Batch) ([]automata.Value, error) {
	at := t.target.Block(b.Prefixes, b.Suffixes)
	values := make([]automata.Value, len(b.Queries))
	for i, q := range b.Queries {
		weight := at(int(q.Prefix), int(q.Suffix))
		if math.IsNaN(weight) || math.IsInf(weight, 0) {
			return nil, fmt.Errorf("the weight of a word of %d symbols is too large for a float64", len(b.Word(i)))
		}
		values[i] = automata.RealValue(weight)
	}
	return values, nil
}

// Equivalence takes a hypothesis that fits the target.
func (t realTeacher) Equivalence(ctx context.Context, hypothesis automata.Automaton) (*learners.Counterexample, error) {
	h := hypothesis.(*automata.Real)
	tolerance := t.target.Tolerance()
	worst := t.target.Worst(h)
	if worst.Size <= tolerance {
		return nil, nil
	}
	w := worst.Word
	// The worst word also serves where the hypothesis overflows, which is the only error.
	styled, _ := t.Teacher.Equivalence(ctx, h)
	if styled != nil && t.gap(h, styled.Word) > clearMargin*tolerance {
		w = styled.Word
	}
	return &learners.Counterexample{Word: w, Value: automata.RealValue(t.target.At(w))}, ctx.Err()
}

func (t realTeacher) gap(h *automata.Real, w automata.Word) float64 {
	return t.target.Gap(t.target.At(w), numeric.FunctionOf(h).At(w))
}

// isRightOn reports whether a hypothesis is right on a counterexample.
func (r *Recorder) isRightOn(hypothesis automata.Automaton, c *learners.Counterexample) bool {
	if t, isReal := r.simulated.(realTeacher); isReal {
		return t.gap(hypothesis.(*automata.Real), c.Word) <= r.problem.Tolerance
	}
	value, _ := hypothesis.Value(c.Word) // they share their alphabet
	return value.Equal(c.Value)
}

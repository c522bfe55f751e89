package learners

import (
	"context"
	"errors"

	"github.com/nerode/nerode/automata"
)

type weightedTeacher struct{ target *automata.Weighted }

func newWeightedTeacher(target *automata.Weighted, _ uint64) (Teacher, error) {
	return weightedTeacher{target}, nil
}

func (t weightedTeacher) Problem() Problem {
	return Problem{Kind: automata.Multiplicity, Alphabet: t.target.Alphabet(), Field: t.target.Field()}
}

func (t weightedTeacher) Membership(ctx context.Context, b Batch) ([]automata.Value, error) {
	if err := b.Check(t.target.Alphabet()); err != nil {
		return nil, err
	}
	values := make([]automata.Value, len(b.Queries))
	for i := range values {
		var err error
		if values[i], err = t.target.Value(b.Word(i)); err != nil {
			return nil, err
		}
	}
	return values, ctx.Err()
}

func (t weightedTeacher) Step(context.Context, int) (string, error) {
	return "", errors.New("a multiplicity automaton has no steps")
}

func (t weightedTeacher) Equivalence(ctx context.Context, hypothesis automata.Automaton) (*Counterexample, error) {
	w, differ, err := automata.Distinguish(ctx, t.target, hypothesis)
	if err != nil || !differ {
		return nil, err
	}
	value, err := t.target.Value(w)
	return &Counterexample{w, value}, err
}

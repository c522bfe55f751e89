package learners

import (
	"context"
	"errors"
	"fmt"

	"github.com/nerode/nerode/automata"
)

// A machineTeacher answers from a DFA, Moore or Mealy machine, and gives
// shortest counterexamples.
type machineTeacher struct {
	target *automata.Machine // complete
	last   int               // the state after the last word asked, or None before the first
	// Buffers that each batch reuses.
	reached []int
	values  []automata.Value
}

func newMachineTeacher(target *automata.Machine) (Teacher, error) {
	if target.Kind() == automata.Semiautomaton {
		return nil, errors.New("a semiautomaton has no start and no outputs, so it cannot answer membership queries")
	}
	complete, err := target.Complete()
	if err != nil {
		return nil, fmt.Errorf("a teacher must answer every word, but %w", err)
	}
	return &machineTeacher{target: complete, last: automata.None}, nil
}

func (t *machineTeacher) Problem() Problem {
	return Problem{Kind: t.target.Kind(), Alphabet: t.target.Alphabet(), Steps: t.target.Kind() == automata.Mealy}
}

func (t *machineTeacher) Membership(ctx context.Context, b Batch) ([]automata.Value, error) {
	if err := b.Check(t.target.Alphabet()); err != nil {
		return nil, err
	}
	m := t.target
	t.reached = t.reached[:0]
	t.values = t.values[:0]
	if m.Kind() == automata.Mealy {
		return t.runMealy(ctx, b)
	}
	for _, prefix := range b.Prefixes {
		t.reached = append(t.reached, m.Reach(m.Start(), prefix))
	}
	for i, query := range b.Queries {
		if i%pollInterval == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		t.last = m.Reach(t.reached[query.Prefix], b.Suffixes[query.Suffix])
		t.values = append(t.values, m.ValueFrom(t.last, nil))
	}
	return t.values, nil
}

// pollInterval is how many queries pass between looks at a context.
const pollInterval = 1024

// runMealy answers a batch with one allocation, and copies the outputs of a prefix that the
// query before has run.
func (t *machineTeacher) runMealy(ctx context.Context, b Batch) ([]automata.Value, error) {
	m := t.target
	all := make([]string, 0, b.Symbols())
	var afterPrefix, before int // the state after the last query's prefix, and where its outputs start
	for i, query := range b.Queries {
		if i%pollInterval == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		start, prefix := len(all), b.Prefixes[query.Prefix]
		if i > 0 && b.Queries[i-1].Prefix == query.Prefix {
			all = append(all, all[before:][:len(prefix)]...)
		} else {
			all, afterPrefix = m.AppendOutputs(all, m.Start(), prefix)
		}
		all, t.last = m.AppendOutputs(all, afterPrefix, b.Suffixes[query.Suffix])
		t.values = append(t.values, automata.MealyValue(all[start:]))
		before = start
	}
	return t.values, nil
}

func (t *machineTeacher) Step(ctx context.Context, symbol int) (string, error) {
	switch {
	case t.target.Kind() != automata.Mealy:
		return "", fmt.Errorf("only a Mealy machine can continue a word, and the target is a %s machine", t.target.Kind())
	case t.last == automata.None:
		return "", errors.New("no word has been asked, so there is none to continue")
	case ctx.Err() != nil:
		return "", ctx.Err()
	}
	if err := t.target.Alphabet().Check(automata.Word{symbol}); err != nil {
		return "", err
	}
	output := t.target.EdgeOutput(t.last, symbol)
	t.last = t.target.Next(t.last, symbol)
	return output, nil
}

func (t *machineTeacher) Equivalence(ctx context.Context, hypothesis automata.Automaton) (*Counterexample, error) {
	witness, differ, err := automata.Distinguish(ctx, t.target, hypothesis)
	if err != nil || !differ {
		return nil, err
	}
	return &Counterexample{witness, t.target.ValueFrom(t.target.Start(), witness)}, nil
}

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
	t.reached, t.values = t.reached[:0], t.values[:0]
	for _, prefix := range b.Prefixes {
		t.reached = append(t.reached, m.Reach(m.Start(), prefix))
	}
	for i, query := range b.Queries {
		if i%1024 == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		t.last = m.Reach(t.reached[query.Prefix], b.Suffixes[query.Suffix])
		if m.Kind() == automata.Mealy {
			t.values = append(t.values, m.ValueFrom(m.Start(), b.Word(i)))
		} else {
			t.values = append(t.values, m.ValueFrom(t.last, nil))
		}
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

package learners

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners/internal/numbering"
)

// A machineTeacher answers from a DFA, Moore or Mealy machine, and gives
// shortest counterexamples.
type machineTeacher struct {
	target *automata.Machine // complete
	last   int               // the state after the last word asked, or None before the first
	// A DFA or Moore machine has few distinct values, and numbers has each state's.
	distinct []automata.Value
	numbers  []int32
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
	t := &machineTeacher{target: complete, last: automata.None}
	if complete.Kind() != automata.Mealy {
		t.numberValues()
	}
	return t, nil
}

func (t *machineTeacher) numberValues() {
	var outputs numbering.Names
	t.numbers = make([]int32, t.target.Size())
	if t.target.Kind() == automata.DFA {
		t.distinct = []automata.Value{automata.DFAValue(false), automata.DFAValue(true)}
	}
	for q := range t.numbers {
		switch {
		case t.target.Kind() == automata.Moore:
			t.numbers[q] = outputs.Number(t.target.StateOutput(q))
		case t.target.Accepts(q):
			t.numbers[q] = 1
		}
	}
	for _, output := range outputs.List {
		t.distinct = append(t.distinct, automata.MooreValue(output))
	}
}

func (t *machineTeacher) Problem() Problem {
	return Problem{Kind: t.target.Kind(), Alphabet: t.target.Alphabet(), Steps: t.target.Kind() == automata.Mealy}
}

// pollInterval is how many queries pass between looks at a context.
const pollInterval = 1024

// Membership runs each prefix once.
func (t *machineTeacher) Membership(ctx context.Context, b Batch) ([]automata.Value, error) {
	if err := b.Check(t.target.Alphabet()); err != nil {
		return nil, err
	}
	t.reached = t.reached[:0]
	t.values = slices.Grow(t.values[:0], len(b.Queries))[:len(b.Queries)]
	answer := t.answerByState
	if t.target.Kind() == automata.Mealy {
		answer = t.mealyAnswers(b)
	} else {
		for _, prefix := range b.Prefixes {
			t.reached = append(t.reached, t.target.Reach(t.target.Start(), prefix))
		}
	}
	for first := 0; first < len(b.Queries); first += pollInterval {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		end := min(first+pollInterval, len(b.Queries))
		answer(t.values[first:end], b.Queries[first:end], b.Suffixes)
	}
	return t.values, nil
}

// An answerer fills in the values of some queries, whose prefixes have been run.
type answerer func(values []automata.Value, queries []Query, suffixes []automata.Word)

func (t *machineTeacher) answerByState(values []automata.Value, queries []Query, suffixes []automata.Word) {
	m, q := t.target, t.last
	for i, query := range queries {
		q = m.Reach(t.reached[query.Prefix], suffixes[query.Suffix])
		values[i] = t.distinct[t.numbers[q]]
	}
	t.last = q
}

// mealyAnswers runs the prefixes of a batch. The answers share their outputs on those, and all
// outputs share one allocation.
func (t *machineTeacher) mealyAnswers(b Batch) answerer {
	m := t.target
	symbols := 0
	for _, prefix := range b.Prefixes {
		symbols += len(prefix)
	}
	for _, query := range b.Queries {
		symbols += len(b.Suffixes[query.Suffix])
	}
	outputs := make([]string, 0, symbols)
	run := func(q int, w automata.Word) (own []string, reached int) {
		start := len(outputs)
		outputs, reached = m.AppendOutputs(outputs, q, w)
		return outputs[start:], reached
	}
	prefixes := make([]automata.Value, len(b.Prefixes))
	for i, prefix := range b.Prefixes {
		own, q := run(m.Start(), prefix)
		prefixes[i] = automata.MealyValue(own)
		t.reached = append(t.reached, q)
	}
	return func(values []automata.Value, queries []Query, suffixes []automata.Word) {
		for i, query := range queries {
			own, q := run(t.reached[query.Prefix], suffixes[query.Suffix])
			values[i] = prefixes[query.Prefix].Followed(own)
			t.last = q
		}
	}
}

func (t *machineTeacher) Step(ctx context.Context, symbol int) (string, error) {
	switch {
	case t.target.Kind() != automata.Mealy:
		const format = "only a Mealy machine can continue a word, and the target is a %s machine"
		return "", fmt.Errorf(format, t.target.Kind())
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

package protocol

import (
	"context"
	"fmt"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
)

// A wireTeacher asks the other side, which is the suite or a black box.
type wireTeacher struct {
	problem learners.Problem
	ask     func(context.Context, message) (message, error)
}

func (t wireTeacher) Problem() learners.Problem { return t.problem }

func (t wireTeacher) Membership(ctx context.Context, b learners.Batch) ([]automata.Value, error) {
	words, err := encodeWords(t.problem.Alphabet, b)
	if err != nil {
		return nil, err
	}
	reply, err := t.ask(ctx, message{Type: typeMembership, Words: words})
	if err != nil {
		return nil, err
	}
	return decodeValues(t.problem, reply.Values, len(b.Queries))
}

func (t wireTeacher) Step(ctx context.Context, symbol int) (string, error) {
	if err := t.problem.Alphabet.Check(automata.Word{symbol}); err != nil {
		return "", err
	}
	reply, err := t.ask(ctx, message{Type: typeStep, Symbol: new(t.problem.Alphabet.Name(symbol))})
	if err != nil {
		return "", err
	}
	return stepOutput(reply)
}

func (t wireTeacher) Equivalence(ctx context.Context, hypothesis automata.Automaton) (*learners.Counterexample, error) {
	question, err := propose(typeEquivalence, hypothesis)
	if err != nil {
		return nil, err
	}
	reply, err := t.ask(ctx, question)
	if err != nil {
		return nil, err
	}
	w, differ, err := decodeFinding(reply, t.problem.Alphabet, "counterexample or equivalent")
	if err != nil || !differ {
		return nil, err
	}
	value, err := learners.Ask(ctx, t, w)
	if err != nil {
		return nil, err
	}
	return &learners.Counterexample{Word: w, Value: value}, nil
}

// A wireBox is a wireTeacher that only runs words.
type wireBox struct{ wireTeacher }

// Equivalence fails with [learners.ErrBlackBox].
func (wireBox) Equivalence(context.Context, automata.Automaton) (*learners.Counterexample, error) {
	return nil, learners.ErrBlackBox
}

// A wireOracle asks the suite.
type wireOracle struct {
	problem learners.StatisticalProblem
	ask     func(context.Context, message) (message, error)
}

func (o wireOracle) Problem() learners.StatisticalProblem { return o.problem }

func (o wireOracle) Estimate(ctx context.Context, suffixes []automata.Word, states []int) ([][]float64, error) {
	raw, err := encodeWords(o.problem.Alphabet, learners.Words(suffixes...))
	if err != nil {
		return nil, err
	}
	reply, err := o.ask(ctx, message{Type: typeStatistical, Suffixes: raw})
	if err != nil {
		return nil, err
	}
	rows, err := decodeList[[]float64]("values", reply.Values)
	if err != nil || states == nil {
		return rows, err
	}
	for i, row := range rows {
		rows[i] = make([]float64, len(states))
		for j, q := range states {
			if q < 0 || q >= len(row) {
				return nil, fmt.Errorf("state %d is not one of the %d that were estimated", q, len(row))
			}
			rows[i][j] = row[q]
		}
	}
	return rows, nil
}

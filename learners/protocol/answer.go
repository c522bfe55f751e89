package protocol

import (
	"context"
	"fmt"

	"github.com/go-json-experiment/json"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/formats"
	"github.com/nerode/nerode/learners"
)

func answerWords(ctx context.Context, t learners.Teacher, m message) (message, error) {
	words, err := decodeWords("words", t.Problem().Alphabet, m.Words)
	if err != nil {
		return message{}, err
	}
	values, err := t.Membership(ctx, learners.Words(words...))
	if err != nil {
		return message{}, err
	}
	raw, err := encodeValues(t.Problem().Kind, values)
	return message{Type: typeAnswers, Values: raw}, err
}

func answerStep(ctx context.Context, t learners.Teacher, m message) (message, error) {
	if m.Symbol == nil {
		return message{}, malformed("symbol", errMissing)
	}
	w, err := t.Problem().Alphabet.Word(*m.Symbol)
	if err != nil {
		return message{}, malformed("symbol", err)
	}
	output, err := t.Step(ctx, w[0])
	if err != nil {
		return message{}, err
	}
	raw, err := json.Marshal([]string{output})
	return message{Type: typeAnswers, Values: raw}, err
}

func answerSuffixes(ctx context.Context, o learners.Oracle, m message) (message, error) {
	suffixes, err := decodeWords("suffixes", o.Problem().Alphabet, m.Suffixes)
	if err != nil {
		return message{}, err
	}
	rows, err := o.Estimate(ctx, suffixes, nil)
	if err != nil {
		return message{}, err
	}
	raw, err := json.Marshal(rows)
	return message{Type: typeAnswers, Values: raw}, err
}

// answerEquivalence replies with a counterexample, or ends the case.
func answerEquivalence(ctx context.Context, t learners.Teacher, hypothesis automata.Automaton) (message, error) {
	c, err := t.Equivalence(ctx, hypothesis)
	if err != nil {
		return message{}, err
	}
	if c == nil {
		return message{Type: typeEquivalent}, nil
	}
	return message{Type: typeCounterexample, Word: t.Problem().Alphabet.Spell(c.Word)}, nil
}

// decodeHypothesis lets a learner list the symbols in an order of its own.
func decodeHypothesis(m message, alphabet automata.Alphabet) (automata.Automaton, error) {
	if m.Hypothesis == nil {
		return nil, malformed("hypothesis", errMissing)
	}
	var h formats.JSON
	if err := h.UnmarshalJSON(m.Hypothesis); err != nil {
		return nil, malformed("hypothesis", err)
	}
	if own := h.Alphabet(); own.Len() != alphabet.Len() {
		err := fmt.Errorf("its alphabet has %d symbols, not %d", own.Len(), alphabet.Len())
		return nil, malformed("hypothesis", err)
	}
	hypothesis, err := automata.Over(h.Automaton, alphabet)
	if err != nil {
		return nil, malformed("hypothesis", err)
	}
	return hypothesis, nil
}

// decodeRecovery reads the result of a statistical learner.
func decodeRecovery(m message, p learners.StatisticalProblem) (*learners.Recovery, error) {
	hypothesis, err := decodeHypothesis(m, p.Alphabet)
	if err != nil {
		return nil, err
	}
	machine, ok := hypothesis.(*automata.Machine)
	if !ok {
		return nil, malformed("hypothesis", fmt.Errorf("its kind is %s, not semiautomaton", hypothesis.Kind()))
	}
	fit, err := decodeFit(m.Fit, p)
	if err != nil {
		return nil, err
	}
	return &learners.Recovery{Machine: machine, Certain: m.Certain, Fit: fit}, nil
}

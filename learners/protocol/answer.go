package protocol

import (
	"context"
	"fmt"

	"encoding/json/jsontext"
	"encoding/json/v2"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/formats"
	"github.com/nerode/nerode/learners"
)

func answerWords(ctx context.Context, t learners.Teacher, m message) (message, error) {
	words, err := decodeWords("words", t.Problem().Alphabet, m.Words)
	if err != nil {
		return message{}, err
	}
	kind := t.Problem().Kind
	if m.Prefixes && (kind == automata.Moore || kind == automata.DFA) {
		return answerPrefixes(ctx, t, words)
	}
	values, err := t.Membership(ctx, learners.Words(words...))
	if err != nil {
		return message{}, err
	}
	raw, err := encodeValues(kind, values)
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
	return encodeFinding(t.Problem().Alphabet, c.Word, true)
}

func decodeHypothesis(m message, alphabet automata.Alphabet) (automata.Automaton, error) {
	return decodeAutomaton("hypothesis", m.Hypothesis, alphabet)
}

// decodeAutomaton reads the automaton under a key, which may list the symbols in an order
// of its own.
func decodeAutomaton(key string, raw jsontext.Value, alphabet automata.Alphabet) (automata.Automaton, error) {
	if raw == nil {
		return nil, malformed(key, errMissing)
	}
	var decoded formats.JSON
	if err := decoded.UnmarshalJSON(raw); err != nil {
		return nil, malformed(key, err)
	}
	if own := decoded.Alphabet(); own.Len() != alphabet.Len() {
		return nil, malformed(key, fmt.Errorf("its alphabet has %d symbols, not %d", own.Len(), alphabet.Len()))
	}
	a, err := automata.Over(decoded.Automaton, alphabet)
	if err != nil {
		return nil, malformed(key, err)
	}
	return a, nil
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

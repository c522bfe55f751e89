package main

import (
	"errors"
	"fmt"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/formats"
)

// prefixValues are what a sample and a model give on the prefix of a word that has this length.
// After a missing transition, the model has the zero Value.
type prefixValues struct {
	length        int
	sample, model automata.Value
}

// A comparison returns the values on the first prefix where a model and an example differ, or equal
// ones. In the word, a symbol that the model lacks is None, and acts as a missing transition.
type comparison func(automata.Word, *formats.Example) prefixValues

func comparisonFor(model automata.Automaton, sample automata.Kind) (comparison, error) {
	m, isMachine := model.(*automata.Machine)
	switch {
	case sample == automata.Multiplicity:
		return nil, errors.New("it holds words alone, and so nothing that a model could get wrong")
	case sample == automata.Semiautomaton && isMachine:
		return stateComparison(m), nil
	case sample == automata.DFA && (model.Kind() == automata.DFA || !isMachine):
		return func(w automata.Word, e *formats.Example) prefixValues { return compareLabels(model, w, e) }, nil
	case sample == model.Kind():
		return func(w automata.Word, e *formats.Example) prefixValues { return compareOutputs(m, w, e) }, nil
	}
	return nil, fmt.Errorf("the sample has the kind %s, and the model %s", sample, model.Kind())
}

// compareLabels takes a weight other than zero for acceptance.
func compareLabels(model automata.Automaton, w automata.Word, e *formats.Example) prefixValues {
	if r, isReal := model.(*automata.Real); isReal {
		_, sign, _ := r.LogWeight(w) // a weight too small for a float64 is still not zero
		return prefixValues{len(w), automata.DFAValue(e.Accepted), automata.DFAValue(sign != 0)}
	}
	value, err := model.Value(w) // which fails only on a symbol that the model lacks
	return prefixValues{len(w), automata.DFAValue(e.Accepted), automata.DFAValue(err == nil && value.Accepted())}
}

func step(m *automata.Machine, q, symbol int) int {
	if q == automata.None || symbol == automata.None {
		return automata.None
	}
	return m.Next(q, symbol)
}

func compareOutputs(m *automata.Machine, w automata.Word, e *formats.Example) prefixValues {
	firstLabelled := len(w) + 1 - len(e.Outputs) // the length of that prefix
	q := m.Start()
	for length := range len(w) + 1 {
		from := q
		if length > 0 {
			q = step(m, from, w[length-1])
		}
		if length < firstLabelled {
			continue
		}
		want := e.Outputs[length-firstLabelled]
		if q == automata.None {
			return prefixValues{length: length, sample: automata.MooreValue(want)}
		}
		got := m.StateOutput(q)
		if m.Kind() == automata.Mealy {
			got = m.EdgeOutput(from, w[length-1])
		}
		if got != want {
			return prefixValues{length, automata.MooreValue(want), automata.MooreValue(got)}
		}
	}
	return prefixValues{}
}

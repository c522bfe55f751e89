// Package model holds automata in a form that can be edited. Generators build models,
// and the shrinker cuts them down.
package model

import (
	"slices"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
)

// A Model is an automaton of any kind. Copies share their states: see [Model.Clone].
type Model struct {
	Kind    automata.Kind
	Symbols []string
	Names   []string // of the states, or nil
	States  []State
	Start   int
	Field   field.Field
	// Real marks an automaton over R. Its floats are held exactly, as elements of Q.
	Real bool
}

// A State is one state of a machine, or one dimension of a multiplicity automaton.
type State struct {
	// A machine has a target and, if it is Mealy, an output for each symbol. Label is
	// a Moore machine's output, or [Accept] or [Reject].
	Next    []int
	Outputs []string
	Label   string
	// A multiplicity automaton has a row for each symbol.
	Rows           [][]field.Element
	Initial, Final field.Element
}

// The labels of a DFA's states. They are also the first two outputs of other machines.
const (
	Reject = "0"
	Accept = "1"
)

// IsWeighted reports whether m is a multiplicity automaton.
func (m Model) IsWeighted() bool { return m.Kind == automata.Multiplicity }

// Blank returns a model with self-loops and one output, or with zero weights.
func Blank(kind automata.Kind, states, symbols int) Model {
	m := Model{Kind: kind, Symbols: automata.Letters(symbols).Names(), States: make([]State, states)}
	for q := range m.States {
		state := &m.States[q]
		if m.IsWeighted() {
			for range symbols {
				state.Rows = append(state.Rows, make([]field.Element, states))
			}
			continue
		}
		state.Next = slices.Repeat([]int{q}, symbols)
		state.Outputs = slices.Repeat([]string{Reject}, symbols)
		state.Label = Reject
	}
	return m
}

// Of returns the model of an automaton.
func Of(a automata.Automaton) Model {
	m := Blank(a.Kind(), a.Size(), a.Alphabet().Len())
	m.Symbols = a.Alphabet().Names()
	switch a := a.(type) {
	case *automata.Weighted:
		m.copyWeights(a.Weights())
	case *automata.Real:
		m.copyReal(a.Weights())
	case *automata.Machine:
		m.copyMachine(a)
	}
	return m
}

func (m *Model) copyWeights(w automata.Weights) {
	m.Field = w.Field
	m.Names = w.Names
	for q := range m.States {
		state := &m.States[q]
		state.Initial = w.Initial.At(q)
		state.Final = w.Final.At(q)
		for symbol, rows := range w.Matrices {
			state.Rows[symbol] = rows[q].Elements(w.Dimension)
		}
	}
}

func (m *Model) copyMachine(machine *automata.Machine) {
	m.Names = machine.Table().Names
	m.Start = max(machine.Start(), 0)
	for q := range m.States {
		state := &m.States[q]
		switch {
		case machine.Accepts(q):
			state.Label = Accept
		case m.Kind == automata.Moore:
			state.Label = machine.StateOutput(q)
		}
		for symbol := range state.Next {
			state.Next[symbol] = machine.Next(q, symbol)
			if m.Kind == automata.Mealy && state.Next[symbol] != automata.None {
				state.Outputs[symbol] = machine.EdgeOutput(q, symbol)
			}
		}
	}
}

// Build returns the automaton of a model.
func (m Model) Build() (automata.Automaton, error) {
	alphabet, err := automata.NewAlphabet(m.Symbols...)
	if err != nil {
		return nil, err
	}
	if m.Real {
		return m.buildReal(alphabet)
	}
	if m.IsWeighted() {
		return m.buildWeighted(alphabet)
	}
	table := automata.Table{Alphabet: alphabet, States: len(m.States), Names: m.Names, Start: m.Start}
	var (
		labels, outputs []string
		accepting       []bool
	)
	for _, state := range m.States {
		table.Next = append(table.Next, state.Next...)
		outputs = append(outputs, state.Outputs...)
		labels = append(labels, state.Label)
		accepting = append(accepting, state.Label == Accept)
	}
	switch m.Kind {
	case automata.DFA:
		return automata.NewDFA(table, accepting)
	case automata.Moore:
		return automata.NewMoore(table, labels)
	case automata.Mealy:
		return automata.NewMealy(table, outputs)
	}
	return automata.NewSemiautomaton(table)
}

func (m Model) buildWeighted(alphabet automata.Alphabet) (automata.Automaton, error) {
	matrices := make([][]field.Vector, len(m.Symbols))
	var initial, final []field.Element
	for _, state := range m.States {
		initial = append(initial, state.Initial)
		final = append(final, state.Final)
		for symbol, row := range state.Rows {
			matrices[symbol] = append(matrices[symbol], m.Field.Vector(row...))
		}
	}
	return automata.NewWeighted(automata.Weights{
		Field: m.Field, Alphabet: alphabet, Dimension: len(m.States), Names: m.Names,
		Initial: m.Field.Vector(initial...), Matrices: matrices, Final: m.Field.Vector(final...),
	})
}

// Reachable lists a machine's states breadth first from the start.
func (m Model) Reachable() []int {
	order := []int{m.Start}
	met := map[int]bool{m.Start: true, automata.None: true}
	for i := 0; i < len(order); i++ {
		for _, to := range m.States[order[i]].Next {
			if !met[to] {
				met[to] = true
				order = append(order, to)
			}
		}
	}
	return order
}

// Labels returns the places of a machine's verdicts or outputs.
func (m Model) Labels() (places []*string) {
	for q := range m.States {
		state := &m.States[q]
		switch m.Kind {
		case automata.DFA, automata.Moore:
			places = append(places, &state.Label)
		case automata.Mealy:
			for symbol := range state.Outputs {
				places = append(places, &state.Outputs[symbol])
			}
		}
	}
	return places
}

// Targets returns the places of a machine's transitions.
func (m Model) Targets() (places []*int) {
	for _, state := range m.States {
		for symbol := range state.Next {
			places = append(places, &state.Next[symbol])
		}
	}
	return places
}

// Weights returns the places of a multiplicity automaton's weights.
func (m Model) Weights() (places []*field.Element) {
	if !m.IsWeighted() {
		return nil
	}
	for q := range m.States {
		state := &m.States[q]
		places = append(places, &state.Initial, &state.Final)
		for _, row := range state.Rows {
			for j := range row {
				places = append(places, &row[j])
			}
		}
	}
	return places
}

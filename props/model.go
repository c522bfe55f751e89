package props

import (
	"slices"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
)

// A model is an automaton that can be edited. Generators build models, and the
// shrinker cuts them down.
type model struct {
	kind    automata.Kind
	symbols []string
	names   []string // or nil
	states  []modelState
	start   int
	field   field.Field
}

type modelState struct {
	// A machine has a target and, if it is Mealy, an output for each symbol. A DFA's
	// label is "1" where it accepts.
	next    []int
	outputs []string
	label   string
	// A multiplicity automaton has a row for each symbol.
	rows           [][]field.Element
	initial, final field.Element
}

func (m model) weighted() bool { return m.kind == automata.Multiplicity }

// blankModel has n states with self-loops and one output, or with zero weights.
func blankModel(kind automata.Kind, n, s int) model {
	m := model{kind: kind, symbols: automata.Letters(s).Names(), states: make([]modelState, n)}
	for q := range m.states {
		if !m.weighted() {
			m.states[q] = modelState{next: slices.Repeat([]int{q}, s), outputs: slices.Repeat([]string{"0"}, s), label: "0"}
			continue
		}
		for range s {
			m.states[q].rows = append(m.states[q].rows, make([]field.Element, n))
		}
	}
	return m
}

func modelOf(a automata.Automaton) model {
	n := a.Size()
	m := blankModel(a.Kind(), n, a.Alphabet().Len())
	m.symbols = a.Alphabet().Names()
	if a, ok := a.(*automata.Weighted); ok {
		w := a.Weights()
		m.field, m.names = w.Field, w.Names
		for q := range m.states {
			m.states[q].initial, m.states[q].final = w.Initial.At(q), w.Final.At(q)
			for symbol, rows := range w.Matrices {
				m.states[q].rows[symbol] = rows[q].Elements(n)
			}
		}
		return m
	}
	machine := a.(*automata.Machine)
	m.names, m.start = machine.Table().Names, max(machine.Start(), 0)
	for q := range m.states {
		state := &m.states[q]
		if machine.Accepts(q) {
			state.label = "1"
		} else if m.kind == automata.Moore {
			state.label = machine.StateOutput(q)
		}
		for symbol := range state.next {
			if state.next[symbol] = machine.Next(q, symbol); m.kind == automata.Mealy && state.next[symbol] != automata.None {
				state.outputs[symbol] = machine.EdgeOutput(q, symbol)
			}
		}
	}
	return m
}

func (m model) build() (automata.Automaton, error) {
	alphabet, err := automata.NewAlphabet(m.symbols...)
	if err != nil {
		return nil, err
	}
	if m.weighted() {
		w := automata.Weights{Field: m.field, Alphabet: alphabet, Dimension: len(m.states), Names: m.names, Matrices: make([][]field.Vector, len(m.symbols))}
		var initial, final []field.Element
		for _, state := range m.states {
			initial, final = append(initial, state.initial), append(final, state.final)
			for symbol, row := range state.rows {
				w.Matrices[symbol] = append(w.Matrices[symbol], m.field.Vector(row...))
			}
		}
		w.Initial, w.Final = m.field.Vector(initial...), m.field.Vector(final...)
		return automata.NewWeighted(w)
	}
	t := automata.Table{Alphabet: alphabet, States: len(m.states), Names: m.names, Start: m.start}
	var (
		labels, outputs []string
		accepting       []bool
	)
	for _, state := range m.states {
		t.Next, outputs = append(t.Next, state.next...), append(outputs, state.outputs...)
		labels, accepting = append(labels, state.label), append(accepting, state.label == "1")
	}
	switch m.kind {
	case automata.DFA:
		return automata.NewDFA(t, accepting)
	case automata.Moore:
		return automata.NewMoore(t, labels)
	case automata.Mealy:
		return automata.NewMealy(t, outputs)
	}
	return automata.NewSemiautomaton(t)
}

func pickAll[T any](items []T, indices []int) []T {
	if items == nil {
		return nil
	}
	picked := make([]T, len(indices))
	for i, index := range indices {
		picked[i] = items[index]
	}
	return picked
}

func upTo(n int) []int {
	indices := make([]int, n)
	for i := range indices {
		indices[i] = i
	}
	return indices
}

func (m model) clone() model { return m.withStates(upTo(len(m.states)), nil) }

// withStates returns a copy with these states, in this order. A transition to a
// state that is left out goes where redirect says, and a weight is dropped.
func (m model) withStates(kept []int, redirect func(from, to int) int) model {
	number := slices.Repeat([]int{automata.None}, len(m.states))
	for i, q := range slices.Backward(kept) {
		number[q] = i
	}
	c := m
	c.names, c.states = pickAll(m.names, kept), pickAll(m.states, kept)
	if len(kept) > 0 {
		c.start = max(number[m.start], 0)
	}
	for i := range c.states {
		state := &c.states[i]
		state.next, state.outputs, state.rows = slices.Clone(state.next), slices.Clone(state.outputs), slices.Clone(state.rows)
		for symbol, to := range state.next {
			if to != automata.None && number[to] == automata.None {
				to = redirect(kept[i], to)
			}
			if to != automata.None {
				state.next[symbol] = number[to]
			}
		}
		for symbol, row := range state.rows {
			state.rows[symbol] = pickAll(row, kept)
		}
	}
	return c
}

// merged returns a copy without state q, whose place state p takes.
func (m model) merged(q, p int) model {
	if m.start == q {
		m.start = p
	}
	return m.withStates(slices.Delete(upTo(len(m.states)), q, q+1), func(_, _ int) int { return p })
}

func (m model) withSymbols(kept []int) model {
	c := m.clone()
	c.symbols = pickAll(m.symbols, kept)
	for q := range c.states {
		state := &c.states[q]
		state.next, state.outputs, state.rows = pickAll(state.next, kept), pickAll(state.outputs, kept), pickAll(state.rows, kept)
	}
	return c
}

// reachable lists a machine's states breadth first from the start.
func (m model) reachable() []int {
	order, met := []int{m.start}, map[int]bool{m.start: true, automata.None: true}
	for i := 0; i < len(order); i++ {
		for _, to := range m.states[order[i]].next {
			if !met[to] {
				met[to], order = true, append(order, to)
			}
		}
	}
	return order
}

// labels returns the places of a machine's verdicts or outputs.
func (m model) labels() (places []*string) {
	for q := range m.states {
		switch state := &m.states[q]; m.kind {
		case automata.DFA, automata.Moore:
			places = append(places, &state.label)
		case automata.Mealy:
			for symbol := range state.outputs {
				places = append(places, &state.outputs[symbol])
			}
		}
	}
	return places
}

// targets returns the places of a machine's transitions.
func (m model) targets() (places []*int) {
	for _, state := range m.states {
		for symbol := range state.next {
			places = append(places, &state.next[symbol])
		}
	}
	return places
}

// weights returns the places of all weights.
func (m model) weights() (places []*field.Element) {
	for q := 0; q < len(m.states) && m.weighted(); q++ {
		places = append(places, &m.states[q].initial, &m.states[q].final)
		for _, row := range m.states[q].rows {
			for j := range row {
				places = append(places, &row[j])
			}
		}
	}
	return places
}

// renameOutputs gives each output of a Moore or Mealy machine the name for its
// number, in order of first use. Numbers is shared by the machines of a case.
func (m model) renameOutputs(numbers map[string]int, name func(int) string) {
	for _, label := range m.labels() {
		if _, known := numbers[*label]; !known {
			numbers[*label] = len(numbers)
		}
		if m.kind != automata.DFA {
			*label = name(numbers[*label])
		}
	}
}

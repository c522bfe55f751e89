package merging

import (
	"slices"
	"strconv"

	"github.com/nerode/nerode/automata"
)

// A model is the red part of an automaton that has no blue edge left, with its states in
// breadth-first order.
type model struct {
	*sample
	states int
	// next, weights and a Mealy machine's labels have an entry for each state and symbol.
	next, weights []int
	labels        []int32
	// length is that of the model's description.
	length bits
}

func (a *automaton) model() *model {
	m := &model{sample: a.sample, states: len(a.reds)}
	transitions := m.states * a.alphabet.Len()
	m.next = slices.Repeat([]int{automata.None}, transitions)
	m.weights = make([]int, transitions)
	if a.kind == automata.Mealy {
		m.labels = slices.Repeat([]int32{unknown}, transitions)
	}
	order := []int32{root}
	numbers := map[int32]int{root: 0}
	for q := 0; q < len(order); q++ {
		if a.kind != automata.Mealy {
			m.labels = append(m.labels, a.nodes[order[q]].label)
		}
		for e := range a.edges(order[q]) {
			edge := a.nodes[e]
			if _, isKnown := numbers[edge.target]; !isKnown {
				numbers[edge.target] = len(order)
				order = append(order, edge.target)
			}
			transition := q*a.alphabet.Len() + int(edge.symbol)
			m.next[transition] = numbers[edge.target]
			m.weights[transition] = int(edge.weight)
			if a.kind == automata.Mealy {
				m.labels[transition] = edge.label
			}
		}
	}
	m.length = m.describe()
	return m
}

// describe returns the length of the model in a prefix code. For each transition in turn, that
// says whether it is missing, leads to a new state or to which old one, and then gives the labels.
func (m *model) describe() (length bits) {
	const missing, toNew, toOld = 0, 1, 2
	kinds := make(adaptiveCode, 3)
	states := 1
	for _, to := range m.next {
		switch {
		case to == automata.None:
			length += kinds.write(missing)
		case to == states:
			length += kinds.write(toNew)
			states++
		default:
			length += kinds.write(toOld) + log2(float64(states))
		}
	}
	labels := make(adaptiveCode, len(m.outputs)+1)
	for i, label := range m.labels {
		if m.kind != automata.Mealy || m.next[i] != automata.None {
			length += labels.write(int(label - unknown))
		}
	}
	return length
}

// An adaptiveCode counts the values written so far, and prices the next by Krichevsky and
// Trofimov's estimate.
type adaptiveCode []float64

func (c adaptiveCode) write(value int) bits {
	total := float64(len(c)) / 2
	for _, count := range c {
		total += count
	}
	length := log2(total / (c[value] + 0.5))
	c[value]++
	return length
}

// compression is the model's length over that of the labels which it explains.
func (m *model) compression() float64 { return float64(m.length) / float64(max(m.plainLength, 1)) }

// undecidedMark ends the name of a state whose label no word decides, and is its output.
const undecidedMark = "?"

func (m *model) machine() (*automata.Machine, error) {
	table := automata.Table{Alphabet: m.alphabet, States: m.states, Next: m.next}
	for q := range m.states {
		table.Names = append(table.Names, "q"+strconv.Itoa(q))
	}
	for _, q := range m.undecided() {
		table.Names[q] += undecidedMark
	}
	outputs := slices.Repeat([]string{undecidedMark}, len(m.labels))
	accepting := make([]bool, len(m.labels))
	for i, label := range m.labels {
		if label != unknown {
			outputs[i] = m.outputs[label]
			accepting[i] = outputs[i] == accepts
		}
	}
	switch m.kind {
	case automata.DFA:
		return automata.NewDFA(table, accepting)
	case automata.Moore:
		return automata.NewMoore(table, outputs)
	}
	return automata.NewMealy(table, outputs)
}

func (m *model) undecided() (states []int) {
	for q, label := range m.labels {
		if label == unknown && m.kind != automata.Mealy {
			states = append(states, q)
		}
	}
	return states
}

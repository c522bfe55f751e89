package deterministic

import "github.com/nerode/nerode/automata"

// A Hypothesis is a machine of any of the three kinds, with state 0 as its
// start. Transition number q*Symbols+a leaves state q on symbol a.
type Hypothesis struct {
	Symbols int
	// Access holds a word that leads to each state. The set is prefix-closed.
	Access []automata.Word
	// Next holds each transition's target.
	Next []int
	// Labels holds the label of the words that end with each transition.
	Labels []Label
	// Empty is the label of the empty word.
	Empty Label

	entry []int // the last transition of each state's access word
}

// NewHypothesis returns a hypothesis of one state, whose transitions have no
// targets or labels yet.
func NewHypothesis(symbols int) *Hypothesis {
	h := &Hypothesis{Symbols: symbols, Empty: Unknown}
	h.add(automata.Word{}, automata.None)
	return h
}

// Promote makes a transition lead to a new state, and returns that state.
func (h *Hypothesis) Promote(transition int) int {
	parent := h.Access[transition/h.Symbols]
	access := append(append(make(automata.Word, 0, len(parent)+1), parent...), transition%h.Symbols)
	h.Next[transition] = len(h.Access)
	h.add(access, transition)
	return h.Next[transition]
}

func (h *Hypothesis) add(access automata.Word, entry int) {
	h.Access = append(h.Access, access)
	h.entry = append(h.entry, entry)
	for range h.Symbols {
		h.Next = append(h.Next, automata.None)
		h.Labels = append(h.Labels, Unknown)
	}
}

// Certain reports whether a transition is the last of an access word. Such a
// transition is right by definition.
func (h *Hypothesis) Certain(transition int) bool {
	to := h.Next[transition]
	return to != automata.None && h.entry[to] == transition
}

// Label returns the label that h predicts for w.
func (h *Hypothesis) Label(w automata.Word) Label {
	q, label := 0, h.Empty
	for _, symbol := range w {
		transition := q*h.Symbols + symbol
		q = h.Next[transition]
		label = h.Labels[transition]
	}
	return label
}

// machine converts a complete hypothesis.
func (s *Session) machine(h *Hypothesis) (*automata.Machine, error) {
	table := automata.Table{Alphabet: s.Alphabet, States: len(h.Access), Next: h.Next}
	stateLabel := func(q int) Label {
		if q == 0 {
			return h.Empty
		}
		return h.Labels[h.entry[q]]
	}
	switch s.Kind {
	case automata.DFA:
		return automata.NewDFA(table, tabulate(table.States, func(q int) bool { return stateLabel(q) == 1 }))
	case automata.Moore:
		return automata.NewNumbered(s.Kind, table, s.outputs.List, tabulate(table.States, stateLabel))
	}
	return automata.NewNumbered(s.Kind, table, s.outputs.List, h.Labels)
}

func tabulate[T any](n int, f func(int) T) []T {
	list := make([]T, n)
	for i := range list {
		list[i] = f(i)
	}
	return list
}

package automata

import (
	"fmt"
	"slices"
)

// Complete returns a machine that has m's values and no missing transition: m
// itself if it is complete, and otherwise a DFA with a rejecting sink as its
// new last state. Other partial machines have no such completion, and the error
// names a transition that is missing.
func (m *Machine) Complete() (*Machine, error) {
	missing := slices.Index(m.next, None)
	if missing < 0 {
		return m, nil
	}
	if m.kind != DFA {
		return nil, fmt.Errorf("the %s machine is partial: state %q has no transition on %q",
			m.kind, m.Name(missing/m.symbols), m.alphabet.Name(missing%m.symbols))
	}
	complete := m.withSink()
	if m.names != nil {
		name := "sink"
		for slices.Contains(m.names, name) {
			name += "'"
		}
		complete.names = append(slices.Clip(m.names), name)
	}
	return complete, nil
}

// withSink returns m if it is complete, and otherwise a nameless copy in which
// the missing transitions lead to a new last state. That state rejects in a
// DFA. In other kinds it has the label None, which users must never see.
func (m *Machine) withSink() *Machine {
	if m.IsComplete() {
		return m
	}
	c := *m
	c.states = m.states + 1
	c.names = nil
	c.next = slices.Concat(m.next, slices.Repeat([]int32{None}, m.symbols))
	for i, to := range c.next {
		if to == None {
			c.next[i] = int32(m.states)
		}
	}
	label := int32(None)
	if m.kind == DFA {
		label = 0
	}
	c.labels = slices.Concat(m.labels, slices.Repeat([]int32{label}, m.labelsPerState()))
	return &c
}

func (m *Machine) labelsPerState() int {
	if m.kind == Mealy {
		return m.symbols
	}
	return 1
}

// labelsOf returns the label of state q or, in a Mealy machine, those of its
// transitions.
func (m *Machine) labelsOf(q int) []int32 {
	width := m.labelsPerState()
	return m.labels[q*width : (q+1)*width]
}

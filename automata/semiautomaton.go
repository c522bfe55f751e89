package automata

import (
	"errors"
	"fmt"
	"slices"
)

// A Transition is the edge that leaves a state on a symbol.
type Transition struct{ State, Symbol int }

// RecurrentStates lists, in order, the states of the closed components that the
// start reaches. They are where a long random word ends. The first state of a
// semiautomaton stands in for its start.
func (m *Machine) RecurrentStates() []int {
	if m.states == 0 {
		return nil
	}
	start := max(m.start, 0)
	reached := make([]bool, m.states)
	reached[start] = true
	queue := []int{start}
	for i := 0; i < len(queue); i++ {
		for symbol := range m.symbols {
			to := m.Next(queue[i], symbol)
			if to != None && !reached[to] {
				reached[to] = true
				queue = append(queue, to)
			}
		}
	}
	var recurrent []int
	for _, component := range m.ClosedComponents() {
		if reached[component[0]] {
			recurrent = append(recurrent, component...)
		}
	}
	slices.Sort(recurrent)
	return recurrent
}

// RecurrentPart returns the closed components that the start reaches, as a
// semiautomaton under m's names. It is what a statistical learner should recover.
// It first completes m, and fails where [Machine.Complete] does. Its state i is
// entry i of the complete machine's [Machine.RecurrentStates].
func (m *Machine) RecurrentPart() (*Machine, error) {
	complete, err := m.Complete()
	if err != nil {
		return nil, err
	}
	recurrent := complete.RecurrentStates()
	position := make([]int, complete.states)
	for i, q := range recurrent {
		position[q] = i
	}
	t := Table{Alphabet: m.alphabet, States: len(recurrent)}
	for _, q := range recurrent {
		t.Names = append(t.Names, complete.Name(q))
		for symbol := range m.symbols {
			t.Next = append(t.Next, position[complete.Next(q, symbol)])
		}
	}
	return NewSemiautomaton(t)
}

// A TableDifference says how the transition tables of two machines, A and B,
// differ when their states are matched by name. Its lists are in order of state.
type TableDifference struct {
	// OnlyInA and OnlyInB list each machine's states whose names the other lacks.
	OnlyInA, OnlyInB []int
	// Conflicts lists the transitions that lead to states of different names.
	Conflicts []TransitionPair
	// Unresolved lists the transitions that are missing in either machine, or in
	// both: nothing shows that those agree.
	Unresolved []TransitionPair
}

// A TransitionPair is the same transition in two machines: it leaves states of
// one name on one symbol.
type TransitionPair struct{ A, B Transition }

// Same reports whether the two tables are complete and the same.
func (d TableDifference) Same() bool {
	return len(d.OnlyInA)+len(d.OnlyInB)+len(d.Conflicts)+len(d.Unresolved) == 0
}

// CompareTables compares the transitions of two machines by the names of their
// states. It ignores starts and outputs. The alphabets must be equal, which
// [Align] sees to.
func CompareTables(a, b *Machine) (TableDifference, error) {
	var d TableDifference
	switch {
	case a == nil || b == nil:
		return d, errors.New("cannot compare a nil machine")
	case !a.alphabet.Equal(b.alphabet):
		return d, fmt.Errorf("cannot compare tables over different alphabets: %.200s and %.200s",
			formatNames(a.alphabet.names), formatNames(b.alphabet.names))
	}
	stateInB := make(map[string]int, b.states)
	for q := range b.states {
		stateInB[b.Name(q)] = q
	}
	matched := make([]bool, b.states)
	for p := range a.states {
		q, shared := stateInB[a.Name(p)]
		if !shared {
			d.OnlyInA = append(d.OnlyInA, p)
			continue
		}
		matched[q] = true
		for symbol := range a.symbols {
			pair := TransitionPair{Transition{p, symbol}, Transition{q, symbol}}
			toA := a.Next(p, symbol)
			toB := b.Next(q, symbol)
			switch {
			case toA == None || toB == None:
				d.Unresolved = append(d.Unresolved, pair)
			case a.Name(toA) != b.Name(toB):
				d.Conflicts = append(d.Conflicts, pair)
			}
		}
	}
	for q := range b.states {
		if !matched[q] {
			d.OnlyInB = append(d.OnlyInB, q)
		}
	}
	return d, nil
}

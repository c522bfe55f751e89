package main

import (
	"slices"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/formats"
)

// stateComparison returns a comparison with the effect of [compareStates].
//
// Without a start, to follow a word from every state takes time in proportion to the machine.
// Few states lead to any one state, so a word is first followed backwards from where it should end.
func stateComparison(m *automata.Machine) comparison {
	if m.Start() != automata.None {
		return func(w automata.Word, e *formats.Example) prefixValues { return compareStates(m, w, e) }
	}
	reversed := reverseTransitions(m)
	return func(w automata.Word, e *formats.Example) prefixValues {
		if !reversed.canEndIn(w, e.State) {
			return compareStates(m, w, e) // to show where the word does lead
		}
		state := automata.MooreValue(e.State)
		return prefixValues{length: len(w), sample: state, model: state}
	}
}

// compareStates goes by the names of states. A semiautomaton has no start, so it is right if the
// word leads there from any state.
func compareStates(m *automata.Machine, w automata.Word, e *formats.Example) prefixValues {
	states := []int{m.Start()}
	if m.Start() == automata.None {
		states = make([]int, m.Size())
		for q := range states {
			states[q] = q
		}
	}
	for _, symbol := range w {
		for i, q := range states {
			states[i] = step(m, q, symbol)
		}
		slices.Sort(states)
		states = slices.Compact(states)
	}
	values := prefixValues{length: len(w), sample: automata.MooreValue(e.State)}
	for _, q := range states {
		if q != automata.None && !values.model.Equal(values.sample) {
			values.model = automata.MooreValue(m.Name(q))
		}
	}
	return values
}

// reversedTransitions holds a machine's transitions by their ends.
type reversedTransitions struct {
	named   map[string][]int // the states of each name
	sources [][][]int        // by symbol and state, the states that the symbol leads there
}

func reverseTransitions(m *automata.Machine) reversedTransitions {
	r := reversedTransitions{named: map[string][]int{}}
	for q := range m.Size() {
		r.named[m.Name(q)] = append(r.named[m.Name(q)], q)
	}
	for symbol := range m.Alphabet().Len() {
		sources := make([][]int, m.Size())
		for q := range m.Size() {
			if next := m.Next(q, symbol); next != automata.None {
				sources[next] = append(sources[next], q)
			}
		}
		r.sources = append(r.sources, sources)
	}
	return r
}

// canEndIn reports whether a word leads from some state to one of this name.
func (r reversedTransitions) canEndIn(w automata.Word, name string) bool {
	states := slices.Clone(r.named[name])
	var earlier []int
	for _, symbol := range slices.Backward(w) {
		if symbol == automata.None {
			return false
		}
		earlier = earlier[:0]
		for _, q := range states {
			earlier = append(earlier, r.sources[symbol][q]...) // no state has two successors, so none repeats
		}
		states, earlier = earlier, states
	}
	return len(states) > 0
}

// Package naive judges equivalence and minimal size by slow, plain methods that share
// no code with package automata. They check the fast ones, which judge the learners.
package naive

import (
	"slices"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/props/internal/model"
)

// The largest automata on which the methods take no more than milliseconds.
const (
	maxStates    = 40
	maxDimension = 8
)

// IsQuick reports whether a is small enough for [Size], and for [Witness] if it is weighted.
func IsQuick(a automata.Automaton) bool {
	if a.Kind() == automata.Multiplicity {
		return a.Size() <= maxDimension
	}
	return a.Size() <= maxStates
}

// Witness returns a shortest word on which two automata of one kind differ.
func Witness(a, b automata.Automaton) (w automata.Word, differ bool) {
	if a.Kind() == automata.Multiplicity {
		return weightedWitness(model.Of(a), model.Of(b))
	}
	first, second := a.(*automata.Machine), b.(*automata.Machine)
	return separate(first, second, first.Start(), second.Start())
}

// separate searches, breadth first, all pairs of states that one word reaches from p and q.
func separate(a, b *automata.Machine, p, q int) (automata.Word, bool) {
	type visit struct{ p, q, parent, symbol int }
	visits := []visit{{p: p, q: q}}
	wordTo := func(i int) automata.Word {
		w := automata.Word{}
		for ; i > 0; i = visits[i].parent {
			w = append(w, visits[i].symbol)
		}
		slices.Reverse(w)
		return w
	}
	met := map[[2]int]bool{{p, q}: true}
	for i := 0; i < len(visits); i++ {
		p, q := visits[i].p, visits[i].q
		if !a.ValueFrom(p, nil).Equal(b.ValueFrom(q, nil)) {
			return wordTo(i), true
		}
		for symbol := range a.Alphabet().Len() {
			step := automata.Word{symbol}
			if a.Kind() == automata.Mealy && !a.ValueFrom(p, step).Equal(b.ValueFrom(q, step)) {
				return append(wordTo(i), symbol), true
			}
			pair := [2]int{a.Reach(p, step), b.Reach(q, step)}
			if !met[pair] {
				met[pair] = true
				visits = append(visits, visit{pair[0], pair[1], i, symbol})
			}
		}
	}
	return nil, false
}

// Size returns the size of the minimal automaton: the number of reachable states that
// differ pairwise, or the rank of the Hankel matrix. That of a DFA counts the sink.
func Size(a automata.Automaton) int {
	m := model.Of(a)
	if m.IsWeighted() {
		return hankelRank(m)
	}
	states := m.Reachable()
	isPartial := func(q int) bool { return slices.Contains(m.States[q].Next, automata.None) }
	if m.Kind == automata.DFA && slices.ContainsFunc(states, isPartial) {
		states = append(states, automata.None)
	}
	machine := a.(*automata.Machine)
	var distinct []int
	for _, q := range states {
		isEquivalent := func(p int) bool {
			_, differ := separate(machine, machine, p, q)
			return !differ
		}
		if !slices.ContainsFunc(distinct, isEquivalent) {
			distinct = append(distinct, q)
		}
	}
	return len(distinct)
}

package props

import (
	"math"
	"slices"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
)

// The methods in this file are slow and plain, and share no algorithm with package
// automata. They check the fast ones, which judge the learners.

// maxEnumerated is the most words that a naive method lists.
const maxEnumerated = 5000

// allWords lists the words of at most this length, shortest first, if they are few.
func allWords(symbols, length int) (words []automata.Word, few bool) {
	if math.Pow(float64(symbols), float64(length)) > maxEnumerated/2 {
		return nil, false
	}
	words = []automata.Word{{}}
	for i := 0; i < len(words) && len(words[i]) < length; i++ {
		for symbol := range symbols {
			words = append(words, append(slices.Clip(words[i]), symbol))
		}
	}
	return words, true
}

// naiveWeights returns the weight of each of allWords, an entry at a time.
func naiveWeights(m model, words int) []field.Element {
	f, s := m.field, len(m.symbols)
	vectors, weights := make([][]field.Element, words), make([]field.Element, words)
	for w := range vectors {
		vectors[w] = make([]field.Element, len(m.states))
		for j, to := range m.states {
			if w == 0 {
				vectors[w][j] = to.initial
			}
			for i := 0; i < len(m.states) && w > 0; i++ {
				vectors[w][j] = f.Add(vectors[w][j], f.Mul(vectors[(w-1)/s][i], m.states[i].rows[(w-1)%s][j]))
			}
			weights[w] = f.Add(weights[w], f.Mul(vectors[w][j], to.final))
		}
	}
	return weights
}

// naiveDistance returns the length of a shortest word on which two automata differ,
// or −1. Multiplicity automata that agree below the sum of their sizes are equal.
func naiveDistance(a, b automata.Automaton) (length int, known bool) {
	if a, ok := a.(*automata.Machine); ok {
		b := b.(*automata.Machine)
		return pairDistance(a, b, a.Start(), b.Start()), true
	}
	words, few := allWords(a.Alphabet().Len(), a.Size()+b.Size()-1)
	ours, theirs := naiveWeights(modelOf(a), len(words)), naiveWeights(modelOf(b), len(words))
	for i, w := range words {
		if !ours[i].Equal(theirs[i]) {
			return len(w), true
		}
	}
	return -1, few
}

// pairDistance searches all pairs of states that one word reaches from p and q.
func pairDistance(a, b *automata.Machine, p, q int) int {
	level, met := [][2]int{{p, q}}, map[[2]int]bool{{p, q}: true}
	for length := 0; len(level) > 0; length++ {
		var next [][2]int
		for _, pair := range level {
			if !a.ValueFrom(pair[0], nil).Equal(b.ValueFrom(pair[1], nil)) {
				return length
			}
			for symbol := range a.Alphabet().Len() {
				w := automata.Word{symbol}
				if a.Kind() == automata.Mealy && !a.ValueFrom(pair[0], w).Equal(b.ValueFrom(pair[1], w)) {
					return length + 1
				}
				if to := [2]int{a.Reach(pair[0], w), b.Reach(pair[1], w)}; !met[to] {
					met[to], next = true, append(next, to)
				}
			}
		}
		level = next
	}
	return -1
}

// naiveSize returns the size of the minimal automaton: the number of reachable
// states that differ pairwise, or the rank of the Hankel matrix. That of a DFA
// counts the sink.
func naiveSize(a automata.Automaton) (size int, known bool) {
	m := modelOf(a)
	if machine, ok := a.(*automata.Machine); ok {
		states := m.reachable()
		if a.Kind() == automata.DFA && slices.ContainsFunc(states, func(q int) bool { return slices.Contains(m.states[q].next, automata.None) }) {
			states = append(states, automata.None)
		}
		var distinct []int
		for _, q := range states {
			if !slices.ContainsFunc(distinct, func(p int) bool { return pairDistance(machine, machine, p, q) < 0 }) {
				distinct = append(distinct, q)
			}
		}
		return len(distinct), true
	}
	s := len(m.symbols)
	words, few := allWords(s, 2*a.Size()-2)
	if !few {
		return 0, false
	}
	weights := naiveWeights(m, len(words))
	halves, _ := allWords(s, a.Size()-1)
	matrix := make([][]field.Element, len(halves))
	for x := range halves {
		for _, y := range halves {
			w := x
			for _, symbol := range y {
				w = w*s + symbol + 1
			}
			matrix[x] = append(matrix[x], weights[w])
		}
	}
	return naiveRank(m.field, matrix), true
}

// naiveRank eliminates without dividing.
func naiveRank(f field.Field, rows [][]field.Element) (rank int) {
	for i, row := range rows {
		pivot := slices.IndexFunc(row, func(e field.Element) bool { return !e.IsZero() })
		if pivot < 0 {
			continue
		}
		rank++
		for _, other := range rows[i+1:] {
			factor := other[pivot]
			for j := range other {
				other[j] = f.Sub(f.Mul(other[j], row[pivot]), f.Mul(factor, row[j]))
			}
		}
	}
	return rank
}

// Package samples recovers the closed component of a DFA from (word, state) pairs,
// where each word is long and uniform. It is Angluin and Chen's setting with real
// counts in place of an oracle.
//
// Learning has three steps. Expectation-maximisation on the counts of short
// suffixes gives a first guess. Whole words then repair it. Last, each transition
// is kept only if enough words depend on it.
package samples

import (
	"cmp"
	"fmt"
	"hash/maphash"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
)

// The limits of a [Set]. Learning keeps a number for each pair of states and each
// symbol.
const (
	maxSymbols = 1024
	maxTable   = 1 << 26
	// The states share maxKept words equally, but each has room for minKept. Rare
	// states are the hard ones, and lose none of theirs.
	maxKept = 1 << 20
	minKept = 1024
	// window is how many symbols are kept of the end of a word.
	window = 24
)

// A Set gathers pairs in bounded memory: it keeps about a million words, however many
// are added.
type Set struct {
	symbols, states names
	pairs           int
	groups          []group // by state
	bigrams         []int   // how often a follows b near the end of a word, at b·maxSymbols + a
	rng             *rand.Rand
	hasher          maphash.Hash
}

// A group is a uniform sample of the words that end in one state.
type group struct {
	count int
	words []word
}

type word struct {
	end    [window]uint16 // last symbol first
	length int
	hash   uint64 // of the whole word
}

// names numbers texts in the order that they are met.
type names struct {
	list  []string
	index map[string]int
	short [256]int // of a one-byte name, plus one
}

func (n *names) number(name string) int {
	if len(name) == 1 && n.short[name[0]] > 0 {
		return n.short[name[0]] - 1
	}
	i, known := n.index[name]
	if !known {
		i, n.list = len(n.list), append(n.list, strings.Clone(name))
		if n.index[n.list[i]] = i; len(name) == 1 {
			n.short[name[0]] = i + 1
		}
	}
	return i
}

// order returns the numbers of the names, sorted so that q9 comes before q10.
func (n *names) order() (numbers []int, sorted []string) {
	sorted = slices.SortedFunc(slices.Values(n.list), func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) })
	for _, name := range sorted {
		numbers = append(numbers, n.index[name])
	}
	return numbers, sorted
}

// NewSet returns an empty set. The seed chooses which words of a common state are kept.
func NewSet(seed uint64) *Set {
	return &Set{symbols: names{index: map[string]int{}}, states: names{index: map[string]int{}}, rng: rand.New(rand.NewPCG(seed, 0))}
}

// Pairs returns the number of pairs added.
func (s *Set) Pairs() int { return s.pairs }

// Add records that the word with these symbols leads to a state. After an error
// the set is of no further use.
func (s *Set) Add(symbols []string, state string) error {
	w, q := word{length: len(symbols)}, s.states.number(state)
	later := -1
	for i, name := range slices.Backward(symbols[max(len(symbols)-window, 0):]) {
		a := s.symbols.number(name)
		if a >= maxSymbols {
			return fmt.Errorf("the words pass the limit of %d different symbols", maxSymbols)
		}
		if more := (a+1)*maxSymbols - len(s.bigrams); more > 0 {
			s.bigrams = append(s.bigrams, make([]int, more)...)
		}
		if later >= 0 {
			s.bigrams[a*maxSymbols+later]++
		}
		w.end[min(len(symbols), window)-1-i], later = uint16(a), a
	}
	if n := len(s.states.list); n*n*max(len(s.symbols.list), 1) > maxTable {
		return fmt.Errorf("%d states and %d symbols pass the limit of %d for states² × symbols", n, len(s.symbols.list), maxTable)
	}
	if q == len(s.groups) {
		s.groups = append(s.groups, group{})
	}
	g := &s.groups[q]
	s.pairs, g.count = s.pairs+1, g.count+1
	room := max(minKept, maxKept/len(s.groups))
	if len(g.words) > room { // new states have taken some of it
		s.rng.Shuffle(len(g.words), func(i, j int) { g.words[i], g.words[j] = g.words[j], g.words[i] })
		g.words = g.words[:room]
	}
	slot := len(g.words)
	if slot < room {
		g.words = append(g.words, w)
	} else if slot = s.rng.IntN(g.count); slot >= room {
		return nil
	}
	s.hasher.Reset()
	for _, name := range symbols {
		s.hasher.WriteString(name)
		s.hasher.WriteByte(0xff)
	}
	w.hash = s.hasher.Sum64()
	g.words[slot] = w
	return nil
}

// checkRepeats looks for one word with two states among those kept.
func (s *Set) checkRepeats() error {
	stateOf := map[uint64]int32{}
	for q, g := range s.groups {
		for _, w := range g.words {
			if other, met := stateOf[w.hash]; met && int(other) != q && slices.Contains(s.groups[other].words, w) {
				var end []string
				for _, a := range slices.Backward(w.end[:min(w.length, window)]) {
					end = append(end, s.symbols.list[a])
				}
				return fmt.Errorf("the pairs contradict each other: one word of %d symbols, ending in %q, leads both to %q and to %q",
					w.length, strings.Join(end, " "), s.states.list[other], s.states.list[q])
			}
			stateOf[w.hash] = int32(q)
		}
	}
	return nil
}

// checkUniform refuses words in which two symbols in a row are both a fifth and
// seven standard deviations away from their share.
func (s *Set) checkUniform() error {
	total, symbols := 0, s.symbols.list
	for _, count := range s.bigrams {
		total += count
	}
	for a, symbol := range symbols {
		count := 0
		for b := range symbols {
			count += s.bigrams[a*maxSymbols+b] + s.bigrams[b*maxSymbols+a]
		}
		if 100*count*len(symbols) < total {
			return fmt.Errorf("the words are not uniform: the symbol %q hardly occurs (is there a row that is not a pair, such as a total?)", symbol)
		}
	}
	expected := float64(total) / float64(len(symbols)*len(symbols))
	for a := range symbols {
		for b := range symbols {
			count := s.bigrams[a*maxSymbols+b]
			if math.Abs(float64(count)-expected) > max(expected/5, 7*math.Sqrt(2*expected)+7) {
				return fmt.Errorf("the words are not uniform: %q is followed by %q %d times, where uniform words would have that about %.0f times",
					symbols[a], symbols[b], count, expected)
			}
		}
	}
	return nil
}

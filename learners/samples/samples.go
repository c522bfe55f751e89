// Package samples recovers the transitions of a DFA from (word, state) pairs.
//
// Long uniform words are Angluin and Chen's setting, with real counts in place of an
// oracle. Expectation-maximisation on the counts of short suffixes gives a first guess, and
// the ends of the words repair it. A transition is kept only if enough words depend on it,
// and if no other state could have stood in for its source or its target.
//
// Short or biased words are a Moore sample, whose outputs are the names of the states. They
// are learned by merging states, and a transition is kept only if words witness it.
package samples

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"hash/maphash"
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
	// headSymbols is how many are kept of its beginning, which chooses the closed component.
	headSymbols = 12
)

// A Set gathers pairs in bounded memory: it keeps about a million words, however many
// are added.
type Set struct {
	symbols, states names
	pairs           int
	groups          []group     // by state
	bigrams         []int       // how often a follows b near the end of a word, at b·maxSymbols + a
	lengths         map[int]int // how many words have each length
	whole           wholeWords
	rng             *rand.Rand
	seed            maphash.Seed
	numbers         []uint16 // the word being added
	bytes           []byte   // the same, to hash
}

// A group is a uniform sample of the words that end in one state.
type group struct {
	count int
	words []word
}

type word struct {
	end    [window]uint16 // last symbol first
	head   [headSymbols]uint16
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
		i = len(n.list)
		n.list = append(n.list, strings.Clone(name))
		n.index[n.list[i]] = i
		if len(name) == 1 {
			n.short[name[0]] = i + 1
		}
	}
	return i
}

// order sorts the names so that q9 comes before q10, and gives the place of each number.
func (n *names) order() (rank []int, sorted []string) {
	sorted = slices.SortedFunc(slices.Values(n.list), func(a, b string) int {
		return cmp.Or(len(a)-len(b), strings.Compare(a, b))
	})
	rank = make([]int, len(sorted))
	for i, name := range sorted {
		rank[n.index[name]] = i
	}
	return rank, sorted
}

// NewSet returns an empty set. The seed chooses which words of a common state are kept.
func NewSet(seed uint64) *Set {
	return &Set{
		symbols: names{index: map[string]int{}},
		states:  names{index: map[string]int{}},
		lengths: map[int]int{},
		whole:   wholeWords{index: map[uint64]int{}},
		rng:     rand.New(rand.NewPCG(seed, 0)),
		seed:    maphash.MakeSeed(),
	}
}

// Pairs returns the number of pairs added.
func (s *Set) Pairs() int { return s.pairs }

// Add records that the word with these symbols leads to a state. After an error
// the set is of no further use.
func (s *Set) Add(symbols []string, state string) error {
	s.numbers = s.numbers[:0]
	s.bytes = s.bytes[:0]
	for _, name := range symbols {
		a := uint16(s.symbols.number(name))
		if a >= maxSymbols {
			return fmt.Errorf("the words pass the limit of %d different symbols", maxSymbols)
		}
		s.numbers = append(s.numbers, a)
		s.bytes = binary.LittleEndian.AppendUint16(s.bytes, a)
	}
	q := s.states.number(state)
	if n := int64(len(s.states.list)); n*n*int64(max(len(s.symbols.list), 1)) > maxTable {
		return fmt.Errorf("%d states and %d symbols pass the limit of %d for states² × symbols",
			n, len(s.symbols.list), maxTable)
	}
	w := word{length: len(symbols), hash: maphash.Bytes(s.seed, s.bytes)}
	end := s.numbers[max(w.length-window, 0):]
	copy(w.head[:], s.numbers)
	copy(w.end[:], end)
	slices.Reverse(w.end[:len(end)])
	if other := s.whole.add(s.numbers, w.hash, q); other != q {
		return s.contradiction(w, other, q)
	}
	s.pairs++
	s.lengths[w.length]++
	s.countBigrams(end)
	s.keep(w, q)
	return nil
}

// keep gives w its chance of a place among the words of state q, by reservoir sampling.
func (s *Set) keep(w word, q int) {
	if q == len(s.groups) {
		s.groups = append(s.groups, group{})
	}
	g := &s.groups[q]
	g.count++
	room := max(minKept, maxKept/len(s.groups))
	if len(g.words) > room { // new states have taken some of it
		s.rng.Shuffle(len(g.words), func(i, j int) { g.words[i], g.words[j] = g.words[j], g.words[i] })
		g.words = g.words[:room]
	}
	if len(g.words) < room {
		g.words = append(g.words, w)
	} else if slot := s.rng.IntN(g.count); slot < room {
		g.words[slot] = w
	}
}

// checkRepeats looks for one word with two states among those kept.
func (s *Set) checkRepeats() error {
	stateOf := map[uint64]int32{}
	for q, g := range s.groups {
		for _, w := range g.words {
			other, met := stateOf[w.hash]
			if met && int(other) != q && slices.Contains(s.groups[other].words, w) {
				return s.contradiction(w, int(other), q)
			}
			stateOf[w.hash] = int32(q)
		}
	}
	return nil
}

func (s *Set) contradiction(w word, p, q int) error {
	var end []string
	for _, a := range slices.Backward(w.end[:min(w.length, window)]) {
		end = append(end, s.symbols.list[a])
	}
	return fmt.Errorf(
		"the pairs contradict each other: one word of %d symbols, ending in %q, leads both to %q and to %q",
		w.length, strings.Join(end, " "), s.states.list[p], s.states.list[q])
}

package samples

import (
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
	if err := s.encode(symbols); err != nil {
		return err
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

// encode puts a word into s.numbers and s.bytes.
func (s *Set) encode(symbols []string) error {
	numbers := s.numbers[:0]
	bytes := s.bytes[:0]
	for _, name := range symbols {
		a := uint16(s.symbols.number(name))
		if a >= maxSymbols {
			return fmt.Errorf("the words pass the limit of %d different symbols", maxSymbols)
		}
		numbers = append(numbers, a)
		bytes = binary.LittleEndian.AppendUint16(bytes, a)
	}
	s.numbers = numbers
	s.bytes = bytes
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

func (s *Set) keptWords() (kept int) {
	for _, g := range s.groups {
		kept += len(g.words)
	}
	return kept
}

// checkRepeats looks for one word with two states among those kept.
func (s *Set) checkRepeats() error {
	stateOf := make(map[uint64]int32, s.keptWords())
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

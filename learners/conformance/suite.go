package conformance

import (
	"context"
	"fmt"
	"iter"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/nerode/nerode/automata"
)

// A cover holds the parts from which tests of a minimal hypothesis are made. A
// test is an access word, a middle part and a suffix.
type cover struct {
	hypothesis automata.Automaton
	// size is the number of states, or the dimension, that it needs.
	size int
	// agree reports whether the box's value on a word is the hypothesis's.
	agree func(w automata.Word, want, got automata.Value) bool
	// access is the state cover P, a prefix-closed set with a word for each
	// state. frontier is PΣ without P.
	access, frontier []automata.Word
	// characterising is the set W, which tells any two states apart.
	characterising []automata.Word
	// identifier returns the part of W that tells the state after a word from
	// all others.
	identifier suffixes
}

// suffixes chooses the suffixes to be tried after a word.
type suffixes func(automata.Word) []automata.Word

func (c *cover) allSuffixes(automata.Word) []automata.Word { return c.characterising }

func areEqual(_ automata.Word, want, got automata.Value) bool { return got.Equal(want) }

// newCover returns the cover of a hypothesis. The tolerance matters only over R.
func newCover(ctx context.Context, hypothesis automata.Automaton, tolerance float64) (*cover, error) {
	if r, isReal := hypothesis.(*automata.Real); isReal {
		return realCover(ctx, r, tolerance)
	}
	minimal, err := automata.Minimize(ctx, hypothesis)
	if err != nil {
		return nil, err
	}
	if m, ok := minimal.(*automata.Machine); ok {
		return machineCover(ctx, m)
	}
	return weightedCover(ctx, minimal.(*automata.Weighted))
}

func machineCover(ctx context.Context, m *automata.Machine) (*cover, error) {
	if _, err := m.Complete(); err != nil {
		return nil, fmt.Errorf("a hypothesis must answer every word, but %w", err)
	}
	tree, err := newSplittingTree(ctx, m)
	if err != nil {
		return nil, err
	}
	identifiers := make([][]automata.Word, m.Size())
	for q := range identifiers {
		identifiers[q] = tree.identifier(q)
	}
	c := &cover{
		hypothesis:     m,
		size:           m.Size(),
		agree:          areEqual,
		characterising: tree.characterisingSet(),
		identifier:     func(w automata.Word) []automata.Word { return identifiers[m.Reach(m.Start(), w)] },
	}
	reached := make([]bool, m.Size())
	reached[m.Start()] = true
	c.access, c.frontier = explore(m.Alphabet(), func(w automata.Word) bool {
		q := m.Reach(m.Start(), w)
		isNew := !reached[q]
		reached[q] = true
		return isNew
	})
	return c, nil
}

// explore extends the empty word breadth first, and goes on from the words that
// are new. It returns those, the empty word first, and the others.
func explore(alphabet automata.Alphabet, isNew func(automata.Word) bool) (kept, others []automata.Word) {
	kept = []automata.Word{{}}
	for i := 0; i < len(kept); i++ {
		for symbol := range alphabet.Len() {
			if w := append(slices.Clip(kept[i]), symbol); isNew(w) {
				kept = append(kept, w)
			} else {
				others = append(others, w)
			}
		}
	}
	return kept, others
}

// words yields the words whose longest prefix in P leaves depth symbols over. Depths 0 to d
// together hold PΣ^≤d, once.
func (c *cover) words(depth int) iter.Seq[automata.Word] {
	starts := c.frontier
	if depth == 0 {
		starts = c.access
	}
	return func(yield func(automata.Word) bool) {
		if len(starts) == 0 {
			return
		}
		for middle := range wordsOfLength(max(depth-1, 0), c.hypothesis.Alphabet().Len()) {
			for _, start := range starts {
				if !yield(slices.Concat(start, middle)) {
					return
				}
			}
		}
	}
}

// wordsWithin returns the number of words in PΣ^≤depth.
func (c *cover) wordsWithin(depth int) float64 {
	symbols := float64(c.hypothesis.Alphabet().Len())
	middles := float64(depth)
	if symbols != 1 {
		middles = (math.Pow(symbols, float64(depth)) - 1) / (symbols - 1)
	}
	return float64(len(c.access)) + float64(len(c.frontier))*middles
}

// layer yields the words of one depth, each followed by its suffixes.
func (c *cover) layer(depth int, after suffixes) iter.Seq[automata.Word] {
	return func(yield func(automata.Word) bool) {
		for prefix := range c.words(depth) {
			for _, suffix := range after(prefix) {
				if !yield(slices.Concat(prefix, suffix)) {
					return
				}
			}
		}
	}
}

// wordsOfLength yields all words of one length, in a slice that it reuses.
func wordsOfLength(length, symbols int) iter.Seq[automata.Word] {
	return func(yield func(automata.Word) bool) {
		for w := make(automata.Word, length); yield(w); {
			i := 0
			for ; i < length && w[i] == symbols-1; i++ {
				w[i] = 0
			}
			if i == length {
				return
			}
			w[i]++
		}
	}
}

// randomWp yields n tests, each a uniform access word, a random middle part and
// a suffix from W or, as often, from the identifier of the state reached.
func (c *cover) randomWp(rng *rand.Rand, n, meanLength int) iter.Seq[automata.Word] {
	return repeat(n, func() automata.Word {
		w := slices.Concat(pick(rng, c.access), randomWord(rng, c.hypothesis.Alphabet(), meanLength))
		if rng.IntN(2) == 0 {
			return append(w, pick(rng, c.characterising)...)
		}
		return append(w, pick(rng, c.identifier(w))...)
	})
}

// randomWord returns a word of uniform symbols. Its length is geometric, and at
// least 1 unless the alphabet is empty.
func randomWord(rng *rand.Rand, alphabet automata.Alphabet, meanLength int) (w automata.Word) {
	for more := alphabet.Len() > 0; more; more = rng.IntN(meanLength) > 0 {
		w = append(w, rng.IntN(alphabet.Len()))
	}
	return w
}

func pick(rng *rand.Rand, words []automata.Word) automata.Word { return words[rng.IntN(len(words))] }

func repeat(n int, test func() automata.Word) iter.Seq[automata.Word] {
	return func(yield func(automata.Word) bool) {
		for i := 0; i < n && yield(test()); i++ {
		}
	}
}

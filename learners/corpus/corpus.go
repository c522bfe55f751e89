// Package corpus holds a sample of words alone, from which a distribution is learned.
package corpus

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/internal/numbering"
)

// A Corpus lists distinct words in the order of a dictionary, with how often each occurs.
type Corpus struct {
	Alphabet automata.Alphabet
	Words    []automata.Word
	Counts   []int
}

// A Builder gathers words. One that comes again takes no more memory. The zero Builder is empty.
type Builder struct {
	symbols  numbering.Names
	declared int
	// counts goes by a word's symbols, each as a varint.
	counts map[string]*int
	length int
	key    []byte // reused
}

// Declare names symbols that the corpus must have, in this order, whether or not a word has
// them. The others come after them, sorted. It must be called before any word is added.
func (b *Builder) Declare(symbols ...string) {
	for _, name := range symbols {
		b.symbols.Number(name)
	}
	b.declared = len(b.symbols.List)
}

// The limits keep learning within some 10 GB. An automaton has a matrix for each symbol.
const (
	maxLength  = 1 << 27
	maxSymbols = 1 << 16
)

// Add counts a word. After an error the builder is of no further use.
func (b *Builder) Add(symbols []string) error {
	b.key = b.key[:0]
	for _, name := range symbols {
		b.key = binary.AppendUvarint(b.key, uint64(b.symbols.Number(name)))
	}
	if count := b.counts[string(b.key)]; count != nil {
		*count++
		return nil
	}
	if b.counts == nil {
		b.counts = map[string]*int{}
	}
	b.counts[string(b.key)] = new(1)
	b.length += 1 + len(symbols)
	switch {
	case b.length > maxLength:
		return fmt.Errorf("the distinct words pass the limit of %d symbols in all", maxLength)
	case len(b.symbols.List) > maxSymbols:
		return fmt.Errorf("the words pass the limit of %d different symbols", maxSymbols)
	}
	return nil
}

// Corpus returns the words added so far, of which there must be one.
func (b *Builder) Corpus() (*Corpus, error) {
	if len(b.counts) == 0 {
		return nil, errors.New("a distribution cannot be learned from no words")
	}
	ranks, names := b.symbols.Ranks(b.declared)
	alphabet, err := automata.NewAlphabet(names...)
	if err != nil {
		return nil, err
	}
	type entry struct {
		word  automata.Word
		count int
	}
	entries := make([]entry, 0, len(b.counts))
	text := make(automata.Word, 0, b.length)
	for key, count := range b.counts {
		start := len(text)
		for rest := []byte(key); len(rest) > 0; {
			number, size := binary.Uvarint(rest)
			text = append(text, int(ranks[number]))
			rest = rest[size:]
		}
		entries = append(entries, entry{slices.Clip(text[start:]), *count})
	}
	slices.SortFunc(entries, func(x, y entry) int { return slices.Compare(x.word, y.word) })
	c := &Corpus{Alphabet: alphabet}
	for _, e := range entries {
		c.add(e.word, e.count)
	}
	return c, nil
}

// FromSample returns the words of a sample, which must have no values.
func FromSample(s learners.Sample) (*Corpus, error) {
	if len(s.Values) > 0 {
		return nil, errors.New("a distribution is learned from words alone, and this sample has values")
	}
	var b Builder
	b.Declare(s.Alphabet.Names()...)
	for _, w := range s.Words {
		if err := s.Alphabet.Check(w); err != nil {
			return nil, err
		}
		if err := b.Add(s.Alphabet.Spell(w)); err != nil {
			return nil, err
		}
	}
	return b.Corpus()
}

func (c *Corpus) add(w automata.Word, count int) {
	if count > 0 {
		c.Words = append(c.Words, w)
		c.Counts = append(c.Counts, count)
	}
}

// Size returns the number of words, with their repeats.
func (c *Corpus) Size() (words int) {
	for _, count := range c.Counts {
		words += count
	}
	return words
}

// Draw returns a random part of the corpus, to which each word goes with this chance, and the rest.
func (c *Corpus) Draw(rng *rand.Rand, chance float64) (part, rest *Corpus) {
	part, rest = &Corpus{Alphabet: c.Alphabet}, &Corpus{Alphabet: c.Alphabet}
	for i, w := range c.Words {
		drawn := 0
		for range c.Counts[i] {
			if rng.Float64() < chance {
				drawn++
			}
		}
		part.add(w, drawn)
		rest.add(w, c.Counts[i]-drawn)
	}
	return part, rest
}

// A Split is a corpus from which some words are held out, by which to choose among models.
type Split struct{ All, Training, HeldOut *Corpus }

// A tenth of the words is held out, and no more than it takes to tell good models apart.
const (
	heldOutShare = 0.1
	maxHeldOut   = 10_000
)

// Split holds out words. In a corpus that has too few for both parts, each has them all.
func (c *Corpus) Split(seed uint64) Split {
	heldOut, training := c.Draw(rand.New(rand.NewPCG(seed, 0)), min(heldOutShare, maxHeldOut/float64(c.Size())))
	if len(heldOut.Words) == 0 || len(training.Words) == 0 {
		return Split{c, c, c}
	}
	return Split{c, training, heldOut}
}

// SharedPrefix returns the length of the longest prefix that word i shares with the one before.
func (c *Corpus) SharedPrefix(i int) (length int) {
	if i == 0 {
		return 0
	}
	before, w := c.Words[i-1], c.Words[i]
	for length < min(len(before), len(w)) && before[length] == w[length] {
		length++
	}
	return length
}

// A Fit is a distribution that was learned from a corpus.
type Fit struct {
	// Automaton is probabilistic, and gives every word over its alphabet some probability.
	Automaton *automata.Real
	// LogLikelihood is the mean natural logarithm of a held-out word's probability, before
	// those words were learned from too.
	LogLikelihood float64
}

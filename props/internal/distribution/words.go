package distribution

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/props/internal/numeric"
)

// words returns the case's own sample, in random order.
func (c Case) words(rng *rand.Rand) ([]automata.Word, error) {
	if c.Sampling != exact {
		return draw(rng, c.Target, c.Size)
	}
	words := exactWords(c.Target, c.Size)
	rng.Shuffle(len(words), func(i, j int) { words[i], words[j] = words[j], words[i] })
	return words, nil
}

func draw(rng *rand.Rand, target *automata.Real, size int) (words []automata.Word, err error) {
	words = make([]automata.Word, size)
	for i := 0; i < size && err == nil; i++ {
		words[i], err = target.Draw(rng)
	}
	return words, err
}

// exactWords returns the sample of this size in which each word comes exactly as often as its
// probability says, or nil if there is none.
func exactWords(target *automata.Real, size int) (words []automata.Word) {
	for _, prefix := range shortPrefixes(target) {
		count := prefix.probability * float64(size)
		if count != math.Round(count) || len(words)+int(count) > size {
			return nil
		}
		for range int(count) {
			words = append(words, slices.Clone(prefix.word))
		}
	}
	if len(words) < size {
		return nil
	}
	return words
}

// A weighed is a word with its probability.
type weighed struct {
	word        automata.Word
	probability float64
}

// maxPrefixes is how many words a distribution is compared on. The tree of prefixes of a generated
// target of finite support has at most 1 + 4 + 16 + 64 + 256 nodes.
const maxPrefixes = 341

// shortPrefixes returns the shortest words that begin a word of the target's.
func shortPrefixes(target *automata.Real) []weighed {
	f := numeric.FunctionOf(target)
	found := []weighed{{automata.Word{}, f.At(nil)}}
	for i := 0; i < len(found) && len(found) < maxPrefixes && len(found[i].word) < maxLength; i++ {
		for symbol := range target.Alphabet().Len() {
			if w := append(slices.Clip(found[i].word), symbol); f.Reaches(w) {
				found = append(found, weighed{w, f.At(w)})
			}
		}
	}
	return found
}

// maxLength ends the search where few words are possible, as they are with one symbol.
const maxLength = 16

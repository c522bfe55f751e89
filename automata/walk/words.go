package walk

import (
	"encoding/binary"
	"errors"
	"fmt"
	"iter"
	"math"
	"math/rand/v2"
	"sort"

	"github.com/nerode/nerode/automata"
)

// Words is the set of words over so many symbols whose lengths lie in a range.
type Words struct{ Symbols, MinLength, MaxLength int }

func (s Words) check(count int) error {
	switch {
	case s.Symbols < 1:
		return errors.New("drawing words needs a symbol")
	case count < 0 || s.MinLength < 0:
		return errors.New("a count or a length cannot be negative")
	case s.MinLength > s.MaxLength:
		return fmt.Errorf("the least length, %d, is above the greatest, %d", s.MinLength, s.MaxLength)
	}
	return nil
}

// Count returns the number of words, or the largest int if there are more.
func (s Words) Count() int {
	total := 0.0
	for length := s.MinLength; length <= s.MaxLength; length++ {
		total += math.Pow(float64(s.Symbols), float64(length))
		if total >= math.MaxInt {
			return math.MaxInt
		}
	}
	return int(total)
}

func (s Words) fill(rng *rand.Rand, w automata.Word) automata.Word {
	for i := range w {
		w[i] = rng.IntN(s.Symbols)
	}
	return w
}

// Mixed draws words of uniform symbols, and takes the lengths in turn. A word is valid until the next.
func (s Words) Mixed(rng *rand.Rand, count int) (iter.Seq[automata.Word], error) {
	if err := s.check(count); err != nil {
		return nil, err
	}
	return func(yield func(automata.Word) bool) {
		buffer := make(automata.Word, s.MaxLength)
		for i := range count {
			length := s.MinLength + i%(s.MaxLength-s.MinLength+1)
			if !yield(s.fill(rng, buffer[:length])) {
				return
			}
		}
	}, nil
}

// The limits of [Words.Distinct], which remembers each word, keep it within a few gigabytes.
const (
	maxDistinctWords   = 20_000_000
	maxDistinctSymbols = 1 << 30
)

// Distinct draws words uniformly from the whole set, without replacement, as the Abbadingo
// competition did. Most are of the greatest lengths. A word is valid until the next.
func (s Words) Distinct(rng *rand.Rand, count int) (iter.Seq[automata.Word], error) {
	if err := s.check(count); err != nil {
		return nil, err
	}
	switch {
	case count > s.Count():
		return nil, fmt.Errorf("there are only %d words of lengths %d to %d", s.Count(), s.MinLength, s.MaxLength)
	case count > maxDistinctWords || int64(count)*int64(s.MaxLength) > maxDistinctSymbols:
		return nil, fmt.Errorf("distinct words are limited to %d, with %d symbols in all",
			maxDistinctWords, maxDistinctSymbols)
	}
	// upTo[i] is in proportion to the number of words of the i+1 shortest lengths.
	var upTo []float64
	total := 0.0
	for length := s.MinLength; length <= s.MaxLength; length++ {
		total += math.Pow(float64(s.Symbols), float64(length-s.MaxLength))
		upTo = append(upTo, total)
	}
	return func(yield func(automata.Word) bool) {
		buffer := make(automata.Word, s.MaxLength)
		seen := map[string]bool{}
		var key []byte
		for len(seen) < count {
			length := s.MinLength + sort.SearchFloat64s(upTo, rng.Float64()*total)
			w := s.fill(rng, buffer[:length])
			key = key[:0]
			for _, symbol := range w {
				key = binary.AppendUvarint(key, uint64(symbol))
			}
			if seen[string(key)] {
				continue
			}
			seen[string(key)] = true
			if !yield(w) {
				return
			}
		}
	}, nil
}

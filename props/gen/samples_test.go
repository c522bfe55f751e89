package gen_test

import (
	"slices"
	"testing"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/props/gen"
)

func occurrences(s learners.Sample, w automata.Word) (count int) {
	for _, other := range s.Words {
		if slices.Equal(other, w) {
			count++
		}
	}
	return count
}

// Package props judges the characteristic samples, by a textbook RPNI.
func TestSamplesHaveTheirShapes(t *testing.T) {
	size := gen.SampleSize{MaxWords: 20, MinLength: 1, MaxLength: 5}
	for seed := range 150 {
		kind := []automata.Kind{automata.DFA, automata.Moore, automata.Mealy}[seed%3]
		target := gen.Machines(kind, gen.Size{MaxStates: 6, MaxSymbols: 3}).Example(seed)
		sparse := gen.SparseSamples(target, size).Example(seed)
		every := func(shape string, s learners.Sample, holds func(s learners.Sample, i int, w automata.Word) bool) {
			if err := s.Check(); err != nil || len(s.Words) == 0 || len(s.Words) > 2*size.MaxWords {
				t.Fatalf("seed %d, %s: %d words, %v", seed, shape, len(s.Words), err)
			}
			for i, w := range s.Words {
				if !holds(s, i, w) || !s.Values[i].Equal(target.ValueFrom(target.Start(), w)) {
					t.Fatalf("seed %d, %s: word %d of %v is amiss", seed, shape, i, s.Words)
				}
			}
		}
		every("sparse", sparse, func(s learners.Sample, i int, w automata.Word) bool {
			return i < size.MaxWords && len(w) >= size.MinLength && len(w) <= size.MaxLength && occurrences(s, w) == 1
		})
		every("prefix-closed", gen.PrefixClosedSamples(target, size).Example(seed),
			func(s learners.Sample, i int, w automata.Word) bool {
				return i < size.MaxWords && occurrences(s, w[:max(len(w)-1, 0)]) == 1
			})
		every("complete", gen.CompleteSamples(target, size).Example(seed),
			func(s learners.Sample, i int, w automata.Word) bool {
				for symbol := range target.Alphabet().Len() {
					if len(w) < len(s.Words[len(s.Words)-1]) && occurrences(s, append(slices.Clone(w), symbol)) != 1 {
						return false
					}
				}
				return i < size.MaxWords && len(s.Words[0]) == 0
			})
		every("one-sided", gen.OneSidedSamples(target, size).Example(seed),
			func(s learners.Sample, i int, _ automata.Word) bool {
				return s.Values[i].Accepted() == s.Values[0].Accepted() && s.Values[i].Output() == s.Values[0].Output()
			})
		every("with the empty word", gen.WithEmptyWord(target, sparse).Example(seed),
			func(s learners.Sample, _ int, _ automata.Word) bool {
				return occurrences(s, nil) == 1 && len(s.Words) == len(sparse.Words)+1
			})
		every("with duplicates", gen.WithDuplicates(sparse).Example(seed),
			func(s learners.Sample, _ int, w automata.Word) bool {
				return occurrences(sparse, w) == 1 && len(s.Words) > len(sparse.Words)
			})
		every("shuffled", gen.Shuffled(sparse).Example(seed), func(s learners.Sample, i int, _ automata.Word) bool {
			return len(s.Words) == len(sparse.Words) && occurrences(s, sparse.Words[i]) == 1
		})
		if mixed := gen.Samples(target, size).Example(seed); mixed.Check() != nil || mixed.Kind != kind {
			t.Fatalf("seed %d: the sample %v is malformed", seed, mixed)
		}
	}
}

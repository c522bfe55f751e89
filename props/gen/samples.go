package gen

import (
	"context"
	"slices"

	"pgregory.net/rapid"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/props/internal/characteristic"
	"github.com/nerode/nerode/props/internal/model"
)

// A SampleSize bounds generated samples. MinLength may be left zero.
type SampleSize struct {
	MaxWords int
	// MinLength and MaxLength bound the length of a random word.
	MinLength, MaxLength int
}

// A SampleShape is a named family of samples. Its targets are DFAs, Moore or Mealy machines.
type SampleShape struct {
	Name    string
	Samples func(target *automata.Machine, size SampleSize) *rapid.Generator[learners.Sample]
}

// SampleShapes generates the shapes of [Samples], in its proportions. Sparse samples are
// the commonest, since they leave a learner the most merges to get wrong.
func SampleShapes() *rapid.Generator[SampleShape] {
	empty := func(target *automata.Machine, _ SampleSize) *rapid.Generator[learners.Sample] {
		return EmptySamples(target)
	}
	return Among(slices.Concat(
		slices.Repeat([]SampleShape{{"sparse", SparseSamples}}, 7),
		slices.Repeat([]SampleShape{{"characteristic", CharacteristicSamples}}, 5),
		slices.Repeat([]SampleShape{{"prefix-closed", PrefixClosedSamples}}, 3),
		slices.Repeat([]SampleShape{{"complete", CompleteSamples}, {"one-sided", OneSidedSamples}}, 2),
		[]SampleShape{{"empty", empty}},
	)...)
}

// Samples generates samples of every shape, and makes them [Untidy].
func Samples(target *automata.Machine, size SampleSize) *rapid.Generator[learners.Sample] {
	return rapid.Custom(func(t *rapid.T) learners.Sample {
		sample := SampleShapes().Draw(t, "shape").Samples(target, size).Draw(t, "sample")
		return Untidy(target, sample).Draw(t, "untidy")
	})
}

// Labelled returns the sample of a target's values on copies of these words, which must be
// over its alphabet. It leaves out a word on which a partial machine has no value.
func Labelled(target *automata.Machine, words []automata.Word) learners.Sample {
	sample := learners.Sample{Kind: target.Kind(), Alphabet: target.Alphabet()}
	for _, w := range words {
		if value := target.ValueFrom(target.Start(), w); value.Defined() {
			sample.Words = append(sample.Words, append(automata.Word{}, w...))
			sample.Values = append(sample.Values, value)
		}
	}
	return sample
}

// EmptySamples generates the sample without a word.
func EmptySamples(target *automata.Machine) *rapid.Generator[learners.Sample] {
	return custom(func(source) learners.Sample { return Labelled(target, nil) })
}

// SparseSamples generates samples of different random words.
func SparseSamples(target *automata.Machine, size SampleSize) *rapid.Generator[learners.Sample] {
	return custom(func(s source) learners.Sample { return Labelled(target, s.words(target, size)) })
}

// PrefixClosedSamples generates samples that have every prefix of each word, as traces do.
func PrefixClosedSamples(target *automata.Machine, size SampleSize) *rapid.Generator[learners.Sample] {
	return custom(func(s source) learners.Sample {
		var prefixes []automata.Word
		for _, w := range s.words(target, size) {
			for end := 0; end <= len(w) && len(prefixes) < size.MaxWords; end++ {
				prefixes = append(prefixes, w[:end])
			}
			prefixes = characteristic.Sorted(prefixes)
		}
		return Labelled(target, prefixes)
	})
}

// CompleteSamples generates samples of all the words up to some length.
func CompleteSamples(target *automata.Machine, size SampleSize) *rapid.Generator[learners.Sample] {
	return custom(func(s source) learners.Sample {
		s.checkSampleSize(size)
		symbols := target.Alphabet().Len()
		words := []automata.Word{{}}
		longest := 1 // the last so many words are the longest
		for range s.between(size.MinLength, size.MaxLength) {
			if len(words)+longest*symbols > size.MaxWords {
				break
			}
			for _, w := range words[len(words)-longest:] {
				for symbol := range symbols {
					words = append(words, slices.Concat(w, automata.Word{symbol}))
				}
			}
			longest *= symbols
		}
		return Labelled(target, words)
	})
}

// OneSidedSamples generates samples whose words are all accepted or all rejected, or all end
// with one output.
func OneSidedSamples(target *automata.Machine, size SampleSize) *rapid.Generator[learners.Sample] {
	return custom(func(s source) learners.Sample {
		words := s.words(target, size)
		side := target.ValueFrom(target.Start(), pick(s, words...))
		return Labelled(target, slices.DeleteFunc(words, func(w automata.Word) bool {
			value := target.ValueFrom(target.Start(), w)
			return value.Accepted() != side.Accepted() || value.Output() != side.Output()
		}))
	})
}

// CharacteristicSamples generates samples from which RPNI identifies the target, if it takes
// shorter prefixes first and those of one length in the order of the alphabet. Half of them
// have random words besides, and the size bounds only those: n states over k symbols need up
// to about k·n² words. A Moore or Mealy target must be complete.
func CharacteristicSamples(target *automata.Machine, size SampleSize) *rapid.Generator[learners.Sample] {
	return custom(func(s source) learners.Sample {
		complete, err := target.Complete()
		if err != nil {
			s.t.Fatalf("gen: %v", err)
		}
		minimal, err := automata.Minimize(context.Background(), complete)
		if err != nil {
			s.t.Fatalf("gen: %v", err)
		}
		words := characteristic.Words(minimal.(*automata.Machine))
		if s.oneIn(2) {
			words = characteristic.Sorted(append(words, s.words(target, size)...))
		}
		return Labelled(target, words)
	})
}

func (s source) checkSampleSize(size SampleSize) {
	if size.MaxWords < 1 || size.MinLength < 0 || size.MaxLength < size.MinLength {
		s.t.Fatalf("gen: the size %+v needs a MaxWords and a MaxLength that allow a word", size)
	}
}

// words draws at least one word, and returns the different ones sorted. Some begin as an
// earlier one does, so that the prefix tree branches at every depth. Some begin with the way
// to a state, since uniform words never get deep into a lock.
func (s source) words(target *automata.Machine, size SampleSize) []automata.Word {
	s.checkSampleSize(size)
	count := s.between(1, size.MaxWords)
	s = s.forTable(count * size.MaxLength)
	access := characteristic.Access(target)
	var words []automata.Word
	for range count {
		var start automata.Word
		switch {
		case s.oneIn(4):
			start = pick(s, access...)
		case len(words) > 0 && s.oneIn(3):
			start = pick(s, words...)
			start = start[:s.below(len(start)+1)]
		}
		// Of two lengths the greater is taken, since there are few short words.
		length := max(s.between(size.MinLength, size.MaxLength), s.between(size.MinLength, size.MaxLength))
		w := make(automata.Word, length)
		for i := copy(w, start); i < length; i++ {
			w[i] = s.below(target.Alphabet().Len())
		}
		words = append(words, w)
	}
	return characteristic.Sorted(words)
}

// Untidy generates a sample as a file might have it: in one of four it adds the empty word,
// in one of four duplicates, and it shuffles two of three. An empty sample stays empty.
func Untidy(target *automata.Machine, sample learners.Sample) *rapid.Generator[learners.Sample] {
	return custom(func(s source) learners.Sample {
		untidy := sample
		if len(sample.Words) > 0 && s.oneIn(4) {
			untidy = WithEmptyWord(target, untidy).Draw(s.t, "with the empty word")
		}
		if s.oneIn(4) {
			untidy = WithDuplicates(untidy).Draw(s.t, "with duplicates")
		}
		if s.below(3) > 0 {
			untidy = Shuffled(untidy).Draw(s.t, "shuffled")
		}
		return untidy
	})
}

// WithEmptyWord generates a target's sample with the empty word added at some place.
func WithEmptyWord(target *automata.Machine, sample learners.Sample) *rapid.Generator[learners.Sample] {
	return custom(func(s source) learners.Sample {
		place := s.below(len(sample.Words) + 1)
		return Labelled(target, slices.Insert(slices.Clone(sample.Words), place, automata.Word{}))
	})
}

// WithDuplicates generates a sample with some of its words again at the end, if it has any.
func WithDuplicates(sample learners.Sample) *rapid.Generator[learners.Sample] {
	return custom(func(s source) learners.Sample {
		count := len(sample.Words)
		indices := model.UpTo(count)
		s = s.forTable(count)
		for range s.between(min(count, 1), count) {
			indices = append(indices, s.below(count))
		}
		return selectWords(sample, indices)
	})
}

// Shuffled generates a sample with its words in any order.
func Shuffled(sample learners.Sample) *rapid.Generator[learners.Sample] {
	return custom(func(s source) learners.Sample {
		return selectWords(sample, s.forTable(len(sample.Words)).permutation(len(sample.Words)))
	})
}

func selectWords(sample learners.Sample, indices []int) learners.Sample {
	sample.Words = model.Select(sample.Words, indices)
	sample.Values = model.Select(sample.Values, indices)
	return sample
}

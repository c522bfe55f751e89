package passive

import (
	"math/bits"
	"slices"

	"pgregory.net/rapid"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/props/gen"
	"github.com/nerode/nerode/props/internal/characteristic"
	"github.com/nerode/nerode/props/internal/family"
	"github.com/nerode/nerode/props/internal/population"
)

var (
	sparseShape         = gen.SampleShape{Name: "sparse", Samples: gen.SparseSamples}
	completeShape       = gen.SampleShape{Name: "complete", Samples: gen.CompleteSamples}
	characteristicShape = gen.SampleShape{Name: "characteristic", Samples: gen.CharacteristicSamples}
)

const (
	// maxRandomWords keeps a search over merges to a fraction of a second.
	maxRandomWords = 300
	// longWords is how many words a sample has at most, if they are long.
	longWords = 4
	// maxCharacteristic bounds [characteristicSize]. It admits a uniform target of 300
	// states and a lock of 100, whose samples take some megabytes.
	maxCharacteristic = 3_000_000
)

// complete draws the sample of a case.
func complete(t *rapid.T, _ population.Population, d population.Draft) Case {
	target := d.Target.(*automata.Machine)
	shape := gen.SampleShapes().Draw(t, "shape")
	size := drawSize(t, target, d.Tier)
	switch {
	case d.Tier.IsBoundary():
		shape, size = pastBoundary(d.Slot, size)
	case d.Tier == population.Lengthy:
		shape = sparseShape
		size = gen.SampleSize{MaxWords: longWords, MaxLength: gen.Among(70, 128, 300).Draw(t, "length")}
	case shape.Name == characteristicShape.Name && characteristicSize(target) > maxCharacteristic:
		shape = sparseShape
	}
	sample := gen.Untidy(target, shape.Samples(target, size).Draw(t, "sample")).Draw(t, "untidy")
	return Case{Target: target, Words: sample.Words, Seed: family.DrawSeed(t), shape: shape.Name}
}

// pastBoundary returns the samples that make the learner pass a boundary, and not only its
// target. The plain ones come early in a run, and so are the cheapest that do.
func pastBoundary(slot population.Slot, usual gen.SampleSize) (gen.SampleShape, gen.SampleSize) {
	past := slot.Boundary + 1
	switch {
	case slot.Tier == population.PastLength && slot.Variant == population.Plain:
		return sparseShape, gen.SampleSize{MaxWords: 1, MinLength: past, MaxLength: past}
	case slot.Tier == population.PastLength:
		return sparseShape, gen.SampleSize{MaxWords: longWords, MinLength: past, MaxLength: past}
	case slot.Tier == population.PastSymbols && slot.Variant == population.Plain:
		return completeShape, gen.SampleSize{MaxWords: 1 + past, MinLength: 1, MaxLength: 1}
	}
	return characteristicShape, usual
}

// characteristicSize estimates the symbols of a characteristic sample from above: each
// transition may need a word for each state, as long as the longest access word.
func characteristicSize(target *automata.Machine) float64 {
	depth := len(slices.MaxFunc(characteristic.Access(target), characteristic.Compare))
	states := float64(target.Size())
	return states * float64(target.Alphabet().Len()) * states * float64(depth)
}

// drawSize ranges from far too few words to identify the target to about enough, and from
// words that reach most states of a uniform target to ones that go on well past that.
func drawSize(t *rapid.T, target *automata.Machine, tier population.Tier) gen.SampleSize {
	states, symbols := target.Size(), target.Alphabet().Len()
	depth := bits.Len(uint(states))
	if symbols == 1 {
		depth = min(states, smallLength/2)
	}
	density := gen.Among(1, 2, 3, 4).Draw(t, "density")
	if tier >= population.Medium { // the tiers below must be cheap for any learner
		density *= 2
	}
	return gen.SampleSize{
		MaxWords:  min((states+symbols)*density, maxRandomWords),
		MaxLength: depth + gen.Among(1, 2, 3, 4, 6).Draw(t, "length"),
	}
}

// SampledBy returns the way to complete a case with one of these samples.
func SampledBy(samples func(*automata.Machine) *rapid.Generator[learners.Sample]) family.Completer[Case] {
	return func(t *rapid.T, _ population.Population, d population.Draft) Case {
		target := d.Target.(*automata.Machine)
		sample := samples(target).Draw(t, "sample")
		if err := sample.Check(); err != nil {
			t.Fatalf("%v", err)
		}
		if !sample.Alphabet.Equal(target.Alphabet()) ||
			!slices.EqualFunc(sample.Values, gen.Labelled(target, sample.Words).Values, automata.Value.Equal) {
			t.Fatalf("a sample must have its target's alphabet and values")
		}
		return Case{Target: target, Words: sample.Words, Seed: family.DrawSeed(t), shape: "custom"}
	}
}

// Package em learns a probabilistic automaton from words alone, by expectation-maximisation
// from a spectral estimate.
package em

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/corpus"
	"github.com/nerode/nerode/learners/internal/pfa"
	"github.com/nerode/nerode/learners/spectral"
)

// Learn is a [learners.PassiveLearner] of distributions. It returns an [automata.Real] that is
// probabilistic, and gives every word some probability.
func Learn(ctx context.Context, s learners.Sample) (automata.Automaton, error) {
	c, err := corpus.FromSample(s)
	if err != nil {
		return nil, err
	}
	split := c.Split(0)
	estimate, err := spectral.NewEstimate(ctx, split)
	if err != nil {
		return nil, err
	}
	fit, err := Refine(ctx, split, estimate, Options{})
	if err != nil {
		return nil, err
	}
	return fit.Automaton, nil
}

// Options are those of [Refine].
type Options struct {
	Seed uint64
	// Watch, if not nil, is told of each step.
	Watch func(step int)
}

// Refine climbs from a spectral estimate of a split until the held-out words get no likelier,
// and then learns from those too. If the context ends, it returns the best so far, with the error.
func Refine(ctx context.Context, split corpus.Split, estimate *spectral.Estimate, o Options) (*corpus.Fit, error) {
	c := &climb{Options: o, rng: rand.New(rand.NewPCG(o.Seed, 1))}
	if size := split.Training.Size(); size > maxClimbWords {
		split.Training, _ = split.Training.Draw(c.rng, maxClimbWords/float64(size))
	}
	c.counts = start(c.rng, estimate, split.Training)
	c.onBatches(ctx, split.Training)
	likelihood := c.untilBest(ctx, split)
	for range finalSteps {
		c.step(ctx, split.All)
	}
	a, err := smoothed(c.counts).Real(split.All.Alphabet)
	if err != nil {
		return nil, err
	}
	return &corpus.Fit{Automaton: a, LogLikelihood: likelihood}, ctx.Err()
}

// maxClimbWords show the structure about as well as more would. Only the final steps, which
// settle the weights, take all the words.
const maxClimbWords = 100_000

// A climb holds the expected counts, from which the weights follow.
type climb struct {
	Options
	rng    *rand.Rand
	counts *pfa.Table
	steps  int
}

// The first steps are taken on small batches, which show the way at a tenth of the cost.
const (
	batchWords = 2000
	batchSteps = 100
	// batchShare is how much of the counts each batch replaces.
	batchShare = 0.7
	// A weight of zero can never grow. So at first each state gets startFloor more uses of each
	// symbol, spread over all targets, and that fades with each step.
	startFloor = 2
	floorDecay = 0.95
	// Rare moves that the last batches lacked come back in a few steps on all the words.
	recoverySteps = 3
	recoveryFloor = 0.01
)

// negligible is the share of a prefix's probability below which a state is not followed. Few
// states are above it, which makes a step several times faster.
const negligible = 1e-4

func (c *climb) onBatches(ctx context.Context, training *corpus.Corpus) {
	chance := batchWords / float64(training.Size())
	floor := float64(startFloor)
	for range batchSteps {
		batch, _ := training.Draw(c.rng, chance)
		if expected := c.expect(ctx, batch, c.withFloor(floor)); expected != nil {
			c.counts.Blend(1-batchShare, batchShare, expected)
		}
		floor *= floorDecay
	}
	for range recoverySteps {
		c.counts = cmp.Or(c.expect(ctx, training, c.withFloor(recoveryFloor)), c.counts)
	}
}

func (c *climb) withFloor(floor float64) func(float64) float64 {
	return func(count float64) float64 { return count + floor/float64(c.counts.States) }
}

// expect is one step: it makes weights from the counts, and counts their uses in the words. It
// returns nil if the context has ended.
func (c *climb) expect(ctx context.Context, words *corpus.Corpus, weigh func(count float64) float64) *pfa.Table {
	if ctx.Err() != nil {
		return nil
	}
	weights := c.counts.Map(weigh)
	weights.Normalize()
	expected := weights.Expect(ctx, words, negligible)
	if ctx.Err() != nil {
		return nil
	}
	c.steps++
	if c.Watch != nil {
		c.Watch(c.steps)
	}
	return expected
}

// discounted takes about a half from each count, and more of its share from a small one, as
// variational Bayes does under a sparse prior. Moves that only fit the noise then die out.
func discounted(count float64) float64 {
	const discount = 0.5
	return count * count / (count + discount)
}

// step is a step on discounted counts. The floor only keeps every word possible.
func (c *climb) step(ctx context.Context, words *corpus.Corpus) {
	const floor = 1e-4
	c.counts = cmp.Or(c.expect(ctx, words, func(count float64) float64 { return discounted(count) + floor }), c.counts)
}

// smoothed leaves out the moves that have died out.
func smoothed(counts *pfa.Table) *pfa.Table {
	const leastCount = 0.01
	return counts.Map(func(count float64) float64 {
		if count < leastCount {
			return 0
		}
		return discounted(count)
	}).Smoothed()
}

const (
	// The held-out words are tried after each round of steps, until so many rounds in a row have
	// done worse.
	stepsPerRound = 5
	patience      = 3
	maxRounds     = 12
	// finalSteps are enough to take in the tenth that was held out.
	finalSteps = 6
)

// untilBest leaves the counts under which the held-out words were likeliest, and returns their
// log-likelihood.
func (c *climb) untilBest(ctx context.Context, split corpus.Split) float64 {
	best, bestLikelihood := c.counts, math.Inf(-1)
	for round, misses := 0, 0; round < maxRounds && misses < patience; round++ {
		for range stepsPerRound {
			c.step(ctx, split.Training)
		}
		misses++
		if likelihood := smoothed(c.counts).LogLikelihood(split.HeldOut); likelihood > bestLikelihood {
			best = c.counts
			bestLikelihood = likelihood
			misses = 0
		}
		if ctx.Err() != nil {
			break
		}
	}
	c.counts = best
	return bestLikelihood
}

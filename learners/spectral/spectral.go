// Package spectral learns a distribution from words alone. It is the Hankel learner, with
// counts in place of queries and a singular value decomposition in place of exact rank.
//
// It is fast, and has no local optimum. But under noise its weights are no distribution, and
// some words get a weight of zero or less. Package em mends that.
package spectral

import (
	"context"
	"iter"
	"math"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/corpus"
)

// Learn is a [learners.PassiveLearner] of distributions. It returns an [automata.Real].
func Learn(ctx context.Context, s learners.Sample) (automata.Automaton, error) {
	c, err := corpus.FromSample(s)
	if err != nil {
		return nil, err
	}
	split := c.Split(0)
	e, err := NewEstimate(ctx, split)
	if err != nil {
		return nil, err
	}
	a, err := e.Automaton(ctx)
	if err != nil {
		return nil, err
	}
	return a, nil
}

// An Estimate is what the training words of a split show, at the rank that best predicts the others.
type Estimate struct {
	Rank int
	// SingularValues are the largest of the Hankel block, in order.
	SingularValues []float64
	// LogLikelihood is the mean natural logarithm of a held-out word's probability, if each
	// prediction of a next symbol is made positive, and scaled to add up to 1.
	LogLikelihood float64

	split    corpus.Split
	factored *factored
}

// Ranks are tried in steps of an eighth, until so many in a row have predicted worse.
const (
	rankGrowth = 8
	patience   = 5
)

// NewEstimate chooses the rank.
func NewEstimate(ctx context.Context, split corpus.Split) (*Estimate, error) {
	f, err := factor(ctx, split.Training, maxRank)
	if err != nil {
		return nil, err
	}
	e := &Estimate{Rank: 1, SingularValues: f.singularValues, LogLikelihood: math.Inf(-1), split: split, factored: f}
	for rank, misses := 1, 0; rank <= f.rank && misses < patience; rank += 1 + rank/rankGrowth {
		misses++
		if likelihood := f.filter(rank).logLikelihood(split.HeldOut); likelihood > e.LogLikelihood {
			e.Rank = rank
			e.LogLikelihood = likelihood
			misses = 0
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	return e, nil
}

// Automaton returns the automaton of the chosen rank, from all the words.
//
// A corpus that has seen all the words of its distribution has next to none that came only once,
// and its Hankel block ends in rounding error. Nothing is then left to predict, and the result
// has the block's whole rank.
func (e *Estimate) Automaton(ctx context.Context) (*automata.Real, error) {
	all := e.split.All
	f, err := factor(ctx, all, maxRank)
	if err != nil {
		return nil, err
	}
	singles := 0
	for _, count := range all.Counts {
		if count == 1 {
			singles++
		}
	}
	if f.rank < maxRank && float64(singles) <= maxSingles*float64(all.Size()) {
		return f.automaton(all.Alphabet, f.rank)
	}
	return f.automaton(all.Alphabet, min(e.Rank, f.rank))
}

// maxSingles is a share of the words. By Good and Turing, it is also the chance of a new one.
const maxSingles = 0.001

// States yields the state after each prefix of a word, the empty one first, in a slice that it
// reuses. Two states are as near each other as what they predict.
func (e *Estimate) States() func(automata.Word) iter.Seq[[]float64] {
	f := e.factored.filter(e.Rank)
	return func(w automata.Word) iter.Seq[[]float64] {
		return func(yield func([]float64) bool) {
			f.reset()
			for i := 0; yield(f.state) && i < len(w); i++ {
				f.step(w[i])
			}
		}
	}
}

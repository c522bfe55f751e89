// Package distribution learns a probabilistic automaton from words alone, by whichever learner
// suits them.
package distribution

import (
	"context"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners/corpus"
	"github.com/nerode/nerode/learners/em"
	"github.com/nerode/nerode/learners/internal/enum"
	"github.com/nerode/nerode/learners/merging"
	"github.com/nerode/nerode/learners/spectral"
)

// A Method is a learner of distributions.
type Method uint8

// The methods.
const (
	Best     Method = iota // EM or Alergia, whichever makes the held-out words likelier
	Spectral               // that of package spectral
	EM                     // that of package em
	Alergia                // [merging.Alergia]
)

// String returns the name that commands use for m.
func (m Method) String() string { return enum.Name(m, []string{"best", "spectral", "em", "alergia"}) }

// Options say how to learn.
type Options struct {
	Method Method
	// Seed chooses the words that are held out, and the start of EM.
	Seed uint64
	// Watch, if not nil, is told which method is at work, and of each step of EM.
	Watch func(m Method, step int)
}

// A Result is a learned distribution.
type Result struct {
	// Method is the one whose automaton this is. That is probabilistic, and gives every word
	// over the alphabet some probability, unless the method is Spectral.
	Method    Method
	Automaton *automata.Real
	// HeldOut counts the words that were held out. It is 0 if there were too few for that.
	HeldOut int
	// LogLikelihoods has, for each method that was run, the mean natural logarithm of a held-out
	// word's probability.
	LogLikelihoods map[Method]float64
	// Rank is the spectral estimate's, among these SingularValues. Alergia alone has neither.
	Rank           int
	SingularValues []float64
}

// Learn returns a distribution for a corpus. If the context ends, it returns the best so far, if
// it has one, with the error.
func Learn(ctx context.Context, c *corpus.Corpus, o Options) (*Result, error) {
	split := c.Split(o.Seed)
	r := &Result{LogLikelihoods: map[Method]float64{}}
	if split.HeldOut != split.All {
		r.HeldOut = split.HeldOut.Size()
	}
	var err error
	if o.Method == Best || o.Method == Alergia {
		o.report(Alergia, 0)
		var fit *corpus.Fit
		fit, err = merging.FitAlergia(ctx, split)
		r.consider(Alergia, fit)
	}
	if err == nil && o.Method != Alergia {
		err = r.fromSpectrum(ctx, split, o)
	}
	if r.Automaton == nil {
		return nil, err
	}
	return r, err
}

func (o Options) report(m Method, step int) {
	if o.Watch != nil {
		o.Watch(m, step)
	}
}

func (r *Result) fromSpectrum(ctx context.Context, split corpus.Split, o Options) error {
	o.report(Spectral, 0)
	estimate, err := spectral.NewEstimate(ctx, split)
	if err != nil {
		return err
	}
	r.Rank = estimate.Rank
	r.SingularValues = estimate.SingularValues
	if o.Method != Spectral {
		watch := func(step int) { o.report(EM, step) }
		fit, err := em.Refine(ctx, split, estimate, em.Options{Seed: o.Seed, Watch: watch})
		r.consider(EM, fit)
		return err
	}
	a, err := estimate.Automaton(ctx)
	if err != nil {
		return err
	}
	r.Rank = a.Size()
	r.consider(Spectral, &corpus.Fit{Automaton: a, LogLikelihood: estimate.LogLikelihood})
	return nil
}

// chanceGain is what one of two equally good models can gain by chance, in the log-likelihood of
// all the held-out words.
const chanceGain = 2

// consider keeps a fit, which may be nil, if it is the likeliest so far. Of two that are about
// as likely, it keeps the smaller.
func (r *Result) consider(m Method, fit *corpus.Fit) {
	if fit == nil {
		return
	}
	r.LogLikelihoods[m] = fit.LogLikelihood
	gain := (fit.LogLikelihood - r.LogLikelihoods[r.Method]) * float64(r.HeldOut)
	if r.Automaton == nil || gain > chanceGain || gain >= -chanceGain && fit.Automaton.Size() < r.Automaton.Size() {
		r.Method = m
		r.Automaton = fit.Automaton
	}
}

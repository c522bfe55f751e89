package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/nerode/nerode/cmd/internal/supervisor"
	"github.com/nerode/nerode/formats"
	"github.com/nerode/nerode/learners/corpus"
	"github.com/nerode/nerode/learners/distribution"
	"github.com/nerode/nerode/props/page"
)

// distributionFigures are the figures of a run on words alone.
type distributionFigures struct {
	SampleWords  int `json:"sample_words"`
	HeldOutWords int `json:"held_out_words"`
	// LogLikelihood is the mean natural logarithm of a held-out word's probability. Tried has
	// that of each learner, if there were several.
	LogLikelihood *float64           `json:"log_likelihood,omitempty"`
	Tried         map[string]float64 `json:"tried,omitempty"`
	Probabilistic *bool              `json:"probabilistic,omitempty"`
}

// fromWordsAlone learns a distribution. Without --learner, the held-out words choose that.
func (l *learning) fromWordsAlone(ctx context.Context, file *sampleFile) (*learned, error) {
	if l.out.format == almaFormat {
		return nil, errors.New("ALMA's text cannot hold the real weights of a distribution: write JSON or DOT")
	}
	send, stop := supervisor.ShowNews(ctx, "reading words")
	defer stop()
	options := distribution.Options{Method: l.chosen().fit, Seed: l.sampleSeed()}
	options.Watch = func(m distribution.Method, step int) {
		line := m.String()
		if step > 0 {
			line += fmt.Sprintf(": step %d", step)
		}
		send(line)
	}

	words, err := readCorpus(ctx, file)
	start := l.startLearner(ctx)
	var result *distribution.Result
	if err == nil {
		result, err = distribution.Learn(ctx, words, options)
	}
	if err != nil && ctx.Err() == nil {
		return nil, fmt.Errorf("%s: %w", file.name, err)
	}
	r := &learned{Seconds: time.Since(start).Seconds(), stop: err}
	if result == nil {
		return r, nil
	}
	l.learner = result.Method.String()
	r.setDistribution(result, words.Size())
	noteLookalikes("symbols", words.Alphabet.Names(), l.in.noteOn(file.name))
	if l.reportPath != "" {
		r.working = []page.Section{spectrumSection(result), resultSection(nil, result.Automaton)}
	}
	return r, nil
}

func readCorpus(ctx context.Context, file *sampleFile) (*corpus.Corpus, error) {
	var words corpus.Builder
	words.Declare(file.Symbols()...)
	if err := file.Each(ctx, func(e *formats.Example) error { return words.Add(e.Word) }); err != nil {
		return nil, err
	}
	return words.Corpus()
}

// minHeldOutWords is the fewest on which one model can be told from another.
const minHeldOutWords = 5

func (r *learned) setDistribution(result *distribution.Result, words int) {
	r.result = result.Automaton
	r.distributionFigures = &distributionFigures{
		SampleWords:   words,
		HeldOutWords:  result.HeldOut,
		Probabilistic: new(result.Automaton.Probabilistic() == nil),
	}
	if result.Rank > 0 {
		r.Rank = &result.Rank
	}
	if result.HeldOut < minHeldOutWords {
		r.Doubts = []string{fmt.Sprintf("of %d words too few could be held out to check it, so it needs more", words)}
		return
	}
	r.LogLikelihood = new(result.LogLikelihoods[result.Method])
	if len(result.LogLikelihoods) > 1 {
		r.Tried = map[string]float64{}
		for method, likelihood := range result.LogLikelihoods {
			r.Tried[method.String()] = likelihood
		}
	}
}

func spectrumSection(result *distribution.Result) page.Section {
	if result.SingularValues == nil {
		return page.Section{}
	}
	legend := page.Text(fmt.Sprintf("These are the largest singular values of the Hankel block, "+
		"on a logarithmic scale. The rank is %d: those in blue. "+
		"The others did not help to predict the held-out words.", result.Rank))
	plot := page.Spectrum{Values: result.SingularValues, Rank: result.Rank}
	return page.Section{Heading: "The singular values", Blocks: []page.Block{legend, plot}}
}

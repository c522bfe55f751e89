package main

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/formats"
	"github.com/nerode/nerode/learners/samples"
	"github.com/nerode/nerode/props/page"
)

// pairFigures says how (word, state) pairs were learned, and what their lengths show.
type pairFigures struct {
	PeriodsRuledOut int    `json:"periods_ruled_out_up_to,omitempty"`
	MergedBecause   string `json:"merged_because,omitempty"`
}

func (l *learning) fromSamples(ctx context.Context, file *sampleFile) (*learned, error) {
	l.learner = "samples"
	if err := l.checkFormat(automata.Semiautomaton, automata.Letters(1), false); err != nil {
		return nil, err
	}
	set := samples.NewSet(l.sampleSeed())
	var pairs atomic.Int64
	defer showProgress(ctx, func() string { return fmt.Sprintf("%d pairs", pairs.Load()) })()
	err := file.Each(ctx, func(e *formats.Example) error {
		pairs.Add(1)
		return set.Add(e.Word, e.State)
	})
	var result *samples.Result
	start := l.startLearner(ctx)
	if err == nil {
		result, err = set.Learn(ctx)
	}
	r := &learned{Seconds: time.Since(start).Seconds(), Pairs: new(set.Pairs()), stop: ctx.Err()}
	if err != nil && r.stop == nil {
		return nil, fmt.Errorf("%s: %w", file.name, err)
	}
	if err != nil {
		return r, nil
	}
	m := result.Machine
	r.Checked = &result.Checked
	r.Unexplained = &result.Unexplained
	r.PeriodsRuledOut = result.PeriodsRuledOut
	r.MergedBecause = result.MergedBecause
	if support := slices.Concat(result.Support...); len(support) > 0 {
		r.LeastSupport = new(slices.Min(support))
	}
	r.Support = map[string]map[string]int{}
	for q, row := range result.Support {
		r.Support[m.Name(q)] = map[string]int{}
		for a, words := range row {
			r.Support[m.Name(q)][m.Alphabet().Name(a)] = words
		}
	}
	r.setComponent(m, result.Doubts)
	if l.reportPath != "" {
		r.working = []page.Section{resultSection(nil, m), supportSection(result)}
	}
	return r, nil
}

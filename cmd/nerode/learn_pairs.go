package main

import (
	"context"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/cmd/internal/supervisor"
	"github.com/nerode/nerode/formats"
	"github.com/nerode/nerode/learners/samples"
	"github.com/nerode/nerode/props/page"
)

// pairFigures says how (word, state) pairs were learned, and what their lengths show.
type pairFigures struct {
	PeriodsRuledOut int    `json:"periods_ruled_out_up_to,omitempty"`
	MergedBecause   string `json:"merged_because,omitempty"`
}

// fromPairs learns a closed component from words with the states that they reach.
func (l *learning) fromPairs(ctx context.Context, file *sampleFile) (*learned, error) {
	if err := l.checkFormat(automata.Semiautomaton, automata.Letters(1), false); err != nil {
		return nil, err
	}
	set := samples.NewSet(l.sampleSeed())
	var pairs atomic.Int64
	defer supervisor.Show(ctx, func() string { return fmt.Sprintf("%d pairs", pairs.Load()) })()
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
	// An unresolved transition is listed too: it is often the one with the least support.
	r.setSupport(m, result.Support, func(int, int) bool { return true })
	r.setMachine(m, result.Doubts)
	if l.reportPath != "" {
		r.working = []page.Section{resultSection(nil, m), supportSection(result)}
	}
	return r, nil
}

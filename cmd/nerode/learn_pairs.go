package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"sync/atomic"
	"time"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/formats"
	"github.com/nerode/nerode/learners/samples"
	"github.com/nerode/nerode/props/page"
)

func (l *learning) fromSamples(ctx context.Context) (*learned, error) {
	l.learner = "samples"
	if err := l.checkFormat(automata.Semiautomaton, automata.Letters(1), false); err != nil {
		return nil, err
	}
	name, in := "standard input", io.NopCloser(l.cmd.InOrStdin())
	if isFile(l.samples) {
		file, err := os.Open(l.samples)
		if err != nil {
			return nil, err
		}
		name, in = l.samples, file
	}
	defer in.Close()
	seed, _ := l.cmd.Flags().GetUint64("seed") // one file should give one result
	set := samples.NewSet(seed)
	var pairs atomic.Int64
	defer showProgress(func() string { return fmt.Sprintf("%d pairs", pairs.Load()) })()
	err := formats.ReadSamples(in, func(symbols []string, state string) error {
		if pairs.Add(1)%1024 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		return set.Add(symbols, state)
	})
	var result *samples.Result
	start := time.Now()
	if err == nil {
		result, err = set.Learn(ctx)
	}
	r := &learned{Seconds: time.Since(start).Seconds(), Pairs: new(set.Pairs()), stop: ctx.Err()}
	if err != nil && r.stop == nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if err != nil {
		return r, nil
	}
	m := result.Machine
	r.Checked = &result.Checked
	r.Unexplained = &result.Unexplained
	r.LeastSupport = new(slices.Min(slices.Concat(result.Support...)))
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

package main

import (
	"context"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"sync/atomic"
	"time"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/formats"
	"github.com/nerode/nerode/learners/samples"
	"github.com/nerode/nerode/learners/statistical"
	"github.com/nerode/nerode/props/page"
)

func (l *learning) fromOracle(ctx context.Context, target *automata.Machine) (*learned, error) {
	target, err := target.Complete()
	if err != nil {
		return nil, err
	}
	if err := l.checkFormat(automata.Semiautomaton, target.Alphabet(), false); err != nil {
		return nil, err
	}
	if !l.cmd.Flags().Changed("tolerance") {
		l.oracle.Tolerance = statistical.PaperTolerance(target.Size(), target.Alphabet().Len())
	}
	l.oracle.Seed, l.sieve.Seed = l.seed(), l.seed()
	learn, start := l.sieve.Learn, time.Now()
	if l.learner == "least-squares" {
		learn = statistical.LeastSquares
	}
	oracle, err := statistical.Simulate(ctx, target, l.oracle)
	if err != nil {
		return nil, err
	}
	stopProgress := showProgress(func() string {
		return fmt.Sprintf("%s: %d distributions", l.learner, oracle.Queries()/target.Size())
	})
	recovery, err := learn(ctx, oracle)
	stopProgress()
	if err != nil && ctx.Err() == nil {
		return nil, err
	}
	r := &learned{
		Seconds:            time.Since(start).Seconds(),
		Correct:            new(false), // unless there is a result
		StatisticalQueries: new(oracle.Queries()),
		Tolerance:          new(oracle.Problem().Tolerance),
		stop:               err,
	}
	if l.reportPath != "" {
		r.working = page.Recovery(l.reportContext(), target, oracle, recovery)
	}
	if recovery == nil {
		return r, nil
	}
	r.Certain = &recovery.Certain
	if fit := recovery.Fit; fit != nil && !math.IsInf(fit.ErrorBound, 0) {
		r.ErrorBound = &fit.ErrorBound
	}
	r.setComponent(recovery.Machine, recovery.Doubts)
	return r, r.judgeComponent(target, recovery.Machine)
}

func (r *learned) setComponent(m *automata.Machine, doubts []string) {
	r.result = m
	r.Doubts = doubts
	for q := range m.Size() {
		for a, symbol := range m.Alphabet().Names() {
			if m.Next(q, a) == automata.None {
				r.Unresolved = append(r.Unresolved, [2]string{m.Name(q), symbol})
			}
		}
	}
}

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

package main

import (
	"context"
	"fmt"
	"math"
	"time"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/cmd/internal/supervisor"
	"github.com/nerode/nerode/learners/statistical"
	"github.com/nerode/nerode/props/page"
)

// fromOracle learns the closed component of a target from a statistical oracle that is simulated.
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
	l.oracle.Seed = l.seed()
	l.sieve.Seed = l.seed()
	learn := l.chosen().estimate(l)
	start := l.startLearner(ctx)
	oracle, err := statistical.Simulate(ctx, target, l.oracle)
	if err != nil {
		return nil, err
	}
	stopProgress := supervisor.Show(ctx, func() string {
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
	r.setMachine(recovery.Machine, recovery.Doubts)
	return r, r.judgeComponent(target, recovery.Machine)
}

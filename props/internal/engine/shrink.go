package engine

import (
	"context"
	"slices"
	"time"
)

// The shrinker's budgets.
const (
	maxShrinkTime = time.Minute
	// maxEffort counts calls, and one more for each effortSize of a case's size × symbols.
	maxEffort  = 3000
	effortSize = 32
	// maxLeaks limits the Go functions that are left hanging, since each may keep a
	// core busy for good.
	maxLeaks = 12
)

// A candidate is of no use if it is far slower than the best case. A silence that long
// is taken for a hang, until the end result is confirmed under the usual limits.
const (
	slowdown     = 20
	hangSlowdown = 2 // since each step of shrinking a hang waits that long
	minTimeout   = 250 * time.Millisecond
)

// A shrunk case is run again this often, as far as time allows, to see that it repeats.
const (
	confirmations = 3
	confirmTime   = 3 * time.Second
)

// A shrinker looks for a smaller case on which a property fails for the same cause.
type shrinker[C, E any] struct {
	*Session[C, E]
	property  int
	signature string

	best *outcome[C, E]
	cost []int

	tried                map[string]bool
	calls, effort, leaks int
	deadline             time.Time
}

// Shrink returns the failure on the smallest case that it finds within the limit, and
// finds out whether that is repeatable.
func (s *Session[C, E]) Shrink(ctx context.Context, f Failure[C, E], limit time.Duration) Failure[C, E] {
	if !f.Repeatable || !s.hasStarted() {
		return f
	}
	sh := &shrinker[C, E]{
		Session: s, property: f.property, signature: signature(f.Cause),
		best: f.outcome, cost: s.subject.Cases.Cost(f.Case),
		tried: map[string]bool{}, deadline: time.Now().Add(limit),
	}
	for _, steps := range s.subject.Cases.Stages() {
		sh.descend(ctx, steps)
	}
	if f.Name == Terminates { // a run that never ended can show only the answers that it got
		sh.prefer(ctx, s.subject.Cases.Pin(sh.best.c, sh.best.evidence))
	}
	sh.prefer(ctx, s.subject.Cases.Tidy(sh.best.c))
	best, repeatable := sh.confirm(ctx, f.outcome)

	shrunk := s.failure(best, f.property)
	shrunk.include(f.Also...)
	shrunk.Repeatable = repeatable
	shrunk.Index = f.Index
	shrunk.Cases = f.Cases
	shrunk.Elapsed = f.Elapsed
	shrunk.OriginalSize = f.OriginalSize
	shrunk.Calls = sh.calls
	return shrunk
}

// descend applies each step for as long as it helps, and all of them until none does.
func (s *shrinker[C, E]) descend(ctx context.Context, steps []Step[C, E]) {
	for improved := true; improved; {
		improved = false
		for _, step := range steps {
			for !s.isSpent(ctx) && s.improve(ctx, step) {
				improved = true
			}
		}
	}
}

func (s *shrinker[C, E]) isSpent(ctx context.Context) bool {
	return ctx.Err() != nil || s.effort >= maxEffort || s.leaks >= maxLeaks || time.Now().After(s.deadline)
}

// improve takes the step's first candidate that is smaller and fails.
func (s *shrinker[C, E]) improve(ctx context.Context, step Step[C, E]) bool {
	cases := s.subject.Cases
	for c := range step(ctx, s.best.c, s.best.evidence) {
		if s.isSpent(ctx) {
			break
		}
		cost := cases.Cost(c)
		if slices.Compare(cost, s.cost) >= 0 || !cases.Admits(c) {
			continue
		}
		key := cases.Key(c)
		if s.tried[key] {
			continue
		}
		s.tried[key] = true
		if o := s.reproduce(ctx, c, s.shortLimits()); o != nil {
			s.best = o
			s.cost = cost
			return true
		}
	}
	return false
}

func (s *shrinker[C, E]) shortLimits() limits {
	timeout := max(slowdown*s.best.took, minTimeout)
	if s.best.hung() {
		timeout = max(hangSlowdown*s.best.took, minTimeout)
	}
	return s.limits(min(timeout, s.settings.Silence), timeout)
}

// prefer takes another form of the best case, whatever its cost, if that fails too.
func (s *shrinker[C, E]) prefer(ctx context.Context, c C) {
	cases := s.subject.Cases
	if cases.Key(c) == cases.Key(s.best.c) || !cases.Admits(c) {
		return
	}
	if o := s.reproduce(ctx, c, s.shortLimits()); o != nil {
		s.best = o
	}
}

// reproduce returns the outcome of a case if the property fails on it for the same cause.
func (s *shrinker[C, E]) reproduce(ctx context.Context, c C, t limits) *outcome[C, E] {
	cases := s.subject.Cases
	s.calls++
	profile := cases.Profile(c)
	s.effort += 1 + profile.Size*profile.Symbols/effortSize
	s.progress("shrinking %s, at size %d after %d calls", s.wanted[s.property], cases.Profile(s.best.c).Size, s.calls)
	o, err := s.run(ctx, c, t)
	if err != nil {
		return nil
	}
	if o.leaked {
		s.leaks++
	}
	verdict := o.verdicts[s.property]
	sameCause := isFailure(verdict) && (signature(verdict) == s.signature || o.hung() && s.best.hung())
	if !sameCause {
		return nil
	}
	return o
}

// confirm runs the best case as a replay would. If that passes, it falls back on the
// original, and if that passes too the failure is not repeatable.
func (s *shrinker[C, E]) confirm(ctx context.Context, original *outcome[C, E]) (o *outcome[C, E], repeatable bool) {
	if original.hung() && s.best == original {
		return original, true // it has stalled twice under the usual limits
	}
	if again := s.repeat(ctx, s.best); again != nil {
		return again, true
	}
	if original.hung() {
		return original, true
	}
	if s.best != original && s.repeat(ctx, original) != nil {
		return original, true
	}
	return s.best, ctx.Err() != nil
}

// repeat returns the last outcome of several replays of a case, if all of them fail.
func (s *shrinker[C, E]) repeat(ctx context.Context, o *outcome[C, E]) *outcome[C, E] {
	c := o.c
	began := time.Now()
	for range confirmations {
		s.restart()
		o = nil
		for run := 0; run < s.runsPerReplay() && o == nil; run++ {
			o = s.reproduce(ctx, c, s.limits(s.settings.Silence, maxCaseTime))
		}
		if o == nil || o.hung() || time.Since(began) > confirmTime {
			break
		}
	}
	return o
}

package engine

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"runtime"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
)

// knownHangShare is the part of the usual silence that a subject gets once it is known to hang.
const knownHangShare = 10

// progressInterval is how many cases pass between two lines of progress.
const progressInterval = 16

// A check is one run of a subject on its cases.
type check[C, E any] struct {
	*Session[C, E]
	shares timeShares
	began  time.Time

	mu sync.Mutex
	// The cases below limit are to run, those below next have started, and those
	// below counted are in the tally. A result waits until all before it are in, so
	// that the tally is the same on any number of cores.
	limit, next, counted int
	waiting              map[int]*result[C, E]
	cancels              map[int]context.CancelFunc // of the cases that are running
	tally                Tally
	findings             []finding[C, E]
}

// A result is the outcome of a numbered case. It is nil for one that was left out to
// save time, or that the end of the budget cut off.
type result[C, E any] struct {
	*outcome[C, E]
	index   int
	elapsed time.Duration // from the start of the run to the end of the case
	shape   string
	profile Profile
	// mustFinish marks a small case, and the first on each given target.
	mustFinish bool
}

// Check runs the subject on its cases, and shrinks what fails. With an error, the
// results are those of the cases before it.
func (s *Session[C, E]) Check(ctx context.Context) (Tally, []Failure[C, E], error) {
	defer s.restart()
	k := &check[C, E]{
		Session: s,
		shares:  timeShares{classes: map[int]time.Duration{}, outOfReach: map[int]int{}},
		limit:   cmp.Or(s.settings.Cases, math.MaxInt),
		waiting: map[int]*result[C, E]{},
		cancels: map[int]context.CancelFunc{},
		tally:   newTally(s.subject.Name, s.wanted),
	}
	k.began = time.Now()
	workers, working := errgroup.WithContext(ctx)
	for range cmp.Or(s.settings.Workers, runtime.GOMAXPROCS(0)) {
		workers.Go(func() error { return k.work(working) })
	}
	err := workers.Wait()
	k.tally.Time = time.Since(k.began)
	k.countRemaining()
	k.conclude(err != nil)
	return k.tally, k.shrinkAll(ctx, k.findings), err
}

func (k *check[C, E]) work(ctx context.Context) error {
	budget := budget{total: k.settings.Time}
	for ctx.Err() == nil {
		caseCtx, cancel := context.WithCancel(ctx)
		i, more := k.take(budget, cancel)
		if !more {
			cancel()
			return nil
		}
		began := time.Now()
		r, uncharged, err := k.runCase(caseCtx, i, budget)
		unwanted := caseCtx.Err() != nil && ctx.Err() == nil
		cancel()
		if err != nil && !unwanted {
			return err
		}
		spent := time.Since(began)
		if !k.isPastFailure() { // or else a subject that crashes often would restart for hours
			spent -= uncharged
		}
		budget.spent += spent
		stopped := r != nil && r.status == outOfTime
		if stopped {
			budget.stops++
		}
		k.shares.spend(k.subject.Cases.Tier(i), spent, !stopped)
		k.deliver(i, r)
	}
	return ctx.Err()
}

// take returns the number of the next case, if there is one to run.
func (k *check[C, E]) take(b budget, cancel context.CancelFunc) (i int, more bool) {
	k.mu.Lock()
	defer k.mu.Unlock()
	i = k.next
	if i >= k.limit || b.isSpent() && i >= k.settings.Given {
		return 0, false
	}
	k.next++
	k.cancels[i] = cancel
	return i, true
}

// runCase returns the result of case i, and the part of its time that spends no budget.
func (k *check[C, E]) runCase(ctx context.Context, i int, b budget) (*result[C, E], time.Duration, error) {
	cases := k.subject.Cases
	if b.total > 0 && !k.settings.Exact && !k.shares.affords(cases.Tier(i), b.total) {
		return nil, 0, nil
	}
	c, shape, err := cases.Draw(ctx, k.settings.Seed, i)
	if err != nil {
		return nil, 0, fmt.Errorf("the subject %q: %w", k.subject.Name, err)
	}
	r := &result[C, E]{index: i, shape: shape, profile: cases.Profile(c)}
	r.mustFinish = r.profile.Small || i < k.settings.Given
	timeLimit, cutOff := k.timeLimitOf(r, b)
	if k.hangs() {
		// More stalls would show nothing new, so a silent case is only stopped.
		t := k.limits(k.settings.Silence, min(timeLimit, k.settings.Silence/knownHangShare))
		t.quiet = true
		r.outcome, err = k.run(ctx, c, t)
	} else {
		r.outcome, err = k.attempt(ctx, c, timeLimit, r.profile.Small)
	}
	if err != nil {
		return nil, 0, err
	}
	r.elapsed = time.Since(k.began)
	if r.status == outOfTime && cutOff && k.failed(r.outcome) == nil {
		return nil, r.uncharged, nil
	}
	return r, r.uncharged, nil
}

// timeLimitOf is [budget.timeLimit], but for the cases that the end of the budget must not cut off.
func (k *check[C, E]) timeLimitOf(r *result[C, E], b budget) (limit time.Duration, cutOff bool) {
	switch {
	case r.index < k.settings.Given:
		return maxCaseTime, false
	case k.subject.Cases.Tier(r.index).Boundary > 0 && !r.profile.Small:
		return b.boundaryTimeLimit(), false
	}
	return b.timeLimit(r.profile.Small)
}

// deliver takes the result of case i, and counts all that no longer have to wait.
func (k *check[C, E]) deliver(i int, r *result[C, E]) {
	if r != nil && k.failed(r.outcome) == nil {
		// It may wait long, and only a failure needs its case and evidence.
		r.outcome = &outcome[C, E]{ending: r.ending, verdicts: r.verdicts, record: Record{Counts: r.record.Counts}}
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	delete(k.cancels, i)
	k.waiting[i] = r
	if r != nil {
		k.lowerLimit(r)
	}
	for ; k.counted < k.limit; k.counted++ {
		r, ready := k.waiting[k.counted]
		if !ready {
			break
		}
		delete(k.waiting, k.counted)
		k.count(r)
	}
	if i%progressInterval == 0 {
		k.progress("%d cases, sizes up to %d", k.tally.Cases, k.tally.Coverage.MaxSize)
	}
}

// countRemaining counts what was waiting for a case that an error or an interruption
// ended, so that no failure is lost.
func (k *check[C, E]) countRemaining() {
	for ; k.counted < min(k.next, k.limit); k.counted++ {
		k.count(k.waiting[k.counted])
	}
}

package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"
)

// ErrTooLarge is the error for a large case that was stopped for being slow.
var ErrTooLarge = errors.New("the case is large, and did not finish in its time")

// Try runs one case for a runner other than [Session.Check]. The failure is nil if
// the case passes.
func (s *Session[C, E]) Try(ctx context.Context, c C) (*Failure[C, E], error) {
	timeLimit, _ := budget{}.timeLimit(s.subject.Cases.Profile(c).Small)
	return s.try(ctx, c, timeLimit, "")
}

// try returns the failure of the preferred property or else of any, or nil. A small case
// that does not finish fails terminates.
func (s *Session[C, E]) try(ctx context.Context, c C, limit time.Duration, preferred string) (*Failure[C, E], error) {
	small := s.subject.Cases.Profile(c).Small
	o, err := s.attempt(ctx, c, limit, small)
	if err != nil {
		return nil, err
	}
	if o.status == outOfTime && s.failed(o) == nil {
		if !small {
			return nil, ErrTooLarge
		}
		o.verdicts[slices.Index(s.wanted, Terminates)] = fmt.Errorf("it was still at work after %s", limit)
	}
	failed := s.failed(o)
	if failed == nil {
		return nil, nil
	}
	property := slices.Index(s.wanted, preferred)
	if !slices.Contains(failed, property) {
		property = failed[0]
	}
	return new(s.failure(o, property)), nil
}

// A case that failed only now and then is replayed this often, as far as time allows.
// That meets a fault that shows once in 100 runs with a chance of over 99%.
const (
	flakyRuns = 500
	flakyTime = 20 * time.Second
)

// Replay runs a saved case, which once failed this property, until it fails or has
// passed often enough.
func (s *Session[C, E]) Replay(ctx context.Context, c C, property string, flaky bool) (*Failure[C, E], error) {
	defer s.restart()
	limit := s.runsPerReplay()
	if flaky {
		limit = flakyRuns
	}
	began := time.Now()
	for runs := 1; ; runs++ {
		f, err := s.try(ctx, c, maxCaseTime, property)
		if err != nil {
			return nil, err
		}
		if f != nil {
			f.Repeatable = f.Repeatable && !flaky
		}
		if f != nil || runs >= limit || flaky && time.Since(began) > flakyTime {
			return f, nil
		}
	}
}

// runsPerReplay is two for a process, which may go wrong only on what it keeps from
// one case to the next.
func (s *Session[C, E]) runsPerReplay() int {
	if s.subject.Restart != nil {
		return 2
	}
	return 1
}

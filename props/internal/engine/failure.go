package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"
)

// A Failure is a property, and the smallest case found on which it fails.
type Failure[C, E any] struct {
	Claim
	Cause    error
	Case     C
	Evidence E
	Record
	// Also names the other properties that fail for the same cause.
	Also []string
	// Breach is the failure of conduct that ended the case, if that is one of the others.
	Breach error
	// Waivable says that all the properties that fail can be waived.
	Waivable bool
	// Repeatable is false if the case has also been seen to pass.
	Repeatable bool
	// Index is the number of the case that failed first, OriginalSize its size, and
	// Calls the number of runs that shrinking took.
	Index, OriginalSize, Calls int
	// Elapsed is how long the run took to find the first.
	Elapsed time.Duration
	// Cases counts those that failed for this cause.
	Cases int

	outcome  *outcome[C, E]
	property int
}

// Signature is the same for failures that have the same cause.
func (f Failure[C, E]) Signature() string { return f.Name + ": " + signature(f.Cause) }

func (s *Session[C, E]) failure(o *outcome[C, E], property int) Failure[C, E] {
	f := Failure[C, E]{
		Claim: s.subject.Properties[property].Claim, Cause: o.verdicts[property],
		Case: o.c, Evidence: o.evidence, Record: o.record,
		Repeatable: !o.unrepeated, OriginalSize: s.subject.Cases.Profile(o.c).Size,
		Waivable: true, outcome: o, property: property,
	}
	for _, p := range s.failed(o) {
		f.include(s.wanted[p])
		f.Waivable = f.Waivable && s.subject.Properties[p].Level != Always
	}
	if o.property != f.Name {
		f.Breach = o.cause
	}
	return f
}

func (f *Failure[C, E]) include(properties ...string) {
	for _, name := range properties {
		if name != f.Name && !slices.Contains(f.Also, name) {
			f.Also = append(f.Also, name)
		}
	}
}

// investigateAll shrinks each finding. Properties that fail together on one case are
// taken to have one cause, and make one failure.
func (s *Session[C, E]) investigateAll(ctx context.Context, findings []finding[C, E]) []Failure[C, E] {
	slices.SortStableFunc(findings, func(a, b finding[C, E]) int { return s.compareRank(a.property, b.property) })
	var failures []Failure[C, E]
	joinsEarlier := func(f Failure[C, E]) bool {
		for i, earlier := range failures {
			isSame := earlier.Signature() == f.Signature()
			if isSame || slices.Contains(earlier.Also, f.Name) || slices.Contains(f.Also, earlier.Name) {
				failures[i].Cases += f.Cases
				failures[i].include(f.Name)
				failures[i].include(f.Also...)
				return true
			}
		}
		return false
	}
	for _, found := range findings {
		f := s.failure(found.outcome, found.property)
		f.Index = found.index
		f.Cases = found.cases
		f.Elapsed = found.elapsed
		if joinsEarlier(f) {
			continue
		}
		f = s.Shrink(ctx, f, maxShrinkTime)
		if !joinsEarlier(f) {
			failures = append(failures, f)
		}
	}
	return failures
}

// ErrTooLarge is the error for a large case that was stopped for being slow.
var ErrTooLarge = errors.New("the case is large, and did not finish in its time")

// Try runs one case for a runner other than [Session.Check]. The failure is nil if
// the case passes.
func (s *Session[C, E]) Try(ctx context.Context, c C) (*Failure[C, E], error) {
	small := s.subject.Cases.Profile(c).Small
	patience, _ := budget{}.patience(small)
	o, err := s.attempt(ctx, c, patience, small)
	if err != nil {
		return nil, err
	}
	if o.how == outOfTime && !small && s.failed(o) == nil {
		return nil, ErrTooLarge
	}
	return s.firstFailure(o, ""), nil
}

// firstFailure returns the failure of the preferred property or else of any, or nil.
// A case that has to finish and has not fails terminates.
func (s *Session[C, E]) firstFailure(o *outcome[C, E], preferred string) *Failure[C, E] {
	if o.how == outOfTime && s.failed(o) == nil {
		o.verdicts[slices.Index(s.wanted, Terminates)] = fmt.Errorf("it was still at work after %s", maxPatience)
	}
	failed := s.failed(o)
	if failed == nil {
		return nil
	}
	property := slices.Index(s.wanted, preferred)
	if !slices.Contains(failed, property) {
		property = failed[0]
	}
	return new(s.failure(o, property))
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
	small := s.subject.Cases.Profile(c).Small
	began := time.Now()
	for runs := 1; ; runs++ {
		o, err := s.attempt(ctx, c, maxPatience, small)
		if err != nil {
			return nil, err
		}
		if o.how == outOfTime && !small && s.failed(o) == nil {
			return nil, ErrTooLarge
		}
		f := s.firstFailure(o, property)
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

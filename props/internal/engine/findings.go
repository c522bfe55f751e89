package engine

import (
	"context"
	"slices"
)

// casesAfterWaivable is how many more cases run once a property that can be waived has
// failed, in search of a worse fault.
const casesAfterWaivable = 200

// maxCauses keeps a run that goes on past failures from shrinking for over ten minutes.
const maxCauses = 10

// A finding is the first result on which a property failed, or that failed for one cause.
type finding[C, E any] struct {
	*result[C, E]
	property  int
	signature string // of the cause, if causes are told apart
	cases     int    // that failed in the same way
}

func (k *check[C, E]) isPastFailure() bool {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.settings.KeepGoing && len(k.findings) > 0
}

// hangs reports whether the run has gone on past a case on which the subject hung.
func (k *check[C, E]) hangs() bool {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.settings.KeepGoing && slices.ContainsFunc(k.findings, func(f finding[C, E]) bool { return f.hung() })
}

// lowerLimit ends the run soon after a failure.
func (k *check[C, E]) lowerLimit(r *result[C, E]) {
	if k.settings.KeepGoing && r.status != unstarted {
		return
	}
	for _, p := range k.failed(r.outcome) {
		limit := r.index + 1
		if k.subject.Properties[p].Level != Always {
			limit += casesAfterWaivable
		}
		k.limit = min(k.limit, limit)
	}
	for i, cancel := range k.cancels {
		if i >= k.limit {
			cancel()
		}
	}
}

func (k *check[C, E]) count(r *result[C, E]) {
	if r == nil {
		return
	}
	k.addToTally(r)
	failed := k.failed(r.outcome)
	if failed == nil {
		return
	}
	found := finding[C, E]{result: r, property: failed[0]}
	if k.settings.KeepGoing {
		found.signature = signature(r.verdicts[found.property])
	}
	i := slices.IndexFunc(k.findings, func(f finding[C, E]) bool {
		return f.property == found.property && f.signature == found.signature
	})
	switch {
	case i >= 0:
		k.findings[i].cases++
	case len(k.findings) < maxCauses:
		found.cases = 1
		k.findings = append(k.findings, found)
	default:
		k.tally.Unreported++
	}
}

// shrinkAll shrinks each finding. Properties that fail together on one case are
// taken to have one cause, and make one failure.
func (s *Session[C, E]) shrinkAll(ctx context.Context, findings []finding[C, E]) []Failure[C, E] {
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

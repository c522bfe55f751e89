package engine

import (
	"time"
)

// How long one case may take.
const (
	// maxCaseTime is for a case that must finish.
	maxCaseTime = 2 * time.Minute
	// minCaseTime is what such a case gets even if the budget ends first. It is enough
	// for a slow learner that loops to reach the bound on its work.
	minCaseTime = 20 * time.Second
	// A large case gets a tenth of the budget, but within these limits. The first two that
	// are stopped each halve that, or hopeless cases would take most of a slow subject's time.
	largeShare       = 10
	maxHalvings      = 2
	minLargeCaseTime = time.Second
	maxLargeCaseTime = 20 * time.Second
)

// A budget is the time that one worker has, and has used. Each worker keeps its own,
// so that the start-up and the stalls of one take nothing from the others.
type budget struct {
	total time.Duration // or zero, for no limit
	spent time.Duration
	stops int // the cases that ran out of time
}

func (b budget) isSpent() bool { return b.total > 0 && b.spent >= b.total }

// timeLimit returns how long the next case may take. If the end of the budget is what
// limits it, a case that takes longer is cut off and does not count.
func (b budget) timeLimit(small bool) (timeLimit time.Duration, cutOff bool) {
	timeLimit = maxCaseTime
	if !small {
		timeLimit = maxLargeCaseTime
	}
	if b.total == 0 {
		return timeLimit, false
	}
	if !small {
		share := b.total / largeShare >> min(b.stops, maxHalvings)
		timeLimit = min(timeLimit, max(share, minLargeCaseTime))
	}
	left := b.total - b.spent
	switch {
	case left >= timeLimit:
		return timeLimit, false
	case small && left > b.total/2:
		// To drop a case that takes most of the run would hide a loop.
		return max(left, minCaseTime), false
	}
	return left, true
}

// boundaryTimeLimit is for a boundary case, which is cheap for its size. It allows for a
// machine that is several times slower than usual.
func (b budget) boundaryTimeLimit() time.Duration {
	if b.total == 0 {
		return maxLargeCaseTime
	}
	return min(max(b.total/boundaryShare, minLargeCaseTime), maxLargeCaseTime)
}

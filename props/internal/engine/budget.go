package engine

import (
	"sync"
	"time"
)

// How long one case may take.
const (
	// maxPatience is for a case that must finish.
	maxPatience = 2 * time.Minute
	// minPatience is what such a case gets even if the budget ends first. It is enough
	// for a slow learner that loops to reach the bound on its work.
	minPatience = 20 * time.Second
	// A large case gets a tenth of the budget, but within these limits. The first two that
	// are stopped each halve that, or hopeless cases would take most of a slow subject's time.
	largeShare       = 10
	maxHalvings      = 2
	minLargePatience = time.Second
	maxLargePatience = 20 * time.Second
)

// A budget is the time that one worker has, and has used. Each worker keeps its own,
// so that the start-up and the stalls of one take nothing from the others.
type budget struct {
	total time.Duration // or zero, for no limit
	spent time.Duration
	stops int // the cases that ran out of time
}

func (b budget) isSpent() bool { return b.total > 0 && b.spent >= b.total }

// patience returns how long the next case may take. If the end of the budget is what
// limits it, a case that takes longer is cut off and does not count.
func (b budget) patience(small bool) (patience time.Duration, cutOff bool) {
	patience = maxPatience
	if !small {
		patience = maxLargePatience
	}
	if b.total == 0 {
		return patience, false
	}
	if !small {
		share := b.total / largeShare >> min(b.stops, maxHalvings)
		patience = min(patience, max(share, minLargePatience))
	}
	left := b.total - b.spent
	switch {
	case left >= patience:
		return patience, false
	case small && left > b.total/2:
		// To drop a case that takes most of the run would hide a loop.
		return max(left, minPatience), false
	}
	return left, true
}

// boundaryPatience is for a boundary case, which is cheap for its size. It allows for a
// machine that is several times slower than usual.
func (b budget) boundaryPatience() time.Duration {
	if b.total == 0 {
		return maxLargePatience
	}
	return min(max(b.total/boundaryShare, minLargePatience), maxLargePatience)
}

// A ledger keeps the dear cases to a share of a run's time, since cheap ones find most faults.
type ledger struct {
	mu      sync.Mutex
	classes map[int]time.Duration
	// The time spent on all cases, and on the boundary ones.
	total, boundary time.Duration
	// outOfReach has the lowest boundary of each class at which a case did not finish.
	outOfReach map[int]int
}

// Boundary cases come early, and may have a third of the budget. Each class of them may
// have a fifth, and at any rate a tenth. Other classes keep to their shares only once a
// sixth of the budget is spent, so that a fast subject gets every case.
const (
	allBoundariesShare = 3
	boundaryShare      = 5
	sureBoundaryShare  = 10
	freeShare          = 6
)

func (l *ledger) affords(tier Tier, budget time.Duration) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	spent := l.classes[tier.Class]
	switch {
	case tier == Tier{}:
		return true
	case tier.Boundary == 0:
		return l.total <= budget/freeShare || float64(spent) <= tier.Share*float64(l.total-l.boundary)
	}
	limit, isLimited := l.outOfReach[tier.Class]
	isInReach := !isLimited || tier.Boundary < limit
	// A class that has cost little goes on, however dear the others have been.
	isCheap := spent <= budget/sureBoundaryShare
	return isInReach && (isCheap || spent <= budget/boundaryShare && l.boundary <= budget/allBoundariesShare)
}

func (l *ledger) spend(tier Tier, spent time.Duration, finished bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.classes[tier.Class] += spent
	l.total += spent
	if tier.Boundary > 0 {
		l.boundary += spent
	}
	if limit, isLimited := l.outOfReach[tier.Class]; !finished && (!isLimited || tier.Boundary < limit) {
		l.outOfReach[tier.Class] = tier.Boundary
	}
}

package engine

import (
	"sync"
	"time"
)

// timeShares keeps each class of costly cases to a share of a run's time, since cheap ones find most faults.
type timeShares struct {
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

// affords reports whether a case of this tier may run.
func (s *timeShares) affords(tier Tier, budget time.Duration) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	spent := s.classes[tier.Class]
	switch {
	case tier == Tier{}:
		return true
	case tier.Boundary == 0:
		return s.total <= budget/freeShare || float64(spent) <= tier.Share*float64(s.total-s.boundary)
	}
	limit, isLimited := s.outOfReach[tier.Class]
	isInReach := !isLimited || tier.Boundary < limit
	// A class that has cost little goes on, however costly the others have been.
	isCheap := spent <= budget/sureBoundaryShare
	return isInReach && (isCheap || spent <= budget/boundaryShare && s.boundary <= budget/allBoundariesShare)
}

func (s *timeShares) spend(tier Tier, spent time.Duration, finished bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.classes[tier.Class] += spent
	s.total += spent
	if tier.Boundary > 0 {
		s.boundary += spent
	}
	limit, isLimited := s.outOfReach[tier.Class]
	if !finished && (!isLimited || tier.Boundary < limit) {
		s.outOfReach[tier.Class] = tier.Boundary
	}
}

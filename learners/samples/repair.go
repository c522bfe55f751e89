package samples

import (
	"context"
	"slices"
)

const (
	// A repair ends after maxRepairs rounds, or after maxIdle in a row that gain nothing.
	maxRepairs = 30
	maxIdle    = 4
	// The rivals are found from about rivalWords unexplained words, and rivalWordsPerState
	// more for each state, since each costs a pass over all states.
	rivalWords         = 2000
	rivalWordsPerState = 40
)

// repair moves each transition to the target that explains the most words, until
// that stops helping. It returns the check of the best guess on the way. Different views
// often lead to one guess, so it takes the best check so far, which may be nil.
func (f *fit) repair(ctx context.Context, earlier *check) (*check, error) {
	var best, c *check
	idle := 0
	for round := 0; round < maxRepairs && idle < maxIdle; round++ {
		c = f.check(ctx, c, best, earlier)
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if best == nil || len(c.unexplained) < len(best.unexplained) {
			best = c
			idle = 0
		}
		idle++
		renaming := round%2 == 1
		moved := f.move(c, renaming)
		if !moved && (renaming || len(c.unexplained) == 0) {
			break
		}
	}
	return best, nil
}

// move applies the better targets, and reports whether there were any.
//
// A guess can also use one state as a stand-in for another, with the other's
// transitions. Words pass through it well, so no single change helps, but they
// cannot end there. With renaming, such a transition goes to the state that the
// endings name, which takes over the stand-in's transitions.
func (f *fit) move(c *check, renaming bool) (moved bool) {
	for i, t := range c.transitions {
		switch {
		case t.rival.words > float64(t.dependents):
			f.next[i] = t.rival.state
		case renaming && t.isMisnamed() && c.confused(int(t.named.state)):
			copy(f.next[int(t.named.state)*f.s:][:f.s], c.next[int(c.next[i])*f.s:])
			f.next[i] = t.named.state
		default:
			continue
		}
		moved = true
	}
	return moved
}

// isMisnamed reports whether more than twice as many words would end with the transition if it
// led to another state. One stray word does not count.
func (u usage) isMisnamed() bool { return u.named.words > float64(2*u.endings+1) }

// findRivals counts, for each possible change of one transition, the unexplained
// words that it would join up: from a state that the word's start can reach, to
// one from which its rest leads to its state. It looks at a bounded share of them.
func (f *fit) findRivals(ctx context.Context, c *check, sources [][]int32) {
	if len(c.unexplained) == 0 {
		return
	}
	stride := 1 + len(c.unexplained)/(rivalWords+rivalWordsPerState*f.n)
	votes := make([]float32, len(f.next)*f.n)
	endings := make([]float32, len(f.next)*f.n)
	everywhere := make([]int32, f.n)
	for q := range everywhere {
		everywhere[q] = int32(q)
	}
	var (
		t           tree
		image, next []int32
	)
	met := make([]int, f.n) // the stamp of the last image that held each state
	stamp := 0
	for i := 0; i < len(c.unexplained) && ctx.Err() == nil; i += stride {
		w := f.samples[c.unexplained[i]]
		depth := t.grow(w, sources, f.s)
		image = append(image[:0], everywhere...)
		for k := len(w.end) - 1; k >= 0; k-- {
			stamp++
			next = next[:0]
			for _, q := range image {
				transition := int(q)*f.s + int(w.end[k])
				// Early in a word most states are still possible, and say little.
				if k <= depth && k <= len(w.end)/2 {
					for _, target := range t.level(k) {
						votes[transition*f.n+int(target.state)]++
					}
				}
				if k == 0 {
					endings[transition*f.n+int(w.state)]++
				}
				if to := f.next[transition]; met[to] != stamp {
					met[to] = stamp
					next = append(next, to)
				}
			}
			image, next = next, image
		}
	}
	winner := func(row []float32) candidate {
		most := slices.Max(row)
		return candidate{state: int32(slices.Index(row, most)), words: float64(most) * float64(stride)}
	}
	for i := range c.transitions {
		c.transitions[i].rival = winner(votes[i*f.n:][:f.n])
		c.transitions[i].named = winner(endings[i*f.n:][:f.n])
	}
}

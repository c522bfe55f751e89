package statistical

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
)

// A Sieve learns by elimination. If σ leads from q to j, then p_yσ(j) ≥ p_y(q) for
// every y. So it strikes out each candidate j that some suffix shows to be too light, and a
// lone survivor is proved. It is never wrong while the oracle keeps its
// tolerance, and leaves unresolved what the answers cannot tell.
type Sieve struct {
	// MaxSuffix is the longest suffix asked. Zero means 4(⌈log_s n⌉ + 1). A longer
	// suffix gathers more weight on a state, but is a rarer condition.
	MaxSuffix int
	Seed      uint64
}

const (
	// suffixFactor is how many times longer than the paper's the suffixes may be by default.
	// They stay logarithmic, so that they are still conditions of polynomial probability.
	suffixFactor = 4
	// maxIdleRounds is how many rounds in a row may make no progress before the sieve gives up.
	maxIdleRounds = 8
	// maxPaperSuffixes is how many of the paper's suffixes are few enough to ask in one round.
	maxPaperSuffixes = 2048
)

// Learn is a [learners.StatisticalLearner].
func (c Sieve) Learn(ctx context.Context, oracle learners.Oracle) (*learners.Recovery, error) {
	o, err := newCheckedOracle(oracle)
	if err != nil {
		return nil, err
	}
	if c.MaxSuffix < 0 {
		return nil, fmt.Errorf("the longest suffix cannot have %d symbols", c.MaxSuffix)
	}
	v := newSieve(o, c)
	stopped := v.run(ctx)
	if errors.Is(stopped, learners.ErrTeacher) {
		return nil, stopped // Nothing is proved by answers that are wrong.
	}
	r, err := v.result()
	return r, cmp.Or(stopped, err)
}

// A sieve is one run of a [Sieve]. The transition from q on σ has the number q·s + σ.
type sieve struct {
	checkedOracle
	rng     *rand.Rand
	longest int // of a suffix y, so that yσ keeps to the setting
	states  []state
	next    []int // the proved target of each transition, or None
	// candidates holds the possible targets of unresolved transitions, once they are few.
	candidates map[int][]int32
	// progress counts the states found, the transitions proved and the lists of candidates shortened.
	progress int
}

// A state holds what is known of one state of the target.
type state struct {
	recurrent bool
	// bestBound is its greatest lower bound so far, which it had under bestSuffix.
	bestBound  float64
	bestSuffix automata.Word
	incoming   []int        // the proved transitions into it
	bounds     []lowerBound // of this round, greatest first
}

func newSieve(o checkedOracle, c Sieve) *sieve {
	maxSuffix := cmp.Or(c.MaxSuffix, suffixFactor*(Depth(o.n, max(o.s, 2))+1))
	return &sieve{
		checkedOracle: o,
		rng:           rand.New(rand.NewPCG(c.Seed, 0)),
		longest:       maxSuffix - 1,
		states:        make([]state, o.n),
		next:          slices.Repeat([]int{automata.None}, o.n*o.s),
		candidates:    map[int][]int32{},
	}
}

// run asks round after round, until all transitions are proved or it makes no more progress.
func (v *sieve) run(ctx context.Context) error {
	suffixes := v.firstSuffixes()
	idleRounds := 0
	for len(suffixes) > 0 {
		if idleRounds == maxIdleRounds {
			return v.tryPaperSuffixes(ctx)
		}
		before := v.progress
		if err := v.round(ctx, suffixes); err != nil {
			return err
		}
		if v.progress > before {
			idleRounds = 0
		} else {
			idleRounds++
		}
		suffixes = v.nextSuffixes(idleRounds)
	}
	return nil
}

// tryPaperSuffixes asks all of the paper's suffixes, if they are few. In a small machine
// the sieve then misses nothing that one of them shows by itself.
func (v *sieve) tryPaperSuffixes(ctx context.Context) error {
	if v.n > maxCandidates || countSuffixes(v.n, v.s) > maxPaperSuffixes {
		return nil
	}
	isTooLong := func(y automata.Word) bool { return len(y) > v.longest }
	return v.round(ctx, slices.DeleteFunc(Suffixes(v.n, v.s), isTooLong))
}

// isUnresolved reports whether q is known to be recurrent, and lacks a transition.
func (v *sieve) isUnresolved(q int) bool {
	return v.states[q].recurrent && slices.Contains(v.next[q*v.s:][:v.s], automata.None)
}

func (v *sieve) result() (*learners.Recovery, error) {
	var recurrent []int
	for q, state := range v.states {
		if state.recurrent {
			recurrent = append(recurrent, q)
		}
	}
	r, err := v.recovery(recurrent, func(i, symbol int) int { return v.next[recurrent[i]*v.s+symbol] })
	if err != nil {
		return nil, err
	}
	r.Certain = true
	if missing := len(recurrent)*v.s - r.Machine.Transitions(); missing > 0 {
		r.Doubts = append(r.Doubts, fmt.Sprintf("%d transitions have several possible targets, "+
			"which no suffix tried tells apart at this tolerance", missing))
	}
	return r, nil
}

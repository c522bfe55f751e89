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
// every y. So it strikes out each j that some suffix shows to be too light, and a
// lone survivor is proved. It is never wrong while the oracle keeps its
// tolerance, and leaves unresolved what the answers cannot tell.
type Sieve struct {
	// MaxSuffix is the longest suffix asked. Zero means 4(⌈log_s n⌉ + 1). A longer
	// suffix gathers more weight on a state, but is a rarer condition.
	MaxSuffix int
	Seed      uint64
}

const (
	roundSize = 48 // the most suffixes whose rows are held at once
	patience  = 8  // rounds without news, after which the sieve gives up
)

// Learn is a [learners.StatisticalLearner].
func (c Sieve) Learn(ctx context.Context, oracle learners.Oracle) (*learners.Recovery, error) {
	in, err := open(oracle)
	if err != nil {
		return nil, err
	}
	if c.MaxSuffix < 0 {
		return nil, fmt.Errorf("the longest suffix cannot have %d symbols", c.MaxSuffix)
	}
	v := &sieve{
		inquiry: in, rng: rand.New(rand.NewPCG(c.Seed, 0)), longest: cmp.Or(c.MaxSuffix, 4*(Depth(in.n, max(in.s, 2))+1)) - 1,
		states: make([]state, in.n), next: slices.Repeat([]int{automata.None}, in.n*in.s), candidates: map[int][]int32{},
	}
	suffixes := []automata.Word{{}}
	for len(suffixes) < roundSize {
		suffixes = append(suffixes, v.pad(nil, v.length()))
	}
	for idle := 0; idle < patience && len(suffixes) > 0 && err == nil; suffixes = v.aim(idle) {
		before := v.news
		if err = v.round(ctx, suffixes); v.news > before {
			idle = 0
		} else {
			idle++
		}
	}
	if err == nil && len(suffixes) > 0 {
		err = v.lastResort(ctx)
	}
	if errors.Is(err, learners.ErrTeacher) {
		return nil, err
	}
	r, failure := v.result()
	return r, cmp.Or(err, failure)
}

type sieve struct {
	inquiry
	rng     *rand.Rand
	longest int // of a suffix y, so that yσ keeps to the setting
	states  []state
	next    []int // the proved target of transition q·s + σ, or None
	// candidates holds the survivors of open transitions, once they are few.
	candidates map[int][]int32
	news       int // counts what has been learned
}

type state struct {
	recurrent bool
	// heavyUnder is the suffix under which it had its greatest lower bound.
	heavyUnder automata.Word
	heaviest   float64
	sources    []int      // the proved transitions into it
	sightings  []sighting // in this round, heaviest first
}

func (v *sieve) isOpen(q int) bool {
	return v.states[q].recurrent && slices.Contains(v.next[q*v.s:][:v.s], automata.None)
}

// length draws the length of a suffix. One of length ℓ leaves about 2n/ℓ states,
// each of weight ℓ/2n: so a shorter one shows more states, as long as they stay
// well above the noise.
func (v *sieve) length() int {
	enough := int(min(float64(v.longest), 12+30*float64(v.n)*v.Tolerance))
	return enough - v.rng.IntN(enough/4+1)
}

// pad puts random symbols before w, up to this length.
func (v *sieve) pad(w automata.Word, length int) automata.Word {
	padded := make(automata.Word, max(length-len(w), 0), max(length, len(w)))
	for i := range padded {
		padded[i] = v.rng.IntN(v.s)
	}
	return append(padded, w...)
}

// aim chooses suffixes under which the open states are heavy. It tries harder,
// and at all lengths, after idle rounds.
func (v *sieve) aim(idle int) (suffixes []automata.Word) {
	var open []int
	for q := range v.states {
		if v.isOpen(q) {
			open = append(open, q)
		}
	}
	v.rng.Shuffle(len(open), func(i, j int) { open[i], open[j] = open[j], open[i] })
	each := 1 << min(idle, 4)
	for i := range min(roundSize, each*len(open)) {
		length := v.length()
		if idle > 0 && i%2 == 1 {
			length = v.rng.IntN(v.longest + 1)
		}
		suffixes = append(suffixes, v.leadingTo(open[i/each], length))
	}
	return suffixes
}

// leadingTo walks back from q along proved transitions. Each step of such a path
// gathers the weight of the states that merge into it. Where the path runs out,
// it goes on with the suffix under which that state was heaviest.
func (v *sieve) leadingTo(q, length int) automata.Word {
	var w automata.Word
	for len(w) < length && len(v.states[q].sources) > 0 {
		sources := v.states[q].sources
		transition := sources[v.rng.IntN(len(sources))]
		q, w = transition/v.s, append(w, transition%v.s)
	}
	slices.Reverse(w)
	known := v.states[q].heavyUnder
	kept := min(length-len(w), len(known)-v.rng.IntN(len(known)/2+1))
	return v.pad(slices.Concat(known[len(known)-kept:], w), length)
}

// lastResort tries all of the paper's suffixes, if they are few. In a small machine
// the sieve then misses nothing that one of them shows by itself.
func (v *sieve) lastResort(ctx context.Context) error {
	const few = 2048
	if v.n > maxCandidates || countSuffixes(v.n, v.s) > few {
		return nil
	}
	short := slices.DeleteFunc(Suffixes(v.n, v.s), func(y automata.Word) bool { return len(y) > v.longest })
	return v.round(ctx, short)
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
		r.Doubts = append(r.Doubts, fmt.Sprintf("%d transitions have several possible targets, which no suffix tried tells apart at this tolerance", missing))
	}
	return r, nil
}

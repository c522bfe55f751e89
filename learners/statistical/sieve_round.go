package statistical

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sort"

	"gonum.org/v1/gonum/floats"

	"github.com/nerode/nerode/automata"
)

// A lowerBound says that a state has at least this weight under suffix y of the round.
type lowerBound struct {
	y      int
	weight float64
}

// maxCandidates is the longest list of candidates that is kept between rounds.
// Keeping longer ones would take memory quadratic in the states.
const maxCandidates = 256

// round asks p_y and p_yσ for these suffixes, and strikes out what they refute.
func (v *sieve) round(ctx context.Context, suffixes []automata.Word) error {
	estimates, err := v.distributions(ctx, suffixes)
	if err != nil {
		return err
	}
	v.setBounds(suffixes, estimates)
	sources := v.sourcesByWeight()
	for symbol := range v.s {
		isProved := func(q int) bool { return v.next[q*v.s+symbol] != automata.None }
		pending := slices.DeleteFunc(slices.Clone(sources), isProved)
		if err := v.eliminate(ctx, suffixes, symbol, pending); err != nil {
			return err
		}
	}
	return nil
}

// setBounds gives each state the positive lower bounds that follow from a round's estimates.
func (v *sieve) setBounds(suffixes []automata.Word, estimates [][]float64) {
	for q := range v.states {
		v.states[q].bounds = v.states[q].bounds[:0]
	}
	for y, row := range estimates {
		for q, estimate := range row {
			if weight := estimate - v.Tolerance; weight > 0 {
				v.addBound(&v.states[q], lowerBound{y, weight}, suffixes[y])
			}
		}
	}
}

func (v *sieve) addBound(q *state, bound lowerBound, suffix automata.Word) {
	if !q.recurrent {
		q.recurrent = true
		v.progress++
	}
	q.bounds = append(q.bounds, bound)
	if bound.weight > q.bestBound {
		q.bestBound = bound.weight
		q.bestSuffix = suffix
	}
}

// sourcesByWeight returns the unresolved states that have a bound in this round, and sorts their
// bounds. The heaviest state comes first, since it has the fewest candidates.
func (v *sieve) sourcesByWeight() (sources []int) {
	for q, state := range v.states {
		if len(state.bounds) > 0 && v.isUnresolved(q) {
			slices.SortFunc(state.bounds, func(a, b lowerBound) int { return cmp.Compare(b.weight, a.weight) })
			sources = append(sources, q)
		}
	}
	slices.SortFunc(sources, func(p, q int) int {
		return cmp.Compare(v.states[q].bounds[0].weight, v.states[p].bounds[0].weight)
	})
	return sources
}

// An elimination is a round's work on one symbol σ.
type elimination struct {
	*sieve
	symbol int
	// capacity[y][j] bounds the weight that unresolved transitions can bring to j. It is an upper
	// bound on p_yσ(j), less what proved transitions bring. A row is nil if it was not asked.
	capacity [][]float64
	// ranked[y] lists the states that stand out from noise, by falling capacity.
	ranked [][]mass
}

// eliminate proves what it can of the pending states' transitions on one symbol. Each
// proof takes up capacity, which may prove others.
func (v *sieve) eliminate(ctx context.Context, suffixes []automata.Word, symbol int, pending []int) error {
	e := elimination{
		sieve:    v,
		symbol:   symbol,
		capacity: make([][]float64, len(suffixes)),
		ranked:   make([][]mass, len(suffixes)),
	}
	if err := e.askCapacities(ctx, suffixes, pending); err != nil {
		return err
	}
	for q := range v.states {
		j := v.next[e.transition(q)]
		if j != automata.None && !e.takeCapacity(q, j) {
			return e.contradiction(q)
		}
	}
	e.rankTargets()
	for {
		left, err := e.narrow(pending)
		if err != nil {
			return err
		}
		if len(left) == len(pending) || ctx.Err() != nil {
			return ctx.Err()
		}
		pending = left
	}
}

func (e elimination) transition(q int) int { return q*e.s + e.symbol }

// askCapacities asks p_yσ for each suffix y under which a pending state has a bound.
func (e elimination) askCapacities(ctx context.Context, suffixes []automata.Word, pending []int) error {
	useful := make([]bool, len(suffixes))
	for _, q := range pending {
		for _, bound := range e.states[q].bounds {
			useful[bound.y] = true
		}
	}
	var asked []automata.Word
	for y, suffix := range suffixes {
		if useful[y] {
			asked = append(asked, suffix)
		}
	}
	if asked == nil {
		return nil
	}
	estimates, err := e.distributions(ctx, extended(asked, e.symbol))
	if err != nil {
		return err
	}
	for y := range suffixes {
		if useful[y] {
			e.capacity[y] = estimates[0]
			floats.AddConst(e.Tolerance, e.capacity[y])
			estimates = estimates[1:]
		}
	}
	return nil
}

func (e elimination) rankTargets() {
	floor := e.noiseFloor()
	for y, row := range e.capacity {
		for j, capacity := range row {
			if capacity > floor {
				e.ranked[y] = append(e.ranked[y], mass{j, capacity})
			}
		}
		slices.SortFunc(e.ranked[y], func(a, b mass) int { return cmp.Compare(b.weight, a.weight) })
	}
}

// noiseFloor is the capacity that a state without weight can seem to have. In a small
// machine even such states are few enough to list.
func (e elimination) noiseFloor() float64 {
	if e.n <= maxCandidates {
		return 0
	}
	return 2 * e.Tolerance
}

// narrow strikes out candidates of each pending state once. It returns the states whose
// transition is still not proved, in the memory of pending.
func (e elimination) narrow(pending []int) ([]int, error) {
	left := pending[:0]
	for _, q := range pending {
		survivors, few := e.survivors(q)
		switch {
		case !few:
			left = append(left, q)
		case len(survivors) == 0:
			return nil, e.contradiction(q)
		case len(survivors) == 1:
			e.prove(q, int(survivors[0]))
		default:
			if len(survivors) != len(e.candidates[e.transition(q)]) {
				e.progress++
			}
			e.candidates[e.transition(q)] = survivors
			left = append(left, q)
		}
	}
	return left, nil
}

// survivors returns the targets that have capacity for q under every suffix, if they are few.
func (e elimination) survivors(q int) (survivors []int32, few bool) {
	bounds := e.states[q].bounds
	isTooLight := func(j int32) bool {
		return slices.ContainsFunc(bounds, func(b lowerBound) bool { return e.capacity[b.y][j] < b.weight })
	}
	if candidates, listed := e.candidates[e.transition(q)]; listed {
		return slices.DeleteFunc(candidates, isTooLight), true
	}
	greatest := bounds[0]
	if greatest.weight <= e.noiseFloor() {
		return nil, false
	}
	ranked := e.ranked[greatest.y]
	heavyEnough := sort.Search(len(ranked), func(i int) bool { return ranked[i].weight < greatest.weight })
	for _, target := range ranked[:heavyEnough] {
		if isTooLight(int32(target.state)) {
			continue
		}
		if len(survivors) == maxCandidates {
			return nil, false
		}
		survivors = append(survivors, int32(target.state))
	}
	return survivors, true
}

// takeCapacity takes q's weight from the capacity of j, and reports whether there was enough.
func (e elimination) takeCapacity(q, j int) bool {
	for _, bound := range e.states[q].bounds {
		row := e.capacity[bound.y]
		if row == nil {
			continue
		}
		row[j] -= bound.weight
		if row[j] < 0 {
			return false
		}
	}
	return true
}

// prove records that the symbol leads from q to j, which has capacity for it.
func (e elimination) prove(q, j int) {
	transition := e.transition(q)
	e.takeCapacity(q, j)
	delete(e.candidates, transition)
	e.next[transition] = j
	e.states[j].recurrent = true
	e.states[j].incoming = append(e.states[j].incoming, transition)
	e.progress++
}

func (e elimination) contradiction(q int) error {
	return e.toleranceError(fmt.Sprintf("its answers leave no state to which %q could lead from state %q",
		e.Alphabet.Name(e.symbol), e.States[q]))
}

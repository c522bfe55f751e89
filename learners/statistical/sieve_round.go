package statistical

import (
	"cmp"
	"context"
	"slices"
	"sort"

	"gonum.org/v1/gonum/floats"

	"github.com/nerode/nerode/automata"
)

// A sighting is a lower bound on p_y(q), for suffix y of the round.
type sighting struct {
	y     int
	lower float64
}

// maxCandidates is the longest list of survivors that is kept between rounds.
// Keeping longer ones would take memory quadratic in the states.
const maxCandidates = 256

// round asks p_y and p_yσ for these suffixes, and strikes out what they refute.
func (v *sieve) round(ctx context.Context, suffixes []automata.Word) error {
	rows, err := v.ask(ctx, suffixes)
	if err != nil {
		return err
	}
	for q := range v.states {
		v.states[q].sightings = v.states[q].sightings[:0]
	}
	for y, row := range rows {
		for q, estimate := range row {
			if lower := estimate - v.Tolerance; lower > 0 {
				v.sight(q, sighting{y, lower}, suffixes[y])
			}
		}
	}
	var open []int
	for q, state := range v.states {
		if len(state.sightings) > 0 && v.isOpen(q) {
			slices.SortFunc(state.sightings, func(a, b sighting) int { return cmp.Compare(b.lower, a.lower) })
			open = append(open, q)
		}
	}
	slices.SortFunc(open, func(p, q int) int { return cmp.Compare(v.states[q].sightings[0].lower, v.states[p].sightings[0].lower) })
	for symbol := range v.s {
		pending := slices.DeleteFunc(slices.Clone(open), func(q int) bool { return v.next[q*v.s+symbol] != automata.None })
		if err := v.sift(ctx, suffixes, symbol, pending); err != nil {
			return err
		}
	}
	return nil
}

func (v *sieve) sight(q int, s sighting, suffix automata.Word) {
	state := &v.states[q]
	if !state.recurrent {
		v.news++
	}
	state.recurrent, state.sightings = true, append(state.sightings, s)
	if s.lower > state.heaviest {
		state.heaviest, state.heavyUnder = s.lower, suffix
	}
}

// A sifting holds the rows p_yσ of one symbol.
type sifting struct {
	*sieve
	symbol int
	// room[y][j] bounds the weight that open transitions can still bring to j. A
	// row is nil if no pending state was seen under its suffix.
	room [][]float64
	// ranked[y] lists the states that stand out from noise, by falling room.
	ranked [][]mass
}

// sift settles what it can of the pending states' transitions on one symbol. Each
// proof takes up room, which may settle others.
func (v *sieve) sift(ctx context.Context, suffixes []automata.Word, symbol int, pending []int) error {
	f := sifting{v, symbol, make([][]float64, len(suffixes)), make([][]mass, len(suffixes))}
	if err := f.measure(ctx, suffixes, pending); err != nil {
		return err
	}
	for q := range v.states {
		if j := v.next[q*v.s+symbol]; j != automata.None && !f.occupy(q, j) {
			return f.contradiction(q)
		}
	}
	f.rank()
	for settled := true; settled; {
		left := pending[:0]
		for _, q := range pending {
			switch survivors, few := f.survivors(q); {
			case !few:
				left = append(left, q)
			case len(survivors) == 0:
				return f.contradiction(q)
			case len(survivors) == 1:
				f.prove(q, int(survivors[0]))
			default:
				if len(survivors) != len(v.candidates[q*v.s+symbol]) {
					v.news++
				}
				v.candidates[q*v.s+symbol], left = survivors, append(left, q)
			}
		}
		settled, pending = len(left) < len(pending) && ctx.Err() == nil, left
	}
	return ctx.Err()
}

func (f sifting) measure(ctx context.Context, suffixes []automata.Word, pending []int) error {
	useful := make([]bool, len(suffixes))
	for _, q := range pending {
		for _, s := range f.states[q].sightings {
			useful[s.y] = true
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
	rows, err := f.ask(ctx, extended(asked, f.symbol))
	if err != nil {
		return err
	}
	for y := range suffixes {
		if useful[y] {
			f.room[y], rows = rows[0], rows[1:]
		}
		floats.AddConst(f.Tolerance, f.room[y])
	}
	return nil
}

func (f sifting) rank() {
	floor := f.noiseFloor()
	for y, row := range f.room {
		for j, room := range row {
			if room > floor {
				f.ranked[y] = append(f.ranked[y], mass{j, room})
			}
		}
		slices.SortFunc(f.ranked[y], func(a, b mass) int { return cmp.Compare(b.weight, a.weight) })
	}
}

// noiseFloor is the room that a state without weight can seem to have. In a small
// machine even such states are few enough to list.
func (f sifting) noiseFloor() float64 {
	if f.n <= maxCandidates {
		return 0
	}
	return 2 * f.Tolerance
}

// survivors returns the targets that have room for q under every suffix, if they
// are few.
func (f sifting) survivors(q int) (survivors []int32, few bool) {
	sightings := f.states[q].sightings
	fits := func(j int32) bool {
		return !slices.ContainsFunc(sightings, func(s sighting) bool { return f.room[s.y][j] < s.lower })
	}
	if known, listed := f.candidates[q*f.s+f.symbol]; listed {
		return slices.DeleteFunc(known, func(j int32) bool { return !fits(j) }), true
	}
	heaviest := sightings[0]
	if heaviest.lower <= f.noiseFloor() {
		return nil, false
	}
	ranked := f.ranked[heaviest.y]
	for _, m := range ranked[:sort.Search(len(ranked), func(i int) bool { return ranked[i].weight < heaviest.lower })] {
		if fits(int32(m.state)) {
			if survivors = append(survivors, int32(m.state)); len(survivors) > maxCandidates {
				return nil, false
			}
		}
	}
	return survivors, true
}

// occupy takes q's weight from the room of j, and reports whether it fitted.
func (f sifting) occupy(q, j int) bool {
	for _, s := range f.states[q].sightings {
		if row := f.room[s.y]; row != nil {
			if row[j] -= s.lower; row[j] < 0 {
				return false
			}
		}
	}
	return true
}

func (f sifting) prove(q, j int) {
	transition := q*f.s + f.symbol
	f.occupy(q, j)
	delete(f.candidates, transition)
	f.next[transition], f.news = j, f.news+1
	f.states[j].recurrent, f.states[j].sources = true, append(f.states[j].sources, transition)
}

func (f sifting) contradiction(q int) error {
	return f.blame("its answers leave no state to which %q could lead from state %q", f.Alphabet.Name(f.symbol), f.States[q])
}

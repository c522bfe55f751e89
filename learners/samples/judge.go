package samples

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/nerode/nerode/automata"
)

const (
	// minEvidence, in nats, is added to the logarithm of the number of choices that could
	// have fitted by chance.
	minEvidence = 10
	// strayShare of the words may be unexplained for no reason, as they were still
	// in a transient state when their end began. So may strayWords, however few there are.
	strayShare = 0.001
	strayWords = 2
	// Past hopelessShare of unexplained words, nothing in the guess is trusted.
	hopelessShare = 0.05
	// A transition needs rivalOdds dependents for each word that its rival would explain.
	rivalOdds = 5
	// It needs an ending for every dependentsPerEnding. About one in a window ends with it.
	dependentsPerEnding = 40
	// It needs minTelling words that depend on its target. One or two can fit by accident,
	// when the true target is a state that no pair names.
	minTelling = 3
	// A count fits its prediction if it is within this many standard deviations, plus this
	// share for a walk that has not quite mixed.
	fitDeviations = 4
	fitShare      = 0.05
	// minStateWords explained words must end in a state to tie it to its name.
	minStateWords = 2
	// Where words can leave for another region, a transition needs minLeakyEndings, and
	// minLeakyFlow of the flow that its source predicts.
	minLeakyEndings = 5
	minLeakyFlow    = 0.6
)

// A verdict says that a transition is resolved, or why it is not.
type verdict int

const (
	resolved verdict = iota
	tooFew
	ambiguous
	misfit
	twinned
	verdicts // their number
)

// doubt is the sentence for some transitions with this verdict.
func (v verdict) doubt(transitions int) string {
	return fmt.Sprintf([...]string{
		tooFew: "too few words depend on %d transitions: more pairs may settle them",
		ambiguous: "many words could take %d transitions, but their ends fit other paths as well, " +
			"as on the way into a sink or in a permutation automaton: short words of every length can settle them",
		misfit: "the counts do not fit the best guess at %d transitions, as when the walk has not yet left " +
			"its transient states: longer words, or short words of every length, may settle them",
		twinned: "%d transitions are among states that no word merges, as in a permutation automaton or under " +
			"a long period, and the beginnings and lengths of the words do not tell those states apart: " +
			"short words of every length can settle them",
	}[v], transitions)
}

// count returns the number of transitions with a verdict.
func (c *check) count(want verdict) (transitions int) {
	for _, v := range c.verdicts {
		if v == want {
			transitions++
		}
	}
	return transitions
}

// judge keeps the transitions that the words carry, and those that short words prove.
func (f *fit) judge(table automata.Table, c *check, proved []int) (*Result, error) {
	r := &Result{Checked: len(f.samples), Unexplained: len(c.unexplained), PeriodsRuledOut: periodsRuledOut(f.lengths)}
	excused := strayShare + 2*window*f.unresolvedShare(c) // twice the words that take an unresolved transition
	support := make([]int, len(proved))
	table.Next = slices.Clone(proved)
	for i, v := range c.verdicts {
		support[i] = c.transitions[i].dependents
		if proved[i] != automata.None {
			c.verdicts[i] = resolved
		} else if v == resolved {
			table.Next[i] = int(c.next[i])
		}
	}
	r.Support = slices.Collect(slices.Chunk(support, f.s))
	var err error
	r.Machine, err = automata.NewSemiautomaton(table)
	if err != nil || countMissing(proved) == 0 {
		return r, err
	}
	switch {
	case r.PeriodsRuledOut > 1 && f.hasLongPeriod():
		r.Doubts = append(r.Doubts, fmt.Sprintf("some states are reached at one length only, so the target seems to "+
			"have a period of %d or more: give words of more consecutive lengths than that period", r.PeriodsRuledOut))
	case c.unexplainedShare > hopelessShare:
		r.Doubts = append(r.Doubts, fmt.Sprintf("the best machine found leaves %.0f%% of the words unexplained: "+
			"the pairs are too few for %d states, or contradict each other, or the ends of the words do not decide "+
			"their states, as in a permutation automaton or among transient states", 100*c.unexplainedShare, f.n))
	case c.unexplainedShare > excused && r.Unexplained > strayWords:
		misfits := fmt.Sprintf("%d of the %d words checked do not fit the machine that the others agree on: "+
			"the pairs contradict each other, unless the words are too short to leave the transient states, "+
			"or have too few lengths to show a period", r.Unexplained, r.Checked)
		if r.PeriodsRuledOut > 1 {
			return nil, errors.New(misfits)
		}
		// A target with a period gives such pairs, and every transition is in doubt anyway.
		r.Doubts = append(r.Doubts, misfits)
	default:
		for v := tooFew; v < verdicts; v++ {
			if count := c.count(v); count > 0 {
				r.Doubts = append(r.Doubts, v.doubt(count))
			}
		}
	}
	if r.PeriodsRuledOut == 1 {
		r.Doubts = append(r.Doubts, periodDoubt(f.lengths))
	}
	return r, nil
}

// verdicts judges each transition by its own words, and then by the region that it is in.
func (f *fit) verdicts(c *check) []verdict {
	result := make([]verdict, len(f.next))
	if c.unexplainedShare > hopelessShare {
		return slices.Repeat([]verdict{misfit}, len(f.next))
	}
	carried := slices.Clone(f.next)
	anchored := f.anchored(c)
	for i := range result {
		result[i] = f.verdict(c, i, anchored)
		if result[i] != resolved {
			carried[i] = automata.None
		}
	}
	for _, i := range f.dropUngrounded(c, carried) {
		result[i] = tooFew
	}
	regions := f.regions(carried)
	for i, t := range c.transitions {
		q := i / f.s
		switch {
		case result[i] != resolved:
		case regions.twinned[q] || regions.twinned[f.next[i]]:
			result[i] = twinned
			if !f.ample(q) {
				result[i] = tooFew
			}
		case regions.leaky(q) && t.endings < minLeakyEndings:
			result[i] = tooFew
		case regions.leaky(q) && t.flow < minLeakyFlow*f.predictedFlow(q):
			result[i] = misfit
		}
	}
	return result
}

// dropUngrounded removes from carried, and returns, the transitions whose few endings all
// come to them by way of one that is not carried. Their source may stand in for another state.
func (f *fit) dropUngrounded(c *check, carried []int32) (dropped []int) {
	isWeak := func(i int) bool { return carried[i] != automata.None && c.transitions[i].endings < ampleEndings }
	wanted := make([]bool, len(carried)) // by target and symbol
	for i, to := range carried {
		if isWeak(i) {
			wanted[int(to)*f.s+i%f.s] = true
		}
	}
	var t tree
	for {
		sources := invert(carried, f.s)
		grounded := make([]bool, len(carried))
		for _, w := range f.samples {
			a := int(w.end[0])
			if !wanted[int(w.state)*f.s+a] || t.grow(w, sources, f.s) < len(w.end) {
				continue
			}
			leaves := t.level(len(w.end))
			source := t.lastSource(leaves[0])
			if source == t.lastSource(leaves[len(leaves)-1]) {
				grounded[int(source)*f.s+a] = true
			}
		}
		before := len(dropped)
		for i := range carried {
			if isWeak(i) && !grounded[i] {
				carried[i] = automata.None
				dropped = append(dropped, i)
			}
		}
		if len(dropped) == before {
			return dropped
		}
	}
}

// verdict judges transition i by its own words.
func (f *fit) verdict(c *check, i int, anchored []bool) verdict {
	t := c.transitions[i]
	q := i / f.s
	to := int(f.next[i])
	needed := math.Log(float64(f.n*f.n*f.s)) + minEvidence
	// In a sink or a cycle the symbols tell nothing, so no guess beats chance.
	beatsChance := t.evidence >= needed || f.onCycle(q) && t.dependents >= minEvidence
	predicted := f.predictedFlow(q)
	deviation := math.Sqrt(predicted * (f.weight[to] + f.weight[q]/float64(f.s)))
	flows := t.flow >= predicted*(1-fitShare)-fitDeviations*deviation
	fits := flows && anchored[q] && anchored[to] && rivalOdds*t.rival.words <= float64(t.dependents)
	singled := len(t.alternatives) == 1 && t.telling >= minTelling && dependentsPerEnding*t.endings >= t.dependents
	switch {
	case fits && beatsChance && singled:
		return resolved
	case !f.ample(q):
		return tooFew
	case !fits:
		return misfit
	}
	return ambiguous
}

// predictedFlow is how many pairs should end with each transition from q.
func (f *fit) predictedFlow(q int) float64 { return f.phi[q] * f.pairs / float64(f.s) }

// ampleEndings words that end with a transition settle it, if the ends of words can.
const ampleEndings = 100

// ample reports whether more pairs are not what the transitions from q lack.
func (f *fit) ample(q int) bool { return f.predictedFlow(q) >= ampleEndings }

// onCycle reports whether the guess leads from q back to q by the length of a word alone.
func (f *fit) onCycle(q int) bool {
	p := q
	for range f.phases {
		row := f.next[p*f.s:][:f.s]
		if slices.Min(row) != slices.Max(row) {
			return false
		}
		p = int(row[0])
	}
	return p == q
}

// anchored marks the states that the guess uses under their own names: the words
// that end in them are explained, and come as often as the guess predicts.
func (f *fit) anchored(c *check) []bool {
	predicted := make([]float64, f.n)
	for i, to := range f.next {
		predicted[to] += f.predictedFlow(i / f.s)
	}
	anchored := make([]bool, f.n)
	for q, phi := range f.phi {
		observed := phi * f.pairs
		allowed := fitDeviations*math.Sqrt(predicted[q]+observed) + fitShare*observed
		anchored[q] = c.passed[q] >= minStateWords && !c.confused(q) && math.Abs(predicted[q]-observed) <= allowed
	}
	return anchored
}

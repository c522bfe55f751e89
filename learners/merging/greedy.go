package merging

import (
	"context"
	"slices"
)

// mergeInOrder is Oncina and García's RPNI: the first blue edge goes to the first red state
// that the sample allows.
func (a *automaton) mergeInOrder(ctx context.Context, watch func(states int)) error {
	for {
		blue := int32(noEdge)
		for blue = range a.blues {
			break
		}
		if blue == noEdge || ctx.Err() != nil {
			return ctx.Err()
		}
		i := slices.IndexFunc(a.reds, func(red int32) bool {
			_, isAllowed := a.try(blue, red)
			return isAllowed
		})
		if i >= 0 {
			a.merge(blue, a.reds[i])
		} else {
			a.promote(blue)
			watch(len(a.reds))
		}
		a.commit()
	}
}

// The candidates of a blue edge are the red states, among the first few, that have not been
// ruled out. A merge that fails once fails for good, since other merges only add labels.
type candidates struct {
	reds     []int32
	compared int
}

// A choice is a merge, or with a red state of none a promotion.
type choice struct {
	blue, red int32
	evidence  bits
}

const none = -1

const (
	// window is how many blue edges compete, the heaviest first. The light ones seldom have the
	// best merge, and with all of them a sparse sample takes cubic time.
	window = 16
	// A merge with decisive evidence need not wait for the other blue edges to be scored:
	// chance gives that to one wrong merge in 2^decisive.
	decisive = 24 * bit
)

// mergeByEvidence is Price's EDSM in the blue-fringe order of Lang, Pearlmutter and Price. A
// blue edge that can go to no red state is promoted. Otherwise the best merge is made, in
// which the most labels agree.
func (a *automaton) mergeByEvidence(ctx context.Context, watch func(states int)) error {
	open := map[int32]*candidates{}
	var blues []int32
	for ctx.Err() == nil {
		blues = a.heaviestBlues(blues, window)
		if len(blues) == 0 {
			return nil
		}
		best := choice{evidence: -1}
		for _, blue := range blues {
			if open[blue] == nil {
				open[blue] = &candidates{}
			}
			c := a.bestMerge(blue, open[blue])
			if c.red == none || c.evidence > best.evidence {
				best = c
			}
			if c.red == none || c.evidence >= decisive {
				break
			}
		}
		a.apply(best)
		a.commit()
		delete(open, best.blue)
		watch(len(a.reds))
	}
	return ctx.Err()
}

func (a *automaton) bestMerge(blue int32, c *candidates) choice {
	best := choice{blue: blue, red: none, evidence: -1}
	c.reds = append(c.reds, a.reds[c.compared:]...)
	c.compared = len(a.reds)
	c.reds = slices.DeleteFunc(c.reds, func(red int32) bool {
		evidence, isAllowed := a.try(blue, red)
		if isAllowed && evidence > best.evidence {
			best.red = red
			best.evidence = evidence
		}
		return !isAllowed
	})
	return best
}

func (a *automaton) apply(c choice) {
	if c.red == none {
		a.promote(c.blue)
	} else {
		a.merge(c.blue, c.red)
	}
}

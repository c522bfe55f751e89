package samples

import (
	"context"
	"math"
	"slices"
)

// A check holds a guess against the words. A word is explained if some state,
// followed by the word's end, leads to the word's state.
type check struct {
	next             []int32 // the guess
	transitions      []usage
	unexplained      []int32 // indices of samples
	passed, failed   []int   // the words of each state that are explained, and not
	unexplainedShare float64
	verdicts         []verdict // once the guess is repaired
}

// A usage counts how the words use one transition.
type usage struct {
	// dependents counts the words that every explanation takes through it.
	dependents int
	// endings counts those of them that end with it, and so name its target.
	endings int
	// telling counts the dependents that most other targets would not explain. After a
	// reset, for one, any target would do.
	telling int
	// lastDependent and lastTelling number the last such words, from 1, so that each counts once.
	lastDependent, lastTelling int
	// flow is the number of pairs that end with it, where a word with several explanations
	// is shared among them by their likelihood.
	flow float64
	// evidence is the log-likelihood by which the guess beats chance on the dependents.
	evidence float64
	// alternatives lists the targets that would explain them all.
	alternatives []int32
	// rival is the other target that would explain the most unexplained words, and named
	// the same for the words that would end with the transition.
	rival, named candidate
}

// A candidate is another target for a transition, and the words that it would explain.
type candidate struct {
	state int32
	words float64
}

const (
	// A state is confused if it has one unexplained word to fewer than this many explained.
	confusedOdds = 4
	// minChance keeps the logarithm finite for a word that only unseen states explain.
	minChance = 1e-9
	// wordsPerContextCheck words take a few milliseconds.
	wordsPerContextCheck = 4096
)

// confused reports whether the guess fails on many of the words that end in q.
func (c *check) confused(q int) bool { return confusedOdds*c.failed[q] > c.passed[q] }

// check holds the current guess against the words. If one of the earlier checks, which may be
// nil, is of the same guess, it returns that.
func (f *fit) check(ctx context.Context, earlier ...*check) *check {
	for _, c := range earlier {
		if c != nil && slices.Equal(c.next, f.next) {
			return c
		}
	}
	c := &check{
		next:        slices.Clone(f.next),
		transitions: make([]usage, len(f.next)),
		passed:      make([]int, f.n),
		failed:      make([]int, f.n),
	}
	sources := invert(f.next, f.s)
	var t tree
	for i, w := range f.samples {
		if i%wordsPerContextCheck == 0 && ctx.Err() != nil {
			return c
		}
		if t.grow(w, sources, f.s) == len(w.end) {
			f.credit(c, i, &t)
			c.passed[w.state]++
		} else {
			c.failed[w.state]++
			c.unexplained = append(c.unexplained, int32(i))
			c.unexplainedShare += w.weight / f.pairs
		}
	}
	f.findRivals(ctx, c, sources)
	return c
}

// credit finds the transitions that all explanations of sample i share. A level is in
// the order of its parents, so those are where the first and last leaf have met.
func (f *fit) credit(c *check, i int, t *tree) {
	w := f.samples[i]
	depth := len(w.end)
	leaves := t.level(depth)
	chance := 0.0
	for _, leaf := range leaves {
		chance += f.phi[leaf.state]
	}
	chance = max(chance, minChance)
	surprise := math.Log(chance / f.phi[w.state])
	first := leaves[0]
	last := leaves[len(leaves)-1]
	for k := depth - 1; k >= 0; k-- {
		if first == last {
			use := &c.transitions[int(first.state)*f.s+int(w.end[k])]
			use.addDependent(i+1, t.level(k), f.n, surprise)
			if k == 0 {
				use.endings++
				use.flow += w.weight
			}
		} else if k == 0 {
			f.shareFlow(c, w, t, chance)
		}
		first = t.nodes[first.parent]
		last = t.nodes[last.parent]
	}
}

// addDependent notes that the word with this number must take the transition, and that these
// targets, out of n states, would explain it there. A word may take a transition several times.
func (u *usage) addDependent(word int, targets []node, n int, surprise float64) {
	u.narrow(targets)
	if u.lastTelling != word && len(targets) <= (n+1)/2 {
		u.lastTelling = word
		u.telling++
	}
	if u.lastDependent != word {
		u.lastDependent = word
		u.dependents++
		u.evidence += surprise
	}
}

// shareFlow divides a word among the transitions with which its explanations end.
func (f *fit) shareFlow(c *check, w sample, t *tree, chance float64) {
	for _, leaf := range t.level(len(w.end)) {
		last := int(t.lastSource(leaf))*f.s + int(w.end[0])
		c.transitions[last].flow += w.weight * f.phi[leaf.state] / chance
	}
}

// narrow keeps the alternatives that are among the targets that would explain one more word.
func (u *usage) narrow(targets []node) {
	if u.dependents == 0 {
		for _, target := range targets {
			u.alternatives = append(u.alternatives, target.state)
		}
	} else if len(u.alternatives) > 1 {
		u.alternatives = slices.DeleteFunc(u.alternatives, func(j int32) bool {
			return !slices.ContainsFunc(targets, func(target node) bool { return target.state == j })
		})
	}
}

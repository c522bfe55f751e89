package samples

import (
	"context"
	"math"
	"slices"

	"github.com/nerode/nerode/automata"
)

// A check holds a guess against the words. A word is explained if some state,
// followed by the word's end, leads to the word's state.
type check struct {
	next             []int32 // the guess
	transitions      []testimony
	unexplained      []sample
	passed, failed   []int // the words of each state that are explained, and not
	unexplainedShare float64
	verdicts         []verdict // once the guess is repaired
}

// A testimony is what the words say of one transition.
type testimony struct {
	// dependents counts the words that every explanation takes through it.
	dependents int
	// endings counts those of them that end with it, and so name its target.
	endings int
	// telling counts the dependents that most other targets would not explain. After a
	// reset, for one, any target would do.
	telling                    int
	lastDependent, lastTelling *uint16 // identify those words, so that each counts once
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
)

// confused reports whether the guess fails on many of the words that end in q.
func (c *check) confused(q int) bool { return confusedOdds*c.failed[q] > c.passed[q] }

// A tree holds the states from which the last k symbols of a word lead to its
// state, level by level. Going backwards, such sets stay small.
type tree struct {
	nodes  []node
	levels []int // level k is nodes[levels[k]:levels[k+1]]
}

type node struct{ state, parent int32 }

func (t *tree) level(k int) []node { return t.nodes[t.levels[k]:t.levels[k+1]] }

// lastSource returns the state before the last symbol, on the path from a node.
func (t *tree) lastSource(from node) int32 {
	for from.parent != 0 {
		from = t.nodes[from.parent]
	}
	return from.state
}

// grow builds the tree of w, and returns its deepest level that is not empty.
func (t *tree) grow(w sample, sources [][]int32, symbols int) (depth int) {
	t.nodes = append(t.nodes[:0], node{state: w.state})
	t.levels = append(t.levels[:0], 0, 1)
	for k, a := range w.end {
		for i := t.levels[k]; i < t.levels[k+1]; i++ {
			for _, q := range sources[int(t.nodes[i].state)*symbols+int(a)] {
				t.nodes = append(t.nodes, node{q, int32(i)})
			}
		}
		t.levels = append(t.levels, len(t.nodes))
		if len(t.level(k+1)) == 0 {
			return k
		}
	}
	return len(w.end)
}

// invert lists, at r·s + a, the states that a leads to r. A transition may be missing.
func invert(next []int32, s int) [][]int32 {
	sources := make([][]int32, len(next))
	for i, to := range next {
		if to != automata.None {
			into := int(to)*s + i%s
			sources[into] = append(sources[into], int32(i/s))
		}
	}
	return sources
}

func (f *fit) check(ctx context.Context) *check {
	c := &check{
		next:        slices.Clone(f.next),
		transitions: make([]testimony, len(f.next)),
		passed:      make([]int, f.n),
		failed:      make([]int, f.n),
	}
	sources := invert(f.next, f.s)
	var t tree
	for i, w := range f.samples {
		if i%4096 == 0 && ctx.Err() != nil {
			return c
		}
		if t.grow(w, sources, f.s) == len(w.end) {
			f.credit(c, w, &t)
			c.passed[w.state]++
		} else {
			c.failed[w.state]++
			c.unexplained = append(c.unexplained, w)
			c.unexplainedShare += w.weight / f.pairs
		}
	}
	f.findRivals(ctx, c, sources)
	return c
}

// credit finds the transitions that all explanations of w share. A level is in
// the order of its parents, so those are where the first and last leaf have met.
func (f *fit) credit(c *check, w sample, t *tree) {
	depth := len(w.end)
	chance := 0.0
	for _, leaf := range t.level(depth) {
		chance += f.phi[leaf.state]
	}
	chance = max(chance, minChance)
	surprise := math.Log(chance / f.phi[w.state])
	first, last := t.nodes[t.levels[depth]], t.nodes[len(t.nodes)-1]
	for k := depth - 1; k >= 0; k-- {
		if first == last {
			testimony := &c.transitions[int(first.state)*f.s+int(w.end[k])]
			testimony.narrow(t.level(k))
			if testimony.lastTelling != &w.end[0] && len(t.level(k)) <= (f.n+1)/2 {
				testimony.lastTelling = &w.end[0]
				testimony.telling++
			}
			if testimony.lastDependent != &w.end[0] {
				testimony.lastDependent = &w.end[0]
				testimony.dependents++
				testimony.evidence += surprise
			}
			if k == 0 {
				testimony.endings++
				testimony.flow += w.weight
			}
		} else if k == 0 {
			f.shareFlow(c, w, t, chance)
		}
		first, last = t.nodes[first.parent], t.nodes[last.parent]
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
func (t *testimony) narrow(targets []node) {
	if t.dependents == 0 {
		for _, target := range targets {
			t.alternatives = append(t.alternatives, target.state)
		}
	} else if len(t.alternatives) > 1 {
		t.alternatives = slices.DeleteFunc(t.alternatives, func(j int32) bool {
			return !slices.ContainsFunc(targets, func(target node) bool { return target.state == j })
		})
	}
}

package samples

import (
	"context"
	"math"
	"slices"
)

// A check holds the guess against whole words. A word is explained if some state,
// followed by the word's end, leads to the word's state.
type check struct {
	transitions                    []testimony
	unexplained                    []sample
	passed, failed                 []int // the words of each state that are explained, and not
	unexplainedWeight, totalWeight float64
}

// A testimony is what the words say of one transition.
type testimony struct {
	// dependents counts the words that every explanation takes through it.
	dependents int
	// endings counts those of them that end with it, and so name its target.
	endings int
	last    *uint16 // identifies the last dependent
	// evidence is the log-likelihood by which the guess beats chance on them.
	evidence float64
	// alternatives lists the targets that would explain them all.
	alternatives []int32
	// rival counts the unexplained words that its best other target would explain.
	rival  float64
	better int32
	// named and name are the same for the words that would end with it.
	named float64
	name  int32
}

const maxRepairs = 30

// repair moves each transition to the target that explains the most words, until
// that stops helping.
func (f *fit) repair(ctx context.Context) (*check, error) {
	var (
		best     *check
		bestNext []int32
	)
	for round, idle := 0, 0; round < maxRepairs && idle < 4; round, idle = round+1, idle+1 {
		c := f.check(ctx)
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if best == nil || len(c.unexplained) < len(best.unexplained) {
			best, bestNext, idle = c, slices.Clone(f.next), 0
		}
		if !f.move(c, round%2 == 1) && (round%2 == 1 || len(c.unexplained) == 0) {
			break
		}
	}
	f.next = bestNext
	return best, nil
}

// move applies the better targets, and reports whether there were any.
//
// A guess can also use one state as a stand-in for another, with the other's
// transitions. Words pass through it well, so no single change helps, but they
// cannot end there. With renaming, such a transition goes to the state that the
// endings name, which takes over the stand-in's transitions.
func (f *fit) move(c *check, renaming bool) (moved bool) {
	old := slices.Clone(f.next)
	for i, t := range c.transitions {
		switch {
		case t.rival > float64(t.dependents):
		case renaming && t.named > float64(2*t.endings+1) && c.confused(int(t.name)):
			t.better = t.name
			copy(f.next[int(t.name)*f.s:][:f.s], old[int(old[i])*f.s:])
		default:
			continue
		}
		f.next[i], moved = t.better, true
	}
	return moved
}

// confused reports whether the guess fails on many of the words that end in q.
func (c *check) confused(q int) bool { return 4*c.failed[q] > c.passed[q] }

// A tree holds the states from which the last k symbols of a word lead to its
// state, level by level. Going backwards, such sets stay small.
type tree struct {
	nodes  []node
	levels []int // level k is nodes[levels[k]:levels[k+1]]
}

type node struct{ state, parent int32 }

func (t *tree) level(k int) []node { return t.nodes[t.levels[k]:t.levels[k+1]] }

// grow builds the tree of w, and returns its deepest level that is not empty.
func (t *tree) grow(w sample, sources [][]int32, symbols int) (depth int) {
	t.nodes, t.levels = append(t.nodes[:0], node{state: w.state}), append(t.levels[:0], 0, 1)
	for k, a := range w.end {
		for i := t.levels[k]; i < t.levels[k+1]; i++ {
			for _, q := range sources[int(t.nodes[i].state)*symbols+int(a)] {
				t.nodes = append(t.nodes, node{q, int32(i)})
			}
		}
		if t.levels = append(t.levels, len(t.nodes)); len(t.level(k+1)) == 0 {
			return k
		}
	}
	return len(w.end)
}

func (f *fit) check(ctx context.Context) *check {
	c := &check{transitions: make([]testimony, len(f.next)), passed: make([]int, f.n), failed: make([]int, f.n)}
	sources := make([][]int32, len(f.next))
	for i, to := range f.next {
		into := int(to)*f.s + i%f.s
		sources[into] = append(sources[into], int32(i/f.s))
	}
	var t tree
	for i, w := range f.samples {
		if i%4096 == 0 && ctx.Err() != nil {
			return c
		}
		c.totalWeight += f.weight[w.state]
		if t.grow(w, sources, f.s) == len(w.end) {
			f.credit(c, w, &t)
			c.passed[w.state]++
		} else {
			c.failed[w.state]++
			c.unexplained, c.unexplainedWeight = append(c.unexplained, w), c.unexplainedWeight+f.weight[w.state]
		}
	}
	f.findRivals(ctx, c, sources)
	return c
}

// credit finds the transitions that all explanations of w share. A level is in
// the order of its parents, so those are where the first and last leaf have met.
func (f *fit) credit(c *check, w sample, t *tree) {
	depth, chance := len(w.end), 0.0
	for _, leaf := range t.level(depth) {
		chance += f.phi[leaf.state]
	}
	surprise := math.Log(max(chance, 1e-9) / f.phi[w.state])
	first, last := int32(t.levels[depth]), int32(len(t.nodes)-1)
	for k := depth - 1; k >= 0; k, first, last = k-1, t.nodes[first].parent, t.nodes[last].parent {
		if first != last {
			continue
		}
		testimony, targets := &c.transitions[int(t.nodes[first].state)*f.s+int(w.end[k])], t.level(k)
		if testimony.dependents == 0 {
			for _, target := range targets {
				testimony.alternatives = append(testimony.alternatives, target.state)
			}
		} else if len(testimony.alternatives) > 1 {
			testimony.alternatives = slices.DeleteFunc(testimony.alternatives, func(j int32) bool {
				return !slices.ContainsFunc(targets, func(target node) bool { return target.state == j })
			})
		}
		if k == 0 {
			testimony.endings++
		}
		if testimony.last != &w.end[0] {
			testimony.last, testimony.dependents, testimony.evidence = &w.end[0], testimony.dependents+1, testimony.evidence+surprise
		}
	}
}

// findRivals counts, for each possible change of one transition, the unexplained
// words that it would join up: from a state that the word's start can reach, to
// one from which its rest leads to its state. It looks at a bounded share of them.
func (f *fit) findRivals(ctx context.Context, c *check, sources [][]int32) {
	if len(c.unexplained) == 0 {
		return
	}
	stride := 1 + len(c.unexplained)/(2000+40*f.n)
	votes, endings := make([]float32, len(f.next)*f.n), make([]float32, len(f.next)*f.n)
	everywhere := make([]int32, f.n)
	for q := range everywhere {
		everywhere[q] = int32(q)
	}
	var (
		t           tree
		image, next []int32
	)
	met := make([]int, f.n)
	for i, stamp := 0, 0; i < len(c.unexplained) && ctx.Err() == nil; i += stride {
		w := c.unexplained[i]
		depth := t.grow(w, sources, f.s)
		image = append(image[:0], everywhere...)
		for k := len(w.end) - 1; k >= 0; k-- {
			stamp, next = stamp+1, next[:0]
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
					met[to], next = stamp, append(next, to)
				}
			}
			image, next = next, image
		}
	}
	winner := func(row []float32) (float64, int32) {
		most := slices.Max(row)
		return float64(most) * float64(stride), int32(slices.Index(row, most))
	}
	for i := range c.transitions {
		t := &c.transitions[i]
		t.rival, t.better = winner(votes[i*f.n:][:f.n])
		t.named, t.name = winner(endings[i*f.n:][:f.n])
	}
}

package merging

import (
	"context"
	"slices"

	"github.com/nerode/nerode/automata"
)

// A climber mends a model that is nearly right. One early wrong merge makes a model grow many
// light states, each to explain a few words. The climber drops the light states, lets labels be
// wrong, and moves one transition at a time to where most of them are right.
type climber struct {
	*sample
	// The prefix tree, in depth-first order. The nodes below a node reach up to its end.
	tree          []node
	parents, ends []int32
	// The machine is complete. It has a label for each state, or each Mealy transition.
	size, symbols int32
	start         int32
	next, labels  []int32
	// states has the state that each node's word reaches.
	states []int32
	// steps counts the nodes visited since watch was last told of the work.
	steps int
	watch func(work int)
}

func newClimber(s *sample, tree []node) *climber {
	c := &climber{
		sample: s, tree: tree, symbols: int32(s.alphabet.Len()),
		parents: make([]int32, len(tree)), ends: make([]int32, len(tree)), states: make([]int32, len(tree)),
	}
	whole := &automaton{nodes: tree}
	for q := int32(len(tree) - 1); q >= root; q-- {
		c.ends[q] = q + 1
		for e := range whole.edges(q) {
			c.parents[e] = q
			c.ends[q] = c.ends[e]
		}
	}
	return c
}

// keepHeaviest starts from the states of a model that most words pass. An edge to any other
// state becomes a loop.
func (c *climber) keepHeaviest(m *model, size int) {
	arrivals := make([]int, m.states)
	arrivals[0] = m.words
	for transition, to := range m.next {
		if to != automata.None {
			arrivals[to] += m.weights[transition]
		}
	}
	kept := make([]int, m.states)
	for q := range kept {
		kept[q] = q
	}
	slices.SortStableFunc(kept, func(q, r int) int { return arrivals[r] - arrivals[q] })
	kept = kept[:size]
	c.size = int32(size)
	c.start = int32(max(slices.Index(kept, 0), 0))
	c.next = c.next[:0]
	for i, q := range kept {
		for _, to := range m.next[q*int(c.symbols):][:c.symbols] {
			target := slices.Index(kept, to)
			if target < 0 {
				target = i
			}
			c.next = append(c.next, int32(target))
		}
	}
	c.labels = make([]int32, len(c.next))
}

// climb returns the state of each node, once no single transition can do better.
func (c *climber) climb(ctx context.Context) []int32 {
	for range maxSweeps {
		c.relabel()
		hasMoved := c.moveBest(&c.start, []int32{root})
		for transition := range int32(len(c.next)) {
			if ctx.Err() == nil && c.moveBest(&c.next[transition], c.firstUses(transition)) {
				hasMoved = true
			}
		}
		if !hasMoved {
			break
		}
	}
	return c.states
}

// Later sweeps move hardly anything.
const maxSweeps = 8

// transitionInto returns the transition by which a node's word ends.
func (c *climber) transitionInto(node int32) int32 {
	return c.states[c.parents[node]]*c.symbols + c.tree[node].symbol
}

// relabel gives each state, or each Mealy transition, the commonest label of its words.
func (c *climber) relabel() {
	c.run(root, c.start)
	labels := len(c.outputs)
	votes := make([]int32, len(c.labels)*labels)
	for i, n := range c.tree {
		if n.label == unknown {
			continue
		}
		place := c.states[i]
		if c.kind == automata.Mealy {
			place = c.transitionInto(int32(i))
		}
		votes[int(place)*labels+int(n.label)]++
	}
	for place := range c.labels {
		own := votes[place*labels:][:labels]
		c.labels[place] = int32(slices.Index(own, slices.Max(own)))
	}
}

// firstUses returns the nodes whose words end with their first use of a transition.
func (c *climber) firstUses(transition int32) (uses []int32) {
	for i := int32(1); int(i) < len(c.tree); {
		if c.transitionInto(i) == transition {
			uses = append(uses, i)
			i = c.ends[i]
		} else {
			i++
		}
	}
	c.steps += len(c.tree)
	return uses
}

// moveBest leads a transition, or the start, to the state that gets most labels right.
func (c *climber) moveBest(target *int32, uses []int32) (hasMoved bool) {
	rightWith := func(q int32) (right int) {
		*target = q
		for _, use := range uses {
			right += c.run(use, q)
		}
		return right
	}
	old := *target
	best, mostRight := old, rightWith(old)
	for q := range c.size {
		if right := rightWith(q); right > mostRight {
			best = q
			mostRight = right
		}
	}
	rightWith(best)
	c.watch(c.steps / stepsPerFold)
	c.steps = 0
	return best != old
}

// A fold takes about as long as so many steps through the tree.
const stepsPerFold = 4

// run puts a node in a state, follows the tree below it, and counts the labels that are right.
func (c *climber) run(top, state int32) (right int) {
	isMealy := c.kind == automata.Mealy
	c.states[top] = state
	if !isMealy && c.labels[state] == c.tree[top].label {
		right++
	}
	for i := top + 1; i < c.ends[top]; i++ {
		place := c.transitionInto(i)
		c.states[i] = c.next[place]
		if !isMealy {
			place = c.next[place]
		}
		if c.labels[place] == c.tree[i].label {
			right++
		}
	}
	c.steps += stepsPerFold + int(c.ends[top]-top)
	return right
}

package kv

import (
	"context"
	"slices"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
)

// An equivalence query takes time for each transition. Trying a suffix on other states is
// worth about one query for so many of them.
const transitionsPerQuery = 16

// discriminate splits a state by a suffix, and closes the hypothesis again.
//
// A suffix that splits one state often splits others, and on a random machine nearly all. So
// it is tried on the others in turn, for as long as that is cheaper than more counterexamples.
func (t *tree) discriminate(ctx context.Context, q int, suffix automata.Word) error {
	suffix = slices.Clone(suffix)
	states := len(t.Access)
	// Each new state earns so many queries for finding more.
	allowance := len(t.Next) / transitionsPerQuery
	credit, tried := 0, 0
	for group := []int{q}; len(group) > 0; {
		before := len(t.Access)
		if err := t.split(ctx, group, suffix); err != nil {
			return err
		}
		credit += allowance * (len(t.Access) - before)
		group = group[:0]
		for ; tried < states && credit > 0; tried++ {
			t.turn = (t.turn + 1) % states
			incoming := len(t.leaves[t.turn].incoming)
			if t.turn != q && incoming > 0 && incoming < 2*allowance {
				group = append(group, t.turn)
				credit -= 1 + incoming
			}
		}
	}
	return t.close(ctx)
}

// split asks a suffix of some states, and of the transitions into them. Where a transition
// differs from its state, the state's leaf becomes an inner node.
func (t *tree) split(ctx context.Context, states []int, suffix automata.Word) error {
	if err := t.askStates(ctx, states, suffix); err != nil {
		return err
	}
	var transitions []int
	for _, q := range states {
		transitions = append(transitions, t.leaves[q].incoming...)
	}
	slices.Sort(transitions) // so that those from one state share a prefix
	inner := map[int]*node{}
	for chunk := range slices.Chunk(transitions, batchSize) {
		t.clearBatch()
		for _, transition := range chunk {
			t.addQuery(transition, suffix)
		}
		answers, err := t.session.Membership(ctx, t.batch)
		if err != nil {
			return err
		}
		for i, transition := range chunk {
			q, o := t.Next[transition], t.outcomeOf(&answers[i], len(suffix))
			if o.equal(t.leaves[q].own) {
				continue
			}
			if inner[q] == nil {
				inner[q] = t.deepen(q, suffix)
			}
			t.descend(transition, inner[q], o)
		}
	}
	for q := range inner {
		leaf := t.leaves[q]
		leaf.incoming = slices.DeleteFunc(leaf.incoming, func(transition int) bool { return t.Next[transition] != q })
	}
	return nil
}

// askStates finds each state's own outcome on a suffix.
func (t *tree) askStates(ctx context.Context, states []int, suffix automata.Word) error {
	access := make([]automata.Word, len(states))
	for i, q := range states {
		access[i] = t.Access[q]
	}
	answers, err := t.session.Membership(ctx, learners.Grid(access, []automata.Word{suffix}))
	if err != nil {
		return err
	}
	for i, q := range states {
		t.leaves[q].own = t.outcomeOf(&answers[i], len(suffix))
	}
	return nil
}

// deepen puts an inner node with this suffix in the place of a state's leaf, and returns it.
func (t *tree) deepen(q int, suffix automata.Word) *node {
	inner := t.leaves[q]
	leaf := new(*inner)
	*inner = node{suffix: suffix}
	inner.adopt(leaf.own, leaf)
	t.leaves[q] = leaf
	if t.session.Mealy && len(t.Access) == 1 { // the empty suffix shows no output that a longer one doesn't
		t.root = inner
	}
	return inner
}

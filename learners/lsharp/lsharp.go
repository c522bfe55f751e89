// Package lsharp is Vaandrager, Garhewal, Rot and Wißmann's L#, for DFA, Moore and
// Mealy machines.
//
// It keeps every answer in one tree. Two words are apart if some suffix has
// different labels after them. The basis is a set of words that are pairwise
// apart, and the frontier is their extensions by one symbol. A frontier word is
// identified when it is apart from all basis words but one, and joins the basis
// when it is apart from all.
//
// It is built for few queries: it chooses each to tell the most candidates apart.
package lsharp

import (
	"context"
	"slices"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/internal/deterministic"
)

// Learn returns the minimal machine with the teacher's values. It is a
// [learners.Learner]. Each hypothesis is larger than the last, so a target of n
// states takes at most n equivalence queries.
func Learn(ctx context.Context, teacher learners.Teacher) (automata.Automaton, error) {
	session, err := deterministic.Open(teacher)
	if err != nil {
		return nil, err
	}
	t := newTree(session.Alphabet.Len())
	l := &learner{
		observer: observer{tree: t, session: session}, plan: planner{tree: t}, h: deterministic.NewHypothesis(t.symbols),
		arrivals: map[arrival]int{}, witnesses: map[[2]int32]automata.Word{},
	}
	err = l.run(ctx)
	return session.Last(), err
}

// MaxQueries bounds the membership queries of [Learn] on a target whose minimal
// machine has n states over s symbols, when no counterexample is longer than m:
//
//	2sn² + 1 + 2n⌈log₂ ℓ⌉, where ℓ = m + n²(2sn + 129)
//
// Each of the sn transitions takes a query for its label, and at most two for each
// state that it rules out. Each state costs one analysis, of a word that each earlier
// query has made at most n symbols longer.
func MaxQueries(states, symbols, longest int) int {
	n, s := states, symbols
	return 2*s*n*n + 1 + n*deterministic.MaxProbes(longest+n*n*(2*s*n+129))
}

type learner struct {
	observer
	plan  planner
	h     *deterministic.Hypothesis
	basis []node
	// frontier has an entry for each transition.
	frontier  []frontier
	fresh     []int // the transitions that have not been looked at
	arrivals  map[arrival]int
	witnesses map[[2]int32]automata.Word // of pairs of states
}

// A frontier word's candidates are the states that it is not known to be apart
// from, among the first few that it has been compared with.
type frontier struct {
	node       node
	candidates []int32
	compared   int
}

func (l *learner) run(ctx context.Context) error {
	if _, err := l.observe(ctx, root, nil); err != nil {
		return err
	}
	l.h.Empty = l.label(root)
	l.join(root)
	for {
		if err := l.identifyAll(ctx); err != nil {
			return err
		}
		if wrong := l.conflict(); wrong != root {
			if err := l.refute(ctx, l.word(wrong)); err != nil {
				return err
			}
			continue
		}
		c, err := l.session.Equivalence(ctx, l.h)
		if l.at = root; c == nil {
			return err
		}
		if err := l.record(c.Word, &c.Value); err != nil {
			return err
		}
	}
}

// join adds a word to the basis, and its extensions to the frontier.
func (l *learner) join(n node) {
	l.basis = append(l.basis, n)
	for symbol := range l.symbols {
		l.fresh, l.frontier = append(l.fresh, len(l.frontier)), append(l.frontier, frontier{node: l.extend(n, symbol)})
	}
}

func (l *learner) promote(transition int) {
	l.point(transition, int32(l.h.Next[transition]), -1)
	l.h.Promote(transition)
	l.frontier[transition].candidates = nil
	l.join(l.frontier[transition].node)
	// The teacher may be inside one of the new words, which then needs no reset.
	added := l.fresh[len(l.fresh)-l.symbols:]
	if i := slices.IndexFunc(added, func(t int) bool { return l.isBelow(l.at, l.frontier[t].node) }); i >= 0 {
		l.fresh[0], added[i] = added[i], l.fresh[0]
	}
}

// identifyAll gives every transition a target. It explores new states before it
// goes back to older transitions, which then need a second look less often.
func (l *learner) identifyAll(ctx context.Context) error {
	for old, sweep := 0, len(l.basis); ; {
		var transition int
		switch {
		case len(l.fresh) > 0:
			transition, l.fresh = l.fresh[0], l.fresh[1:]
		case old < len(l.frontier):
			transition, old = old, old+1
		case sweep < len(l.basis):
			old, sweep = 0, len(l.basis)
			continue
		default:
			return ctx.Err()
		}
		if !l.h.Certain(transition) && l.frontier[transition].compared < len(l.basis) {
			if err := l.identify(ctx, transition); err != nil {
				return err
			}
		}
	}
}

func (l *learner) apart(f, b node) bool {
	return !l.session.Mealy && l.differ(f, b) || l.apartBelow(f, b)
}

// identify asks until a transition has one candidate or none.
func (l *learner) identify(ctx context.Context, transition int) error {
	f := &l.frontier[transition]
	if !l.session.Mealy || l.session.Steps || len(l.basis) == 1 { // or else the first experiment shows its label
		if _, err := l.observe(ctx, f.node, nil); err != nil {
			return err
		}
	}
	known := len(f.candidates)
	for ; f.compared < len(l.basis); f.compared++ {
		if !l.apart(f.node, l.basis[f.compared]) {
			f.candidates = append(f.candidates, int32(f.compared))
		}
	}
	if known > 0 && len(f.candidates) > known && l.apart(f.node, l.basis[f.candidates[0]]) {
		f.candidates = f.candidates[1:]
	}
	for experiment := l.separate; len(f.candidates) > 1; {
		before := len(f.candidates)
		w, err := experiment(ctx, transition)
		if err != nil {
			return err
		}
		f.candidates = slices.DeleteFunc(f.candidates, func(q int32) bool { return l.apartOn(f.node, l.basis[q], w) })
		if len(f.candidates) == before {
			experiment = l.bisect
		}
	}
	if _, err := l.observe(ctx, f.node, nil); err != nil {
		return err
	}
	if l.h.Labels[transition] = l.label(f.node); len(f.candidates) == 0 {
		l.promote(transition)
		return ctx.Err()
	}
	if cap(f.candidates) > 8 {
		f.candidates = slices.Clone(f.candidates)
	}
	if old := int32(l.h.Next[transition]); old != f.candidates[0] {
		l.point(transition, old, -1)
		l.point(transition, f.candidates[0], 1)
	}
	return nil
}

// conflict returns a shortest word in the tree that the hypothesis mislabels, or
// root if there is none.
func (l *learner) conflict() (wrong node) {
	type place struct{ state, depth int32 }
	places := make([]place, len(l.nodes)) // a parent comes before its children
	for i, v := range l.nodes[1:] {
		n, from := node(i+1), places[v.parent]
		transition := int(from.state)*l.symbols + int(v.symbol)
		places[n] = place{int32(l.h.Next[transition]), from.depth + 1}
		if v.label != deterministic.Unknown && v.label != l.h.Labels[transition] && (wrong == root || places[n].depth < places[wrong].depth) {
			wrong = n
		}
	}
	return wrong
}

// refute turns a mislabelled word into a frontier word that is apart from its one
// candidate, and so into a new state.
func (l *learner) refute(ctx context.Context, w automata.Word) (err error) {
	jumps, predicted := l.h.Jumps(w), l.h.Label(w)
	i := slices.IndexFunc(jumps, func(j deterministic.Jump) bool {
		return l.apart(l.frontier[j.Transition].node, l.basis[l.h.Next[j.Transition]])
	})
	culprit := jumps[max(i, 0)]
	if i < 0 {
		culprit, err = deterministic.Blame(jumps, func(j deterministic.Jump) (bool, error) {
			n, err := l.observe(ctx, l.basis[l.h.Next[j.Transition]], j.Suffix)
			return l.label(n) == predicted, err
		})
	}
	if err == nil {
		l.promote(culprit.Transition)
	}
	return err
}

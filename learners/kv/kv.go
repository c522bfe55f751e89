// Package kv is Kearns and Vazirani's learner, with Rivest and Schapire's analysis of
// counterexamples, for DFA, Moore and Mealy machines.
//
// Where L* asks every suffix of every transition, it keeps the suffixes in a discrimination
// tree, and asks a transition only those on the way to its state. That is much faster where
// many suffixes each tell only a few states apart, as in protocols with many symbols.
package kv

import (
	"context"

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
	t, err := newTree(ctx, session)
	if err != nil {
		return nil, err
	}
	return session.Learn(ctx, t.Hypothesis, func(culprit deterministic.Jump) error {
		return t.discriminate(ctx, t.Next[culprit.Transition], culprit.Suffix)
	})
}

// MaxQueries bounds the membership queries of [Learn] on a target whose minimal
// machine has n states over s symbols, when no counterexample is longer than m:
//
//	n(2ns + n + 2) + 2(n − 1)⌈log₂ m⌉
//
// A transition, or a state, is asked each of the fewer than n suffixes above its leaf. Each
// state costs one analysis, and fewer than ns queries with a suffix that splits nothing.
func MaxQueries(states, symbols, longest int) int {
	return states*(2*states*symbols+states+2) + (states-1)*deterministic.MaxProbes(longest)
}

// Package lstar is Angluin's L* with Rivest and Schapire's analysis of
// counterexamples, for DFA, Moore and Mealy machines.
//
// It is built for speed: it asks large batches and few equivalence queries, and
// keeps no answer that it doesn't need. Where queries are dear, use lsharp.
package lstar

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
	t := newTable(session)
	if err := t.addSuffix(ctx, automata.Word{}); err != nil {
		return nil, err
	}
	return session.Learn(ctx, t.Hypothesis, func(culprit deterministic.Jump) error {
		return t.addSuffix(ctx, culprit.Suffix)
	})
}

// addSuffix is the step of the paper after a counterexample: extend the table, and close it.
// It needs no check of consistency, since the upper rows are all distinct.
func (t *table) addSuffix(ctx context.Context, suffix automata.Word) error {
	if err := t.addColumn(ctx, suffix); err != nil {
		return err
	}
	return t.close(ctx)
}

// MaxQueries bounds the membership queries of [Learn] on a target whose minimal
// machine has n states over s symbols, when no counterexample is longer than m:
//
//	n(ns + 1) + 2(n − 1)⌈log₂ m⌉
//
// The table has at most ns + 1 rows. Each column but the first adds a state, and
// costs one analysis.
func MaxQueries(states, symbols, longest int) int {
	return states*(states*symbols+1) + (states-1)*deterministic.MaxProbes(longest)
}

// Package lstar is Angluin's L* with Rivest and Schapire's analysis of
// counterexamples, for DFA, Moore and Mealy machines.
//
// It is built for speed: it asks large batches and few equivalence queries, and
// keeps no answer that it doesn't need. Where queries are dear, use lsharp.
package lstar

import (
	"context"
	"fmt"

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
	err = t.addColumn(ctx, automata.Word{})
	for err == nil {
		var c *learners.Counterexample
		if c, err = session.Equivalence(ctx, t.Hypothesis); c == nil {
			break
		}
		err = t.refine(ctx, c)
	}
	return session.Last(), err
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

// refine adds columns until the hypothesis is right on a counterexample.
func (t *table) refine(ctx context.Context, c *learners.Counterexample) error {
	for {
		w, observed := t.firstMistake(c)
		predicted := t.Label(w)
		if observed == predicted {
			return nil
		}
		jumps := t.Jumps(w)
		if len(jumps) == 0 {
			return t.session.Contradiction(w, predicted, observed)
		}
		culprit, err := deterministic.Blame(jumps, func(j deterministic.Jump) (bool, error) {
			v, err := t.session.Ask(ctx, t.Access[t.Next[j.Transition]], j.Suffix)
			return err == nil && t.session.Label(v) == predicted, err
		})
		if err != nil {
			return err
		}
		supposed := t.Next[culprit.Transition]
		if err := t.addColumn(ctx, culprit.Suffix); err != nil {
			return err
		}
		if t.Next[culprit.Transition] == supposed {
			return fmt.Errorf("%w: its counterexample %.200s, with the value %.200s, contradicts its other answers",
				learners.ErrTeacher, t.session.Alphabet.Format(c.Word), c.Value)
		}
	}
}

// firstMistake returns the shortest prefix of a counterexample that the
// hypothesis is known to mislabel, or else the whole word, and its true label.
func (t *table) firstMistake(c *learners.Counterexample) (automata.Word, deterministic.Label) {
	if t.session.Mealy {
		q := 0
		for i, output := range c.Value.Outputs() {
			transition := q*t.Symbols + c.Word[i]
			if label := t.session.Number(output); label != t.Labels[transition] {
				return c.Word[:i+1], label
			}
			q = t.Next[transition]
		}
	}
	return c.Word, t.session.Label(&c.Value)
}

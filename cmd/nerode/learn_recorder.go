package main

import (
	"context"
	"slices"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
)

// A recorder is a teacher that notes the equivalence queries which another answers.
type recorder struct {
	learners.Teacher
	// accepted is the last hypothesis, if the teacher gave no counterexample to it.
	accepted automata.Automaton

	// The rounds hold every hypothesis, so they are kept only on request.
	keepRounds bool
	rounds     []learners.Round
	pending    *learners.Basis // shown since the last round
}

// run runs a learner on the recorder.
func (r *recorder) run(ctx context.Context, learn learners.Learner) (automata.Automaton, error) {
	if r.keepRounds {
		ctx = learners.WatchBasis(ctx, func(b learners.Basis) {
			r.pending = &learners.Basis{Rows: cloneWords(b.Rows), Columns: cloneWords(b.Columns)}
		})
	}
	return learn(ctx, r)
}

func cloneWords(words []automata.Word) []automata.Word {
	clones := make([]automata.Word, len(words))
	for i, w := range words {
		clones[i] = slices.Clone(w)
	}
	return clones
}

// Equivalence implements [learners.Teacher].
func (r *recorder) Equivalence(ctx context.Context, h automata.Automaton) (*learners.Counterexample, error) {
	r.accepted = nil
	c, err := r.Teacher.Equivalence(ctx, h)
	if err != nil {
		return nil, err
	}
	round := learners.Round{Hypothesis: h, Basis: r.pending}
	if c == nil {
		r.accepted = h
	} else {
		round.Counterexample = &learners.Counterexample{Word: slices.Clone(c.Word), Value: c.Value}
	}
	if r.keepRounds {
		r.rounds = append(r.rounds, round)
		r.pending = nil
	}
	return c, nil
}

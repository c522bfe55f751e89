// Package conformance learns black boxes: targets that run words, but cannot
// say whether a hypothesis is right. Tests stand in for that answer.
package conformance

import (
	"context"
	"fmt"
	"iter"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
)

// W tests a hypothesis by Chow's and Vasilevskii's W-method, with membership
// queries only. If the target differs, and has at most extraStates more states
// than the minimal form of the hypothesis, it returns a counterexample.
func W(ctx context.Context, t learners.Teacher, hypothesis *automata.Machine, extraStates int) (*learners.Counterexample, error) {
	return complete(ctx, t, hypothesis, extraStates, false)
}

// Wp is like [W], but needs fewer tests: see Fujiwara and others' Wp-method.
func Wp(ctx context.Context, t learners.Teacher, hypothesis *automata.Machine, extraStates int) (*learners.Counterexample, error) {
	return complete(ctx, t, hypothesis, extraStates, true)
}

func complete(ctx context.Context, t learners.Teacher, hypothesis *automata.Machine, extraStates int, partial bool) (*learners.Counterexample, error) {
	if extraStates < 0 {
		return nil, fmt.Errorf("the number of extra states cannot be %d", extraStates)
	}
	c, err := newCover(ctx, hypothesis)
	if err != nil {
		return nil, err
	}
	for depth := range extraStates + 2 {
		after := c.allSuffixes
		if partial && depth > extraStates {
			after = c.identifier
		}
		if found, err := run(ctx, t, c.hypothesis, c.layer(depth, after)); found != nil || err != nil {
			return found, err
		}
	}
	return nil, nil
}

func run(ctx context.Context, t learners.Teacher, hypothesis automata.Automaton, tests iter.Seq[automata.Word]) (*learners.Counterexample, error) {
	for w := range tests {
		got, err := learners.Ask(ctx, t, w)
		if err != nil {
			return nil, err
		}
		if want, err := hypothesis.Value(w); err != nil || !got.Equal(want) {
			return &learners.Counterexample{Word: w, Value: got}, err
		}
	}
	return nil, nil
}

package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/nerode/nerode/automata"
)

// lateJudgingTime is how long a run that was interrupted, or is out of time, waits to hear whether
// its last hypothesis is right. A wrong one is usually refuted at once.
const lateJudgingTime = 2 * time.Second

// judge records whether a hypothesis is equivalent to the target, over R within the tolerance.
func (r *learned) judge(ctx context.Context, target, hypothesis automata.Automaton, tolerance float64) {
	if ctx.Err() != nil {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(context.WithoutCancel(ctx), lateJudgingTime)
		defer cancel()
	}
	w, differ, _, err := distinguish(ctx, target, hypothesis, tolerance)
	if err != nil {
		r.Correct = nil
		r.stop = cmp.Or(r.stop, err)
		return
	}
	r.Correct = new(!differ)
	if differ {
		r.fault = fmt.Sprintf("the result is wrong: on %.200s the target gives %.200s, and the result %.200s",
			target.Alphabet().Format(w), valueOf(target, w), valueOf(hypothesis, w))
	}
}

// judgeComponent records whether a result is the closed component of the target.
func (r *learned) judgeComponent(target, result *automata.Machine) error {
	component, err := target.RecurrentPart()
	if err != nil {
		return err
	}
	d, err := automata.CompareTables(component, result)
	if err != nil {
		return err
	}
	r.Correct = new(d.Same())
	var counts []string
	count := func(what string, n int) {
		if n > 0 {
			counts = append(counts, fmt.Sprintf("%s: %d", what, n))
		}
	}
	count("wrong transitions", len(d.Conflicts))
	count("transient states", len(d.OnlyInB))
	verdict := "incomplete"
	if len(counts) > 0 {
		verdict = "wrong"
	}
	count("missing states", len(d.OnlyInA))
	count("unresolved transitions", len(d.Unresolved))
	if !d.Same() {
		r.fault = fmt.Sprintf("the result is %s (%s)", verdict, strings.Join(counts, ", "))
	}
	return nil
}

// complaint says why a run is no success, or is nil. A run that reached its end is
// finished, though its result may be wrong, incomplete or uncertified.
func (r *learned) complaint() error {
	doubts := strings.Join(r.Doubts, "; ")
	switch {
	case r.stop != nil && r.result == nil:
		return fmt.Errorf("stopped before the first hypothesis: %w", r.stop)
	case r.stop != nil:
		return fmt.Errorf("the result is unfinished: %w", r.stop)
	case r.fault != "" && doubts != "":
		return fmt.Errorf("%s: %s", r.fault, doubts)
	case r.fault != "":
		return errors.New(r.fault)
	case doubts != "" && r.Correct != nil:
		return fmt.Errorf("the result is correct, but uncertified: %s", doubts)
	case doubts != "" && len(r.Unresolved) > 0:
		return fmt.Errorf("the result is incomplete: %s", doubts)
	case doubts != "":
		return fmt.Errorf("the result is uncertified: %s", doubts)
	}
	return nil
}

package conformance

import (
	"context"
	"iter"
	"slices"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
)

// A batch has one test for every batchGrowth that have passed, so that parallel instances have
// work, and little is asked past the first failure. maxBatch keeps its words small.
const (
	batchGrowth = 16
	maxBatch    = 1024
)

// run asks tests in batches, until one fails.
func (e *examination) run(ctx context.Context, tests iter.Seq[automata.Word]) (*learners.Counterexample, error) {
	var batch []automata.Word
	for w := range tests {
		batch = append(batch, w)
		if len(batch) <= min(e.passed/batchGrowth, maxBatch) {
			continue
		}
		if found, err := e.firstFailure(ctx, batch); found != nil || err != nil {
			return found, err
		}
		batch = batch[:0]
		e.report(e.progress)
	}
	return e.firstFailure(ctx, batch)
}

// firstFailure runs a batch of tests. If the box can confirm an answer, a test fails only
// once that is done.
func (e *examination) firstFailure(ctx context.Context, tests []automata.Word) (*learners.Counterexample, error) {
	b := learners.Words(tests...)
	values, err := e.box.Membership(ctx, b)
	if err != nil {
		return nil, err
	}
	if err := e.box.Problem().CheckAnswers(b, values); err != nil {
		return nil, err
	}
	for i, got := range values { // those past a failure may tell against the next hypothesis
		e.seen.record(tests[i], got)
	}
	for i, got := range slices.Clone(values) {
		want, err := e.hypothesis.Value(tests[i])
		if err == nil && !e.agree(tests[i], want, got) && e.passed >= e.trusted {
			got, err = e.confirmed(ctx, tests[i], got)
		}
		if err != nil {
			return nil, err
		}
		if !e.agree(tests[i], want, got) {
			failed := &learners.Counterexample{Word: tests[i], Value: got}
			return failed.UntilWrong(want), nil
		}
		e.passed++
	}
	return nil, nil
}

func (e *examination) confirmed(ctx context.Context, w automata.Word, heard automata.Value) (automata.Value, error) {
	cache, ok := e.box.(confirmer)
	if !ok {
		return heard, nil
	}
	if err := cache.Confirm(ctx, []automata.Word{w}); err != nil {
		return heard, err
	}
	value, err := learners.Ask(ctx, cache, w)
	if err == nil {
		e.seen.record(w, value)
	}
	return value, err
}

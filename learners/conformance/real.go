package conformance

import (
	"context"
	"slices"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/internal/reals"
)

// realCover is weightedCover over R, where a test passes within the tolerance of its word's scale.
// The tests cover all of the hypothesis, but only its dimensions beyond the tolerance are claimed.
func realCover(ctx context.Context, a *automata.Real, tolerance float64) (*cover, error) {
	if err := learners.CheckTolerance(tolerance); err != nil {
		return nil, err
	}
	reduced, err := a.Reduce(ctx, tolerance)
	if err != nil {
		return nil, err
	}
	gauge, err := reals.NewGauge(ctx, a)
	if err != nil {
		return nil, err
	}
	c := &cover{hypothesis: a, size: reduced.Size(), characterising: gauge.Suffixes}
	c.identifier = c.allSuffixes
	c.access, c.frontier = exploreWithin(a.Alphabet(), gauge.Prefixes)
	c.agree = func(w automata.Word, want, got automata.Value) bool {
		x, _ := want.Real()
		y, isReal := got.Real()
		return isReal && gauge.Within(tolerance, w, x, y)
	}
	return c, nil
}

// exploreWithin returns a prefix-closed set of words, and its frontier.
func exploreWithin(alphabet automata.Alphabet, words []automata.Word) (access, frontier []automata.Word) {
	return explore(alphabet, func(w automata.Word) bool {
		return slices.ContainsFunc(words, func(x automata.Word) bool { return slices.Equal(w, x) })
	})
}

package conformance

import (
	"context"
	"slices"

	"github.com/nerode/nerode/automata"
)

// weightedCover carries the W-method over to a minimal multiplicity automaton.
// P is a set of words whose forward vectors are a basis, and W one whose
// backward vectors are. If the target agrees on P·W, then P spans as many
// dimensions in it, and each further symbol adds one until all are reached. So
// with at most k more dimensions, agreement on PΣ^≤k+1·W makes "the same weights
// on W" a linear map from target to hypothesis that commutes with every symbol.
//
// No part of W identifies a vector, so Wp saves nothing here.
func weightedCover(ctx context.Context, a *automata.Weighted) (*cover, error) {
	spanning, err := a.SpanningWords(ctx)
	if err != nil {
		return nil, err
	}
	c := &cover{hypothesis: a, size: a.Size(), agree: areEqual}
	c.identifier = c.allSuffixes
	c.access, c.frontier = exploreWithin(a.Alphabet(), spanning)
	c.characterising, err = a.Reverse().SpanningWords(ctx)
	if len(c.characterising) == 0 {
		c.characterising = []automata.Word{{}} // the zero function still has to be tested
	}
	for _, suffix := range c.characterising {
		slices.Reverse(suffix)
	}
	return c, err
}

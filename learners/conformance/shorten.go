package conformance

import (
	"context"
	"errors"
	"iter"
	"slices"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
)

const (
	// maxShorteningTests bounds what a shorter witness may cost. It is enough to try every
	// deletion from a word of 20 symbols seven times over.
	maxShorteningTests = 500
	// maxLoop is the longest stretch that is deleted at every place: an exchange such as open,
	// write, close.
	maxLoop = 3
)

// shorten deletes stretches of a counterexample's symbols for as long as the box and the
// hypothesis still differ. The difference stands even if the box fails meanwhile, so the only
// error is that of a revised answer.
func (e *examination) shorten(ctx context.Context, found *learners.Counterexample) (*learners.Counterexample, error) {
	testsLeft := maxShorteningTests
	tests := func(yield func(automata.Word) bool) {
		for w := range deletions(found.Word) {
			testsLeft--
			if testsLeft < 0 || !yield(w) {
				return
			}
		}
	}
	for {
		e.passed = 0 // which keeps the batches small
		shorter, err := e.run(ctx, tests)
		if errors.Is(err, learners.ErrRevised) {
			return nil, err
		}
		if shorter == nil {
			return found, nil
		}
		found = shorter
	}
}

// deletions yields w without each of its halves, then without each quarter, and so on down to
// single symbols.
func deletions(w automata.Word) iter.Seq[automata.Word] {
	return func(yield func(automata.Word) bool) {
		for length := (len(w) + 1) / 2; length > 0; length = nextLength(length) {
			stride := length
			if length <= maxLoop {
				stride = 1
			}
			for start := 0; start+length <= len(w); start += stride {
				if !yield(slices.Concat(w[:start], w[start+length:])) {
					return
				}
			}
		}
	}
}

func nextLength(length int) int {
	if length <= maxLoop {
		return length - 1
	}
	return max(length/2, maxLoop)
}

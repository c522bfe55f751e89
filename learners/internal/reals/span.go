package reals

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/nerode/nerode/automata"
)

const (
	// roundingShare is the part of a vector that rounding alone may put outside a span.
	roundingShare = 1e-13
	// pivotShare lets a shorter word be chosen while its vector is this near to being the
	// most independent, as in threshold pivoting.
	pivotShare = 0.1
)

// A candidate is a word that may join a spanning set.
type candidate struct {
	word   automata.Word
	vector Vector
	// rest is the part of the vector outside the span so far. It is relative to the longest
	// of the word's siblings, so that what cancellation leaves of a vector counts for nothing.
	rest []float64
}

// span returns a prefix-closed set of words, the empty word first, whose vectors span all that
// can be reached from start, and are far from dependent.
func span(
	ctx context.Context, start Vector, symbols int, step func(Vector, int) Vector,
) (words []automata.Word, vectors []Vector, err error) {
	var directions [][]float64 // orthonormal
	waiting := []candidate{{automata.Word{}, start, slices.Clone(start.Entries)}}
	for i := 0; i >= 0 && ctx.Err() == nil; i = pivot(waiting) {
		chosen := waiting[i]
		words = append(words, chosen.word)
		vectors = append(vectors, chosen.vector)
		if Largest(chosen.rest) == 0 || len(words) == len(start.Entries) {
			break
		}
		project(chosen.rest, directions) // a second time, which keeps them orthogonal
		floats.Scale(1/floats.Norm(chosen.rest, 2), chosen.rest)
		directions = append(directions, chosen.rest)
		waiting = slices.Delete(waiting, i, i+1)
		for _, c := range waiting {
			project(c.rest, directions[len(directions)-1:])
		}
		for _, c := range chosen.extensions(symbols, step) {
			project(c.rest, directions)
			waiting = append(waiting, c)
		}
	}
	return words, vectors, ctx.Err()
}

func (c candidate) extensions(symbols int, step func(Vector, int) Vector) []candidate {
	longer := make([]candidate, symbols)
	top := math.MinInt32
	for symbol := range longer {
		v := step(c.vector, symbol)
		longer[symbol] = candidate{append(slices.Clip(c.word), symbol), v, slices.Clone(v.Entries)}
		if Largest(v.Entries) > 0 {
			top = max(top, v.Exponent)
		}
	}
	for _, next := range longer {
		floats.Scale(math.Ldexp(1, min(next.vector.Exponent-top, 0)), next.rest)
	}
	return longer
}

// project removes from v its parts along orthonormal directions.
func project(v []float64, directions [][]float64) {
	for _, d := range directions {
		floats.AddScaled(v, -floats.Dot(v, d), d)
	}
}

// pivot returns the index of the candidate to take next, or −1 if all are in the span.
func pivot(waiting []candidate) int {
	best := 0.0
	for _, c := range waiting {
		best = max(best, Largest(c.rest))
	}
	if best <= roundingShare {
		return -1
	}
	return slices.IndexFunc(waiting, func(c candidate) bool { return Largest(c.rest) >= pivotShare*best })
}

package automata

import (
	"cmp"
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"
)

const (
	// epsilon is the gap between 1 and the next float64.
	epsilon = 0x1p-52
	// minNovelty is the part of a vector outside a span, beside the vector one symbol earlier,
	// below which that part is taken for the rounding of the step and of the projections.
	minNovelty = 64 * epsilon
	// pivotShare is how much of the greatest novelty a word needs to join a basis first. Below 1
	// it gives up a little conditioning for shorter words.
	pivotShare = 0.25
)

// A reached vector is where a word takes the initial vector. It is scaled so that the vector of
// the word without its last symbol has length 1.
type reached struct {
	word   Word
	vector []float64
}

// A candidate for a basis has a residual, its part outside the span so far, whose length is its novelty.
type candidate struct {
	reached
	residual []float64
	novelty  float64
}

// SpanningWords returns a prefix-closed set of words whose vectors are far from dependent, and span
// those of all words to within rounding. It ignores the states that lead to no final weight.
// The empty word is always the first, and each word comes after its prefixes.
func (a *Real) SpanningWords(ctx context.Context) ([]Word, error) {
	balancings, err := a.balancings(ctx)
	if err != nil {
		return nil, err
	}
	words := []Word{{}}
	for _, b := range balancings {
		basis, _, err := b.spanningWords(ctx)
		if err != nil {
			return nil, err
		}
		if len(basis) > len(words) {
			words = wordsOf(basis)
		}
	}
	return words, nil
}

func wordsOf(basis []reached) []Word {
	words := make([]Word, len(basis))
	for i, r := range basis {
		words[i] = r.word
	}
	return words
}

// spanningWords returns a prefix-closed set of words whose vectors span those of all words, to
// within rounding, and the frontier: their other extensions by one symbol.
// It is Gram–Schmidt with pivoting, so that rounding errors take no true direction's place.
func (b balanced) spanningWords(ctx context.Context) (basis []reached, frontier []Word, err error) {
	var (
		candidates  []candidate
		orthonormal [][]float64
	)
	propose := func(word Word, vector []float64) {
		residual := slices.Clone(vector)
		project(residual, orthonormal...)
		candidates = append(candidates, candidate{reached{word, vector}, residual, floats.Norm(residual, 2)})
	}
	propose(Word{}, b.Initial)
	for len(basis) < len(b.Initial) {
		if ctx.Err() != nil {
			return nil, nil, ctx.Err()
		}
		i := pivot(candidates)
		if i == None {
			break
		}
		chosen := candidates[i]
		candidates = slices.Delete(candidates, i, i+1)
		basis = append(basis, chosen.reached)
		project(chosen.residual, orthonormal...) // a second pass restores orthogonality
		direction := unit(chosen.residual)
		orthonormal = append(orthonormal, direction)
		for i := range candidates {
			project(candidates[i].residual, direction)
			candidates[i].novelty = floats.Norm(candidates[i].residual, 2)
		}
		from := unit(chosen.vector)
		for symbol := 0; symbol < b.Alphabet.Len() && ctx.Err() == nil; symbol++ {
			propose(append(slices.Clip(chosen.word), symbol), b.step(from, symbol))
		}
	}
	for _, c := range candidates {
		frontier = append(frontier, c.word)
	}
	return basis, frontier, ctx.Err()
}

// pivot returns the first word of those that are nearly the most novel, or None if none is novel.
func pivot(candidates []candidate) int {
	greatest := 0.0
	for _, c := range candidates {
		greatest = max(greatest, c.novelty)
	}
	first := None
	for i, c := range candidates {
		isNovel := c.novelty >= max(minNovelty, pivotShare*greatest)
		if isNovel && (first == None || shortlex(c.word, candidates[first].word) < 0) {
			first = i
		}
	}
	return first
}

// shortlex orders words by length, and then by alphabet.
func shortlex(u, v Word) int { return cmp.Or(cmp.Compare(len(u), len(v)), slices.Compare(u, v)) }

// project removes from v its parts along some orthonormal directions.
func project(v []float64, directions ...[]float64) {
	for _, direction := range directions {
		if along := floats.Dot(v, direction); along != 0 {
			floats.AddScaled(v, -along, direction)
		}
	}
}

func unit(v []float64) []float64 {
	return floats.ScaleTo(make([]float64, len(v)), 1/floats.Norm(v, 2), v)
}

// step returns v times the matrix of a symbol.
func (w RealWeights) step(v []float64, symbol int) []float64 {
	next := make([]float64, len(v))
	w.stepTo(next, v, symbol)
	return next
}

func (w RealWeights) stepTo(next, v []float64, symbol int) {
	clear(next)
	for i, weight := range v {
		if weight != 0 {
			floats.AddScaled(next, weight, w.Matrices[symbol].RawRowView(i))
		}
	}
}

package reals

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/nerode/nerode/automata"
)

// A Gauge gives the scale of each word under an automaton f: the size that its weight would
// have if nothing cancelled. A tolerance is a share of that scale.
//
// Let x range over the Prefixes and y over the Suffixes. The scale of a word is the greatest
// max|f(uy)| · max|f(xv)| / max|f(xy)| over the ways of cutting it into uv, and is at least the
// scale of the empty word. So it is in the units of f, grows as f does, and does not depend on
// the basis in which the weights are written.
type Gauge struct {
	Runner
	// Prefixes are a prefix-closed set whose vectors span the forward space. Suffixes do as
	// much for the backward space. Both start with the empty word.
	Prefixes, Suffixes []automata.Word
	rows, columns      []Vector
	// unit is log₂ max|f(xy)|, and floor is log₂ of the empty word's scale.
	unit, floor float64
}

// NewGauge returns the gauge of an automaton. It fails only if ctx is done.
func NewGauge(ctx context.Context, a *automata.Real) (g *Gauge, err error) {
	g = &Gauge{Runner: Runner{a.Weights()}, unit: math.Inf(-1)}
	g.Prefixes, g.rows, err = span(ctx, a, g.Forward(nil), g.After)
	if err != nil {
		return nil, err
	}
	g.Suffixes, g.columns, err = span(ctx, a.Reverse(), g.Backward(nil), g.Before)
	if err != nil {
		return nil, err
	}
	for _, suffix := range g.Suffixes {
		slices.Reverse(suffix)
	}
	for _, row := range g.rows {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		g.unit = max(g.unit, logLargestDot(row, g.columns))
	}
	g.floor = logLargestDot(g.rows[0], g.columns) + logLargestDot(g.columns[0], g.rows) - g.unit
	return g, nil
}

// span returns an automaton's spanning words, and the vectors to which they take start.
func span(
	ctx context.Context, a *automata.Real, start Vector, step func(Vector, int) Vector,
) ([]automata.Word, []Vector, error) {
	words, err := a.SpanningWords(ctx)
	if err != nil {
		return nil, nil, err
	}
	vectors := []Vector{start}
	for _, w := range words[1:] {
		if err := ctx.Err(); err != nil {
			return nil, nil, err
		}
		last := len(w) - 1
		parent := slices.IndexFunc(words, func(x automata.Word) bool { return slices.Equal(x, w[:last]) })
		vectors = append(vectors, step(vectors[parent], w[last]))
	}
	return words, vectors, nil
}

func logLargestDot(v Vector, others []Vector) float64 {
	largest := math.Inf(-1)
	for _, other := range others {
		dot := math.Abs(floats.Dot(v.Entries, other.Entries))
		largest = max(largest, math.Log2(dot)+float64(v.Exponent+other.Exponent))
	}
	return largest
}

// Scale returns the scale of a word, which is at most the largest float64.
func (g *Gauge) Scale(w automata.Word) float64 {
	if math.IsInf(g.unit, -1) {
		return 0
	}
	heads := make([]float64, len(w)+1)
	v := g.rows[0]
	for i := range heads {
		heads[i] = logLargestDot(v, g.columns)
		if i < len(w) {
			v = g.After(v, w[i])
		}
	}
	scale := g.floor
	v = g.columns[0]
	for i, head := range slices.Backward(heads) {
		scale = max(scale, head+logLargestDot(v, g.rows)-g.unit)
		if i > 0 {
			v = g.Before(v, w[i-1])
		}
	}
	return min(math.Exp2(scale), math.MaxFloat64)
}

// Gap returns the difference between two weights of a word, as a share of the word's scale
// or of the larger weight, whichever is greater.
func (g *Gauge) Gap(w automata.Word, a, b float64) float64 {
	if a == b {
		return 0
	}
	scale := max(g.Scale(w), math.Abs(a), math.Abs(b))
	return math.Abs(a/scale - b/scale)
}

// Within reports whether the gap between two weights of a word is at most the tolerance.
func (g *Gauge) Within(tolerance float64, w automata.Word, a, b float64) bool {
	isPlainlyNear := math.Abs(a-b) <= tolerance*max(math.Abs(a), math.Abs(b))
	return isPlainlyNear || g.Gap(w, a, b) <= tolerance
}

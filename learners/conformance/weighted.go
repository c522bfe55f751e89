package conformance

import (
	"context"
	"slices"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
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
	w, n := a.Weights(), a.Size()
	c := &cover{hypothesis: a}
	c.identifier = c.allSuffixes
	c.access, c.frontier = spanningWords(ctx, w, w.Initial, n, 1)
	c.characterising, _ = spanningWords(ctx, w, w.Final, 1, n)
	for _, suffix := range c.characterising {
		slices.Reverse(suffix)
	}
	return c, ctx.Err()
}

// spanningWords explores the words that take start to independent vectors. The
// strides say how to read the matrices: (n, 1) as they are, (1, n) transposed.
func spanningWords(ctx context.Context, w automata.Weights, start []field.Element, rowStride, columnStride int) (basis, others []automata.Word) {
	f, n := w.Field, len(start)
	// Each row is 1 at its pivot, where all later rows are 0. Row i differs from
	// a multiple of word i's vector by earlier rows, whose successors are already
	// in the span, so it can stand for that vector.
	var (
		rows   [][]field.Element
		pivots []int
	)
	add := func(v []field.Element) bool {
		for i, row := range rows {
			addScaled(f, v, f.Sub(field.Element{}, v[pivots[i]]), row, 1)
		}
		for pivot, e := range v {
			if !e.IsZero() {
				inverse, _ := f.Inv(e) // fails only on zero
				row := make([]field.Element, n)
				addScaled(f, row, inverse, v, 1)
				rows, pivots = append(rows, row), append(pivots, pivot)
				return true
			}
		}
		return false
	}
	add(slices.Clone(start))
	tried := 0
	return explore(w.Alphabet, func(automata.Word) bool {
		parent, symbol := tried/w.Alphabet.Len(), tried%w.Alphabet.Len()
		if tried++; len(rows) == n || ctx.Err() != nil {
			return false
		}
		v := make([]field.Element, n)
		for i, e := range rows[parent] {
			addScaled(f, v, e, w.Matrices[symbol][i*rowStride:], columnStride)
		}
		return add(v)
	})
}

// addScaled adds to v the multiple c of every stride-th entry of w.
func addScaled(f field.Field, v []field.Element, c field.Element, w []field.Element, stride int) {
	if !c.IsZero() {
		for j := range v {
			v[j] = f.Add(v[j], f.Mul(c, w[j*stride]))
		}
	}
}

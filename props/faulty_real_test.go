package props_test

import (
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
)

// A floatHankel is a plain Hankel learner in floating point, by an SVD.
type floatHankel struct {
	// cutoff returns the singular value at which the rank ends.
	cutoff func(largest, tolerance float64, side int) float64
	// The faults: H is kept in a float32, V is used for its transpose, or the basis is not shown.
	single, transposed, hidden bool
}

func relative(share float64) func(float64, float64, int) float64 {
	return func(largest, _ float64, _ int) float64 { return share * largest }
}

// A hankelBlock returns the entries f(x·middle·y) of a basis.
type hankelBlock func(b learners.Basis, middle ...int) (*mat.Dense, error)

func askBlock(ctx context.Context, t learners.Teacher) hankelBlock {
	return func(b learners.Basis, middle ...int) (*mat.Dense, error) {
		var rows []automata.Word
		for _, row := range b.Rows {
			rows = append(rows, slices.Concat(row, middle))
		}
		values, err := t.Membership(ctx, learners.Grid(rows, b.Columns))
		if err != nil {
			return nil, err
		}
		weights := make([]float64, len(values))
		for i, v := range values {
			weights[i], _ = v.Real()
		}
		return mat.NewDense(len(rows), len(b.Columns), weights), nil
	}
}

func withCuts(b learners.Basis, w automata.Word) learners.Basis {
	for i := range len(w) + 1 {
		b.Rows = append(b.Rows, w[:i])
		b.Columns = append(b.Columns, w[i:])
	}
	slices.SortFunc(b.Rows, slices.Compare)
	slices.SortFunc(b.Columns, slices.Compare)
	b.Rows = slices.CompactFunc(b.Rows, slices.Equal)
	b.Columns = slices.CompactFunc(b.Columns, slices.Equal)
	return b
}

func (l floatHankel) learn(ctx context.Context, t learners.Teacher) (automata.Automaton, error) {
	basis := withCuts(learners.Basis{}, automata.Word{})
	widenedAt := -1
	for {
		if !l.hidden {
			learners.ShowBasis(ctx, basis)
		}
		h, err := l.solve(t.Problem(), basis, askBlock(ctx, t))
		if err != nil {
			return nil, err
		}
		c, err := t.Equivalence(ctx, h)
		if c == nil {
			return h, err
		}
		basis = withCuts(basis, c.Word)
		next, err := l.solve(t.Problem(), basis, askBlock(ctx, t))
		if err != nil {
			return nil, err
		}
		if next.Size() == h.Size() && h.Size() != widenedAt { // the cuts alone need not raise the rank
			widenedAt = h.Size()
			for _, column := range slices.Clone(basis.Columns) {
				for _, symbol := range c.Word {
					basis.Columns = append(basis.Columns, slices.Concat(automata.Word{symbol}, column))
				}
			}
			basis = withCuts(basis, nil)
		}
	}
}

// solve takes a basis whose first row and column are the empty word.
func (l floatHankel) solve(p learners.Problem, b learners.Basis, block hankelBlock) (*automata.Real, error) {
	h, err := block(b)
	if err != nil {
		return nil, err
	}
	var svd mat.SVD
	svd.Factorize(h, mat.SVDThin)
	values := svd.Values(nil)
	cutoff := l.cutoff(values[0], p.Tolerance, max(len(b.Rows), len(b.Columns)))
	rank := slices.IndexFunc(append(values, 0), func(value float64) bool { return value <= cutoff })
	w := automata.RealWeights{Alphabet: p.Alphabet}
	if rank == 0 {
		return automata.NewReal(w)
	}
	var u, v, left mat.Dense
	svd.UTo(&u)
	svd.VTo(&v)
	if rows, columns := v.Dims(); l.transposed && rows == columns {
		v = *mat.DenseCopyOf(v.T())
	}
	left.Apply(func(i, _ int, x float64) float64 { return x / values[i] }, u.Slice(0, len(b.Rows), 0, rank).T())
	right := v.Slice(0, len(b.Columns), 0, rank)
	w.Initial = l.product(h.RowView(0).T(), right).RawMatrix().Data
	w.Final = l.product(&left, h.ColView(0)).RawMatrix().Data
	for symbol := range p.Alphabet.Len() {
		shifted, err := block(b, symbol)
		if err != nil {
			return nil, err
		}
		w.Matrices = append(w.Matrices, l.product(&left, shifted, right))
	}
	return automata.NewReal(w)
}

func (l floatHankel) product(factors ...mat.Matrix) *mat.Dense {
	var m mat.Dense
	m.Product(factors...)
	if l.single {
		m.Apply(func(_, _ int, x float64) float64 { return float64(float32(x)) }, &m)
	}
	return &m
}

// floatTextbook is Bshouty and Kushilevitz's learner in floating point. It inverts a square
// block, and takes the first entry that is off by the tolerance as its next pivot.
func floatTextbook(ctx context.Context, t learners.Teacher) (automata.Automaton, error) {
	var b learners.Basis
	block := askBlock(ctx, t)
	h, _ := automata.NewReal(automata.RealWeights{Alphabet: t.Problem().Alphabet})
	for {
		c, err := t.Equivalence(ctx, h)
		if c == nil {
			return h, err
		}
		b, err = pivoted(ctx, t, b, h, c.Word)
		if err != nil {
			return nil, err
		}
		h, err = inverted(t.Problem().Alphabet, b, block)
		if err != nil {
			return nil, err
		}
	}
}

func pivoted(
	ctx context.Context, t learners.Teacher, b learners.Basis, h *automata.Real, w automata.Word,
) (learners.Basis, error) {
	block := askBlock(ctx, t)
	tolerance := t.Problem().Tolerance
	if h.Size() == 0 {
		first := []automata.Word{{}, w}
		empty, err := block(learners.Basis{Rows: first[:1], Columns: first[:1]})
		if err == nil && math.Abs(empty.At(0, 0)) > tolerance {
			first = first[:1]
		}
		return learners.Basis{Rows: first, Columns: slices.Clone(first)}, err
	}
	table, err := block(b)
	if err != nil {
		return b, err
	}
	weights := h.Weights()
	state := mat.NewDense(1, h.Size(), weights.Initial)
	for i, symbol := range w {
		row, err := block(learners.Basis{Rows: []automata.Word{w[:i+1]}, Columns: b.Columns})
		if err != nil {
			return b, err
		}
		state = floatHankel{}.product(state, weights.Matrices[symbol])
		row.Sub(row, floatHankel{}.product(state, table))
		for j, column := range b.Columns {
			if math.Abs(row.At(0, j)) > tolerance {
				suffix := slices.Concat(w[i:i+1], column)
				return learners.Basis{Rows: append(b.Rows, w[:i]), Columns: append(b.Columns, suffix)}, nil
			}
		}
	}
	return b, errors.New("the hypothesis is right on the counterexample")
}

func inverted(alphabet automata.Alphabet, b learners.Basis, block hankelBlock) (*automata.Real, error) {
	h, err := block(b)
	if err != nil {
		return nil, err
	}
	var inverse mat.Dense
	if err := inverse.Inverse(h); err != nil {
		return nil, err
	}
	w := automata.RealWeights{Alphabet: alphabet, Initial: make([]float64, len(b.Rows)), Final: mat.Col(nil, 0, h)}
	w.Initial[0] = 1
	for symbol := range alphabet.Len() {
		shifted, err := block(b, symbol)
		if err != nil {
			return nil, err
		}
		w.Matrices = append(w.Matrices, floatHankel{}.product(shifted, &inverse))
	}
	return automata.NewReal(w)
}

package hankel

import (
	"context"
	"slices"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
)

// A table is a basis with its solution, which it keeps up to date as H grows.
type table struct {
	*basis
	inverse []field.Vector // the rows of H⁻¹
	// solved holds the empty word, and then each row of H followed by each symbol.
	solved []*solution
	// frontier holds those of them that are not rows of H, oldest first.
	frontier []*solution
	// candidates holds each symbol followed by each column, unless that is a column.
	candidates []candidate
}

// A solution writes a word's row, in the columns Y, as a combination of H's rows.
type solution struct {
	term
	coefficients field.Vector
	changedAt    int // the rank of H when the coefficients last changed
}

func newTable(m *memo) *table {
	empty := &solution{term: epsilon}
	return &table{basis: &basis{memo: m}, solved: []*solution{empty}, frontier: []*solution{empty}}
}

func (t *table) hypothesis(ctx context.Context) (automata.Weights, error) {
	h, err := t.blank(ctx)
	h.Initial = t.solved[0].coefficients
	for i, s := range t.solved[1:] {
		a := i % len(h.Matrices)
		h.Matrices[a] = append(h.Matrices[a], s.coefficients)
	}
	return h, err
}

// grow adds the column y to H, with a row whose weight in it is mispredicted.
// The row x, with these coefficients, is one. The oldest such row of the frontier
// is better, since prefix-closed rows share the most words.
//
// With c the new column and d a row's error in it, that row's coefficients change
// by d times the same vector, and H⁻¹ changes by a matrix of rank one.
func (t *table) grow(ctx context.Context, x term, coefficients field.Vector, y term) error {
	f, r := t.Field, len(t.rows)
	rows := append(slices.Clone(t.rows), make([]term, len(t.frontier))...)
	for i, s := range t.frontier {
		rows[r+i] = s.term
	}
	weights, err := t.grid(ctx, append(rows, x), []term{y})
	if err != nil {
		return err
	}
	column, errs := f.Vector(weights[:r]...), weights[r:]
	for i, s := range t.frontier {
		errs[i] = f.Sub(errs[i], f.Dot(s.coefficients, column))
	}
	pivot := f.Sub(errs[len(t.frontier)], f.Dot(coefficients, column))
	chosen := slices.IndexFunc(errs[:len(t.frontier)], func(e field.Element) bool { return !e.IsZero() })
	if chosen >= 0 {
		x, coefficients, pivot = t.frontier[chosen].term, t.frontier[chosen].coefficients, errs[chosen]
	}
	scale, err := f.Inv(pivot)
	if err != nil {
		return err
	}
	correction := f.AddScaled(f.Unit(r), f.Int(-1), coefficients)
	for i, s := range t.frontier {
		if !errs[i].IsZero() {
			s.coefficients = f.AddScaled(s.coefficients, f.Mul(errs[i], scale), correction)
			s.changedAt = r + 1
		}
	}
	for j, row := range t.inverse {
		t.inverse[j] = f.AddScaled(row, f.Neg(f.Mul(f.Dot(row, column), scale)), correction)
	}
	t.inverse = append(t.inverse, f.AddScaled(field.Vector{}, scale, correction))
	if chosen >= 0 {
		t.frontier = slices.Delete(t.frontier, chosen, chosen+1)
	}
	t.rows = append(t.rows, x)
	t.columns = append(t.columns, y)
	return t.extendFrontier(ctx, x, y)
}

// extendFrontier follows up H's new row x and column y.
func (t *table) extendFrontier(ctx context.Context, x, y term) error {
	f, r := t.Field, len(t.rows)
	t.candidates = slices.DeleteFunc(t.candidates, func(c candidate) bool { return t.texts[c.term] == t.texts[y] })
	var rows []term
	for a := range t.Alphabet.Len() {
		rows = append(rows, t.term(t.words[x], automata.Word{a}))
		t.candidates = append(t.candidates, candidate{term: t.term(automata.Word{a}, t.words[y])})
	}
	weights, err := t.grid(ctx, rows, t.columns)
	if err != nil {
		return err
	}
	for i, row := range rows {
		s := &solution{term: row, coefficients: f.Combine(f.Vector(weights[i*r:][:r]...), t.inverse), changedAt: r}
		t.solved = append(t.solved, s)
		t.frontier = append(t.frontier, s)
	}
	return nil
}

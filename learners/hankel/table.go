package hankel

import (
	"context"
	"fmt"
	"slices"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
	"github.com/nerode/nerode/learners"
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
func (t *table) grow(ctx context.Context, x term, coefficients field.Vector, y term) error {
	// The row x comes last, so it is chosen only if no row of the frontier is wrong.
	rows := append(slices.Clone(t.frontier), &solution{term: x, coefficients: coefficients})
	column, residuals, err := t.residuals(ctx, rows, y)
	if err != nil {
		return err
	}
	chosen := slices.IndexFunc(residuals, func(e field.Element) bool { return !e.IsZero() })
	if chosen < 0 {
		return fmt.Errorf("%w: its weights give H no pivot", learners.ErrTeacher)
	}
	if err := t.update(ctx, column, residuals, rows[chosen].coefficients, residuals[chosen]); err != nil {
		return err
	}
	if chosen < len(t.frontier) {
		t.frontier = slices.Delete(t.frontier, chosen, chosen+1)
	}
	t.rows = append(t.rows, rows[chosen].term)
	t.columns = append(t.columns, y)
	return t.extendFrontier(ctx, rows[chosen].term, y)
}

// residuals returns the column y in H's rows, and by how much each solution mispredicts its weight in y.
func (t *table) residuals(ctx context.Context, rows []*solution, y term) (field.Vector, []field.Element, error) {
	terms := slices.Grow(slices.Clone(t.rows), len(rows))
	for _, s := range rows {
		terms = append(terms, s.term)
	}
	weights, err := t.grid(ctx, terms, []term{y})
	if err != nil {
		return field.Vector{}, nil, err
	}
	column := t.Field.Vector(weights[:len(t.rows)]...)
	residuals := weights[len(t.rows):]
	for i, s := range rows {
		if err := ctx.Err(); err != nil {
			return field.Vector{}, nil, err
		}
		residuals[i] = t.Field.Sub(residuals[i], t.Field.Dot(s.coefficients, column))
	}
	return column, residuals, nil
}

// update solves again for an H that gains a column, and a row that has these coefficients and
// the pivot as its residual. The coefficients of each row of the frontier change by its residual
// times the same vector, and H⁻¹ changes by a matrix of rank one.
func (t *table) update(
	ctx context.Context, column field.Vector, residuals []field.Element, coefficients field.Vector, pivot field.Element,
) error {
	f := t.Field
	scale, err := f.Inv(pivot)
	if err != nil {
		return err
	}
	correction := f.AddScaled(f.Unit(len(t.rows)), f.Int(-1), coefficients)
	for i, s := range t.frontier {
		if residuals[i].IsZero() {
			continue
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		s.coefficients = f.AddScaled(s.coefficients, f.Mul(residuals[i], scale), correction)
		s.changedAt = len(t.rows) + 1
	}
	for j, row := range t.inverse {
		if err := ctx.Err(); err != nil {
			return err
		}
		factor := f.Mul(f.Dot(row, column), scale)
		t.inverse[j] = f.AddScaled(row, f.Neg(factor), correction)
	}
	t.inverse = append(t.inverse, f.AddScaled(field.Vector{}, scale, correction))
	return nil
}

// extendFrontier follows up H's new row x and column y.
func (t *table) extendFrontier(ctx context.Context, x, y term) error {
	f := t.Field
	r := len(t.rows)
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
		if err := ctx.Err(); err != nil {
			return err
		}
		entries := f.Vector(weights[i*r:][:r]...)
		s := &solution{term: row, coefficients: f.Combine(entries, t.inverse), changedAt: r}
		t.solved = append(t.solved, s)
		t.frontier = append(t.frontier, s)
	}
	return nil
}

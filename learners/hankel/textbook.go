package hankel

import (
	"context"
	"slices"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
	"github.com/nerode/nerode/learners"
)

// Textbook is the paper's Learn-Hankel, as a [learners.Learner]. It solves afresh
// in every round, so a target of rank r over s symbols takes O(s·r⁴) operations.
// [learners.WatchBasis] shows its rounds.
func Textbook(ctx context.Context, teacher learners.Teacher) (automata.Automaton, error) {
	m, err := newMemo(teacher)
	if err != nil {
		return nil, err
	}
	b := &basis{memo: m}
	for {
		h, err := b.hankelHypothesis(ctx)
		if err != nil {
			return b.last, err
		}
		z, err := b.ask(ctx, h)
		if z == nil || err != nil {
			return b.last, err
		}
		if len(b.rows) == 0 {
			err = b.start(ctx, z)
		} else {
			err = b.extend(ctx, z)
		}
		if err != nil {
			return b.last, err
		}
	}
}

// start builds H from the counterexample z to the zero function. The paper's
// rows and columns ε and z make a non-singular matrix if f(ε) = 0. Otherwise
// they may not, but ε alone does.
func (b *basis) start(ctx context.Context, z *trail) error {
	word := b.term(z.word)
	weights, err := b.grid(ctx, []term{epsilon, word}, []term{epsilon})
	switch {
	case err != nil:
		return err
	case weights[1].IsZero():
		return z.errFalse()
	case weights[0].IsZero():
		b.rows = []term{epsilon, word}
	default:
		b.rows = []term{epsilon}
	}
	b.columns = slices.Clone(b.rows)
	return nil
}

// hankelHypothesis is the paper's Hankel-Hypothesis. Row i of the matrix of a
// symbol a writes the row of xᵢa as a combination of the rows of H.
func (b *basis) hankelHypothesis(ctx context.Context) (automata.Weights, error) {
	h, err := b.blank(ctx)
	solver := field.NewBasis(b.Field, len(b.columns))
	express := func(x term) (coefficients field.Vector) {
		if err == nil {
			coefficients, err = b.vector(ctx, []term{x}, b.columns)
			coefficients, _ = solver.Express(coefficients)
		}
		return coefficients
	}
	for _, x := range b.rows {
		express(x) // these are independent, and become the solver's basis
	}
	h.Initial = express(epsilon)
	for _, x := range b.rows {
		for a := range h.Matrices {
			h.Matrices[a] = append(h.Matrices[a], express(b.term(b.words[x], automata.Word{a})))
		}
	}
	return h, err
}

// extend finds the first prefix of z whose row the hypothesis mispredicts, and
// adds a row and a column to H.
func (b *basis) extend(ctx context.Context, z *trail) error {
	for k := 1; k <= len(z.word); k++ {
		y, wrong, err := z.wrongColumn(ctx, k)
		if err != nil {
			return err
		}
		if wrong {
			row, column := z.extension(k, y)
			b.rows, b.columns = append(b.rows, row), append(b.columns, column)
			return nil
		}
	}
	return z.errFalse()
}

// MaxTextbookQueries bounds the membership queries of [Textbook] on a target of
// rank r over s symbols, when no counterexample is longer than m:
//
//	(s + 1)r² + m·r(r − 1)/2
//
// H and the rows xa are the first term. Each round at rank k asks at most m rows
// of k columns.
func MaxTextbookQueries(rank, symbols, longest int) int {
	return (symbols+1)*rank*rank + longest*rank*(rank-1)/2
}

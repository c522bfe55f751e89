package hankel

import (
	"context"
	"math/bits"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
	"github.com/nerode/nerode/learners"
)

// Learn returns a smallest multiplicity automaton with the teacher's weights. It
// is a [learners.Learner]. It differs from [Textbook] in three ways: it updates
// its solution when H grows, it looks for growth itself before it asks for a
// counterexample, and it searches a counterexample by galloping.
//
// A target of rank r over s symbols takes O(s·r³) operations, and O(m·r²) more
// for each counterexample of length m.
//
// If the problem is Real, the result is an [automata.Real] that the teacher accepts within its
// tolerance. The learner then keeps H well conditioned by exchanging rows and columns, and solves
// afresh when H has grown. It fails with [learners.ErrPrecision] on weights that are too noisy.
func Learn(ctx context.Context, teacher learners.Teacher) (automata.Automaton, error) {
	if teacher.Problem().Real {
		return learnReal(ctx, teacher)
	}
	m, err := newMemo(teacher)
	if err != nil {
		return nil, err
	}
	t := newTable(m)
	for {
		h, err := t.hypothesis(ctx)
		if err != nil {
			return t.last, err
		}
		z, err := t.ask(ctx, h)
		if z == nil || err != nil {
			return t.last, err
		}
		if err := t.refine(ctx, z); err != nil {
			return t.last, err
		}
		if err := t.explore(ctx); err != nil {
			return t.last, err
		}
	}
}

// MaxQueries bounds the membership queries of [Learn] in an exact field, on a target of rank r
// over s symbols, when no counterexample is longer than m:
//
//	(s + 1)r² + 33r + (2⌈log₂(m + 1)⌉ + 1)·(r(r − 1)/2 + 1)
//
// The first terms are H, the rows xa and ε, and 32 probes at each rank. The last
// is a galloping search through rows of k columns at each rank k.
func MaxQueries(rank, symbols, longest int) int {
	return (symbols+1)*rank*rank + (maxMisses+1)*rank + (2*bits.Len(uint(longest))+1)*(rank*(rank-1)/2+1)
}

// refine finds a prefix of z whose row is mispredicted while the one before is
// right. It gallops from the left, where the answer usually is and the rows are
// known, and so keeps both the new row and the new column short.
func (t *table) refine(ctx context.Context, z *run) error {
	// These are lengths of prefixes. Once H has a column, the empty word's row is right by construction.
	right := 0
	if len(t.rows) == 0 {
		right = -1
	}
	wrong := len(z.word) + 1
	var y term
	for stride := 1; wrong-right > 1; stride = min(2*stride, len(z.word)+1) {
		k := min(right+stride, (right+wrong)/2)
		column, isWrong, err := z.wrongColumn(ctx, k)
		switch {
		case err != nil:
			return err
		case isWrong:
			wrong = k
			y = column
		default:
			right = k
		}
	}
	switch {
	case wrong > len(z.word):
		return errFalse(t.Alphabet, z.word)
	case len(t.rows) == 0:
		return t.grow(ctx, t.term(z.word[:wrong]), field.Vector{}, epsilon)
	}
	row, column := z.extension(wrong, y)
	return t.grow(ctx, row, z.states[right], column)
}

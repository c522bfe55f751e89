package hankel

import (
	"context"
	"slices"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
	"github.com/nerode/nerode/learners"
)

// A basis is H, and the last hypothesis built on it.
type basis struct {
	*memo
	rows, columns []term         // X and Y; the first column is the empty word
	h             []field.Vector // the rows of H, as of the last counterexample
	last          automata.Automaton
}

// ask puts a hypothesis to the teacher, and returns nil if it is accepted.
func (b *basis) ask(ctx context.Context, h automata.Weights) (*run, error) {
	hypothesis, err := automata.NewWeighted(h)
	if err != nil {
		return nil, err
	}
	b.last = hypothesis
	learners.ShowBasis(ctx, learners.Basis{Rows: b.spell(b.rows), Columns: b.spell(b.columns)})
	c, err := b.teacher.Equivalence(ctx, hypothesis)
	if err != nil || c == nil {
		return nil, err
	}
	if err := b.remember(c); err != nil {
		return nil, err
	}
	if err := b.fill(ctx); err != nil {
		return nil, err
	}
	return &run{basis: b, hypothesis: h, word: c.Word, states: []field.Vector{h.Initial}}, nil
}

// fill brings the copy of H up to date. All of its entries are in the memo.
func (b *basis) fill(ctx context.Context) error {
	old := len(b.h)
	added := len(b.columns) - old
	tails, err := b.grid(ctx, b.rows[:old], b.columns[old:])
	if err != nil {
		return err
	}
	for i, row := range b.h {
		b.h[i] = b.Field.Append(row, old, b.Field.Vector(tails[i*added:][:added]...))
	}
	for _, x := range b.rows[old:] {
		row, err := b.vector(ctx, []term{x}, b.columns)
		if err != nil {
			return err
		}
		b.h = append(b.h, row)
	}
	return nil
}

// hasRow reports whether x spells a row of H that has these entries.
func (b *basis) hasRow(x term, entries field.Vector) bool {
	i := slices.IndexFunc(b.rows, func(row term) bool { return b.texts[row] == b.texts[x] })
	return i >= 0 && b.Field.AddScaled(entries, b.Field.Int(-1), b.h[i]).IsZero()
}

// blank returns the hypothesis of H's size whose matrices have no rows yet. Its
// final vector is the column of the empty word.
func (b *basis) blank(ctx context.Context) (automata.Weights, error) {
	final, err := b.vector(ctx, b.rows, []term{epsilon})
	return automata.Weights{
		Field: b.Field, Alphabet: b.Alphabet, Dimension: len(b.rows),
		Matrices: make([][]field.Vector, b.Alphabet.Len()), Final: final,
	}, err
}

// A run follows a hypothesis along a counterexample z.
type run struct {
	*basis
	hypothesis automata.Weights
	word       automata.Word
	// states[k] holds the paper's coefficients for the first k symbols of z.
	states []field.Vector
}

// wrongColumn returns a column y for which the hypothesis mispredicts the weight
// of z[:k]·y, if there is one. It asks in batches that double, since a row that
// is wrong is usually wrong in one of its first columns.
func (t *run) wrongColumn(ctx context.Context, k int) (y term, wrong bool, err error) {
	f := t.Field
	for i := len(t.states) - 1; i < k; i++ {
		if err := ctx.Err(); err != nil {
			return 0, false, err
		}
		t.states = append(t.states, f.Combine(t.states[i], t.hypothesis.Matrices[t.word[i]]))
	}
	predicted := f.Combine(t.states[k], t.h)
	x := t.term(t.word[:k])
	if t.hasRow(x, predicted) { // as most prefixes are on a counter, and to look them up is slow
		return 0, false, nil
	}
	columns := t.columns
	if len(columns) == 0 {
		columns = []term{epsilon}
	}
	for from := 0; from < len(columns); from = 2*from + 1 {
		weights, err := t.grid(ctx, []term{x}, columns[from:min(2*from+1, len(columns))])
		if err != nil {
			return 0, false, err
		}
		for j, weight := range weights {
			if !weight.Equal(predicted.At(from + j)) {
				return columns[from+j], true, nil
			}
		}
	}
	return 0, false, nil
}

// extension returns the row and the column that raise the rank of H, given that
// the prefix of length k is wrong in column y, and the one before it is right.
func (t *run) extension(k int, y term) (row, column term) {
	return t.term(t.word[:k-1]), t.term(t.word[k-1:k], t.words[y])
}

package hankel

import (
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/internal/reals"
)

// The rank of H rises with a row x and a column y whose entry f(xy) is not what H predicts. The
// difference is the pivot: an entry of the Schur complement of H.

const (
	// minProbes is the side of the smallest block that explore tries.
	minProbes = 2
	// clearMargin is how many tolerances a pivot needs to be taken unasked. Below that it may be
	// noise that the coefficients have magnified, and the teacher decides.
	clearMargin = 1000
	// faintShare is the part of the tolerance below which no pivot is taken at all.
	faintShare = 1e-3
	// shorterShare is how much of its pivot a column may lose by being made shorter.
	shorterShare = 0.1
	// rankPerProbe keeps a block, which is wasted at the last rank, to a sixteenth of H's entries.
	rankPerProbe = 4
)

// explore tries a block of entries just outside H, in rows xa and columns by, and takes its clear
// pivots. The block doubles while all of it raises the rank, up to a quarter of H's side.
func (t *realTable) explore(ctx context.Context) error {
	probes := minProbes
	for !t.beganOnNoise() {
		rows := t.pick(t.rows, probes)
		columns := t.pick(t.columns, probes)
		if len(rows) == 0 || len(columns) == 0 {
			return nil
		}
		pivots, err := t.pivots(ctx, rows, columns)
		if err != nil {
			return err
		}
		var newRows, newColumns []automata.Word
		for range min(len(rows), len(columns)) {
			i, j := largestEntry(pivots)
			if math.Abs(pivots.At(i, j)) <= min(clearMargin*t.tolerance, math.Sqrt(t.tolerance)) {
				break
			}
			newRows = append(newRows, rows[i])
			newColumns = append(newColumns, columns[j])
			eliminate(pivots, j, pivots.At(i, j), slices.Clone(pivots.RawRowView(i)))
		}
		if newRows == nil {
			return nil
		}
		if err := t.grow(ctx, newRows, newColumns); err != nil {
			return err
		}
		probes = max(minProbes, min(2*len(newRows), t.rank()/rankPerProbe))
	}
	return nil
}

// pick returns up to n random words of a side's frontier that are not in its basis.
func (t *realTable) pick(s side, n int) (words []automata.Word) {
	for _, i := range t.rng.Perm(len(s.frontier)) {
		if len(words) < n && indexOf(s.basis, s.frontier[i]) < 0 {
			words = append(words, s.frontier[i])
		}
	}
	return words
}

// pivots returns the Schur complement of H in some rows of the frontier and any columns. Each
// entry is a share of the size that its row and its column would give it, were they no smaller
// than those of the empty word, nor than the unit.
func (t *realTable) pivots(ctx context.Context, rows, columns []automata.Word) (*mat.Dense, error) {
	rank := t.rank()
	withBasis := func(s side, words []automata.Word) []automata.Word {
		return slices.Concat(s.basis, []automata.Word{{}}, words)
	}
	all, err := t.block(ctx, withBasis(t.rows, rows), withBasis(t.columns, columns))
	if err != nil {
		return nil, err
	}
	height, width := all.Dims()
	part := func(i, k, j, l int) *mat.Dense { return all.Slice(i, k, j, l).(*mat.Dense) }
	coefficients := mat.NewDense(len(rows), rank, nil)
	for i, x := range rows {
		coefficients.SetRow(i, t.rows.coefficients.RawRowView(indexOf(t.rows.frontier, x)))
	}
	var pivots mat.Dense
	pivots.Mul(coefficients, part(0, rank, rank+1, width))
	pivots.Sub(part(rank+1, height, rank+1, width), &pivots)

	// These scalings bring H's rows and columns to size 1, and leave the borders with their sizes.
	columnScales := columnSizes(part(0, rank, 0, rank))
	divideColumns(part(0, height, 0, rank), columnScales)
	divideRows(part(0, rank, 0, width), rowSizes(part(0, rank, 0, rank)))
	heights := largestInRows(part(rank, height, 0, rank))
	widths := largestInRows(part(0, rank, rank, width).T())
	divideRows(&pivots, atLeast(heights[1:], max(heights[0], t.unit()/slices.Max(columnScales))))
	divideColumns(&pivots, atLeast(widths[1:], max(widths[0], t.unit())))
	return &pivots, nil
}

// refine raises the rank by one with a counterexample z to the hypothesis h.
//
// Let g(k) be the weight of z when h reads its first k symbols, and the target goes on from the
// rows of H. With g(−1) = f(z), that runs from the target's weight to the hypothesis's. Bisection
// keeps the half with the greater change, so the step that it finds is far from rounding if the
// counterexample is.
func (t *realTable) refine(ctx context.Context, h *automata.Real, c *learners.Counterexample) error {
	if err := t.remember(c); err != nil {
		return err
	}
	z := slices.Clone(c.Word)
	want, err := t.block(ctx, []automata.Word{{}}, []automata.Word{z})
	if err != nil {
		return err
	}
	got, err := h.Value(z)
	if err != nil {
		return err
	}
	before := want.At(0, 0)
	after, _ := got.Real()
	switch {
	case before == after:
		const format = "%w: the hypothesis is right on its counterexample %.200s"
		return fmt.Errorf(format, learners.ErrTeacher, t.Alphabet.Format(z))
	case t.rank() == 0:
		return t.start(ctx, z)
	}
	runner := reals.Runner{RealWeights: h.Weights()}
	low := -1
	high := len(z)
	for high-low > 1 {
		k := (low + high) / 2
		column, err := t.block(ctx, t.rows.basis, []automata.Word{z[k:]})
		if err != nil {
			return err
		}
		middle := t.shares(runner, z[:k]).Dot(reals.NewVector(mat.Col(nil, 0, column)))
		if math.Abs(middle-before) >= math.Abs(after-middle) {
			high = k
			after = middle
		} else {
			low = k
			before = middle
		}
	}
	if low < 0 {
		return t.addWorstRow(ctx, z, 0, []float64{1}, z)
	}
	return t.addWorstRow(ctx, z, 1+z[low]*t.rank(), t.shares(runner, z[:low]).Entries, z[high:])
}

// shares returns the combination of the rows of H that a hypothesis reaches on a prefix.
func (t *realTable) shares(hypothesis reals.Runner, prefix automata.Word) reals.Vector {
	v := hypothesis.Forward(prefix)
	floats.Div(v.Entries, t.scales)
	return v
}

// maxStartPrefixes is enough of a counterexample to see how the function grows from its start.
const maxStartPrefixes = 64

// start begins H from the counterexample z to the zero function.
func (t *realTable) start(ctx context.Context, z automata.Word) error {
	prefixes := make([]automata.Word, min(len(z)+1, maxStartPrefixes))
	for length := range prefixes {
		prefixes[length] = z[:length]
	}
	if _, err := t.block(ctx, prefixes, []automata.Word{{}}); err != nil {
		return err
	}
	return t.begin(ctx)
}

// addWorstRow finds which row of the frontier adds most to the error in column y, where the hypothesis
// gives these shares to the rows from the first on. It adds that row and the column to H.
func (t *realTable) addWorstRow(
	ctx context.Context, z automata.Word, first int, shares []float64, y automata.Word,
) error {
	rank := t.rank()
	suspects := t.rows.frontier[first : first+len(shares)]
	entries, err := t.block(ctx, slices.Concat(t.rows.basis, suspects), []automata.Word{y})
	if err != nil {
		return err
	}
	column := mat.Col(nil, 0, entries)
	var x automata.Word
	worst := 0.0
	for i, share := range shares {
		terms := floats.MulTo(make([]float64, rank), t.rows.coefficients.RawRowView(first+i), column[:rank])
		pivot := math.Abs(column[rank+i] - floats.Sum(terms))
		faint := max(faintShare*t.tolerance, roundoff) * floats.Norm(terms, 1)
		if pivot > faint && math.Abs(share)*pivot > worst {
			worst = math.Abs(share) * pivot
			x = suspects[i]
		}
	}
	if worst == 0 {
		const format = "%w of %g: at rank %d the error on %.200s is rounding or noise that has gathered along the word"
		return fmt.Errorf(format, learners.ErrPrecision, t.tolerance, rank, t.Alphabet.Format(z))
	}
	y, err = t.shorten(ctx, x, y)
	if err != nil {
		return err
	}
	return t.grow(ctx, []automata.Word{x}, []automata.Word{y})
}

// shorten returns a short end of y that makes nearly as good a pivot with the row x, or else y.
// A long column costs symbols, and its weights have gathered more rounding.
func (t *realTable) shorten(ctx context.Context, x, y automata.Word) (automata.Word, error) {
	rows := []automata.Word{x}
	whole, err := t.pivots(ctx, rows, []automata.Word{y})
	if err != nil {
		return nil, err
	}
	enough := max(shorterShare*math.Abs(whole.At(0, 0)), t.tolerance)
	for length := 0; length < len(y); length = max(1, 2*length) {
		ends := []automata.Word{y[:length], y[len(y)-length:]}
		pivots, err := t.pivots(ctx, rows, ends)
		if err != nil {
			return nil, err
		}
		if _, j := largestEntry(pivots); math.Abs(pivots.At(0, j)) >= enough {
			return ends[j], nil
		}
	}
	return y, nil
}

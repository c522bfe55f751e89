package hankel

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
)

// A realTable is H over R. Being non-singular is not enough there, so it also exchanges rows
// and columns for better ones, and its words are not closed under prefixes or suffixes.
type realTable struct {
	*realMemo
	rows, columns side
	rng           *rand.Rand
	// scales has what each row was divided by to make a state of the last hypothesis.
	scales []float64
	// firstUnit is the unit of the function when H began.
	firstUnit float64
	restarts  int
}

// learnReal is [Learn] over R.
func learnReal(ctx context.Context, teacher learners.Teacher) (last automata.Automaton, err error) {
	m, err := newRealMemo(teacher)
	if err != nil {
		return nil, err
	}
	t := &realTable{realMemo: m, columns: side{isColumns: true}, rng: rand.New(rand.NewPCG(0, 0))}
	for {
		h, err := t.hypothesis(ctx)
		if err != nil {
			return last, err
		}
		last = h
		learners.ShowBasis(ctx, learners.Basis{Rows: t.rows.basis, Columns: t.columns.basis})
		c, err := teacher.Equivalence(ctx, h)
		if c == nil || err != nil {
			return last, err
		}
		if err := t.advance(ctx, h, c); err != nil {
			return last, err
		}
	}
}

// maxRestarts allows for rounding, and for the rounding of that. It ends the restarts on a function
// that really grows by the inverse of the tolerance with each symbol.
const maxRestarts = 3

// advance raises the rank with a counterexample, and then for as long as it can without one.
// If the weights that H began with turn out to have been noise, it begins again.
func (t *realTable) advance(ctx context.Context, h *automata.Real, c *learners.Counterexample) error {
	err := t.refine(ctx, h, c)
	for {
		if err == nil {
			err = t.explore(ctx)
		}
		if err != nil && !errors.Is(err, learners.ErrPrecision) || !t.beganOnNoise() {
			return err
		}
		t.restarts++
		err = t.begin(ctx)
	}
}

func (t *realTable) beganOnNoise() bool {
	return t.restarts < maxRestarts && t.firstUnit < t.tolerance*t.unit()
}

// begin makes H the one entry of a short word whose weight is more than noise.
func (t *realTable) begin(ctx context.Context) error {
	length, weight := t.envelope.Onset(t.tolerance)
	t.firstUnit = weight
	t.rows.basis = nil
	t.columns.basis = nil
	return t.grow(ctx, []automata.Word{{}}, []automata.Word{t.heaviest[length]})
}

func (t *realTable) rank() int { return len(t.rows.basis) }

// hypothesis reads the weights off the coefficients of the rows ε and xa.
func (t *realTable) hypothesis(ctx context.Context) (*automata.Real, error) {
	w := automata.RealWeights{Alphabet: t.Alphabet}
	rank := t.rank()
	if rank == 0 {
		return automata.NewReal(w)
	}
	entries, err := t.block(ctx, t.rows.basis, slices.Concat([]automata.Word{{}}, t.columns.basis))
	if err != nil {
		return nil, err
	}
	scales := stateScales(rowSizes(entries))
	t.scales = scales
	w.Initial = floats.MulTo(make([]float64, rank), t.rows.coefficients.RawRowView(0), scales)
	w.Final = floats.DivTo(make([]float64, rank), mat.Col(nil, 0, entries), scales)
	for symbol := range t.Alphabet.Len() {
		first := 1 + symbol*rank
		var m mat.Dense
		rescale := func(i, j int, weight float64) float64 { return weight * (scales[j] / scales[i]) }
		m.Apply(rescale, t.rows.coefficients.Slice(first, first+rank, 0, rank))
		w.Matrices = append(w.Matrices, &m)
	}
	return automata.NewReal(w)
}

// maxSpread is how far apart the sizes of H's rows may be while the states are the rows as they are.
const maxSpread = 64

// stateScales returns what to divide each row by to make its state. On a function that grows or
// vanishes that gives the states one size, so that a comparison sees the errors of them all.
func stateScales(sizes []float64) []float64 {
	if slices.Max(sizes) <= maxSpread*slices.Min(sizes) {
		return slices.Repeat([]float64{1}, len(sizes))
	}
	floats.Scale(1/sizes[0], sizes)
	return sizes
}

// grow adds rows and columns to H, and conditions it.
func (t *realTable) grow(ctx context.Context, rows, columns []automata.Word) error {
	t.rows.basis = slices.Concat(t.rows.basis, rows)
	t.columns.basis = slices.Concat(t.columns.basis, columns)
	if err := t.condition(ctx); err != nil {
		return err
	}
	return t.checkNoise(ctx)
}

// Noise has full rank, so a learner that fits it never ends. It shows in the singular values
// of H as a cliff and then a plateau, where those of a function go on falling.
const (
	cliff        = 300 // the least fall from one singular value to the next
	plateau      = 48  // the fewest singular values after that fall
	plateauSlope = 30  // the greatest fall over the first half of those
)

// checkNoise returns an error if H has been growing on noise. It allows any rank up to MaxStates.
func (t *realTable) checkNoise(ctx context.Context) error {
	if t.rank() <= max(plateau, t.MaxStates) {
		return nil
	}
	h, err := t.block(ctx, t.rows.basis, t.columns.basis)
	if err != nil {
		return err
	}
	divideColumns(h, columnSizes(h))
	divideRows(h, rowSizes(h))
	var svd mat.SVD
	if !svd.Factorize(h, mat.SVDNone) {
		return fmt.Errorf("%w: the SVD of H did not converge", learners.ErrPrecision)
	}
	values := svd.Values(nil)
	for k := 1; k+plateau <= len(values); k++ {
		if values[k-1] >= cliff*values[k] && values[k] <= plateauSlope*values[k+plateau/2] {
			const format = "%w of %g: they have rank %d, but for what looks like noise of about %.0e"
			return fmt.Errorf(format, learners.ErrPrecision, t.tolerance, k, values[k]/values[0])
		}
	}
	return nil
}

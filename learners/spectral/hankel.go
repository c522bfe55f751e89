package spectral

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"sync"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack/lapack64"
	"gonum.org/v1/gonum/mat"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners/corpus"
	"github.com/nerode/nerode/learners/internal/pfa"
)

// A factored is the automaton of the highest rank that a corpus is asked for. That of a lower
// rank is its leading rows and columns.
//
// The Hankel block H has a row for each context before a position and a column for each one
// after, and counts the positions that have both. H_σ counts those with σ between. With
// H = UΣVᵀ, the matrix of σ is Σ⁻¹UᵀH_σV. A state is then a row of H, in the basis V.
type factored struct {
	singularValues []float64
	// rank counts the singular values above rounding.
	rank           int
	initial, final []float64
	// total is what a state gives to all words together.
	total []float64
	// mean is the state at a position of which nothing is known.
	mean     []float64
	matrices []*mat.Dense
}

// maxRank is more than 20,000 words can show.
const maxRank = 96

// A singular value below this share of the largest is rounding error.
const roundingShare = 1e-10

func factor(ctx context.Context, c *corpus.Corpus, rankLimit int) (*factored, error) {
	t := newText(c)
	var (
		rows    *contexts
		finding sync.WaitGroup
	)
	finding.Go(func() { rows = t.contexts(before) })
	columns := t.contexts(after)
	finding.Wait()

	transposed := mat.NewDense(len(columns.parents), len(rows.parents), nil)
	for position, weight := range t.weights {
		transposed.RawRowView(int(columns.longest[position]))[rows.longest[position]] += float64(weight)
	}
	columns.gather(transposed)
	h := mat.DenseCopyOf(transposed.T())
	rows.gather(h)

	u, values, v, err := leadingSVD(h, min(rankLimit, pfa.MaxStates(c.Alphabet.Len())))
	if err = cmp.Or(err, ctx.Err()); err != nil {
		return nil, err
	}
	f := &factored{singularValues: values}
	for f.rank < len(values) && values[f.rank] > roundingShare*values[0] {
		f.rank++
	}
	for i, value := range values[:f.rank] {
		f.initial = append(f.initial, u.At(rows.boundary, i)*value/rows.scale(rows.boundary)/float64(c.Size()))
		f.final = append(f.final, v.At(columns.boundary, i)/columns.scale(columns.boundary))
		f.mean = append(f.mean, u.At(0, i)*value/rows.scale(0)/rows.counts[0])
		f.total = append(f.total, v.At(0, i)/columns.scale(0))
	}
	left := rows.spread(leadingColumns(u, f.rank))
	right := columns.spread(leadingColumns(v, f.rank))
	for _, positions := range t.positionsBySymbol() {
		shifted := mat.NewDense(len(rows.parents), f.rank, nil)
		for _, position := range positions {
			row, column := int(rows.longest[position]), int(columns.longest[position+1])
			floats.AddScaled(shifted.RawRowView(row), float64(t.weights[position]), right.RawRowView(column))
		}
		m := mat.NewDense(f.rank, f.rank, nil)
		m.Mul(shifted.T(), left) // transposed, since gonum then skips the empty rows
		m = mat.DenseCopyOf(m.T())
		for i, value := range values[:f.rank] {
			floats.Scale(1/value, m.RawRowView(i))
		}
		f.matrices = append(f.matrices, m)
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	return f, nil
}

func (t *text) positionsBySymbol() [][]int32 {
	positions := make([][]int32, t.boundary)
	for position, symbol := range t.symbols {
		if symbol != t.boundary {
			positions[symbol] = append(positions[symbol], int32(position))
		}
	}
	return positions
}

func leadingColumns(m *mat.Dense, count int) *mat.Dense {
	rows, _ := m.Dims()
	return m.Slice(0, rows, 0, count).(*mat.Dense)
}

// The subspace iteration follows a few more directions than are asked for. Its rounds are enough
// to part the singular values of a signal from those of the noise.
const (
	spareDirections = 10
	subspaceRounds  = 3
)

// leadingSVD returns the largest singular values of h, and their vectors, by the randomised
// method of Halko, Martinsson and Tropp. A whole SVD would take ten times as long as all else.
func leadingSVD(h *mat.Dense, count int) (u *mat.Dense, values []float64, v *mat.Dense, err error) {
	rows, columns := h.Dims()
	width := min(count+spareDirections, rows, columns)
	rng := rand.New(rand.NewPCG(0, 0))
	probe := mat.NewDense(columns, width, nil)
	probe.Apply(func(int, int, float64) float64 { return rng.NormFloat64() }, probe)
	basis := mat.NewDense(rows, width, nil)
	for round := range subspaceRounds {
		if round > 0 {
			orthonormalize(probe)
		}
		basis.Mul(h, probe)
		orthonormalize(basis)
		probe.Mul(h.T(), basis)
	}
	var svd mat.SVD
	if !svd.Factorize(probe, mat.SVDThin) {
		return nil, nil, nil, errors.New("the singular value decomposition did not converge")
	}
	var rotation mat.Dense
	u, v = new(mat.Dense), new(mat.Dense)
	svd.UTo(v)
	svd.VTo(&rotation)
	u.Mul(basis, &rotation)
	return u, svd.Values(nil)[:min(count, width)], v, nil
}

// orthonormalize replaces the columns of a tall matrix by the Q of its QR factorisation. Gonum's
// type for that would form the whole square Q.
func orthonormalize(m *mat.Dense) {
	const blockSize = 64 // columns of workspace, as LAPACK's blocked routines want
	raw := m.RawMatrix()
	reflectors, work := make([]float64, raw.Cols), make([]float64, blockSize*raw.Cols)
	lapack64.Geqrf(raw, reflectors, work, len(work))
	lapack64.Orgqr(raw, reflectors, work, len(work))
}

func (f *factored) automaton(alphabet automata.Alphabet, rank int) (*automata.Real, error) {
	w := automata.RealWeights{Alphabet: alphabet, Initial: f.initial[:rank], Final: f.final[:rank]}
	for _, m := range f.matrices {
		w.Matrices = append(w.Matrices, m.Slice(0, rank, 0, rank).(*mat.Dense))
	}
	return automata.NewReal(w)
}

package statistical

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/lapack"
	"gonum.org/v1/gonum/lapack/gonum"
	"gonum.org/v1/gonum/mat"
)

// One call of LAPACK on a large system takes minutes, and cannot be stopped. So this file has
// the outer loops of Dgeqrf, Dorgqr and Dtrtri, and looks at the context between their
// blocks. The blocks are gonum's own, and so the results are too, bit for bit.
const (
	// panelWidth is how many columns are factorised at a time.
	panelWidth = 32
	// maxLastPanel is how many columns are too few to divide further.
	maxLastPanel = 128
	// stripWidth is how many columns of a block are multiplied by a large triangle at a time.
	stripWidth = 16
)

// maxCondition is the condition number, in the Frobenius norm, from which a matrix counts as
// rank-deficient. A float64 then leaves about three digits of a solution.
const maxCondition = 1e13

// pseudoinverse returns P† = R⁻¹Qᵀ from P = QR, and a lower bound on P's smallest singular
// value. P† is nil if P has not full column rank in floating point.
func pseudoinverse(ctx context.Context, p *mat.Dense) (inverse *mat.Dense, sigmaMin float64, err error) {
	factors, err := factorise(ctx, p)
	if err != nil {
		return nil, 0, err
	}
	rInverse, err := invertTriangle(ctx, factors.r())
	if err != nil || rInverse == nil {
		return nil, 0, err
	}
	sigmaMin = 1 / frobenius(rInverse)
	if !(sigmaMin > frobenius(p)/maxCondition) {
		return nil, 0, nil
	}
	q, err := factors.q(ctx)
	if err != nil {
		return nil, 0, err
	}
	inverse, err = triangleTimesTranspose(ctx, rInverse, q)
	return inverse, sigmaMin, err
}

func frobenius(m *mat.Dense) float64 { return m.Norm(2) }

// A householderQR is a factorisation in LAPACK's form: R is on and above the diagonal of a, and
// the reflectors whose product is Q are below it.
type householderQR struct {
	lapack        gonum.Implementation
	a             *mat.Dense
	rows, columns int
	tau           []float64 // the scale of each reflector
}

// factorise returns the QR factorisation of p, which has no more columns than rows.
func factorise(ctx context.Context, p *mat.Dense) (*householderQR, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	rows, columns := p.Dims()
	f := &householderQR{a: mat.DenseCopyOf(p), rows: rows, columns: columns, tau: make([]float64, columns)}
	work := make([]float64, maxLastPanel)
	for _, panel := range f.panels() {
		v, tau := f.reflectors(panel)
		f.lapack.Dgeqr2(v.Rows, v.Cols, v.Data, v.Stride, tau, work)
		if err := f.reflect(ctx, panel, blas.Trans); err != nil {
			return nil, err
		}
	}
	return f, nil
}

func (f *householderQR) panels() (panels []span) {
	from := 0
	for ; f.columns-from > maxLastPanel; from += panelWidth {
		panels = append(panels, span{from, from + panelWidth})
	}
	return append(panels, span{from, f.columns})
}

// reflectors returns a panel from the diagonal down, and its scales.
func (f *householderQR) reflectors(panel span) (v blas64.General, tau []float64) {
	return block(f.a, span{panel.from, f.rows}, panel), f.tau[panel.from:panel.to]
}

// reflect applies the product of a panel's reflectors, or its transpose, to all later columns.
func (f *householderQR) reflect(ctx context.Context, panel span, trans blas.Transpose) error {
	later := span{panel.to, f.columns}
	if later.len() == 0 {
		return ctx.Err()
	}
	v, tau := f.reflectors(panel)
	t := make([]float64, panelWidth*panelWidth) // the product is I − V·T·Vᵀ
	f.lapack.Dlarft(lapack.Forward, lapack.ColumnWise, v.Rows, v.Cols, v.Data, v.Stride, tau, t, panelWidth)
	return inParallel(ctx, later.split(blockSize), func(columns span) {
		c := block(f.a, span{panel.from, f.rows}, columns)
		work := make([]float64, c.Cols*panelWidth)
		f.lapack.Dlarfb(blas.Left, trans, lapack.Forward, lapack.ColumnWise, c.Rows, c.Cols, v.Cols,
			v.Data, v.Stride, t, panelWidth, c.Data, c.Stride, work, panelWidth)
	})
}

// r returns a copy of R.
func (f *householderQR) r() *mat.Dense {
	r := mat.NewDense(f.columns, f.columns, nil)
	for i := range f.columns {
		copy(r.RawRowView(i)[i:], f.a.RawRowView(i)[i:])
	}
	return r
}

// q overwrites the factorisation with Q, which has the shape of P, and returns it.
func (f *householderQR) q(ctx context.Context) (*mat.Dense, error) {
	work := make([]float64, maxLastPanel)
	for _, panel := range slices.Backward(f.panels()) {
		if err := f.reflect(ctx, panel, blas.NoTrans); err != nil {
			return nil, err
		}
		v, tau := f.reflectors(panel)
		f.lapack.Dorg2r(v.Rows, v.Cols, v.Cols, v.Data, v.Stride, tau, work)
		for i := range panel.from {
			clear(f.a.RawRowView(i)[panel.from:panel.to])
		}
	}
	return f.a, nil
}

// invertTriangle overwrites an upper triangular matrix with its inverse, and returns it.
// It returns nil if the matrix is singular.
func invertTriangle(ctx context.Context, r *mat.Dense) (*mat.Dense, error) {
	k, _ := r.Dims()
	for i := range k {
		if r.At(i, i) == 0 {
			return nil, nil
		}
	}
	triangle := func(s span) blas64.Triangular {
		b := block(r, s, s)
		return blas64.Triangular{Uplo: blas.Upper, Diag: blas.NonUnit, N: b.Rows, Stride: b.Stride, Data: b.Data}
	}
	// With A inverted already, the inverse of (A B; 0 D) is (A⁻¹ −A⁻¹·B·D⁻¹; 0 D⁻¹).
	for _, next := range upTo(k).split(blockSize) {
		d := triangle(next)
		if done := upTo(next.from); done.len() > 0 {
			err := inParallel(ctx, next.split(stripWidth), func(columns span) {
				blas64.Trmm(blas.Left, blas.NoTrans, 1, triangle(done), block(r, done, columns))
			})
			if err != nil {
				return nil, err
			}
			blas64.Trsm(blas.Right, blas.NoTrans, -1, d, block(r, done, next))
		}
		gonum.Implementation{}.Dtrti2(d.Uplo, d.Diag, d.N, d.Data, d.Stride)
	}
	return r, nil
}

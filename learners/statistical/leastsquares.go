package statistical

import (
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/lapack/lapack64"
	"gonum.org/v1/gonum/mat"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
)

// The limits of [LeastSquares]: the entries of P̂, which keeps it within 4 GB, and
// of all right-hand sides together.
const (
	maxSystem = 80e6
	maxSides  = 1e9
)

// LeastSquares is Angluin and Chen's algorithm, as a [learners.StatisticalLearner].
// With P̂ the estimates of p_y for all y up to [Depth], and B̂ those of p_yσ, it
// solves P̂·Z = B̂ by least squares and rounds Z to M_σ.
//
// It keeps the states that some row of P̂ shows to be recurrent. Its result is
// Certain only if its bound on the error of Z is below ½.
func LeastSquares(ctx context.Context, oracle learners.Oracle) (*learners.Recovery, error) {
	in, err := open(oracle)
	if err != nil {
		return nil, err
	}
	count := countSuffixes(in.n, in.s)
	if entries := count * float64(in.n); entries > maxSystem || entries*float64(in.s) > maxSides {
		return nil, fmt.Errorf("least squares on %d states and %d symbols needs %.0f equations for each symbol, which passes its limit: use the sieve", in.n, in.s, count)
	}
	suffixes := Suffixes(in.n, in.s)
	rows, err := in.ask(ctx, suffixes)
	if err != nil {
		return nil, err
	}
	fit := &learners.Fit{Suffixes: suffixes, States: in.recurrent(rows), InverseNorm: math.Inf(1), ErrorBound: math.Inf(1)}
	k := len(fit.States)
	if k == 0 {
		return in.recovery(nil, nil)
	}
	p := mat.NewDense(len(rows), k, nil)
	fill(p, 0, rows, fit.States)

	inverse, sigma := pseudoinverse(p)
	if fit.FullRank = inverse != nil; fit.FullRank {
		if err := in.solve(ctx, fit, p, inverse); err != nil {
			return nil, err
		}
		// ẑ − z = P̂†(b̂ − P̂z). An entry of b̂ − P̂z holds one error from b̂, at most k
		// from P̂, and the mass of the states left out, at most 2τ each.
		fit.InverseNorm = mat.Norm(inverse, math.Inf(1))
		fit.ErrorBound = in.Tolerance * float64(1+k+2*(in.n-k)) * fit.InverseNorm
	}
	return in.round(fit, sigma > in.Tolerance*math.Sqrt(float64(len(suffixes)*k)))
}

// recurrent returns the states whose estimate passes the tolerance in some row.
func (in inquiry) recurrent(rows [][]float64) (states []int) {
	for q := range in.n {
		if slices.ContainsFunc(rows, func(row []float64) bool { return row[q] > in.Tolerance }) {
			states = append(states, q)
		}
	}
	return states
}

// fill copies these columns of rows into m, from its row first on.
func fill(m *mat.Dense, first int, rows [][]float64, columns []int) {
	for i, row := range rows {
		for j, q := range columns {
			m.Set(first+i, j, row[q])
		}
	}
}

// pseudoinverse returns P† = R⁻¹Qᵀ from P = QR, and a lower bound on P's smallest
// singular value. It returns nil if P has not full column rank in floating point.
func pseudoinverse(p *mat.Dense) (inverse *mat.Dense, sigma float64) {
	rows, k := p.Dims()
	q, reflectors := mat.DenseCopyOf(p), make([]float64, k)
	work := make([]float64, 128*rows)
	lapack64.Geqrf(q.RawMatrix(), reflectors, work, len(work))
	r := mat.NewDense(k, k, nil)
	for i := range k {
		copy(r.RawRowView(i)[i:], q.RawRowView(i)[i:])
	}
	triangle := blas64.Triangular{Uplo: blas.Upper, Diag: blas.NonUnit, N: k, Stride: k, Data: r.RawMatrix().Data}
	if !lapack64.Trtri(triangle) {
		return nil, 0
	}
	if sigma = 1 / mat.Norm(r, 2); !(sigma > 1e-13*mat.Norm(p, 2)) {
		return nil, 0
	}
	lapack64.Orgqr(q.RawMatrix(), reflectors, work, len(work))
	inverse = mat.NewDense(k, rows, nil)
	inverse.Mul(r, q.T())
	return inverse, sigma
}

// solve fills in the solution for each symbol. The rows of B̂ for the shorter
// suffixes are rows of P̂ already.
func (in inquiry) solve(ctx context.Context, fit *learners.Fit, p, inverse *mat.Dense) error {
	const batch = 256
	rows, k := p.Dims()
	b, inner := mat.NewDense(rows, k, nil), (rows-1)/in.s
	for symbol := range in.s {
		for i := range inner {
			b.SetRow(i, p.RawRowView(i*in.s+symbol+1))
		}
		for first := inner; first < rows; first += batch {
			answers, err := in.ask(ctx, extended(fit.Suffixes[first:min(first+batch, rows)], symbol))
			if err != nil {
				return err
			}
			fill(b, first, answers, fit.States)
		}
		z := mat.NewDense(k, k, nil)
		z.Mul(inverse, b)
		fit.Solution = append(fit.Solution, z.RawMatrix().Data)
	}
	return ctx.Err()
}

// round sends a state to the one entry of its row that is above ½.
func (in inquiry) round(fit *learners.Fit, rankKnown bool) (*learners.Recovery, error) {
	k := len(fit.States)
	above := func(z float64) bool { return z > 0.5 }
	r, err := in.recovery(fit.States, func(i, symbol int) int {
		if !fit.FullRank {
			return automata.None
		}
		row := fit.Solution[symbol][i*k:][:k]
		j := slices.IndexFunc(row, above)
		if j < 0 || slices.ContainsFunc(row[j+1:], above) {
			return automata.None
		}
		return fit.States[j]
	})
	if err != nil {
		return nil, err
	}
	r.Fit, r.Certain = fit, fit.ErrorBound < 0.5
	if !fit.FullRank {
		r.Doubts = append(r.Doubts, "the system is rank-deficient, so it has no unique solution")
		return r, nil
	}
	if !rankKnown && !r.Certain {
		r.Doubts = append(r.Doubts, "the system may be rank-deficient: noise within the tolerance could hide that")
	}
	if missing := k*in.s - r.Machine.Transitions(); missing > 0 {
		r.Doubts = append(r.Doubts, fmt.Sprintf("%d rows of the solution do not round to one state", missing))
	}
	if !r.Certain {
		r.Doubts = append(r.Doubts, fmt.Sprintf("the error bound is %.3g, not below 0.5, so the transitions are not certified", fit.ErrorBound))
	}
	return r, nil
}

package truth

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
)

// maxConditionNumber is the σ_max/σ_min from which columns count as dependent. There a
// solver's rounding error, 1e-16 times this, reaches the margin of [roundingMargin].
const maxConditionNumber = 1e10

// condition returns a matrix's smallest singular value and the ∞-norm of its
// pseudoinverse. They are 0 and +Inf unless its columns are independent. It uses the
// SVD, and so shares no arithmetic with a learner that uses QR.
func condition(rows [][]float64) (sigma, inverseNorm float64) {
	if len(rows) == 0 || len(rows[0]) == 0 || len(rows) < len(rows[0]) {
		return 0, math.Inf(1)
	}
	var svd mat.SVD
	converged := svd.Factorize(mat.NewDense(len(rows), len(rows[0]), slices.Concat(rows...)), mat.SVDThin)
	if !converged {
		return 0, math.Inf(1)
	}
	values := svd.Values(nil)
	sigma = values[len(values)-1]
	if sigma*maxConditionNumber <= values[0] {
		return 0, math.Inf(1)
	}
	var u, v, inverse mat.Dense // the pseudoinverse is V·Σ⁻¹·Uᵀ
	svd.UTo(&u)
	svd.VTo(&v)
	v.Apply(func(_, j int, x float64) float64 { return x / values[j] }, &v)
	inverse.Mul(&v, u.T())
	return sigma, mat.Norm(&inverse, math.Inf(1))
}

// transpose returns the columns of a matrix that has at least one row.
func transpose(rows [][]float64) [][]float64 {
	columns := make([][]float64, len(rows[0]))
	for _, row := range rows {
		for j, x := range row {
			columns[j] = append(columns[j], x)
		}
	}
	return columns
}

// estimate returns the oracle's answers as a matrix of finite numbers, with a row for
// each suffix and a column for each state.
func estimate(
	ctx context.Context, oracle learners.Oracle, suffixes []automata.Word, states []int,
) ([][]float64, error) {
	if len(states) == 0 { // which to an oracle means all of them
		return make([][]float64, len(suffixes)), nil
	}
	rows, err := oracle.Estimate(ctx, suffixes, states)
	if err != nil {
		return nil, fmt.Errorf("the oracle gave no answer: %w", err)
	}
	notFinite := func(x float64) bool { return math.IsNaN(x) || math.IsInf(x, 0) }
	malformed := func(row []float64) bool { return len(row) != len(states) || slices.ContainsFunc(row, notFinite) }
	if len(rows) != len(suffixes) || slices.ContainsFunc(rows, malformed) {
		return nil, errors.New("the oracle's answer is not a finite number for each suffix and state")
	}
	return rows, nil
}

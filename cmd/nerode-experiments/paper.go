package main

import (
	"context"
	"math"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners/statistical"
)

// errorOrder is the exponent at which the paper sees the error fall, in n and in s.
const errorOrder = -0.3

// conjecturedNorm is the paper's bound ns·log s on ‖P†‖∞. The base is 2, as in the paper's τ.
func conjecturedNorm(n, s int) float64 {
	return float64(n*s) * math.Log2(float64(s))
}

// paperFigures returns the paper's figures of max |z − ẑ| and of ‖P†‖∞. The paper gives
// only the order of its curve for the error, so that starts at our first point.
func (e *experiment) paperFigures(ctx context.Context, along sweep) ([]figure, error) {
	x := along.variable
	errs := figure{
		name:    along.errorFigure,
		title:   "Maximum absolute error, " + along.fixed,
		columns: []string{x, "least squares", "c·" + x + "^−0.3"},
	}
	norms := figure{
		name:    along.normFigure,
		title:   "Infinity norm of the pseudoinverse of P, " + along.fixed,
		columns: []string{x, "measured", "n·s·log₂ s"},
	}
	rows, err := e.measureAlong(ctx, along, e.atPaperTolerance, func(n, s int, quantities [][]float64) []float64 {
		return []float64{median(quantities[0]), median(quantities[1]), conjecturedNorm(n, s)}
	})
	if err != nil {
		return nil, err
	}
	firstValue, firstError := rows[0][0], rows[0][1]
	for _, row := range rows {
		value, worst, norm, conjecture := row[0], row[1], row[2], row[3]
		reference := firstError * math.Pow(value/firstValue, errorOrder)
		errs.rows = append(errs.rows, []float64{value, worst, reference})
		norms.rows = append(norms.rows, []float64{value, norm, conjecture})
	}
	return []figure{errs, norms}, nil
}

// atPaperTolerance returns the error of least squares at the paper's first τ, and ‖P†‖∞.
func (e *experiment) atPaperTolerance(ctx context.Context, m *automata.Machine) ([]float64, error) {
	noisy, err := e.learn(ctx, statistical.LeastSquares, m, statistical.PaperTolerance(m.Size(), m.Alphabet().Len()))
	if err != nil {
		return nil, err
	}
	norm, err := e.inverseNorm(ctx, m)
	return []float64{maxError(m, noisy.Fit), norm}, err
}

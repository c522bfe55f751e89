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
	for _, value := range along.values {
		n, s := along.size(value)
		columns, err := e.sample(n, s, func(m *automata.Machine) ([]float64, error) {
			noisy, err := e.learn(ctx, statistical.LeastSquares, m, statistical.PaperTolerance(n, s))
			if err != nil {
				return nil, err
			}
			norm, err := e.inverseNorm(ctx, m)
			return []float64{maxError(m, noisy.Fit), norm}, err
		})
		if err != nil {
			return nil, err
		}
		worst := median(columns[0])
		reference := worst
		if len(errs.rows) > 0 {
			first := errs.rows[0]
			reference = first[1] * math.Pow(float64(value)/first[0], errorOrder)
		}
		errs.rows = append(errs.rows, []float64{float64(value), worst, reference})
		norms.rows = append(norms.rows, []float64{float64(value), median(columns[1]), conjecturedNorm(n, s)})
	}
	return []figure{errs, norms}, nil
}

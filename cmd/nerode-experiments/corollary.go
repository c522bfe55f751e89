package main

import (
	"context"
	"math"

	"gonum.org/v1/gonum/stat"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners/statistical"
)

// corollaryTolerance is the paper's second τ, log log ns / (3·‖P†‖∞·log ns), at which
// Corollary 2 puts the error below ½ with high probability.
func corollaryTolerance(n, s int, inverseNorm float64) float64 {
	logSize := math.Log(float64(n * s))
	return math.Log(logSize) / (3 * inverseNorm * logSize)
}

// atCorollaryTolerance runs least squares at the τ that Corollary 2 gives for this machine. If P lacks full
// rank that τ is 0, and the run finds no solution.
func (e *experiment) atCorollaryTolerance(ctx context.Context, m *automata.Machine) ([]float64, error) {
	norm, err := e.inverseNorm(ctx, m)
	if err != nil {
		return nil, err
	}
	tolerance := corollaryTolerance(m.Size(), m.Alphabet().Len(), norm)
	noisy, err := e.learn(ctx, statistical.LeastSquares, m, tolerance)
	if err != nil {
		return nil, err
	}
	exact, err := isExact(ctx, m, noisy)
	return []float64{indicator(exact), maxError(m, noisy.Fit)}, err
}

// corollaryFigure measures whether the τ of Corollary 2 is enough.
func (e *experiment) corollaryFigure(ctx context.Context, along sweep) ([]figure, error) {
	f := figure{
		name:    "corollary-" + along.variable,
		title:   "Least squares at the tolerance of Corollary 2, " + along.fixed,
		columns: []string{along.variable, "share of exact recoveries", "maximum absolute error"},
		linear:  true,
	}
	var err error
	f.rows, err = e.measureAlong(ctx, along, e.atCorollaryTolerance, func(_, _ int, quantities [][]float64) []float64 {
		isExact, errs := quantities[0], quantities[1]
		return []float64{stat.Mean(isExact, nil), median(errs)}
	})
	if err != nil {
		return nil, err
	}
	return []figure{f}, nil
}

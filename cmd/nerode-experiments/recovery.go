package main

import (
	"context"
	"fmt"

	"gonum.org/v1/gonum/stat"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/statistical"
)

// toleranceFactors multiply the paper's τ, in steps of about half an order of magnitude.
var toleranceFactors = []float64{0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000}

// recoveryFigure compares least squares with the sieve as the noise grows.
func (e *experiment) recoveryFigure(ctx context.Context) ([]figure, error) {
	f := figure{
		name:    "recovery",
		title:   fmt.Sprintf("Share of exact recoveries, n = %d, s = 2", e.fixed),
		columns: []string{"τ as a multiple of the paper's", "least squares", "sieve"},
		linear:  true,
	}
	for _, factor := range toleranceFactors {
		columns, err := e.sample(ctx, e.fixed, 2, func(ctx context.Context, m *automata.Machine) ([]float64, error) {
			return e.recoveries(ctx, m, factor*statistical.PaperTolerance(e.fixed, 2))
		})
		if err != nil {
			return nil, err
		}
		f.rows = append(f.rows, []float64{factor, stat.Mean(columns[0], nil), stat.Mean(columns[1], nil)})
	}
	return []figure{f}, nil
}

// recoveries says for least squares, and then for the sieve, whether it is exact at this tolerance.
func (e *experiment) recoveries(ctx context.Context, m *automata.Machine, tolerance float64) ([]float64, error) {
	var indicators []float64
	for _, learner := range []learners.StatisticalLearner{statistical.LeastSquares, statistical.Sieve{}.Learn} {
		recovery, err := e.learn(ctx, learner, m, tolerance)
		if err != nil {
			return nil, err
		}
		exact, err := isExact(ctx, m, recovery)
		if err != nil {
			return nil, err
		}
		indicators = append(indicators, indicator(exact))
	}
	return indicators, nil
}

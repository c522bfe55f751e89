package main

import (
	"context"
	"errors"
	"slices"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners/statistical"
)

// negligible is the share of the largest singular value below which another counts as zero.
// It is a hundred times the error that the exact oracle allows itself.
const negligible = 1e-12

// rankOfP returns the rank of P without noise, and its number of columns, one for each recurrent state.
func rankOfP(ctx context.Context, m *automata.Machine) (rank, columns int, err error) {
	states, err := recurrentStates(ctx, m)
	if err != nil {
		return 0, 0, err
	}
	oracle, err := statistical.Simulate(ctx, m, statistical.Settings{})
	if err != nil {
		return 0, 0, err
	}
	rows, err := oracle.Estimate(ctx, statistical.Suffixes(m.Size(), m.Alphabet().Len()), states)
	if err != nil {
		return 0, 0, err
	}
	p := mat.NewDense(len(rows), len(states), nil)
	for i, row := range rows {
		p.SetRow(i, row)
	}
	var svd mat.SVD
	if !svd.Factorize(p, mat.SVDNone) {
		return 0, 0, errors.New("the singular values of P did not converge")
	}
	return svd.Rank(negligible), len(states), nil
}

// rankFigure measures the paper's assumption that P has full rank.
func (e *experiment) rankFigure(ctx context.Context, along sweep) ([]figure, error) {
	f := figure{
		name:    "rank-" + along.variable,
		title:   "The rank of P, " + along.fixed,
		columns: []string{along.variable, "share of runs with full rank", "least rank / columns"},
		linear:  true,
	}
	var err error
	f.rows, err = e.measureAlong(ctx, along, measureRank, func(_, _ int, quantities [][]float64) []float64 {
		isFull, shares := quantities[0], quantities[1]
		return []float64{stat.Mean(isFull, nil), slices.Min(shares)}
	})
	if err != nil {
		return nil, err
	}
	return []figure{f}, nil
}

// measureRank says whether P has full rank, and what share of that it has.
func measureRank(ctx context.Context, m *automata.Machine) ([]float64, error) {
	rank, full, err := rankOfP(ctx, m)
	return []float64{indicator(rank == full), float64(rank) / float64(full)}, err
}

package main

import (
	"context"
	"fmt"
)

// A sweep varies n or s, and holds the other fixed.
type sweep struct {
	variable string // "n" or "s"
	fixed    string // what is held fixed, for a title
	values   []int
	size     func(value int) (n, s int)
	// errorFigure and normFigure are the names of the paper's figures for this sweep.
	errorFigure, normFigure string
}

// alongStates is the sweep over these numbers of states, at two symbols.
func alongStates(states []int) sweep {
	return sweep{
		variable: "n", fixed: "s = 2", values: states,
		size:        func(n int) (int, int) { return n, 2 },
		errorFigure: "figure1", normFigure: "figure3",
	}
}

func (e *experiment) sweeps() []sweep {
	return []sweep{alongStates(e.states), {
		variable: "s", fixed: fmt.Sprint("n = ", e.fixed), values: e.symbols,
		size:        func(s int) (int, int) { return e.fixed, s },
		errorFigure: "figure2", normFigure: "figure4",
	}}
}

// alongSweeps measures some figures against n, and the same against s. With an error it returns those finished.
func (e *experiment) alongSweeps(
	ctx context.Context, measure func(context.Context, sweep) ([]figure, error),
) ([]figure, error) {
	var all []figure
	for _, along := range e.sweeps() {
		figures, err := measure(ctx, along)
		if err != nil {
			return all, err
		}
		all = append(all, figures...)
	}
	return all, nil
}

// measureAlong takes a sample at each point of a sweep, and returns a row for each: the point's
// value, and then what summarise makes of the sample.
func (e *experiment) measureAlong(
	ctx context.Context, along sweep, measure measurement, summarise func(n, s int, quantities [][]float64) []float64,
) ([][]float64, error) {
	var rows [][]float64
	for _, value := range along.values {
		n, s := along.size(value)
		quantities, err := e.sample(ctx, n, s, measure)
		if err != nil {
			return nil, err
		}
		rows = append(rows, append([]float64{float64(value)}, summarise(n, s, quantities)...))
	}
	return rows, nil
}

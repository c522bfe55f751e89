package main

import (
	"context"
	"errors"
	"math"
	"slices"
	"sort"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/walk"
)

const (
	// maxWalkStates is the largest power of two at which package walk computes diameters and distances.
	maxWalkStates = 512
	// maxSteps ends the search for the mixing time, far above its median of 13 at the largest size.
	maxSteps = 256
)

// walksFigure measures the claims whose constants the paper leaves open: the diameter of
// Theorem 4, the convergence of Theorem 1 and Corollary 1, and ‖z‖₁ in Corollary 2.
func (e *experiment) walksFigure(ctx context.Context) ([]figure, error) {
	f := figure{name: "walks", title: "Random walks, s = 2", columns: []string{
		"n", "diameter / log₂ n", "steps to χ² ≤ 1/e", "the same, minimised", "largest ‖z‖₁", "log ns / log log ns",
	}}
	sizes := slices.DeleteFunc(slices.Clone(e.states), func(n int) bool {
		isPowerOfTwo := n&(n-1) == 0
		return !isPowerOfTwo || n > maxWalkStates
	})
	var err error
	f.rows, err = e.measureAlong(ctx, alongStates(sizes), measureWalk, summariseWalks)
	if err != nil {
		return nil, err
	}
	return []figure{f}, nil
}

// summariseWalks returns the median of each quantity, and then the order that Corollary 2 gives ‖z‖₁.
func summariseWalks(n, s int, quantities [][]float64) []float64 {
	var row []float64
	for _, values := range quantities {
		row = append(row, median(values))
	}
	logSize := math.Log(float64(n * s))
	return append(row, logSize/math.Log(logSize))
}

func measureWalk(ctx context.Context, m *automata.Machine) ([]float64, error) {
	minimal, err := automata.Minimize(ctx, m)
	if err != nil {
		return nil, err
	}
	diameter, steps, err := converge(ctx, m)
	_, minimalSteps, minimalErr := converge(ctx, minimal.(*automata.Machine))
	values := []float64{diameter / math.Log2(float64(m.Size())), steps, minimalSteps, float64(mostSources(m))}
	return values, errors.Join(err, minimalErr)
}

// mostSources returns the largest ‖z‖₁: the most states that one symbol leads to one state.
func mostSources(m *automata.Machine) (most int) {
	for symbol := range m.Alphabet().Len() {
		sources := make([]int, m.Size())
		for q := range m.Size() {
			sources[m.Next(q, symbol)]++
		}
		most = max(most, slices.Max(sources))
	}
	return most
}

// converge returns the diameter of the first closed component, and the steps after
// which its χ² distance is at most 1/e.
func converge(ctx context.Context, m *automata.Machine) (diameter, steps float64, err error) {
	components, err := walk.Components(m)
	if err != nil {
		return 0, 0, err
	}
	chain, err := components[0].Chain(ctx)
	if err != nil {
		return 0, 0, err
	}
	longest, err := components[0].Diameter(ctx)
	if err != nil {
		return 0, 0, err
	}
	first := sort.Search(maxSteps, func(t int) bool {
		d, _ := chain.Distances(ctx, t) // which fails only when ctx ends
		return d.ChiSquare <= 1/math.E
	})
	return float64(longest), float64(first), ctx.Err()
}

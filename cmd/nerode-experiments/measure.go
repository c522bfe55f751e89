package main

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"time"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/walk"
	"github.com/nerode/nerode/cmd/internal/supervisor"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/statistical"
)

// An experiment holds the flags that all figures share.
type experiment struct {
	runs    int
	fixed   int // the number of states, where something else varies
	states  []int
	symbols []int
	seed    uint64
	log     func(string)
}

// A measurement returns some quantities of a machine, always in the same order.
type measurement func(context.Context, *automata.Machine) ([]float64, error)

// sample measures some quantities on each of the runs' uniform DFAs, and returns
// each quantity's values in order of size.
func (e *experiment) sample(ctx context.Context, n, s int, measure measurement) ([][]float64, error) {
	start := time.Now()
	send, stop := supervisor.ShowNews(ctx, "")
	defer stop()
	var columns [][]float64
	for run := range e.runs {
		send(fmt.Sprintf("n = %d, s = %d: run %d of %d", n, s, run+1, e.runs))
		stream := uint64(run)<<32 | uint64(n)<<8 | uint64(s) // so that a point does not depend on the others
		random := rand.New(rand.NewPCG(e.seed, stream))
		m, err := automata.RandomMachine(random, automata.DFA, automata.Letters(s), n, 0)
		if err != nil {
			return nil, err
		}
		values, err := measure(ctx, m)
		if err != nil {
			return nil, err
		}
		if columns == nil {
			columns = make([][]float64, len(values))
		}
		for i, value := range values {
			columns[i] = append(columns[i], value)
			slices.Sort(columns[i])
		}
	}
	e.log(fmt.Sprintf("n = %d, s = %d: %.1f s", n, s, time.Since(start).Seconds()))
	return columns, nil
}

func median(sorted []float64) float64 {
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

// learn runs a learner against an oracle with uniform noise of this tolerance.
func (e *experiment) learn(
	ctx context.Context, learner learners.StatisticalLearner, m *automata.Machine, tolerance float64,
) (*learners.Recovery, error) {
	oracle, err := statistical.Simulate(ctx, m, statistical.Settings{Tolerance: min(1, tolerance), Seed: e.seed})
	if err != nil {
		return nil, err
	}
	return learner(ctx, oracle)
}

// inverseNorm returns ‖P†‖∞, from a run without noise. It is +Inf if P lacks full rank.
func (e *experiment) inverseNorm(ctx context.Context, m *automata.Machine) (float64, error) {
	exact, err := e.learn(ctx, statistical.LeastSquares, m, 0)
	if err != nil {
		return 0, err
	}
	return exact.Fit.InverseNorm, nil
}

// maxError returns max |z − ẑ| over the states that the learner kept, or +Inf if it found no solution.
func maxError(m *automata.Machine, fit *learners.Fit) (worst float64) {
	if fit == nil || !fit.FullRank {
		return math.Inf(1)
	}
	k := len(fit.States)
	for symbol, solution := range fit.Solution {
		for i, z := range solution {
			from := fit.States[i/k]
			to := fit.States[i%k]
			truth := indicator(m.Next(from, symbol) == to)
			worst = max(worst, math.Abs(z-truth))
		}
	}
	return worst
}

// recurrentStates returns the states that a long walk can be in, which are the columns of P.
func recurrentStates(ctx context.Context, m *automata.Machine) ([]int, error) {
	phi, err := walk.Limit(ctx, m, m.Start())
	var states []int
	for q, share := range phi {
		if share > 0 {
			states = append(states, q)
		}
	}
	return states, err
}

// isExact reports whether a recovery is the whole of the target's closed component.
func isExact(ctx context.Context, target *automata.Machine, r *learners.Recovery) (bool, error) {
	recurrent, err := recurrentStates(ctx, target)
	m := r.Machine
	if err != nil || !m.IsComplete() || m.Size() != len(recurrent) {
		return false, err
	}
	for i := range m.Size() {
		q, err := strconv.Atoi(m.Name(i)) // a random machine's states are named by their numbers
		if err != nil {
			return false, err
		}
		for symbol := range m.Alphabet().Len() {
			if m.Name(m.Next(i, symbol)) != target.Name(target.Next(q, symbol)) {
				return false, nil
			}
		}
	}
	return true, nil
}

// indicator is 1 or 0, so that its mean over the runs is a share.
func indicator(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"sort"
	"strconv"
	"time"

	"gonum.org/v1/gonum/stat"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/walk"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/statistical"
)

type experiment struct {
	runs, fixed     int
	states, symbols []int
	seed            uint64
	log             func(string)
}

// sample measures some quantities on each of the runs' uniform DFAs, and returns
// each quantity's values in order of size.
func (e *experiment) sample(n, s int, measure func(*automata.Machine) ([]float64, error)) (columns [][]float64, err error) {
	start := time.Now()
	for run := range e.runs {
		m, err := automata.RandomMachine(rand.New(rand.NewPCG(e.seed, uint64(run<<32|n<<8|s))), automata.DFA, automata.Letters(s), n, 0)
		if err != nil {
			return nil, err
		}
		values, err := measure(m)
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

func median(sorted []float64) float64 { return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2 }

// learn runs a learner with uniform noise at a multiple of the paper's τ.
func (e *experiment) learn(ctx context.Context, learner learners.StatisticalLearner, m *automata.Machine, factor float64) (*learners.Recovery, error) {
	tolerance := min(1, factor*statistical.PaperTolerance(m.Size(), m.Alphabet().Len()))
	oracle, err := statistical.Simulate(ctx, m, statistical.Settings{Tolerance: tolerance, Seed: e.seed})
	if err != nil {
		return nil, err
	}
	return learner(ctx, oracle)
}

// errorAndNorm returns the medians of max |z − ẑ| at the paper's τ, and of ‖P†‖∞,
// which comes from a run without noise.
func (e *experiment) errorAndNorm(ctx context.Context, n, s int) (worst, norm float64, err error) {
	columns, err := e.sample(n, s, func(m *automata.Machine) ([]float64, error) {
		noisy, err := e.learn(ctx, statistical.LeastSquares, m, 1)
		if err != nil {
			return nil, err
		}
		exact, err := e.learn(ctx, statistical.LeastSquares, m, 0)
		if err != nil {
			return nil, err
		}
		return []float64{maxError(m, noisy.Fit), exact.Fit.InverseNorm}, nil
	})
	if err != nil {
		return 0, 0, err
	}
	return median(columns[0]), median(columns[1]), nil
}

func maxError(m *automata.Machine, fit *learners.Fit) (worst float64) {
	if fit == nil || !fit.FullRank {
		return math.Inf(1)
	}
	for symbol, solution := range fit.Solution {
		for i, z := range solution {
			if k := len(fit.States); m.Next(fit.States[i/k], symbol) == fit.States[i%k] {
				z--
			}
			worst = max(worst, math.Abs(z))
		}
	}
	return worst
}

func (e *experiment) againstStates(ctx context.Context) ([]figure, error) {
	return e.paperFigures(ctx, 1, "n", "s = 2", e.states, func(n int) (int, int) { return n, 2 })
}

func (e *experiment) againstSymbols(ctx context.Context) ([]figure, error) {
	return e.paperFigures(ctx, 2, "s", fmt.Sprint("n = ", e.fixed), e.symbols, func(s int) (int, int) { return e.fixed, s })
}

// paperFigures returns a figure of errors and one of norms, numbered as in the paper.
// The paper gives only the order of its curve for the error, so that starts at our
// first point.
func (e *experiment) paperFigures(ctx context.Context, number int, x, fixed string, values []int, size func(int) (n, s int)) ([]figure, error) {
	errs := figure{name: fmt.Sprint("figure", number), title: "Maximum absolute error, " + fixed, columns: []string{x, "least squares", "c·" + x + "^−0.3"}}
	norms := figure{name: fmt.Sprint("figure", number+2), title: "Infinity norm of the pseudoinverse of P, " + fixed, columns: []string{x, "measured", "n·s·log s"}}
	for _, value := range values {
		n, s := size(value)
		worst, norm, err := e.errorAndNorm(ctx, n, s)
		if err != nil {
			return nil, err
		}
		reference := worst
		if len(errs.rows) > 0 {
			reference = errs.rows[0][1] * math.Pow(float64(value)/errs.rows[0][0], -0.3)
		}
		errs.rows = append(errs.rows, []float64{float64(value), worst, reference})
		norms.rows = append(norms.rows, []float64{float64(value), norm, float64(n*s) * math.Log(float64(s))})
	}
	return []figure{errs, norms}, nil
}

// isExact is 1 if a recovery has the whole of the target's closed component.
func isExact(ctx context.Context, target *automata.Machine, r *learners.Recovery) float64 {
	phi, err := walk.Limit(ctx, target, target.Start())
	recurrent := slices.DeleteFunc(phi, func(p float64) bool { return p == 0 })
	if m := r.Machine; err == nil && m.IsComplete() && m.Size() == len(recurrent) {
		for i := range m.Size() * m.Alphabet().Len() {
			q, _ := strconv.Atoi(m.Name(i % m.Size()))
			if symbol := i / m.Size(); m.Name(m.Next(i%m.Size(), symbol)) != target.Name(target.Next(q, symbol)) {
				return 0
			}
		}
		return 1
	}
	return 0
}

func (e *experiment) againstNoise(ctx context.Context) ([]figure, error) {
	f := figure{name: "recovery", title: fmt.Sprintf("Share of exact recoveries, n = %d, s = 2", e.fixed), columns: []string{"τ as a multiple of the paper's", "least squares", "sieve"}, linear: true}
	for _, factor := range []float64{0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000} {
		columns, err := e.sample(e.fixed, 2, func(m *automata.Machine) ([]float64, error) {
			solved, err := e.learn(ctx, statistical.LeastSquares, m, factor)
			sieved, otherErr := e.learn(ctx, statistical.Sieve{}.Learn, m, factor)
			if err = errors.Join(err, otherErr); err != nil {
				return nil, err
			}
			return []float64{isExact(ctx, m, solved), isExact(ctx, m, sieved)}, nil
		})
		if err != nil {
			return nil, err
		}
		f.rows = append(f.rows, []float64{factor, stat.Mean(columns[0], nil), stat.Mean(columns[1], nil)})
	}
	return []figure{f}, nil
}

// walks measures the claims whose constants the paper leaves open: the diameter of
// Theorem 4, the convergence of Theorem 1 and Corollary 1, and ‖z‖₁ in Corollary 2.
func (e *experiment) walks(ctx context.Context) ([]figure, error) {
	f := figure{name: "walks", title: "Random walks, s = 2", columns: []string{"n", "diameter / log₂ n", "steps to χ² ≤ 1/e", "the same, minimised", "largest ‖z‖₁", "log ns / log log ns"}}
	for _, n := range slices.DeleteFunc(slices.Clone(e.states), func(n int) bool { return n&(n-1) != 0 || n > 512 }) {
		columns, err := e.sample(n, 2, func(m *automata.Machine) ([]float64, error) {
			minimal, err := automata.Minimize(ctx, m)
			if err != nil {
				return nil, err
			}
			diameter, steps, err := converge(ctx, m)
			_, minimalSteps, otherErr := converge(ctx, minimal.(*automata.Machine))
			sources := make([]float64, 2*n)
			for i := range sources {
				sources[m.Next(i/2, i%2)*2+i%2]++
			}
			return []float64{diameter / math.Log2(float64(n)), steps, minimalSteps, slices.Max(sources)}, errors.Join(err, otherErr)
		})
		if err != nil {
			return nil, err
		}
		ns := math.Log(float64(2 * n))
		f.rows = append(f.rows, []float64{float64(n), median(columns[0]), median(columns[1]), median(columns[2]), median(columns[3]), ns / math.Log(ns)})
	}
	return []figure{f}, nil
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
	return float64(longest), float64(sort.Search(256, func(t int) bool {
		d, _ := chain.Distances(ctx, t)
		return d.ChiSquare <= 1/math.E
	})), err
}

package props

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"sync"

	"gonum.org/v1/gonum/mat"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/walk"
	"github.com/nerode/nerode/learners/statistical"
)

// A truth is what the suite knows of a statistical learner's target.
type truth struct {
	machine *automata.Machine // complete
	// component lists the states of the closed components that the start reaches.
	component  []int
	phi        []float64
	lightest   float64
	maxSources int // the greatest ‖z‖₁
	// rows returns P for the paper's suffixes, or nil if that is large.
	rows          func() [][]float64
	safeTolerance func() float64
}

// The premises of exact recovery are worked out up to these sizes.
const (
	maxAnalysedStates = 64
	maxAnalysedRows   = 2048
)

func newTruth(ctx context.Context, target automata.Automaton) (*truth, error) {
	m, err := target.(*automata.Machine).Complete()
	if err != nil {
		return nil, err
	}
	t := &truth{machine: m, lightest: 1}
	if t.phi, err = walk.Limit(ctx, m, max(m.Start(), 0)); err != nil {
		return nil, err
	}
	reachable := slices.Sorted(slices.Values(modelOf(m).reachable()))
	for _, component := range m.ClosedComponents() {
		if _, reached := slices.BinarySearch(reachable, component[0]); reached {
			t.component = append(t.component, component...)
		}
	}
	slices.Sort(t.component)
	sources := map[[2]int]int{}
	for _, q := range t.component {
		t.lightest = min(t.lightest, t.phi[q])
		for symbol := range m.Alphabet().Len() {
			into := [2]int{m.Next(q, symbol), symbol}
			sources[into]++
			t.maxSources = max(t.maxSources, sources[into])
		}
	}
	t.rows, t.safeTolerance = sync.OnceValue(t.distributions), sync.OnceValue(t.findSafeTolerance)
	return t, nil
}

// step returns p·M_σ, where p is indexed like the component.
func (t *truth) step(p []float64, symbol int) []float64 {
	next := make([]float64, len(p))
	for i, q := range t.component {
		j, _ := slices.BinarySearch(t.component, t.machine.Next(q, symbol))
		next[j] += p[i]
	}
	return next
}

func (t *truth) distributions() [][]float64 {
	n, s := t.machine.Size(), t.machine.Alphabet().Len()
	if n > maxAnalysedStates || math.Pow(float64(s), float64(statistical.Depth(n, s))) > maxAnalysedRows/2 {
		return nil
	}
	rows := [][]float64{pickAll(t.phi, t.component)}
	for i := range len(statistical.Suffixes(n, s)) - 1 {
		rows = append(rows, t.step(rows[i/s], i%s))
	}
	return rows
}

// findSafeTolerance returns a τ below which least squares is exact whatever the
// noise, or zero. Noise moves σ_min by at most τ·√(rows·columns), and each entry
// of the residual is at most τ·(1 + ‖z‖₁).
func (t *truth) findSafeTolerance() float64 {
	sigma, _ := condition(t.rows())
	rows := math.Sqrt(float64(len(t.rows())))
	if sigma < 1e-9 {
		return 0
	}
	return min(t.lightest/2, sigma/(rows*(2*float64(1+t.maxSources)+math.Sqrt(float64(len(t.component))))))
}

// condition returns a matrix's smallest singular value and the ∞-norm of its
// pseudoinverse, by SVD. They are 0 and +Inf unless its columns are independent.
func condition(rows [][]float64) (sigma, inverseNorm float64) {
	var svd mat.SVD
	if len(rows) == 0 || len(rows) < len(rows[0]) || !svd.Factorize(mat.NewDense(len(rows), len(rows[0]), slices.Concat(rows...)), mat.SVDThin) {
		return 0, math.Inf(1)
	}
	values := svd.Values(nil)
	if sigma = values[len(values)-1]; sigma <= 1e-10*values[0] {
		return 0, math.Inf(1)
	}
	var u, v, inverse mat.Dense
	svd.UTo(&u)
	svd.VTo(&v)
	v.Apply(func(_, j int, x float64) float64 { return x / values[j] }, &v)
	inverse.Mul(&v, u.T())
	return sigma, mat.Norm(&inverse, math.Inf(1))
}

// separable reports whether each wrong target of each transition is too light for
// it under one of the paper's suffixes, by more than noise can hide.
func (t *truth) separable(tau float64) bool {
	rows, s := t.rows(), t.machine.Alphabet().Len()
	if rows == nil || tau >= t.lightest/2 || s < 2 {
		return false
	}
	for symbol := range s {
		after := make([][]float64, len(rows))
		for y, row := range rows {
			after[y] = t.step(row, symbol)
		}
		for i, q := range t.component {
			struck := func(weight func(y int) float64) bool {
				for y, row := range rows {
					if row[i]-weight(y) > 4.1*tau {
						return true
					}
				}
				return false
			}
			if len(t.component) < t.machine.Size() && !struck(func(int) float64 { return 0 }) {
				return false
			}
			for j, to := range t.component {
				if to != t.machine.Next(q, symbol) && !struck(func(y int) float64 { return after[y][j] }) {
					return false
				}
			}
		}
	}
	return true
}

// sound fails on a state that is not recurrent, or a transition that is wrong.
func (t *truth) sound(result *automata.Machine) verdict {
	state := map[string]int{}
	for _, q := range t.component {
		state[t.machine.Name(q)] = q
	}
	for i := range result.Size() {
		q, recurrent := state[result.Name(i)]
		if !recurrent {
			return fails("the result has the state %q, which is transient", result.Name(i))
		}
		for symbol := range result.Alphabet().Len() {
			want := t.machine.Name(t.machine.Next(q, symbol))
			if to := result.Next(i, symbol); to != automata.None && result.Name(to) != want {
				return fails("%q leads from state %q to %q, but the result says %q", result.Alphabet().Name(symbol), result.Name(i), want, result.Name(to))
			}
		}
	}
	return holds
}

// whole fails unless the result is exactly the closed component.
func (t *truth) whole(result *automata.Machine) verdict {
	if v := t.sound(result); v.status == isFailed {
		return v
	}
	transitions := len(t.component) * result.Alphabet().Len()
	return demand(result.Transitions() == transitions, "the result has %d of the closed component's %d states, and %d of its %d transitions",
		result.Size(), len(t.component), result.Transitions(), transitions)
}

// withOracle draws a case's oracle. Most tolerances are derived from the target, to
// fall just inside the premise of exact recovery. The others test soundness.
func withOracle(ctx context.Context, rng *rand.Rand, c Case) (Case, error) {
	t, err := newTruth(ctx, c.Target)
	if err != nil {
		return c, err
	}
	paper := statistical.PaperTolerance(t.machine.Size(), t.machine.Alphabet().Len())
	o := &statistical.Settings{
		Tolerance: min(0.4, paper*pick(rng, 1e-7, 0.01, 0.1, 1, 1, 10)),
		Noise:     pick(rng, statistical.Uniform, statistical.Uniform, statistical.Extreme, statistical.Extreme, statistical.Exact),
	}
	if safe := t.safeTolerance(); safe > 0 && rng.IntN(4) > 0 {
		o.Tolerance = safe * pick(rng, 0.99, 0.9, 0.3, 0.001)
	}
	if rng.IntN(6) == 0 {
		o.Length = pick(rng, 5, 40, 200)
	}
	c.Oracle = o
	return c, nil
}

package automata

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"
)

// strongest returns, for each pair of states, the largest size of a weight between them.
func (w RealWeights) strongest() [][]float64 {
	n := len(w.Initial)
	sizes := draw(n, func() []float64 { return make([]float64, n) })
	for _, m := range w.Matrices {
		for i, row := range sizes {
			for j, weight := range m.RawRowView(i) {
				row[j] = max(row[j], math.Abs(weight))
			}
		}
	}
	return sizes
}

// connected marks the states that a path of non-zero weights joins to an initial weight, and
// those that one joins to a final weight.
func (w RealWeights) connected() (fromInitial, toFinal []bool) {
	sizes := w.strongest()
	return flood(w.Initial, func(i, j int) bool { return sizes[i][j] != 0 }),
		flood(w.Final, func(i, j int) bool { return sizes[j][i] != 0 })
}

func flood(sources []float64, leads func(from, to int) bool) []bool {
	marked := make([]bool, len(sources))
	var queue []int
	for q, weight := range sources {
		if weight != 0 {
			marked[q] = true
			queue = append(queue, q)
		}
	}
	for i := 0; i < len(queue); i++ {
		for to := range marked {
			if !marked[to] && leads(queue[i], to) {
				marked[to] = true
				queue = append(queue, to)
			}
		}
	}
	return marked
}

// trim drops the states that lie on no path from an initial weight to a final one.
func (a *Real) trim() *Real {
	fromInitial, toFinal := a.w.connected()
	var kept []int
	for q := range a.Size() {
		if fromInitial[q] && toFinal[q] {
			kept = append(kept, q)
		}
	}
	if len(kept) == a.Size() {
		return a
	}
	w := zeroWeights(a.w.Alphabet, len(kept))
	for i, q := range kept {
		w.Initial[i] = a.w.Initial[q]
		w.Final[i] = a.w.Final[q]
		if a.w.Names != nil {
			w.Names = append(w.Names, a.w.Names[q])
		}
		for symbol, m := range w.Matrices {
			for j, to := range kept {
				m.Set(i, j, a.w.Matrices[symbol].At(q, to))
			}
		}
	}
	return &Real{w: w}
}

// A balanced automaton is a trim one, scaled by powers of two, which round nothing. Each state
// has about as much weight coming in as going out, and the largest weight in the initial vector,
// in the final vector and in the matrices is near 1. So one threshold suits all its states.
// The original gives a word w the weight that this one does, times 2^(exponent + growth × |w|).
type balanced struct {
	RealWeights
	exponent, growth int
}

// maxBalancingSweeps ends a balancing that still creeps along a chain. Any scaling keeps the
// automaton's function, and most settle in under ten sweeps.
const maxBalancingSweeps = 100

// balance is Osborne's iteration, on the exponents of the weights.
func (a *Real) balance() balanced {
	w := a.trim().Weights()
	g := newExponentGraph(w)
	for range maxBalancingSweeps {
		if !g.sweep() {
			break
		}
	}
	initial, step, final := g.largest()
	for i, shift := range g.shifts {
		w.Initial[i] = math.Ldexp(w.Initial[i], int(shift-initial))
		w.Final[i] = math.Ldexp(w.Final[i], int(-shift-final))
		for _, m := range w.Matrices {
			row := m.RawRowView(i)
			for j := range row {
				row[j] = math.Ldexp(row[j], int(g.shifts[j]-shift-step))
			}
		}
	}
	return balanced{w, int(initial + final), int(step)}
}

// An exponentGraph holds the binary exponents of weights, with −∞ for 0. The weights into state
// q are to be multiplied by 2^shifts[q], and those out of it divided.
type exponentGraph struct {
	initial, final, shifts []float64
	steps                  [][]float64
}

func newExponentGraph(w RealWeights) exponentGraph {
	exponents := func(weights []float64) []float64 {
		logs := make([]float64, len(weights))
		for i, weight := range weights {
			logs[i] = math.Logb(weight)
		}
		return logs
	}
	g := exponentGraph{initial: exponents(w.Initial), final: exponents(w.Final), shifts: make([]float64, len(w.Final))}
	for _, row := range w.strongest() {
		g.steps = append(g.steps, exponents(row))
	}
	return g
}

// largest returns the largest shifted exponent in each part, or 0 for a part that is all zeros.
func (g exponentGraph) largest() (initial, step, final float64) {
	if len(g.shifts) == 0 {
		return 0, 0, 0
	}
	initial, step, final = math.Inf(-1), math.Inf(-1), math.Inf(-1)
	for i, shift := range g.shifts {
		initial = max(initial, g.initial[i]+shift)
		final = max(final, g.final[i]-shift)
		for j, exponent := range g.steps[i] {
			step = max(step, exponent+g.shifts[j]-shift)
		}
	}
	if math.IsInf(step, -1) {
		step = 0
	}
	return initial, step, final
}

// sweep balances each state in turn, and reports whether any changed.
func (g exponentGraph) sweep() (changed bool) {
	initial, step, final := g.largest()
	for q, shift := range g.shifts {
		in := g.initial[q] + shift - initial
		out := g.final[q] - shift - final
		for other, otherShift := range g.shifts {
			if other != q {
				in = max(in, g.steps[other][q]+shift-otherShift-step)
				out = max(out, g.steps[q][other]+otherShift-shift-step)
			}
		}
		change := math.Trunc((out - in) / 2)
		g.shifts[q] += change
		changed = changed || change != 0
	}
	return changed
}

// reverse returns the weights that give each word the weight of its mirror image.
func (w RealWeights) reverse() RealWeights {
	w.Initial, w.Final = w.Final, w.Initial
	w.Matrices = slices.Clone(w.Matrices)
	for symbol, m := range w.Matrices {
		w.Matrices[symbol] = mat.DenseCopyOf(m.T())
	}
	return w
}

package automata

import (
	"context"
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
// has about as much weight coming in as going out, the heaviest path weighs about 1, and
// no weight is much above 1. So one threshold suits all its states.
// The original gives a word w the weight that this one does, times 2^(exponent + growth × |w|).
type balanced struct {
	RealWeights
	exponent, growth int
}

// minGrowthGap is the gap between two exponents of growth below which they scale states alike.
const minGrowthGap = 3

// balancings returns one or two ways to balance a, which differ in the growth that they expect of
// a symbol. The first expects that of the largest weight in the matrices, so weights that are
// tiny beside it, as rounding errors are, stay tiny. The last expects that of the automaton's own
// paths, which no scaling of its states can disguise.
func (a *Real) balancings(ctx context.Context) ([]balanced, error) {
	w := a.trim().w
	g := newExponentGraph(w)
	written := g.largestStep()
	own, err := g.growth(ctx)
	if err != nil {
		return nil, err
	}
	all := []balanced{g.balance(w, written)}
	if math.Abs(written-own) >= minGrowthGap {
		all = append(all, g.balance(w, own))
	}
	return all, nil
}

// An exponentGraph holds the binary exponents of weights, with −∞ for 0. A path's exponent is
// the sum of its steps'.
type exponentGraph struct {
	initial, final []float64
	steps          [][]float64
}

func newExponentGraph(w RealWeights) exponentGraph {
	exponents := func(weights []float64) []float64 {
		logs := make([]float64, len(weights))
		for i, weight := range weights {
			logs[i] = math.Logb(weight)
		}
		return logs
	}
	g := exponentGraph{initial: exponents(w.Initial), final: exponents(w.Final)}
	for _, row := range w.strongest() {
		g.steps = append(g.steps, exponents(row))
	}
	return g
}

// largestSum returns the largest x[i] + y[i], or −∞ if there is none.
func largestSum(x, y []float64) float64 {
	largest := math.Inf(-1)
	for i := range x {
		largest = max(largest, x[i]+y[i])
	}
	return largest
}

func isZeroExponent(exponent float64) bool { return math.IsInf(exponent, -1) }

// largestStep returns the largest exponent of a step, or 0 if there is no step.
func (g exponentGraph) largestStep() float64 {
	largest := math.Inf(-1)
	for _, row := range g.steps {
		largest = max(largest, slices.Max(row))
	}
	if isZeroExponent(largest) {
		return 0
	}
	return largest
}

// advance returns the largest exponent with which one more step reaches each state.
func (g exponentGraph) advance(from []float64) []float64 {
	next := slices.Repeat([]float64{math.Inf(-1)}, len(from))
	for i, exponent := range from {
		if isZeroExponent(exponent) {
			continue
		}
		for j, step := range g.steps[i] {
			next[j] = max(next[j], exponent+step)
		}
	}
	return next
}

// growth returns the largest mean exponent of a cycle, by Karp's algorithm, rounded up. Without
// a cycle it is the slope from the shortest paths to the longest.
func (g exponentGraph) growth(ctx context.Context) (float64, error) {
	n := len(g.initial)
	paths := [][]float64{g.initial} // the largest exponent, by length and last state
	for length := range n {
		if ctx.Err() != nil {
			return 0, ctx.Err()
		}
		paths = append(paths, g.advance(paths[length]))
	}
	cycle := math.Inf(-1)
	for q, longest := range paths[n] {
		if isZeroExponent(longest) {
			continue
		}
		mean := math.Inf(1)
		for length := range n {
			mean = min(mean, (longest-paths[length][q])/float64(n-length))
		}
		cycle = max(cycle, mean)
	}
	if !isZeroExponent(cycle) {
		return math.Ceil(cycle), nil
	}
	var lengths, exponents []float64
	for length, path := range paths {
		if exponent := largestSum(path, g.final); !isZeroExponent(exponent) {
			lengths = append(lengths, float64(length))
			exponents = append(exponents, exponent)
		}
	}
	last := len(lengths) - 1
	if last < 1 {
		return g.largestStep(), nil
	}
	return math.Ceil((exponents[last] - exponents[0]) / (lengths[last] - lengths[0])), nil
}

// heaviest returns, for each state, the largest exponent of a path from the sources, less growth
// for each step. It is Bellman and Ford's iteration, which ends since no cycle outgrows growth.
func heaviest(sources []float64, growth float64, step func(from, to int) float64) []float64 {
	best := slices.Clone(sources)
	for changed := true; changed; {
		changed = false
		for from := range best {
			for to := range best {
				if exponent := best[from] + step(from, to) - growth; exponent > best[to] {
					best[to] = exponent
					changed = true
				}
			}
		}
	}
	return best
}

// balance scales each state so that the heaviest paths into it and out of it weigh the same.
func (g exponentGraph) balance(w RealWeights, growth float64) balanced {
	w = w.clone()
	if len(w.Initial) == 0 {
		return balanced{RealWeights: w}
	}
	in := heaviest(g.initial, growth, func(i, j int) float64 { return g.steps[i][j] })
	out := heaviest(g.final, growth, func(i, j int) float64 { return g.steps[j][i] })
	half := int(largestSum(in, out)) / 2
	shift := func(q int) int { return int(out[q]-in[q]) >> 1 }
	for i := range in {
		w.Initial[i] = math.Ldexp(w.Initial[i], shift(i)-half)
		w.Final[i] = math.Ldexp(w.Final[i], -shift(i)-half)
		for _, m := range w.Matrices {
			row := m.RawRowView(i)
			for j := range row {
				row[j] = math.Ldexp(row[j], shift(j)-shift(i)-int(growth))
			}
		}
	}
	return balanced{w, 2 * half, int(growth)}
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

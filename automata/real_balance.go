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
	rates            growthRates // of the original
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
	rates, err := g.rates(ctx)
	if err != nil {
		return nil, err
	}
	all := []balanced{g.balance(ctx, w, rates.written)}
	if rates.hasOwn() && math.Abs(rates.written-rates.own) >= minGrowthGap {
		all = append(all, g.balance(ctx, w, rates.own))
	}
	for i := range all {
		all[i].rates = rates
	}
	return all, ctx.Err()
}

// slowedTo balances a for a lower growth than b, its first balancing, expects, as far as its own
// paths allow. A growth that is too high makes the terms of a word look larger than they are.
func (a *Real) slowedTo(ctx context.Context, growth float64, b balanced) balanced {
	if b.rates.hasOwn() {
		growth = max(growth, b.rates.own)
	}
	growth = math.Ceil(growth)
	if b.rates.written-growth < minGrowthGap {
		return b
	}
	w := a.trim().w
	slowed := newExponentGraph(w).balance(ctx, w, growth)
	slowed.rates = b.rates
	return slowed
}

// heaviest returns, for each state, the largest exponent of a path from the sources, less growth
// for each step. It is Bellman and Ford's iteration, which ends since no cycle outgrows growth.
func heaviest(ctx context.Context, sources []float64, growth float64, step func(from, to int) float64) []float64 {
	best := slices.Clone(sources)
	for changed := true; changed && ctx.Err() == nil; {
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
// The result is of no use once ctx is done.
func (g exponentGraph) balance(ctx context.Context, w RealWeights, growth float64) balanced {
	w = w.clone()
	if len(w.Initial) == 0 {
		return balanced{RealWeights: w}
	}
	in := heaviest(ctx, g.initial, growth, func(i, j int) float64 { return g.steps[i][j] })
	out := heaviest(ctx, g.final, growth, func(i, j int) float64 { return g.steps[j][i] })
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
	return balanced{RealWeights: w, exponent: 2 * half, growth: int(growth)}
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

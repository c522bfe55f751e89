package automata

import (
	"context"
	"math"
	"slices"
)

// growthRates holds three estimates of the binary exponent by which one symbol multiplies a weight.
// None serves alone. Scaling the states changes the first and the last, and rounding errors in
// place of zeros can change the second.
type growthRates struct {
	// written is the exponent of the largest weight in the matrices.
	written float64
	// own is the largest mean exponent of a cycle. Without a cycle it is the slope from the shortest
	// paths to the longest. If all paths have one length, it is +∞, which bounds nothing.
	own float64
	// attained is the steepest slope from the product of the largest initial and final weights
	// to the weight of a path. If no path has a step, it is +∞.
	attained float64
}

func (r growthRates) hasOwn() bool { return !math.IsInf(r.own, 1) }

// maxAttainedGap is half the bits of a float64. Steps that are lighter than the largest by more than
// this show states of uneven scales, whose initial and final weights say nothing about growth.
const maxAttainedGap = 26

// upper returns a rate that the function does not pass, even if its cycles are only rounding errors.
func (r growthRates) upper() float64 {
	switch {
	case !r.hasOwn():
		return r.attained
	case r.written-r.attained > maxAttainedGap:
		return r.own
	}
	return max(r.own, r.attained)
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

// rates estimates the growth of a trim automaton.
func (g exponentGraph) rates(ctx context.Context) (growthRates, error) {
	paths := [][]float64{g.initial} // the largest exponent, by length and last state
	for length := range len(g.initial) {
		if err := ctx.Err(); err != nil {
			return growthRates{}, err
		}
		paths = append(paths, g.advance(paths[length]))
	}
	weights := make([]float64, len(paths)) // the largest exponent of a whole path, by length
	for length, path := range paths {
		weights[length] = largestSum(path, g.final)
	}
	own := largestCycleMean(paths)
	if isZeroExponent(own) {
		own = overallSlope(weights)
	}
	return growthRates{written: g.largestStep(), own: math.Ceil(own), attained: g.steepestSlope(weights)}, nil
}

// largestCycleMean is Karp's algorithm. It returns −∞ if there is no cycle.
func largestCycleMean(paths [][]float64) float64 {
	n := len(paths) - 1
	largest := math.Inf(-1)
	for q, longest := range paths[n] {
		if isZeroExponent(longest) {
			continue
		}
		mean := math.Inf(1)
		for length := range n {
			mean = min(mean, (longest-paths[length][q])/float64(n-length))
		}
		largest = max(largest, mean)
	}
	return largest
}

// overallSlope returns the slope from the first length that has a weight to the last, or +∞ if
// fewer than two have one.
func overallSlope(weights []float64) float64 {
	var lengths []int
	for length, weight := range weights {
		if !isZeroExponent(weight) {
			lengths = append(lengths, length)
		}
	}
	if len(lengths) < 2 {
		return math.Inf(1)
	}
	first, last := lengths[0], lengths[len(lengths)-1]
	return (weights[last] - weights[first]) / float64(last-first)
}

// steepestSlope returns the attained rate of [growthRates].
func (g exponentGraph) steepestSlope(weights []float64) float64 {
	if isZeroExponent(slices.Max(weights)) {
		return math.Inf(1)
	}
	ends := slices.Max(g.initial) + slices.Max(g.final)
	steepest := math.Inf(-1)
	for length := 1; length < len(weights); length++ {
		steepest = max(steepest, (weights[length]-ends)/float64(length))
	}
	if isZeroExponent(steepest) {
		return math.Inf(1)
	}
	return steepest
}

// growthSlack is the error allowed to a rate, in bits for each symbol. An exponent drops up to one
// bit of its weight, and the sum of many paths outweighs the heaviest.
const growthSlack = 3

// envelope takes the exponent of the largest weight at each length, and returns for each length
// the largest exponent that those suggest for it. It carries a weight to other lengths at the rate
// of the slower of two automata, so the faster one cannot excuse its own errors.
func envelope(heaviest []float64, a, b growthRates) []float64 {
	forward := min(a.upper(), b.upper()) + growthSlack
	backward := min(a.own, b.own, max(a.written, b.written)) - growthSlack
	bounds := slices.Clone(heaviest)
	for from, weight := range heaviest {
		if isZeroExponent(weight) {
			continue
		}
		for to := range from {
			bounds[to] = max(bounds[to], weight-backward*float64(from-to))
		}
		for to := from + 1; to < len(bounds); to++ {
			bounds[to] = max(bounds[to], weight+forward*float64(to-from))
		}
	}
	return bounds
}

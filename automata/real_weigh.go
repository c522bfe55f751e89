package automata

import (
	"math"
	"math/big"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// A weigher evaluates words from both ends.
type weigher struct {
	balanced
	reversed    RealWeights
	largestStep float64 // the largest entry of the matrices
}

func newWeigher(b balanced) weigher {
	return weigher{b, b.reverse(), largestEntry(slices.Concat(b.strongest()...))}
}

// A weighing is the weight of a word, with the sizes of the terms that make it up.
// A big.Float serves for its range: it has the precision of a float64 here.
type weighing struct {
	weight      *big.Float
	largestTerm *big.Float // T(w) of [Real.Compare]
	rounding    *big.Float // a bound on the weight's error
}

// significant returns the weight, or 0 if that is lost in rounding.
func (w weighing) significant() *big.Float {
	if size(w.weight).Cmp(w.rounding) <= 0 {
		return new(big.Float)
	}
	return w.weight
}

func (w weigher) weigh(word Word) weighing {
	mirror := slices.Clone(word)
	slices.Reverse(mirror)
	forward := w.trajectory(word)
	backward := w.reversed.trajectory(mirror)
	exponent := w.exponent + w.growth*len(word)
	largestTerm := new(big.Float)
	summed := new(big.Float) // the sizes of all that is added up, at each cut
	addCut := func(before, after scaledVector, between, sum float64) {
		shift := exponent + before.exponent + after.exponent
		term := largestEntry(before.vector) * between * largestEntry(after.vector)
		largestTerm = largestOf(largestTerm, scaled(term, shift))
		summed.Add(summed, scaled(sum, shift))
	}
	for i, before := range forward {
		after := backward[len(word)-i]
		addCut(before, after, 1, absoluteDot(before.vector, after.vector))
		if i < len(word) && len(before.vector) > 0 {
			after = backward[len(word)-i-1] // the cut across the next symbol
			addCut(before, after, w.largestStep, absoluteProduct(before.vector, w.Matrices[word[i]], after.vector))
		}
	}
	last := forward[len(word)]
	return weighing{
		weight:      scaled(floats.Dot(last.vector, w.Final), exponent+last.exponent),
		largestTerm: largestTerm,
		rounding:    summed.Mul(summed, big.NewFloat(roundingsPerTerm*epsilon)),
	}
}

// roundingsPerTerm allows for the rounding of a stored weight, of a product and of a sum, twice over.
const roundingsPerTerm = 4

// A scaledVector stands for vector × 2^exponent.
type scaledVector struct {
	vector   []float64
	exponent int
}

// trajectory returns the vector of each prefix of a word.
func (w RealWeights) trajectory(word Word) []scaledVector {
	vectors := []scaledVector{{w.Initial, 0}}
	for i, symbol := range word {
		next := w.step(vectors[i].vector, symbol)
		vectors = append(vectors, scaledVector{next, vectors[i].exponent + rescale(next)})
	}
	return vectors
}

// largestEntry is the ∞-norm. That of package floats calls math.Max, which is not inlined.
func largestEntry(v []float64) (largest float64) {
	for _, x := range v {
		largest = max(largest, math.Abs(x))
	}
	return largest
}

func absoluteDot(u, v []float64) (sum float64) {
	for i, x := range u {
		sum += math.Abs(x * v[i])
	}
	return sum
}

// absoluteProduct returns u·m·v, with each term taken at its size.
func absoluteProduct(u []float64, m *mat.Dense, v []float64) (sum float64) {
	for i, x := range u {
		if x != 0 {
			sum += math.Abs(x) * absoluteDot(m.RawRowView(i), v)
		}
	}
	return sum
}

func scaled(x float64, exponent int) *big.Float {
	return new(big.Float).SetMantExp(big.NewFloat(x), exponent)
}

func size(x *big.Float) *big.Float { return new(big.Float).Abs(x) }

func distance(x, y *big.Float) *big.Float { return size(new(big.Float).Sub(x, y)) }

func largestOf(numbers ...*big.Float) *big.Float { return slices.MaxFunc(numbers, (*big.Float).Cmp) }

func smallestOf(numbers ...*big.Float) *big.Float { return slices.MinFunc(numbers, (*big.Float).Cmp) }

// exponentAbove returns the exponent of the first power of two above the size of x, or −∞ for 0.
func exponentAbove(x *big.Float) float64 {
	if x.Sign() == 0 {
		return math.Inf(-1)
	}
	return float64(x.MantExp(nil))
}

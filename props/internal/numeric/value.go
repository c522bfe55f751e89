// Package numeric is what the suite knows of a target over R: its values to the last bit,
// its numerical rank and its conditioning.
package numeric

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/nerode/nerode/automata"
)

// Epsilon is the distance from 1 to the next float64.
const Epsilon = 0x1p-52

// A double is a number of about 106 bits, as the sum of two floats.
type double struct{ high, low float64 }

// plusProduct returns d + x·y, by Ogita, Rump and Oishi's compensated dot product.
func (d double) plusProduct(x, y double) double {
	product := float64(x.high * y.high) // the conversion forbids fusing it into the sum
	lost := math.FMA(x.high, y.high, -product) + x.high*y.low + x.low*y.high
	sum := d.high + product
	added := sum - d.high
	lost += (d.high - (sum - added)) + (product - added)
	return double{sum, d.low + lost}
}

type vector []double

func widen(xs []float64) vector {
	v := make(vector, len(xs))
	for i, x := range xs {
		v[i].high = x
	}
	return v
}

func (v vector) rounded() []float64 {
	xs := make([]float64, len(v))
	for i, x := range v {
		xs[i] = x.high + x.low
	}
	return xs
}

func (v vector) times(m mat.Matrix) vector {
	next := make(vector, len(v))
	for i, x := range v {
		if x == (double{}) {
			continue
		}
		for j := range next {
			if weight := m.At(i, j); weight != 0 {
				next[j] = next[j].plusProduct(x, double{high: weight})
			}
		}
	}
	return next
}

func (v vector) dot(other vector) float64 {
	var sum double
	for i, x := range v {
		sum = sum.plusProduct(x, other[i])
	}
	return sum.high + sum.low
}

// A Function gives the weights of words in twice the precision of a float64, and rounds them
// once. So the error that is left in a comparison is the subject's.
type Function struct{ weights automata.RealWeights }

// FunctionOf returns the function that an automaton computes.
func FunctionOf(a *automata.Real) Function { return Function{a.Weights()} }

func (f Function) forward(prefix automata.Word) vector {
	v := widen(f.weights.Initial)
	for i := 0; i < len(prefix) && len(v) > 0; i++ {
		v = v.times(f.weights.Matrices[prefix[i]])
	}
	return v
}

func (f Function) backward(suffix automata.Word) vector {
	v := widen(f.weights.Final)
	for i := len(suffix) - 1; i >= 0 && len(v) > 0; i-- {
		v = v.times(f.weights.Matrices[suffix[i]].T())
	}
	return v
}

// At returns the weight of a word. It is NaN or infinite if the weight overflows.
func (f Function) At(w automata.Word) float64 { return f.forward(w).dot(f.backward(nil)) }

// Reaches reports whether any state has a weight after a prefix.
func (f Function) Reaches(prefix automata.Word) bool {
	return slices.ContainsFunc(f.forward(prefix), func(x double) bool { return x.high != 0 })
}

// Block returns the entries of the Hankel matrix in these rows and columns, by their indices.
func (f Function) Block(rows, columns []automata.Word) func(i, j int) float64 {
	forward := make([]vector, len(rows))
	backward := make([]vector, len(columns))
	for i, prefix := range rows {
		forward[i] = f.forward(prefix)
	}
	for j, suffix := range columns {
		backward[j] = f.backward(suffix)
	}
	return func(i, j int) float64 { return forward[i].dot(backward[j]) }
}

// Distance returns |x − y|, and takes NaN to be infinitely far from everything.
func Distance(x, y float64) float64 {
	if distance := math.Abs(x - y); !math.IsNaN(distance) {
		return distance
	}
	return math.Inf(1)
}

package automata

import (
	"fmt"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// maxStretch is how far a singular value of a random matrix lies from 1. It is enough that a
// transpose is not an inverse, and so little that a thousand steps keep a weight in range.
const maxStretch = 0.1

// RandomReal returns a well-conditioned automaton. Each matrix is a uniform orthogonal one with
// its rows stretched by 0.9 to 1.1, so one symbol changes the length of a vector by at most a
// tenth. The initial and final vectors have uniform directions, and lengths that make the weight
// of a word about 1 in size.
func RandomReal(rng *rand.Rand, alphabet Alphabet, dimension int) (*Real, error) {
	if err := CheckDimension(dimension, alphabet.Len()); err != nil {
		return nil, err
	}
	w := RealWeights{Alphabet: alphabet}
	if dimension > 0 {
		w.Initial = randomDirection(rng, dimension, 1)
		w.Final = randomDirection(rng, dimension, math.Sqrt(float64(dimension)))
		w.Matrices = draw(alphabet.Len(), func() *mat.Dense { return nearlyOrthogonal(rng, dimension) })
	}
	return NewReal(w)
}

func randomDirection(rng *rand.Rand, n int, length float64) []float64 {
	v := draw(n, rng.NormFloat64)
	floats.Scale(length/floats.Norm(v, 2), v)
	return v
}

func nearlyOrthogonal(rng *rand.Rand, n int) *mat.Dense {
	var (
		qr   mat.QR
		q, r mat.Dense
	)
	qr.Factorize(mat.NewDense(n, n, draw(n*n, rng.NormFloat64)))
	qr.QTo(&q)
	qr.RTo(&r)
	m := mat.DenseCopyOf(q.T())
	for i := range n {
		// Q is uniform only once it has the signs that make R's diagonal positive.
		floats.Scale(math.Copysign(between(rng, 1-maxStretch, 1+maxStretch), r.At(i, i)), m.RawRowView(i))
	}
	return m
}

func between(rng *rand.Rand, low, high float64) float64 { return low + (high-low)*rng.Float64() }

const (
	// A random state stops with a probability between these, so the mean length is 4 to 19.
	minStop = 0.05
	maxStop = 0.2
	// minShare is the least that one transition weighs beside another of its state, so that a
	// modest sample shows them all.
	minShare = 0.2
	// minTransitions gives each state its edge on a cycle through all states, and one other.
	minTransitions = 2
)

// RandomProbabilistic returns a sparse probabilistic automaton that starts in state 0. Every
// state can be reached, stops with a probability of 0.05 to 0.2, and has transitions on about
// half of the symbols. It need not be deterministic. The mean length of a word is 4 to 19.
func RandomProbabilistic(rng *rand.Rand, alphabet Alphabet, states int) (*Real, error) {
	symbols := alphabet.Len()
	if states < 1 || symbols < 1 {
		return nil, fmt.Errorf("a random probabilistic automaton needs a state and a symbol, and has %d and %d",
			states, symbols)
	}
	if err := CheckDimension(states, symbols); err != nil {
		return nil, err
	}
	w := zeroWeights(alphabet, states)
	w.Initial[0] = 1
	for q := range states {
		w.Final[q] = between(rng, minStop, maxStop)
		shares := draw(minTransitions+symbols/2, func() float64 { return between(rng, minShare, 1) })
		floats.Scale((1-w.Final[q])/floats.Sum(shares), shares)
		order := rng.Perm(symbols)
		for i, share := range shares {
			to := (q + 1) % states // a cycle through all the states
			if i > 0 {
				to = rng.IntN(states)
			}
			w.Matrices[order[i%symbols]].RawRowView(q)[to] += share
		}
	}
	return NewReal(w)
}

// Package reals holds what teachers, testers and learners share over R: the vectors that words
// reach, and the scale against which two weights are compared.
package reals

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/nerode/nerode/automata"
)

// A Vector is Entries × 2^Exponent, so that no word is too long for it.
type Vector struct {
	Entries  []float64
	Exponent int
}

// NewVector returns a copy of the entries, scaled so that the largest is near 1.
func NewVector(entries []float64) Vector { return scaled(slices.Clone(entries), 0) }

func scaled(entries []float64, exponent int) Vector {
	_, shift := math.Frexp(Largest(entries))
	for i := range entries {
		entries[i] = math.Ldexp(entries[i], -shift)
	}
	return Vector{entries, exponent + shift}
}

// Largest returns the greatest absolute value, or 0 if there are no entries.
func Largest(entries []float64) float64 { return floats.Norm(entries, math.Inf(1)) }

// Dot returns the inner product, which is infinite if it is too large for a float64.
func (v Vector) Dot(other Vector) float64 {
	return math.Ldexp(floats.Dot(v.Entries, other.Entries), v.Exponent+other.Exponent)
}

// A Runner runs words through the weights of an automaton, from either end.
type Runner struct{ automata.RealWeights }

// After returns the row vector v times the matrix of a symbol.
func (r Runner) After(v Vector, symbol int) Vector {
	next := make([]float64, len(v.Entries))
	for i, weight := range v.Entries {
		floats.AddScaled(next, weight, r.Matrices[symbol].RawRowView(i))
	}
	return scaled(next, v.Exponent)
}

// Before returns the matrix of a symbol times the column vector v.
func (r Runner) Before(v Vector, symbol int) Vector {
	next := make([]float64, len(v.Entries))
	for i := range next {
		next[i] = floats.Dot(r.Matrices[symbol].RawRowView(i), v.Entries)
	}
	return scaled(next, v.Exponent)
}

// Forward returns the row vector that a prefix reaches.
func (r Runner) Forward(prefix automata.Word) Vector {
	v := NewVector(r.Initial)
	for _, symbol := range prefix {
		v = r.After(v, symbol)
	}
	return v
}

// Backward returns the column vector of a suffix.
func (r Runner) Backward(suffix automata.Word) Vector {
	v := NewVector(r.Final)
	for _, symbol := range slices.Backward(suffix) {
		v = r.Before(v, symbol)
	}
	return v
}

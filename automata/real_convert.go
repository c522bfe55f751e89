package automata

import (
	"errors"
	"fmt"
	"math"
	"math/big"

	"gonum.org/v1/gonum/mat"

	"github.com/nerode/nerode/automata/field"
)

// RealField is the name that files and commands give to the field of a [Real].
const RealField = "R"

// Real returns an automaton over Q with each weight rounded to the nearest float64. It fails if
// a weight would become infinite or 0, and over GF(p), whose sums are not those of real numbers.
func (a *Weighted) Real() (*Real, error) {
	if a.w.Field != field.Q() {
		const format = "weights in %s wrap around, so they are not real numbers: only Q converts to R"
		return nil, fmt.Errorf(format, a.w.Field)
	}
	w := zeroWeights(a.w.Alphabet, a.Size())
	w.Names = a.w.Names
	err := errors.Join(roundRow(w.Initial, a.w.Initial), roundRow(w.Final, a.w.Final))
	if err != nil {
		return nil, err
	}
	for symbol, m := range w.Matrices {
		for i, row := range a.w.Matrices[symbol] {
			if err := roundRow(m.RawRowView(i), row); err != nil {
				return nil, err
			}
		}
	}
	return NewReal(w)
}

func roundRow(rounded []float64, exact field.Vector) error {
	for j := range exact.Len() {
		weight := exact.At(j)
		if weight.IsZero() {
			continue
		}
		rounded[j], _ = weight.Rat().Float64()
		if rounded[j] == 0 || math.IsInf(rounded[j], 0) {
			return fmt.Errorf("the weight %.40s… is outside the range of a float64", weight)
		}
	}
	return nil
}

// Real returns a DFA as an automaton over R, which gives 1 to the words accepted and 0 to the others.
func (m *Machine) Real() (*Real, error) {
	exact, err := m.Weighted(field.Q())
	if err != nil {
		return nil, err
	}
	return exact.Real()
}

// Weighted returns the automaton over Q that has exactly a's weights: every float64 is a rational.
func (a *Real) Weighted() *Weighted {
	q := field.Q()
	exact := func(row []float64) field.Vector {
		weights := make([]field.Element, len(row))
		for j, weight := range row {
			weights[j], _ = q.Rat(new(big.Rat).SetFloat64(weight)) // Q holds every rational
		}
		return q.Vector(weights...)
	}
	w := Weights{
		Field: q, Alphabet: a.w.Alphabet, Dimension: a.Size(), Names: a.w.Names,
		Initial: exact(a.w.Initial), Final: exact(a.w.Final), Matrices: make([][]field.Vector, a.w.Alphabet.Len()),
	}
	for symbol, m := range a.w.Matrices {
		for i := range a.Size() {
			w.Matrices[symbol] = append(w.Matrices[symbol], exact(m.RawRowView(i)))
		}
	}
	return &Weighted{w}
}

// AsReal returns a DFA, or a multiplicity automaton over Q or R, as one over R.
func AsReal(a Automaton) (*Real, error) {
	if isNil(a) {
		return nil, errors.New("cannot convert a nil automaton")
	}
	switch a := a.(type) {
	case *Machine:
		return a.Real()
	case *Weighted:
		return a.Real()
	case *Real:
		return a, nil
	}
	return nil, fmt.Errorf("cannot convert a %T", a)
}

// zeroWeights returns weights that are all 0, to be filled in.
func zeroWeights(alphabet Alphabet, n int) RealWeights {
	w := RealWeights{Alphabet: alphabet, Initial: make([]float64, n), Final: make([]float64, n)}
	if n > 0 {
		w.Matrices = draw(alphabet.Len(), func() *mat.Dense { return mat.NewDense(n, n, nil) })
	}
	return w
}

package model

import (
	"math/big"

	"gonum.org/v1/gonum/mat"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
)

// Exact returns a finite float as the element of Q that it is.
func Exact(x float64) field.Element {
	weight, _ := field.Q().Rat(new(big.Rat).SetFloat64(x)) // Q has them all
	return weight
}

// Rounded returns the float that is nearest to an element of Q.
func Rounded(weight field.Element) float64 {
	x, _ := weight.Rat().Float64()
	return x
}

func (m *Model) copyReal(w automata.RealWeights) {
	m.Real = true
	m.Field = field.Q()
	m.Names = w.Names
	for q := range m.States {
		state := &m.States[q]
		state.Initial = Exact(w.Initial[q])
		state.Final = Exact(w.Final[q])
		for symbol, row := range state.Rows {
			for j := range row {
				row[j] = Exact(w.Matrices[symbol].At(q, j))
			}
		}
	}
}

func (m Model) buildReal(alphabet automata.Alphabet) (automata.Automaton, error) {
	w := automata.RealWeights{Alphabet: alphabet, Names: m.Names}
	entries := make([][]float64, len(m.Symbols))
	for _, state := range m.States {
		w.Initial = append(w.Initial, Rounded(state.Initial))
		w.Final = append(w.Final, Rounded(state.Final))
		for symbol, row := range state.Rows {
			for _, weight := range row {
				entries[symbol] = append(entries[symbol], Rounded(weight))
			}
		}
	}
	if n := len(m.States); n > 0 {
		for _, matrix := range entries {
			w.Matrices = append(w.Matrices, mat.NewDense(n, n, matrix))
		}
	}
	return automata.NewReal(w)
}

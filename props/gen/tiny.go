package gen

import (
	"strconv"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
	"github.com/nerode/nerode/props/internal/model"
)

// tinyStride is a prime that divides no count of tiny automata. Within one size, [Tiny]
// takes strides of it, so that a short run sees variety.
const tinyStride = 7919

// Tiny returns automaton number i of all that have up to three states and two symbols,
// or dimension 2, and fit the size. Outputs and weights are 0 and 1. It returns nil if
// there are no more.
func Tiny(kind automata.Kind, f field.Field, size Size, i int) automata.Automaton {
	sizes := []struct{ states, symbols int }{{1, 1}, {2, 1}, {1, 2}, {3, 1}, {2, 2}, {3, 2}}
	if kind == automata.Multiplicity {
		sizes = []struct{ states, symbols int }{{0, 1}, {1, 1}, {1, 2}, {2, 1}, {2, 2}}
	}
	for _, next := range sizes {
		fitsStates := size.MinStates <= next.states && next.states <= size.MaxStates
		fitsSymbols := size.MinSymbols <= next.symbols && next.symbols <= size.MaxSymbols
		if !fitsStates || !fitsSymbols {
			continue
		}
		m := model.Blank(kind, next.states, next.symbols)
		m.Field = f
		count := 1 << (len(m.Labels()) + len(m.Weights()))
		for range m.Targets() {
			count *= next.states
		}
		if i < count {
			decode(m, i*tinyStride%count)
			a, _ := m.Build() // every code gives an automaton
			return a
		}
		i -= count
	}
	return nil
}

// decode takes each entry of a model from one digit of the code.
func decode(m model.Model, code int) {
	digit := func(base int) int {
		d := code % base
		code /= base
		return d
	}
	for _, label := range m.Labels() {
		*label = strconv.Itoa(digit(2))
	}
	for _, to := range m.Targets() {
		*to = digit(len(m.States))
	}
	for _, weight := range m.Weights() {
		*weight = m.Field.Int(int64(digit(2)))
	}
}

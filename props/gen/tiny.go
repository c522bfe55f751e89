package gen

import (
	"slices"
	"strconv"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
	"github.com/nerode/nerode/props/internal/model"
)

// tinyStride is a prime that divides no count of tiny automata. Within one size, [Tiny]
// takes strides of it, so that a short run sees variety.
const tinyStride = 7919

// These sizes already have more automata than a default run has tiny cases.
const (
	maxTinyStates    = 3
	maxTinyDimension = 2
	maxTinySymbols   = 2
)

// A tinySize is all the automata with so many states and symbols.
type tinySize struct{ states, symbols, count int }

// tinySizes lists the sizes that fit, by their number of automata.
func tinySizes(kind automata.Kind, size Size) (sizes []tinySize) {
	least := 1
	most := maxTinyStates
	if kind == automata.Multiplicity {
		least = 0
		most = maxTinyDimension
	}
	for states := max(least, size.MinStates); states <= min(most, size.MaxStates); states++ {
		for symbols := max(1, size.MinSymbols); symbols <= min(maxTinySymbols, size.MaxSymbols); symbols++ {
			m := model.Blank(kind, states, symbols)
			count := 1 << (len(m.Labels()) + len(m.Weights()))
			for range m.Targets() {
				count *= states
			}
			sizes = append(sizes, tinySize{states, symbols, count})
		}
	}
	slices.SortStableFunc(sizes, func(a, b tinySize) int { return a.count - b.count })
	return sizes
}

// Tiny returns automaton number i of all that have up to three states, or dimension 2, and
// two symbols, and fit the size. Outputs and weights are 0 and 1. The sizes take turns for
// as long as each has automata left. It returns nil if there are no more.
func Tiny(kind automata.Kind, f field.Field, size Size, i int) automata.Automaton {
	taken := 0 // from each of the sizes that are left
	for sizes := tinySizes(kind, size); len(sizes) > 0; sizes = sizes[1:] {
		turns := sizes[0].count - taken
		if i < turns*len(sizes) {
			next := sizes[i%len(sizes)]
			m := model.Blank(kind, next.states, next.symbols)
			m.Field = f
			decode(m, (taken+i/len(sizes))*tinyStride%next.count)
			a, _ := m.Build() // every code gives an automaton
			return a
		}
		i -= turns * len(sizes)
		taken += turns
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

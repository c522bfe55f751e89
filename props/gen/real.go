package gen

import (
	"math"

	"pgregory.net/rapid"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
	"github.com/nerode/nerode/props/internal/model"
	"github.com/nerode/nerode/props/internal/numeric"
)

// A RealShape is a named family of automata over R.
type RealShape struct {
	Name     string
	Automata func(Size) *rapid.Generator[*automata.Real]
}

// RealShapes generates the shapes of well-conditioned automata over R. Their weights of short
// words are about 1, and need more bits than a float32 has.
func RealShapes() *rapid.Generator[RealShape] {
	return Among(
		RealShape{"signed permutations", SignedPermutations},
		RealShape{"signed permutations", SignedPermutations},
		RealShape{"deterministic", RealDeterministic},
		RealShape{"finite support", RealFinite},
		RealShape{"dense", RealDense},
		RealShape{"dense", RealDense},
		RealShape{"faint", Faint},
	)
}

// Reals generates well-conditioned automata over R, of every shape.
func Reals(size Size) *rapid.Generator[*automata.Real] {
	return rapid.Custom(func(t *rapid.T) *automata.Real {
		return RealShapes().Draw(t, "shape").Automata(size).Draw(t, "automaton")
	})
}

// realDraft returns an automaton over R whose weights are all still zero.
func realDraft(s source, size Size) draft {
	m := s.blank(automata.Multiplicity, size)
	m.Field = field.Q()
	m.Real = true
	return draft{m, s, s.forTable(len(m.States) * len(m.States) * len(m.Symbols))}
}

// conditioningTries is how often a size is tried before a smaller one is.
const conditioningTries = 8

// wellConditioned generates those automata of a shape that are well conditioned. Where such are
// rare, as those of one symbol and a high dimension are, it goes below MinStates.
func wellConditioned(size Size, fill func(draft)) *rapid.Generator[*automata.Real] {
	return custom(func(s source) *automata.Real {
		for within := size; ; within = within.atMost(max(within.MaxStates*2/3, 1)) {
			for range conditioningTries {
				d := realDraft(s, within)
				fill(d)
				a := build[*automata.Real](s.t, d.Model)
				if numeric.TargetOf(a).IsWellConditioned() {
					return a
				}
			}
		}
	})
}

func (size Size) atMost(states int) Size {
	size.MinStates = min(size.MinStates, states)
	size.MaxStates = min(size.MaxStates, states)
	return size
}

// fractionBits is too many for a float32, and leaves a float64 room to add multiples exactly.
const fractionBits = 30

// unit draws a number from ½ to 1 that a float32 cannot hold.
func (d draft) unit() float64 {
	const half = 1 << (fractionBits - 1)
	return float64(half|d.table.below64(half)|1) / (1 << fractionBits)
}

// sign draws 1 or −1.
func (d draft) sign() float64 { return pick(d.table, 1.0, -1) }

// drawFinal gives each state a small multiple of one unit as its final weight. With matrices of
// small integers, each Hankel block is then a multiple of an integer matrix, and so is either
// singular or far from it.
func (d draft) drawFinal(multiples ...float64) {
	unit := d.unit()
	for i := range d.States {
		d.States[i].Final = model.Exact(unit * pick(d.table, multiples...))
	}
}

// SignedPermutations generates automata whose matrices are orthogonal, so that long words
// weigh as much as short ones.
func SignedPermutations(size Size) *rapid.Generator[*automata.Real] {
	return wellConditioned(size, func(d draft) {
		for symbol := range d.Symbols {
			for i, j := range d.table.permutation(len(d.States)) {
				d.States[i].Rows[symbol][j] = model.Exact(d.sign())
			}
		}
		for i := range d.States {
			d.States[i].Initial = model.Exact(pick(d.table, 1.0, -1, 0))
		}
		d.drawFinal(1, -1, 0, 0.5, -1.5)
	})
}

// RealDeterministic generates Moore machines with real outputs, many of which are zero.
func RealDeterministic(size Size) *rapid.Generator[*automata.Real] {
	return wellConditioned(size, func(d draft) {
		d.setEnds()
		for i, state := range d.States {
			for _, row := range state.Rows {
				row[d.table.below(len(row))] = model.Exact(1)
			}
			if next := i + 1; next < len(d.States) { // so that each state is reached
				row := pick(d.table, state.Rows...)
				clear(row)
				row[next] = model.Exact(1)
			}
		}
		d.drawFinal(1, 0, 0, -1, 2)
	})
}

// RealFinite generates automata that give every long word the weight zero, and most short ones.
func RealFinite(size Size) *rapid.Generator[*automata.Real] {
	return wellConditioned(size, func(d draft) {
		d.setEnds()
		last := len(d.States) - 1
		for i, state := range d.States[:last] {
			onward := d.table.below(len(state.Rows))
			for symbol, row := range state.Rows {
				if symbol == onward {
					row[i+1] = model.Exact(1)
				} else if d.table.oneIn(2) {
					row[d.table.between(i+1, last)] = model.Exact(d.sign())
				}
			}
		}
		d.drawFinal(0, 0, 0, 1)
		d.States[last].Final = model.Exact(d.unit())
	})
}

// maxDenseDimension keeps the minors of a dense automaton to small integers.
const maxDenseDimension = 4

// RealDense generates automata of dimension at most 4 in which each symbol has a matrix of 0 and
// ±1, times a number of its own. Those numbers keep the weights of words near 1, and make them
// round. They only scale the rows and columns of a Hankel block, whereas weights drawn one by
// one would make some block nearly singular by chance.
func RealDense(size Size) *rapid.Generator[*automata.Real] {
	return wellConditioned(size.atMost(maxDenseDimension), func(d draft) {
		const rootMeanSquare = 0.68 // of a unit times an entry
		for symbol := range d.Symbols {
			scale := d.unit() / (rootMeanSquare * math.Sqrt(float64(len(d.States))))
			for _, state := range d.States {
				for j := range state.Rows[symbol] {
					state.Rows[symbol][j] = model.Exact(scale * pick(d.table, 1.0, -1, 1, -1, 0))
				}
			}
		}
		for i := range d.States {
			d.States[i].Initial = model.Exact(pick(d.table, 1.0, -1, 0))
		}
		d.drawFinal(1, -1, 0)
	})
}

// Faint generates automata of dimension at most 2 whose second state weighs 2⁻⁸ to 2⁻¹⁴ of the
// first. A rank threshold that is too high takes it for rounding error.
func Faint(size Size) *rapid.Generator[*automata.Real] {
	size.MinStates = size.MaxStates
	return wellConditioned(size.atMost(2), func(d draft) {
		weight := d.unit()
		for i, state := range d.States {
			d.States[i].Initial = model.Exact(1)
			d.States[i].Final = model.Exact(weight)
			for _, row := range state.Rows {
				row[i] = model.Exact(d.sign())
			}
			weight *= pick(d.s, 0x1p-8, 0x1p-11, 0x1p-14)
		}
	})
}

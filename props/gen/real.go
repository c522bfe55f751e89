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

// realCanvas returns an automaton over R whose weights are all still zero.
func realCanvas(s source, size Size) canvas {
	m := s.blank(automata.Multiplicity, size)
	m.Field = field.Q()
	m.Real = true
	return canvas{m, s, s.forTable(len(m.States) * len(m.States) * len(m.Symbols))}
}

// tameTries is how often a size is tried before a smaller one is.
const tameTries = 8

// tame generates those automata of a shape that are well conditioned. Where such are rare, as
// those of one symbol and a high dimension are, it goes below MinStates.
func tame(size Size, fill func(canvas)) *rapid.Generator[*automata.Real] {
	return custom(func(s source) *automata.Real {
		for within := size; ; within = within.atMost(max(within.MaxStates*2/3, 1)) {
			for range tameTries {
				c := realCanvas(s, within)
				fill(c)
				a := build[*automata.Real](s.t, c.Model)
				if numeric.TargetOf(a).IsTame() {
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
func (c canvas) unit() float64 {
	const half = 1 << (fractionBits - 1)
	return float64(half|c.table.below64(half)|1) / (1 << fractionBits)
}

// sign draws 1 or −1.
func (c canvas) sign() float64 { return pick(c.table, 1.0, -1) }

// finish gives each state a small multiple of one unit as its final weight. With matrices of
// small integers, each Hankel block is then a multiple of an integer matrix, and so is either
// singular or far from it.
func (c canvas) finish(multiples ...float64) {
	unit := c.unit()
	for i := range c.States {
		c.States[i].Final = model.Exact(unit * pick(c.table, multiples...))
	}
}

// SignedPermutations generates automata whose matrices are orthogonal, so that long words
// weigh as much as short ones.
func SignedPermutations(size Size) *rapid.Generator[*automata.Real] {
	return tame(size, func(c canvas) {
		for symbol := range c.Symbols {
			for i, j := range c.table.permutation(len(c.States)) {
				c.States[i].Rows[symbol][j] = model.Exact(c.sign())
			}
		}
		for i := range c.States {
			c.States[i].Initial = model.Exact(pick(c.table, 1.0, -1, 0))
		}
		c.finish(1, -1, 0, 0.5, -1.5)
	})
}

// RealDeterministic generates Moore machines with real outputs, many of which are zero.
func RealDeterministic(size Size) *rapid.Generator[*automata.Real] {
	return tame(size, func(c canvas) {
		c.pin()
		for i, state := range c.States {
			for _, row := range state.Rows {
				row[c.table.below(len(row))] = model.Exact(1)
			}
			if next := i + 1; next < len(c.States) { // so that each state is reached
				row := pick(c.table, state.Rows...)
				clear(row)
				row[next] = model.Exact(1)
			}
		}
		c.finish(1, 0, 0, -1, 2)
	})
}

// RealFinite generates automata that give every long word the weight zero, and most short ones.
func RealFinite(size Size) *rapid.Generator[*automata.Real] {
	return tame(size, func(c canvas) {
		c.pin()
		last := len(c.States) - 1
		for i, state := range c.States[:last] {
			onward := c.table.below(len(state.Rows))
			for symbol, row := range state.Rows {
				if symbol == onward {
					row[i+1] = model.Exact(1)
				} else if c.table.oneIn(2) {
					row[c.table.between(i+1, last)] = model.Exact(c.sign())
				}
			}
		}
		c.finish(0, 0, 0, 1)
		c.States[last].Final = model.Exact(c.unit())
	})
}

// maxDenseDimension keeps the minors of a dense automaton to small integers.
const maxDenseDimension = 4

// RealDense generates automata of dimension at most 4 in which each symbol has a matrix of 0 and
// ±1, times a number of its own. Those numbers keep the weights of words near 1, and make them
// round. They only scale the rows and columns of a Hankel block, whereas weights drawn one by
// one would make some block nearly singular by chance.
func RealDense(size Size) *rapid.Generator[*automata.Real] {
	return tame(size.atMost(maxDenseDimension), func(c canvas) {
		const rootMeanSquare = 0.68 // of a unit times an entry
		for symbol := range c.Symbols {
			scale := c.unit() / (rootMeanSquare * math.Sqrt(float64(len(c.States))))
			for _, state := range c.States {
				for j := range state.Rows[symbol] {
					state.Rows[symbol][j] = model.Exact(scale * pick(c.table, 1.0, -1, 1, -1, 0))
				}
			}
		}
		for i := range c.States {
			c.States[i].Initial = model.Exact(pick(c.table, 1.0, -1, 0))
		}
		c.finish(1, -1, 0)
	})
}

// Faint generates automata of dimension at most 2 whose second state weighs 2⁻⁸ to 2⁻¹⁴ of the
// first. A rank threshold that is too high takes it for rounding error.
func Faint(size Size) *rapid.Generator[*automata.Real] {
	size.MinStates = size.MaxStates
	return tame(size.atMost(2), func(c canvas) {
		weight := c.unit()
		for i, state := range c.States {
			c.States[i].Initial = model.Exact(1)
			c.States[i].Final = model.Exact(weight)
			for _, row := range state.Rows {
				row[i] = model.Exact(c.sign())
			}
			weight *= pick(c.s, 0x1p-8, 0x1p-11, 0x1p-14)
		}
	})
}

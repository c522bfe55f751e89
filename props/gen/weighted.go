package gen

import (
	"math/big"
	"slices"
	"sync"

	"pgregory.net/rapid"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
	"github.com/nerode/nerode/props/internal/model"
)

// UsualFields lists small primes, where weights cancel, the rationals, and large primes,
// where products overflow 32, 53 and 64 bits. The commonest are listed more than once.
func UsualFields() []field.Field { return slices.Clone(usualFields()) }

// usualFields tests the large primes once, since that takes longer than most cases do.
var usualFields = sync.OnceValue(func() []field.Field {
	fields := []field.Field{field.GF2(), field.GF2(), field.GF2(), field.Q(), field.Q(), field.Q()}
	for _, p := range []uint64{3, 3, 5, 251, 1<<31 - 1, 1<<61 - 1, 1<<63 - 25} {
		f, _ := field.GF(p) // p is prime
		fields = append(fields, f)
	}
	return fields
})

// Fields generates the [UsualFields].
func Fields() *rapid.Generator[field.Field] { return Among(UsualFields()...) }

// A WeightedShape is a named family of multiplicity automata.
type WeightedShape struct {
	Name     string
	Automata func(field.Field, Size) *rapid.Generator[*automata.Weighted]
}

// WeightedShapes generates the shapes on which Hankel learners are known to differ.
func WeightedShapes() *rapid.Generator[WeightedShape] {
	return Among(
		WeightedShape{"small weights", SmallWeights},
		WeightedShape{"dense", Dense},
		WeightedShape{"dense", Dense},
		WeightedShape{"zero on ε", ZeroOnEmpty},
		WeightedShape{"sparse", Sparse},
		WeightedShape{"nilpotent", Nilpotent},
		WeightedShape{"triangular", Triangular},
		WeightedShape{"diagonal", Diagonal},
		WeightedShape{"one word", OneWord},
		WeightedShape{"deterministic", Deterministic},
		WeightedShape{"non-minimal", NonMinimal},
	)
}

// Weighted generates multiplicity automata of every shape.
func Weighted(f field.Field, size Size) *rapid.Generator[*automata.Weighted] {
	return rapid.Custom(func(t *rapid.T) *automata.Weighted {
		return WeightedShapes().Draw(t, "shape").Automata(f, size).Draw(t, "automaton")
	})
}

// A draft is a multiplicity automaton whose weights are all still zero.
type draft struct {
	model.Model
	// A shape makes its few choices from s, and those for single entries from table.
	s, table source
}

func filled(f field.Field, size Size, fill func(draft)) *rapid.Generator[*automata.Weighted] {
	return custom(func(s source) *automata.Weighted {
		m := s.blank(automata.Multiplicity, size)
		m.Field = f
		fill(draft{m, s, s.forTable(len(m.States) * len(m.States) * len(m.Symbols))})
		return build[*automata.Weighted](s.t, m)
	})
}

// Numbers over Q grow with the dimension, so only small automata get awkward ones.
const (
	maxDimensionForFractions = 8
	maxDimensionForHuge      = 4
)

// weights returns a source of weights: 0 and ±1, or any element of GF(p), or over Q
// small integers, fractions, or numbers that a float64 cannot hold.
func (d draft) weights() func() field.Element {
	f, table := d.Field, d.table
	sign := func() field.Element { return f.Int(pick[int64](table, 0, 1, 1, -1)) }
	residue := func() field.Element { return f.Int(int64(table.below64(f.Characteristic()))) }
	integer := func() field.Element { return f.Int(pick[int64](table, 0, 1, -1, 2, -2)) }
	ratio := func(numerator, denominator int64) field.Element {
		weight, _ := f.Rat(big.NewRat(numerator, denominator)) // Q has them all
		return weight
	}
	fraction := func() field.Element {
		return ratio(pick[int64](table, 0, 1, -1, 2, -2, 3, -3), pick[int64](table, 1, 2, 3, 10))
	}
	huge := func() field.Element {
		if table.oneIn(3) {
			return ratio(pick[int64](table, 1, 1<<62+1), pick[int64](table, 1, 1e12+1))
		}
		return fraction()
	}
	switch {
	case d.s.oneIn(8):
		return sign
	case f != field.Q():
		return residue
	case len(d.States) > maxDimensionForFractions || !d.s.oneIn(2):
		return integer
	case len(d.States) <= maxDimensionForHuge && d.s.oneIn(3):
		return huge
	}
	return fraction
}

// drawWeights draws the initial and final weights, and the entries that keep allows.
func (d draft) drawWeights(keep func(i, j int) bool) {
	weight := d.weights()
	for i := range d.States {
		state := &d.States[i]
		state.Initial = weight()
		state.Final = weight()
		for _, row := range state.Rows {
			for j := range row {
				if keep(i, j) {
					row[j] = weight()
				}
			}
		}
	}
}

// setEnds makes the first state the only initial one, and the last the only final one.
func (d draft) setEnds() {
	for i := range d.States {
		d.States[i].Initial = field.Element{}
		d.States[i].Final = field.Element{}
	}
	d.States[0].Initial = d.Field.Int(1)
	d.States[len(d.States)-1].Final = d.Field.Int(1)
}

func everywhere(_, _ int) bool { return true }

// Dense generates multiplicity automata all of whose weights are drawn.
func Dense(f field.Field, size Size) *rapid.Generator[*automata.Weighted] {
	return filled(f, size, func(d draft) { d.drawWeights(everywhere) })
}

// ZeroOnEmpty generates dense automata that, from dimension 2 on, give the empty word
// the weight zero.
func ZeroOnEmpty(f field.Field, size Size) *rapid.Generator[*automata.Weighted] {
	return filled(f, size, func(d draft) {
		d.drawWeights(everywhere)
		d.setEnds()
	})
}

// Sparse generates chains with about one more weight in each row.
func Sparse(f field.Field, size Size) *rapid.Generator[*automata.Weighted] {
	return filled(f, size, func(d draft) {
		d.drawWeights(func(i, j int) bool { return j == i+1 || d.table.oneIn(len(d.States)) })
		if d.s.oneIn(2) {
			d.setEnds()
		}
	})
}

// Nilpotent generates automata that give every long word the weight zero.
func Nilpotent(f field.Field, size Size) *rapid.Generator[*automata.Weighted] {
	return filled(f, size, func(d draft) {
		d.drawWeights(func(i, j int) bool { return j > i })
	})
}

// Triangular generates chains with loops, which give every short word the weight zero.
func Triangular(f field.Field, size Size) *rapid.Generator[*automata.Weighted] {
	return filled(f, size, func(d draft) {
		d.drawWeights(func(i, j int) bool { return j == i || j == i+1 })
		d.setEnds()
	})
}

// Diagonal generates automata to which the order of a word's symbols does not matter.
func Diagonal(f field.Field, size Size) *rapid.Generator[*automata.Weighted] {
	return filled(f, size, func(d draft) {
		d.drawWeights(func(i, j int) bool { return j == i })
	})
}

// OneWord generates automata that give one word the weight 1, and all others zero.
func OneWord(f field.Field, size Size) *rapid.Generator[*automata.Weighted] {
	return filled(f, size, func(d draft) {
		for i, state := range d.States[:len(d.States)-1] {
			row := pick(d.table, state.Rows...)
			row[i+1] = f.Int(1)
		}
		d.setEnds()
	})
}

// Deterministic generates uniform DFAs as multiplicity automata.
func Deterministic(f field.Field, size Size) *rapid.Generator[*automata.Weighted] {
	return filled(f, size, func(d draft) {
		d.setEnds()
		for i, state := range d.States {
			d.States[i].Final = f.Int(pick[int64](d.table, 0, 1))
			for _, row := range state.Rows {
				row[d.table.below(len(row))] = f.Int(1)
			}
		}
	})
}

// NonMinimal generates automata whose second half repeats the first, and may cancel it.
func NonMinimal(f field.Field, size Size) *rapid.Generator[*automata.Weighted] {
	return filled(f, size, func(d draft) {
		half := len(d.States) / 2
		factor := f.Int(pick[int64](d.s, 1, 1, 2, -1))
		d.drawWeights(func(i, j int) bool { return i < half && j < half })
		for i, state := range d.States[:half] {
			twin := &d.States[half+i]
			twin.Initial = state.Initial
			twin.Final = f.Mul(factor, state.Final)
			for symbol, row := range state.Rows {
				copy(twin.Rows[symbol][half:], row[:half])
			}
		}
	})
}

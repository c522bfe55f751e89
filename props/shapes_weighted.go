package props

import (
	"math/big"
	"math/rand/v2"

	"github.com/nerode/nerode/automata/field"
)

// defaultFields has small primes, where weights cancel, and large ones, where
// products overflow 32, 53 and 64 bits.
func defaultFields() []field.Field {
	fields := []field.Field{field.GF2(), field.GF2(), field.GF2(), field.Q(), field.Q(), field.Q()}
	for _, p := range []uint64{3, 3, 5, 251, 1<<31 - 1, 1<<61 - 1, 1<<63 - 25} {
		f, _ := field.GF(p)
		fields = append(fields, f)
	}
	return fields
}

// drawWeights returns a source of weights: over Q small integers, fractions or
// numbers that a float64 cannot hold, and over GF(p) any element or ±1.
func drawWeights(rng *rand.Rand, m model) func() field.Element {
	f, style := m.field, rng.IntN(8)
	return func() field.Element {
		switch {
		case style == 0:
			return f.Int(pick[int64](rng, 0, 1, 1, -1))
		case f != field.Q() || style > 3 || len(m.states) > 8:
			return f.Random(rng)
		}
		r := big.NewRat(rng.Int64N(7)-3, pick[int64](rng, 1, 2, 3, 10))
		if style == 1 && len(m.states) <= 4 && rng.IntN(3) == 0 {
			r = big.NewRat(pick[int64](rng, 1, 1<<62+1), pick[int64](rng, 1, 1e12+1))
		}
		weight, _ := f.Rat(r)
		return weight
	}
}

// scatter draws the initial and final weights, and the entries that keep allows.
func scatter(rng *rand.Rand, m model, keep func(i, j int) bool) {
	weight := drawWeights(rng, m)
	for i := range m.states {
		m.states[i].initial, m.states[i].final = weight(), weight()
		for _, row := range m.states[i].rows {
			for j := range row {
				if keep(i, j) {
					row[j] = weight()
				}
			}
		}
	}
}

// pin makes the first state the only initial one, and the last the only final one.
func pin(m model) {
	for i := range m.states {
		m.states[i].initial, m.states[i].final = field.Element{}, field.Element{}
	}
	m.states[0].initial, m.states[len(m.states)-1].final = m.field.Int(1), m.field.Int(1)
}

func weightedShapes() []shape {
	dense := func(rng *rand.Rand, m model) { scatter(rng, m, func(int, int) bool { return true }) }
	return []shape{
		{"dense", dense},
		{"dense", dense},
		{"zero on ε", func(rng *rand.Rand, m model) { dense(rng, m); pin(m) }},
		{"sparse", func(rng *rand.Rand, m model) {
			scatter(rng, m, func(i, j int) bool { return j == i+1 || rng.IntN(len(m.states)) == 0 })
			if rng.IntN(2) == 0 {
				pin(m)
			}
		}},
		{"nilpotent", func(rng *rand.Rand, m model) { scatter(rng, m, func(i, j int) bool { return j > i }) }},
		{"triangular", func(rng *rand.Rand, m model) {
			scatter(rng, m, func(i, j int) bool { return j == i || j == i+1 })
			pin(m)
		}},
		{"diagonal", func(rng *rand.Rand, m model) { scatter(rng, m, func(i, j int) bool { return j == i }) }},
		{"one word", func(rng *rand.Rand, m model) {
			for i, state := range m.states[:len(m.states)-1] {
				pick(rng, state.rows...)[i+1] = m.field.Int(1)
			}
			pin(m)
		}},
		{"deterministic", func(rng *rand.Rand, m model) {
			pin(m)
			for i, state := range m.states {
				m.states[i].final = m.field.Int(rng.Int64N(2))
				for _, row := range state.rows {
					row[rng.IntN(len(row))] = m.field.Int(1)
				}
			}
		}},
		{"non-minimal", func(rng *rand.Rand, m model) { // the second half repeats the first, and may cancel it
			half, sign := len(m.states)/2, m.field.Int(pick[int64](rng, 1, 1, 2, -1))
			scatter(rng, m, func(i, j int) bool { return i < half && j < half })
			for i, state := range m.states[:half] {
				twin := &m.states[half+i]
				twin.initial, twin.final = state.initial, m.field.Mul(sign, state.final)
				for symbol, row := range state.rows {
					copy(twin.rows[symbol][half:], row[:half])
				}
			}
		}},
	}
}

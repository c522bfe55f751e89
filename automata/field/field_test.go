package field_test

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/nerode/nerode/automata/field"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// TestRowsAgreeWithBigRat repeats each operation on rationals, and reduces last.
func TestRowsAgreeWithBigRat(t *testing.T) {
	for _, name := range []string{"GF(2)", "GF(3)", "GF(4294967311)", "GF(9223372036854775783)", "Q"} {
		f, rng := must(field.Parse(name)), rand.New(rand.NewPCG(1, 1))
		element := func() field.Element {
			if f == field.Q() {
				return must(f.Rat(big.NewRat(rng.Int64N(9)-4<<rng.IntN(60), 1+rng.Int64N(6))))
			}
			return [...]field.Element{{}, f.Int(-1), f.Int(-1), f.Random(rng)}[rng.IntN(4)]
		}
		row := func() field.Vector {
			entries := make([]field.Element, rng.IntN(1+rng.IntN(140)))
			for i := range entries {
				entries[i] = element()
			}
			return f.Vector(entries...)
		}
		sum := func(n int, term func(i int) (a, b field.Element)) field.Element {
			total := new(big.Rat)
			for i := range n {
				a, b := term(i)
				total.Add(total, new(big.Rat).Mul(a.Rat(), b.Rat()))
			}
			return must(f.Rat(total))
		}
		for range 25 {
			v, w, c, rows := row(), row(), element(), make([]field.Vector, rng.IntN(70))
			for i := range rows {
				rows[i] = row()
			}
			want := sum(140, func(i int) (a, b field.Element) { return v.At(i), w.At(i) })
			if !f.Dot(v, w).Equal(want) {
				t.Fatalf("%s: %s·%s is %s, not %s", f, v, w, want, f.Dot(v, w))
			}
			scaled, combined := make([]field.Element, 140), make([]field.Element, 140)
			for j := range scaled {
				scaled[j] = sum(2, func(i int) (a, b field.Element) {
					return [...]field.Element{f.Int(1), c}[i], [...]field.Vector{v, w}[i].At(j)
				})
				combined[j] = sum(len(rows), func(i int) (a, b field.Element) { return v.At(i), rows[i].At(j) })
			}
			for operation, pair := range map[string][2]field.Vector{
				"AddScaled": {f.AddScaled(v, c, w), f.Vector(scaled...)},
				"Combine":   {f.Combine(v, rows), f.Vector(combined...)},
				"Shift":     {f.Shift(v, 67), f.Vector(append(make([]field.Element, 67), v.Elements(140)...)...)},
				"Shift by words": {f.Shift(v, 128),
					f.Vector(append(make([]field.Element, 128), v.Elements(140)...)...)},
				"Shift back": {f.Shift(v, -3), f.Vector(v.Elements(140)[3:]...)},
			} {
				if pair[0].Key() != pair[1].Key() || pair[0].String() != pair[1].String() {
					t.Fatalf("%s: %s gives %s, not %s", f, operation, pair[0], pair[1])
				}
			}
			basis, added := field.NewBasis(f, 140), []field.Vector{}
			for _, row := range slices.Concat(rows[:len(rows)/8], []field.Vector{v, w, f.AddScaled(v, c, w)}) {
				coefficients, isNew := basis.Express(row)
				if isNew {
					added = append(added, row)
				}
				if f.Combine(coefficients, added).Key() != row.Key() || len(added) != f.Rank(added) {
					t.Fatalf("%s: the basis misstates %s", f, row)
				}
			}
		}
	}
}

func TestParse(t *testing.T) {
	for _, c := range [][3]string{
		{"q", "0.1", "1/10"}, {"Q", "-010/4", "-5/2"}, {"Q", "25e-2", "1/4"},
		{"gf(7)", "1/2", "4"}, {"GF(7)", "-1", "6"},
		{"Q", "1/0", "zero denominator"}, {"GF(7)", "1/14", "zero denominator"},
		{"Q", "0x10", "not a number"}, {"Q", "1e999999999", "limit"},
		{"GF(9)", "", "must be prime"}, {"GF(1)", "", "must be prime"},
		{"GF(18446744073709551557)", "", "below 2^63"}, {"R", "", "unknown field"},
	} {
		f, err := field.Parse(c[0])
		var e field.Element
		if err == nil {
			e, err = f.Parse(c[1])
		}
		if err == nil && e.String() != c[2] || err != nil && !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%q in %s: got %s, %v; want %s", c[1], c[0], e, err, c[2])
		}
	}
}

func ExampleBasis() {
	q := field.Q()
	basis := field.NewBasis(q, 2)
	basis.Express(q.Ints(1, 1))
	basis.Express(q.Ints(1, -1))
	fmt.Println(basis.Express(q.Ints(2, 1)))
	// Output: [3/2 1/2] false
}

package automata_test

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
)

// fractions returns an automaton over Q whose weights have up to three digits
// above and below the line.
func fractions(rng *rand.Rand, n int) *automata.Weighted {
	q := field.Q()
	row := func() field.Vector {
		entries := make([]field.Element, n)
		for j := range entries {
			entries[j] = must(q.Rat(big.NewRat(rng.Int64N(1999)-999, 1+rng.Int64N(999))))
		}
		return q.Vector(entries...)
	}
	w := automata.Weights{Alphabet: automata.Letters(2), Dimension: n, Initial: row(), Final: row()}
	w.Matrices = make([][]field.Vector, 2)
	for i := range 2 * n {
		w.Matrices[i%2] = append(w.Matrices[i%2], row())
	}
	return must(automata.NewWeighted(w))
}

func minimal(tb testing.TB, a *automata.Weighted) automata.Weights {
	return must(automata.Minimize(tb.Context(), a)).(*automata.Weighted).Weights()
}

// The first minimisation solves modulo primes, and the second by elimination.
func TestLongFractionsMinimizeCanonically(t *testing.T) {
	a := fractions(rand.New(rand.NewPCG(1, 1)), 12)
	once := minimal(t, a)
	result := must(automata.NewWeighted(once))
	for _, w := range []automata.Word{{}, {1, 0, 1}, {1, 1, 1, 1}, {0, 1, 1, 0, 1, 0}} {
		if !must(a.Value(w)).Equal(must(result.Value(w))) {
			t.Errorf("the weight of %v has changed", w)
		}
	}
	twice := minimal(t, result)
	if once.Dimension != 12 || fmt.Sprint(once.Matrices, once.Final) != fmt.Sprint(twice.Matrices, twice.Final) {
		t.Errorf("the results differ, with dimensions %d and %d", once.Dimension, twice.Dimension)
	}
}

// Modulo the prime by which ranks are guessed, one of these automata has rank 1 and
// the other is undefined.
func TestMinimizeKeepsPowersOfTheLargestPrime(t *testing.T) {
	q := field.Q()
	prime := q.Int(int64(field.Largest().Characteristic()))
	for _, weight := range []field.Element{prime, must(q.Inv(prime))} {
		a := must(automata.NewWeighted(automata.Weights{
			Alphabet: automata.Letters(1), Dimension: 2, Initial: q.Unit(0), Final: q.Ints(1, 1),
			Matrices: [][]field.Vector{{q.Vector(q.Int(1), weight), q.Ints(0, 1)}},
		}))
		if dimension := minimal(t, a).Dimension; dimension != 2 {
			t.Errorf("with weight %s the dimension is %d", weight, dimension)
		}
	}
}

// The canonical weights have thousands of digits, so reading them is part of the work.
func BenchmarkMinimizeFractions(b *testing.B) {
	a := fractions(rand.New(rand.NewPCG(1, 1)), 30)
	for b.Loop() {
		for _, rows := range minimal(b, a).Matrices {
			for _, row := range rows {
				row.Elements(a.Size())
			}
		}
	}
}

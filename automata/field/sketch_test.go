package field_test

import (
	"context"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/nerode/nerode/automata/field"
)

// The first two primes that a sketch uses.
const firstPrime, secondPrime = 1<<63 - 25, 1<<63 - 165

// longRow returns n fractions, a fifth of them zero, whose common denominator is long.
func longRow(rng *rand.Rand, n int, limit int64) field.Vector {
	entries := make([]field.Element, n)
	for j := range entries {
		if rng.IntN(5) > 0 {
			entries[j] = must(field.Q().Rat(big.NewRat(rng.Int64N(limit)-limit/2, 1+rng.Int64N(limit))))
		}
	}
	return field.Q().Vector(entries...)
}

// system returns vectors of this rank, with dependent and zero ones among them.
func system(rng *rand.Rand, rank, width int) []field.Vector {
	var vectors []field.Vector
	for range rank {
		vectors = append(vectors, longRow(rng, width, 1<<24))
		if rng.IntN(3) == 0 {
			vectors = append(vectors, field.Vector{}, field.Q().Combine(longRow(rng, len(vectors), 20), vectors))
		}
	}
	return vectors
}

func sketchOf(vectors []field.Vector) *field.Sketch {
	sketch := field.NewSketch()
	for _, v := range vectors {
		sketch.Add(v)
	}
	return sketch
}

func TestSketchSolvesAsABasisDoes(t *testing.T) {
	q := field.Q()
	for seed := range 4 {
		rng := rand.New(rand.NewPCG(uint64(seed), 1))
		const rank = 13
		width := rank + 2*(seed%2)
		vectors := system(rng, rank-1, width)
		last := longRow(rng, width, 1<<24)
		if seed >= 2 { // the basis is singular modulo one of the primes
			last = q.AddScaled(vectors[0], q.Int(secondPrime), last)
		}
		vectors = append(vectors, last)
		for range 3 {
			if width == rank {
				vectors = append(vectors, longRow(rng, width, 1000))
			} else {
				vectors = append(vectors, q.Combine(longRow(rng, len(vectors), 1<<40), vectors))
			}
		}
		solution := sketchOf(vectors).Solve(t.Context())
		if len(solution) != len(vectors) {
			t.Fatalf("seed %d: %d rows for %d vectors", seed, len(solution), len(vectors))
		}
		basis := field.NewBasis(q, width)
		for i, v := range vectors {
			if want, _ := basis.Express(v); solution[i].Key() != want.Key() {
				t.Errorf("seed %d, vector %d: got %.80s, want %.80s", seed, i, solution[i], want)
			}
		}
	}
}

func TestSketchFindsOutItsWrongGuess(t *testing.T) {
	q := field.Q()
	vectors := system(rand.New(rand.NewPCG(1, 1)), 13, 14)
	sketch := sketchOf(vectors)
	if sketch.Add(q.AddScaled(vectors[0], q.Int(firstPrime), q.Unit(13))) {
		t.Fatal("the vector should pass for dependent")
	}
	if solution := sketch.Solve(t.Context()); solution != nil {
		t.Error("an independent vector was given coefficients")
	}
}

func TestSketchStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if sketchOf(system(rand.New(rand.NewPCG(1, 1)), 13, 13)).Solve(ctx) != nil {
		t.Error("it solved")
	}
}

func TestLongElementsAreInLowestTerms(t *testing.T) {
	q := field.Q()
	rng := rand.New(rand.NewPCG(1, 1))
	for range 20 {
		v := q.AddScaled(q.Shift(longRow(rng, 60, 1<<40), 2), q.Int(-7), q.Unit(0))
		for _, n := range []int{0, 5, 70} {
			for i, got := range v.Elements(n) {
				if want := v.At(i); !got.Equal(want) || got.String() != want.String() {
					t.Fatalf("entry %d is %s, want %s", i, got, want)
				}
			}
		}
	}
}

func TestReduceAgreesWithRat(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for _, f := range []field.Field{field.GF2(), must(field.GF(251)), field.Largest(), field.Q()} {
		for n := range 40 {
			v := longRow(rng, n, 1<<40)
			want := make([]field.Element, n)
			defined := true
			for i := range want {
				e, err := f.Rat(v.At(i).Rat())
				want[i] = e
				defined = defined && err == nil
			}
			if got, ok := f.Reduce(v); ok != defined || ok && got.Key() != f.Vector(want...).Key() {
				t.Errorf("over %s, %s gives %s, %t", f, v, got, ok)
			}
		}
	}
}

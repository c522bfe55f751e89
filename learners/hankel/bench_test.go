package hankel_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/hankel"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// target returns a random automaton of one of the shapes that the benchmarks use.
func target(shape, name string, n, symbols int) *automata.Weighted {
	rng := rand.New(rand.NewPCG(uint64(n), 1))
	f := must(field.Parse(name))
	alphabet := automata.Letters(symbols)
	switch shape {
	case "dfa":
		return must(must(automata.RandomMachine(rng, automata.DFA, alphabet, n, 0)).Weighted(f))
	case "lock":
		return must(lock(rng, alphabet, n).Weighted(f))
	case "counter":
		return must(counter(alphabet, n).Weighted(f))
	}
	w := must(automata.RandomWeighted(rng, f, alphabet, n)).Weights()
	for _, rows := range w.Matrices {
		for i, row := range rows {
			entries := row.Elements(n)
			for j := range entries {
				if shape == "sparse" && rng.IntN(n) >= 3 || shape == "redundant" && i >= n/2 && j < n/2 {
					entries[j] = field.Element{}
				}
			}
			rows[i] = f.Vector(entries...)
		}
	}
	if shape == "redundant" { // the second half cannot reach a final weight
		w.Final = f.Vector(w.Final.Elements(n / 2)...)
	}
	return must(automata.NewWeighted(w))
}

// lock returns a DFA that accepts once it has read a secret word. A wrong symbol
// leads back to the start.
func lock(rng *rand.Rand, alphabet automata.Alphabet, n int) *automata.Machine {
	s := alphabet.Len()
	next := make([]int, n*s)
	for q := range n - 1 {
		next[q*s+rng.IntN(s)] = q + 1
	}
	for symbol := range s {
		next[(n-1)*s+symbol] = n - 1
	}
	accepting := make([]bool, n)
	accepting[n-1] = true
	return must(automata.NewDFA(automata.Table{Alphabet: alphabet, States: n, Next: next}, accepting))
}

// counter returns a DFA that accepts when the first symbol has come a multiple of n times.
func counter(alphabet automata.Alphabet, n int) *automata.Machine {
	table := automata.Table{Alphabet: alphabet, States: n}
	for q := range n {
		table.Next = append(table.Next, (q+1)%n)
		table.Next = append(table.Next, slices.Repeat([]int{q}, alphabet.Len()-1)...)
	}
	accepting := make([]bool, n)
	accepting[0] = true
	return must(automata.NewDFA(table, accepting))
}

// learn returns the result, and its membership queries as a multiple of the floor.
func learn(
	tb testing.TB, learner learners.Learner, target *automata.Weighted, examples learners.Examples,
) (automata.Automaton, float64, learners.Counts) {
	meter := learners.NewMeter(must(learners.Simulate(target, examples)), learners.Budget{})
	learned, err := learner(tb.Context(), meter)
	if err != nil {
		tb.Fatal(err)
	}
	r, s := learned.Size(), target.Alphabet().Len()
	return learned, float64(meter.Counts().Queries) / float64((s-1)*r*r+2*r), meter.Counts()
}

func BenchmarkLearn(b *testing.B) {
	const prime = "GF(2147483647)"
	for _, c := range []struct {
		shape, field       string
		n, symbols, length int
	}{
		{"dense", "GF(2)", 25, 2, 0}, {"dense", "GF(2)", 250, 2, 0},
		{"dense", "GF(2)", 1000, 2, 0}, {"dense", "GF(2)", 2000, 2, 0},
		{"dense", prime, 100, 2, 0}, {"dense", prime, 400, 2, 0}, {"dense", prime, 800, 2, 0},
		{"dense", "GF(9223372036854775783)", 400, 2, 0},
		{"dense", "Q", 40, 2, 0}, {"dense", "Q", 80, 2, 0},
		{"dense", "GF(2)", 50, 2, 1000}, {"dense", prime, 50, 2, 1000}, {"dense", "Q", 20, 2, 1000},
		{"dense", "GF(2)", 200, 26, 0}, {"dense", prime, 100, 26, 0},
		{"sparse", "GF(2)", 1000, 2, 0}, {"sparse", prime, 400, 2, 0}, {"sparse", "Q", 80, 2, 0},
		{"redundant", prime, 400, 2, 0}, {"dfa", "GF(2)", 1000, 2, 0}, {"dfa", "Q", 100, 2, 0},
		{"dfa", prime, 400, 2, 0}, {"lock", "GF(2)", 300, 2, 0}, {"counter", "GF(2)", 1000, 2, 0},
		{"dfa", "GF(2)", 20, 4000, 0}, {"dense", prime, 20, 4000, 0},
	} {
		b.Run(fmt.Sprintf("%s/%s/n=%d/s=%d/length=%d", c.shape, c.field, c.n, c.symbols, c.length), func(b *testing.B) {
			a := target(c.shape, c.field, c.n, c.symbols)
			examples := learners.Examples{Length: c.length}
			if c.length > 0 {
				examples.Style = learners.Long
			}
			b.ReportAllocs()
			for b.Loop() {
				learned, ratio, counts := learn(b, hankel.Learn, a, examples)
				b.ReportMetric(float64(learned.Size()), "rank")
				b.ReportMetric(ratio, "queries/floor")
				b.ReportMetric(float64(counts.Rounds), "rounds")
			}
		})
	}
}

package samples_test

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners/samples"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// gather draws uniform words, and lets spoil change each pair.
func gather(tb testing.TB, rng *rand.Rand, target *automata.Machine, pairs, length int, spoil func(automata.Word, *int)) *samples.Set {
	set, w := samples.NewSet(1), make(automata.Word, length)
	for range pairs {
		for i := range w {
			w[i] = rng.IntN(target.Alphabet().Len())
		}
		q := target.Reach(target.Start(), w)
		if spoil != nil {
			spoil(w, &q)
		}
		if err := set.Add(target.Alphabet().Spell(w), target.Name(q)); err != nil {
			tb.Fatal(err)
		}
	}
	return set
}

// compare counts the transitions of m that are wrong, and those that are missing.
func compare(target, m *automata.Machine) (wrong, missing int) {
	for i := range m.Size() {
		for a := range m.Alphabet().Len() {
			symbol, _ := target.Alphabet().Symbol(m.Alphabet().Name(a))
			if to := m.Next(i, a); to == automata.None {
				missing++
			} else if m.Name(to) != target.Name(target.Next(must(strconv.Atoi(m.Name(i))), symbol)) {
				wrong++
			}
		}
	}
	return wrong, missing
}

func randomTrial(tb testing.TB, n, s, pairs, seed int) (wrong, missing int) {
	rng := rand.New(rand.NewPCG(uint64(seed), uint64(n)))
	target := must(automata.RandomMachine(rng, automata.DFA, automata.Letters(s), n, 0))
	return compare(target, must(gather(tb, rng, target, pairs, 40, nil).Learn(tb.Context())).Machine)
}

func BenchmarkLearn(b *testing.B) {
	for _, c := range [][3]int{
		{8, 2, 1e3}, {32, 2, 1e4}, {128, 2, 3e3}, {128, 2, 1e4}, {128, 2, 1e5}, {256, 2, 1e4}, {256, 2, 1e5}, {512, 2, 1e5}, {512, 2, 1e6},
		{1024, 2, 1e5}, {1024, 2, 1e6}, {128, 5, 1e5}, {64, 26, 1e5},
	} {
		b.Run(fmt.Sprintf("n=%d/s=%d/pairs=%d", c[0], c[1], c[2]), func(b *testing.B) {
			var runs, exact, allWrong, allMissing float64
			for ; b.Loop(); runs++ {
				wrong, missing := randomTrial(b, c[0], c[1], c[2], int(runs))
				if allWrong, allMissing = allWrong+float64(wrong), allMissing+float64(missing); wrong+missing == 0 {
					exact++
				}
			}
			b.ReportMetric(exact/runs, "exact")
			b.ReportMetric(allWrong/runs, "wrong")
			b.ReportMetric(allMissing/runs, "unresolved")
		})
	}
}

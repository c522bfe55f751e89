package merging_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners/merging"
)

// BenchmarkAbbadingo takes a new problem for each iteration, so give -benchtime 10x.
func BenchmarkAbbadingo(b *testing.B) {
	const firstSeed = 1000 // the constants were chosen on lower seeds
	for _, size := range [][2]int{{64, 4456}, {64, 2499}, {64, 1521}, {128, 10_723}, {128, 4382}, {256, 28_413}, {512, 87_500}} {
		for _, o := range []merging.Options{greedy, {}} {
			b.Run(fmt.Sprintf("states=%d/words=%d/search=%t", size[0], size[1], o.Effort == 0), func(b *testing.B) {
				solved := 0
				for seed := uint64(firstSeed); b.Loop(); seed++ {
					b.StopTimer()
					p := newAbbadingo(size[0], size[1], seed)
					b.StartTimer()
					r := must(treeOf(p.train).Learn(b.Context(), o))
					if countWrong(r.Machine, p.test) <= maxWrong {
						solved++
					}
				}
				b.ReportMetric(float64(solved), "solved")
			})
		}
	}
}

func BenchmarkMillionTraces(b *testing.B) {
	rng := rand.New(rand.NewPCG(1, 0))
	target := must(automata.RandomMachine(rng, automata.Mealy, automata.Letters(10), 50, 5))
	s := traces(target, 1_000_000, 20, rng)
	for b.Loop() {
		b.ReportMetric(float64(must(merging.EDSM(b.Context(), s)).Size()), "states")
	}
}

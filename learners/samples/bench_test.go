package samples_test

import (
	"fmt"
	"testing"
)

func BenchmarkLearn(b *testing.B) {
	for _, c := range []struct{ states, symbols, pairs int }{
		{8, 2, 1e3}, {32, 2, 1e4}, {128, 2, 3e3}, {128, 2, 1e4}, {128, 2, 1e5}, {256, 2, 1e4}, {256, 2, 1e5},
		{512, 2, 1e5}, {512, 2, 1e6}, {1024, 2, 1e5}, {1024, 2, 1e6}, {128, 5, 1e5}, {64, 26, 1e5},
	} {
		b.Run(fmt.Sprintf("n=%d/s=%d/pairs=%d", c.states, c.symbols, c.pairs), func(b *testing.B) {
			var runs, exact, allWrong, allMissing float64
			for ; b.Loop(); runs++ {
				wrong, missing := randomTrial(b, c.states, c.symbols, c.pairs, int(runs))
				allWrong += float64(len(wrong))
				allMissing += float64(missing)
				if len(wrong)+missing == 0 {
					exact++
				}
			}
			b.ReportMetric(exact/runs, "exact")
			b.ReportMetric(allWrong/runs, "wrong")
			b.ReportMetric(allMissing/runs, "unresolved")
		})
	}
}

package statistical_test

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/statistical"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func randomDFA(n, s, seed int) *automata.Machine {
	rng := rand.New(rand.NewPCG(uint64(seed), uint64(n)))
	return must(automata.RandomMachine(rng, automata.DFA, automata.Letters(s), n, 0))
}

// exact reports whether a recovery is a closed part of the target, with every
// transition right.
func exact(target *automata.Machine, r *learners.Recovery) bool {
	m := r.Machine
	for i := range m.Size() {
		for a := range m.Alphabet().Len() {
			want := target.Name(target.Next(must(strconv.Atoi(m.Name(i))), a))
			if to := m.Next(i, a); to == automata.None || m.Name(to) != want {
				return false
			}
		}
	}
	return m.Size() > 0
}

// A trial learns a uniform DFA at a multiple of the paper's tolerance.
type trial struct {
	n, s   int
	factor float64
	noise  statistical.Noise
}

func (c trial) run(tb testing.TB, learn learners.StatisticalLearner, seed int) (isExact bool, distributions int) {
	target := randomDFA(c.n, c.s, seed)
	settings := statistical.Settings{
		Tolerance: c.factor * statistical.PaperTolerance(c.n, c.s),
		Noise:     c.noise,
		Seed:      uint64(seed),
	}
	oracle := must(statistical.Simulate(tb.Context(), target, settings))
	return exact(target, must(learn(tb.Context(), oracle))), oracle.Queries() / c.n
}

func benchmark(b *testing.B, learn learners.StatisticalLearner, trials ...trial) {
	for _, c := range trials {
		b.Run(fmt.Sprintf("n=%d/s=%d/tau=%gx/%s", c.n, c.s, c.factor, c.noise), func(b *testing.B) {
			var runs, exactRuns, asked int
			for ; b.Loop(); runs++ {
				isExact, distributions := c.run(b, learn, runs)
				asked += distributions
				if isExact {
					exactRuns++
				}
			}
			b.ReportMetric(float64(exactRuns)/float64(runs), "exact")
			b.ReportMetric(float64(asked)/float64(runs), "distributions")
		})
	}
}

func BenchmarkSieve(b *testing.B) {
	benchmark(b, statistical.Sieve{}.Learn,
		trial{n: 32, s: 2, factor: 1},
		trial{n: 512, s: 2, factor: 1},
		trial{n: 512, s: 2, factor: 10},
		trial{n: 512, s: 2, factor: 10, noise: statistical.Extreme},
		trial{n: 1500, s: 2, factor: 1},
		trial{n: 4300, s: 2, factor: 1},
		trial{n: 4300, s: 2, factor: 10},
		trial{n: 256, s: 75, factor: 1},
		trial{n: 100_000, s: 2, factor: 1},
	)
}

func BenchmarkLeastSquares(b *testing.B) {
	benchmark(b, statistical.LeastSquares,
		trial{n: 512, s: 2, factor: 1},
		trial{n: 1500, s: 2, factor: 1},
		trial{n: 256, s: 75, factor: 1},
	)
}

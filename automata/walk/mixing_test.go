package walk_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/walk"
)

// shapes returns walks that mix quickly and slowly, with and without symmetry.
func shapes(n int) map[string]*automata.Machine {
	rng := rand.New(rand.NewPCG(uint64(n), 1))
	return map[string]*automata.Machine{
		"random":      machine(n, 2, func(int, int) int { return rng.IntN(n) }),
		"counter":     machine(n, 2, func(q, symbol int) int { return (q + symbol) % n }),
		"saturating":  machine(n, 2, func(q, symbol int) int { return min(max(q+2*symbol-1, 0), n-1) }),
		"overflowing": machine(n, 2, func(q, symbol int) int { return max(q+2*symbol-1, 0) % n }),
	}
}

func TestMixingTimeIsThatOfTheWorstStart(t *testing.T) {
	for _, n := range []int{7, 31, 45, 77, 101} {
		for name, m := range shapes(n) {
			plain := must(walk.Largest(must(walk.Components(m))).Chain(t.Context()))
			for _, chain := range []*walk.Chain{plain, plain.Lazy()} {
				for _, epsilon := range []float64{0.7, 0.26, 0.001} {
					steps := must(chain.MixingTime(t.Context(), epsilon))
					before := must(chain.Distances(t.Context(), steps-1)).TotalVariation
					after := must(chain.Distances(t.Context(), steps)).TotalVariation
					if before <= epsilon || after > epsilon {
						t.Errorf("%s, %d states: step %d goes from %g to %g, not past %g",
							name, n, steps, before, after, epsilon)
					}
				}
			}
		}
	}
}

// Each half drifts away from the other, so a walk crosses once in about 2^40 steps.
func TestMixingTimeHasALimit(t *testing.T) {
	const n = 80
	m := machine(n, 3, func(q, symbol int) int {
		if (symbol == 0) == (q < n/2) {
			return min(q+1, n-1)
		}
		return max(q-1, 0)
	})
	chain := must(must(walk.Components(m))[0].Chain(t.Context()))
	if steps, err := chain.MixingTime(t.Context(), 0.25); err == nil {
		t.Errorf("it mixed in %d steps", steps)
	}
}

func TestLightStatesKeepTheirDigits(t *testing.T) {
	const n = 300
	resetCounter := machine(n, 2, func(q, symbol int) int { return symbol * (q + 1) % n })
	phi := must(must(walk.Components(resetCounter))[0].Stationary(t.Context()))
	if got, want := slices.Min(phi), math.Pow(2, -n); math.Abs(got/want-1) > 1e-9 {
		t.Errorf("the lightest state has weight %g, want %g", got, want)
	}
}

func BenchmarkMixingTime(b *testing.B) {
	for name, m := range shapes(walk.MaxDense) {
		b.Run(fmt.Sprintf("%s/n=%d", name, m.Size()), func(b *testing.B) {
			chain := must(walk.Largest(must(walk.Components(m))).Chain(b.Context()))
			for b.Loop() {
				b.ReportMetric(float64(must(chain.MixingTime(b.Context(), 0.25))), "steps")
			}
		})
	}
}

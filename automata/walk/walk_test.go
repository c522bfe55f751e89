package walk_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/walk"
)

// Package props checks the paper's lemmas and theorems on generated machines.

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func machine(n, s int, next func(q, symbol int) int) *automata.Machine {
	t := automata.Table{Alphabet: automata.Letters(s), States: n}
	for i := range n * s {
		t.Next = append(t.Next, next(i/s, i%s))
	}
	return must(automata.NewSemiautomaton(t))
}

// The toy example of the paper's appendix.
func Example() {
	table := automata.Table{Alphabet: automata.Letters(2), States: 3, Next: []int{1, 1, 0, 2, 0, 1}}
	toy, err := automata.NewSemiautomaton(table)
	if err != nil {
		log.Fatal(err)
	}
	phi, err := walk.Limit(context.Background(), toy, 0)
	fmt.Printf("%.4f %v\n", phi, err)
	// Output: [0.3333 0.4444 0.2222] <nil>
}

func TestLimitOfGamblersRuin(t *testing.T) {
	for _, n := range []int{11, 1001} { // by elimination, and after iteration gives up
		line := machine(n, 2, func(q, symbol int) int {
			if q == 0 || q == n-1 {
				return q
			}
			return q + 2*symbol - 1
		})
		limit := must(walk.Limit(t.Context(), line, 3))
		if want := 3 / float64(n-1); math.Abs(limit[n-1]-want) > 1e-12 || math.Abs(limit[0]+want-1) > 1e-12 {
			t.Errorf("%d states: the ends get %g and %g, want %g at the top", n, limit[0], limit[n-1], want)
		}
	}
}

func TestLargeWalksSettleOrSayWhyNot(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	m := machine(6000, 2, func(int, int) int { return rng.IntN(6000) })
	gap := floats.Distance(must(walk.Limit(t.Context(), m, 0)), must(walk.After(t.Context(), m, 0, 300)), 1)
	if gap > 1e-12 {
		t.Errorf("the limit is %g away from a long walk", gap)
	}
	if _, err := must(walk.Components(m))[0].Chain(t.Context()); err == nil {
		t.Error("a dense chain passed its limit")
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := walk.Limit(ctx, m, 0); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v after the context ended", err)
	}
}

func TestMixingTimeIsTheFirstMixedStep(t *testing.T) {
	for _, n := range []int{1, 2, 5, 21} {
		cycle := must(walk.Components(machine(n, 2, func(q, symbol int) int { return (q + symbol) % n })))[0]
		chain := must(cycle.Chain(t.Context()))
		steps := must(chain.MixingTime(t.Context(), 0.25))
		if must(chain.Distances(t.Context(), steps)).TotalVariation > 0.25 ||
			steps > 0 && must(chain.Distances(t.Context(), steps-1)).TotalVariation <= 0.25 {
			t.Errorf("%d states: step %d is not the first within 1/4", n, steps)
		}
		if diameter := must(cycle.Diameter(t.Context())); diameter != n-1 {
			t.Errorf("%d states: the diameter is %d", n, diameter)
		}
	}
	flip := must(must(walk.Components(machine(2, 1, func(q, _ int) int { return 1 - q })))[0].Chain(t.Context()))
	if _, err := flip.MixingTime(t.Context(), 0.25); err == nil ||
		must(flip.Lazy().MixingTime(t.Context(), 0.25)) != 1 {
		t.Error("a walk of period 2 should never mix, and its lazy form in one step")
	}
}

// The paper carries Theorem 2 over from lazy walks to plain ones, where it is false.
func TestTheorem2FailsOnAPlainWalk(t *testing.T) {
	const n, k = 4, 2
	chain := must(must(walk.Components(machine(n, 2, func(q, symbol int) int {
		if q == n-1 {
			return symbol
		}
		return q + 1
	})))[0].Chain(t.Context()))
	steps := math.Ceil(2 / must(chain.Lambda1()) * (2*k - math.Log(floats.Min(chain.Stationary()))))
	if d := must(chain.Distances(t.Context(), int(steps))); d.ChiSquare <= math.Exp(-k) {
		t.Errorf("after %g steps the distance is only %g", steps, d.ChiSquare)
	}
}

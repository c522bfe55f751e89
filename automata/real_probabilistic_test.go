package automata_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/nerode/nerode/automata"
)

func TestDrawFollowsTheWeights(t *testing.T) {
	const draws = 20_000
	rng := rand.New(rand.NewPCG(6, 6))
	for states := 1; states <= 5; states++ {
		a := must(automata.RandomProbabilistic(rng, automata.Letters(2), states))
		counts := map[string]float64{}
		symbols := 0.0
		for range draws {
			w := must(a.Draw(rng))
			counts[fmt.Sprint(w)]++
			symbols += float64(len(w))
		}
		for _, w := range []automata.Word{{}, {0}, {1}, {0, 1}, {1, 0}, {1, 1, 0}} {
			want := draws * realWeight(a, w)
			if got := counts[fmt.Sprint(w)]; math.Abs(got-want) > 5*math.Sqrt(want) {
				t.Errorf("%v was drawn %v times, want about %.0f", w, got, want)
			}
		}
		if mean := must(a.MeanLength()); mean < 4 || mean > 19 || math.Abs(symbols/draws/mean-1) > 0.04 {
			t.Errorf("the mean length is %v, and the sample's %v", mean, symbols/draws)
		}
	}
}

func TestProbabilisticGivesTheReason(t *testing.T) {
	type row = []float64
	for want, a := range map[string]*automata.Real{
		// In the first, state 1 is never reached.
		"<nil>":                             realOf(row{1, 0}, row{0.5, 0}, row{0.5, 0, 0, 1}),
		"state 1 has the negative":          realOf(row{1, 0}, row{1, 2}, row{0, 0, -1, 0}),
		"initial weights sum to 0.5,":       realOf(row{0.5}, row{1}, row{0}),
		"initial weights sum to 0,":         realOf(nil, nil),
		"of state 0 sum to 0.999999,":       realOf(row{1}, row{0.5}, row{0.499999}),
		"never stops once it is in state 1": realOf(row{1, 0}, row{0.5, 0}, row{0, 0.5, 0, 1}),
	} {
		_, drawErr := a.Draw(rand.New(rand.NewPCG(0, 0)))
		if err := a.Probabilistic(); !strings.Contains(fmt.Sprint(err), want) || !errors.Is(drawErr, err) {
			t.Errorf("got %v and %v, want %s", err, drawErr, want)
		}
	}
}

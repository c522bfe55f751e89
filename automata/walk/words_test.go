package walk_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/nerode/nerode/automata/walk"
)

func TestMixedTakesLengthsInTurn(t *testing.T) {
	words, err := walk.Words{Symbols: 2, MinLength: 3, MaxLength: 5}.Mixed(rand.New(rand.NewPCG(1, 1)), 5)
	if err != nil {
		t.Fatal(err)
	}
	var lengths []int
	for w := range words {
		lengths = append(lengths, len(w))
	}
	if !slices.Equal(lengths, []int{3, 4, 5, 3, 4}) {
		t.Errorf("got the lengths %v", lengths)
	}
}

func TestDistinctIsUniformWithoutReplacement(t *testing.T) {
	const runs, count, all = 3000, 5, 15
	set := walk.Words{Symbols: 2, MaxLength: 3}
	rng := rand.New(rand.NewPCG(1, 1))
	drawn := map[string]int{}
	for range runs {
		words, err := set.Distinct(rng, count)
		if err != nil {
			t.Fatal(err)
		}
		seen := map[string]bool{}
		for w := range words {
			seen[fmt.Sprint(w)] = true
			drawn[fmt.Sprint(w)]++
		}
		if len(seen) != count {
			t.Fatalf("got %v, not %d distinct words", seen, count)
		}
	}
	if len(drawn) != all || set.Count() != all {
		t.Errorf("drew %d of %d words, not %d", len(drawn), set.Count(), all)
	}
	const mean, fourDeviations = runs * count / all, 104
	for word, times := range drawn {
		if math.Abs(float64(times-mean)) > fourDeviations {
			t.Errorf("%s was drawn %d times, not about %d", word, times, mean)
		}
	}
	if _, err := set.Distinct(rng, all+1); err == nil {
		t.Error("drew more words than there are")
	}
}

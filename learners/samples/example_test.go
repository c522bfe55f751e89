package samples_test

import (
	"context"
	"fmt"
	"log"
	"math/rand/v2"
	"strings"

	"github.com/nerode/nerode/learners/samples"
)

// The state is the last two symbols.
func ExampleSet() {
	set := samples.NewSet(1)
	rng := rand.New(rand.NewPCG(1, 1))
	for range 1000 {
		word := make([]string, 30+rng.IntN(4))
		for i := range word {
			word[i] = []string{"a", "b"}[rng.IntN(2)]
		}
		if err := set.Add(word, strings.Join(word[len(word)-2:], "")); err != nil {
			log.Fatal(err)
		}
	}
	r, err := set.Learn(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	m := r.Machine
	fmt.Println(m.Name(1), "goes on b to", m.Name(m.Next(1, 1)), "with", r.Unexplained, "words unexplained")
	fmt.Println("no period up to", r.PeriodsRuledOut)
	// Output:
	// ab goes on b to bb with 0 words unexplained
	// no period up to 4
}

package learners_test

import (
	"context"
	"fmt"
	"log"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
)

// Wrappers add to a teacher: here a cache, and behind it a meter.
func ExampleNewCache() {
	even := learners.FromPredicate(automata.Letters(2), func(word []string) bool { return len(word)%2 == 0 })
	meter := learners.NewMeter(even, learners.Budget{})
	words := []automata.Word{{}, {0}}
	values, err := learners.NewCache(meter).Membership(context.Background(), learners.Grid(words, words))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(values, "from", meter.Counts().Queries, "queries")
	// Output: [accept reject reject accept] from 3 queries
}

package kv_test

import (
	"context"
	"fmt"
	"log"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/kv"
)

func ExampleLearn() {
	// A counter that gives "wrap" on every third tick.
	table := automata.Table{Alphabet: automata.Letters(1), States: 3, Next: []int{1, 2, 0}}
	target, err := automata.NewMealy(table, []string{"tick", "tick", "wrap"})
	if err != nil {
		log.Fatal(err)
	}
	teacher, err := learners.Simulate(target, learners.Examples{})
	if err != nil {
		log.Fatal(err)
	}
	learned, err := kv.Learn(context.Background(), teacher)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(learned.Size(), "states")
	// Output: 3 states
}

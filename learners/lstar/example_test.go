package lstar_test

import (
	"context"
	"fmt"
	"log"

	"github.com/nerode/nerode/formats"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/lstar"
)

func ExampleLearn() {
	ctx := context.Background()
	target, err := formats.ReadFile(ctx, "../../testdata/examples/toy.dot", formats.ReadOptions{})
	if err != nil {
		log.Fatal(err)
	}
	teacher, err := learners.Simulate(target, learners.Examples{})
	if err != nil {
		log.Fatal(err)
	}
	learned, err := lstar.Learn(ctx, teacher)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(learned.Kind(), "of", learned.Size(), "states")
	// Output: dfa of 3 states
}

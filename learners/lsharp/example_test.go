package lsharp_test

import (
	"context"
	"fmt"
	"log"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/conformance"
	"github.com/nerode/nerode/learners/lsharp"
)

// A buffer holds up to three items.
type buffer struct{ items int }

func (b *buffer) Reset(context.Context) error {
	b.items = 0
	return nil
}

func (b *buffer) Step(_ context.Context, input string) (string, error) {
	items := b.items + map[string]int{"put": 1, "get": -1}[input]
	if items < 0 || items > 3 {
		return "refused", nil
	}
	b.items = items
	return "ok", nil
}

func ExampleLearn() {
	inputs, err := automata.NewAlphabet("put", "get")
	if err != nil {
		log.Fatal(err)
	}
	tester := conformance.Tester{ExtraStates: 2}
	teacher := tester.Teacher(learners.NewCache(learners.FromMealySystem(inputs, &buffer{})))
	learned, err := lsharp.Learn(context.Background(), teacher)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(learned.Size(), "states:", tester.Guarantee(learned.Size()))
	// Output: 4 states: right if the target needs at most 6 states (wp-method, 2 extra)
}

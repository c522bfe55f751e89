package conformance_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"strconv"
	"strings"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/formats"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/conformance"
	"github.com/nerode/nerode/learners/lsharp"
)

// This learns which strings strconv.ParseFloat takes for numbers, and compares the
// model with a saved one, as "nerode diff" does.
func Example_parseFloat() {
	ctx := context.Background()
	alphabet, err := automata.NewAlphabet("0", "1", ".", "e", "-", "_")
	if err != nil {
		log.Fatal(err)
	}
	box := learners.FromPredicate(alphabet, func(word []string) bool {
		_, err := strconv.ParseFloat(strings.Join(word, ""), 64)
		return !errors.Is(err, strconv.ErrSyntax)
	})
	tester := conformance.Tester{Method: conformance.H, ExtraStates: 2, Tests: 1000}
	learned, err := lsharp.Learn(ctx, tester.Teacher(learners.NewCache(box)))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(tester.Guarantee(learned.Size()))

	saved, err := formats.ReadFile(ctx, "../../testdata/examples/parsefloat.dot", formats.ReadOptions{})
	if err != nil {
		log.Fatal(err)
	}
	_, differ, err := automata.Distinguish(ctx, saved, learned)
	fmt.Println("differs from the saved model:", differ, err)
	// Output:
	// right if the target needs at most 13 states (h-method, 2 extra)
	// differs from the saved model: false <nil>
}

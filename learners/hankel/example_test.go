package hankel_test

import (
	"context"
	"fmt"
	"log"
	"math"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/conformance"
	"github.com/nerode/nerode/learners/hankel"
)

// The words whose tenth symbol from the end is b need a DFA of 2^10 states, but
// their Hankel matrix has rank 11.
func Example_kthFromTheEnd() {
	ctx := context.Background()
	language := learners.FromPredicate(automata.Letters(2), func(word []string) bool {
		return len(word) >= 10 && word[len(word)-10] == "b"
	})
	box, err := learners.AsWeighted(language, field.GF2())
	if err != nil {
		log.Fatal(err)
	}
	tester := conformance.Tester{Method: conformance.RandomWords, Tests: 1000, Length: 20}
	learned, err := hankel.Learn(ctx, tester.Teacher(learners.NewCache(box)))
	if err != nil {
		log.Fatal(err)
	}
	dfa, err := learned.(*automata.Weighted).DFA(ctx, 10_000)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("rank", learned.Size(), "and states", dfa.Size())
	// Output: rank 11 and states 1024
}

// A binary numeral's value is no language at all, and has rank 2.
func Example_numeral() {
	digits, err := automata.NewAlphabet("0", "1")
	if err != nil {
		log.Fatal(err)
	}
	q := field.Q()
	box := learners.FromFunction(learners.Problem{Kind: automata.Multiplicity, Alphabet: digits, Field: q},
		func(_ context.Context, word []string) (automata.Value, error) {
			var value int64
			for _, digit := range word {
				value = 2*value + int64(digit[0]-'0')
			}
			return automata.WeightValue(q.Int(value)), nil
		})
	teacher := conformance.Tester{ExtraStates: 2}.Teacher(learners.NewCache(box))
	learned, err := hankel.Learn(context.Background(), teacher)
	if err != nil {
		log.Fatal(err)
	}
	value, err := learned.Value(automata.Word{1, 0, 1, 0, 1, 0})
	fmt.Println("rank", learned.Size(), "and value", value, err)
	// Output: rank 2 and value 42 <nil>
}

// The height of a pendulum that each a swings on by a radian, and each b damps, has rank 2 over R.
func Example_real() {
	problem := learners.Problem{Kind: automata.Multiplicity, Alphabet: automata.Letters(2), Real: true, Tolerance: 1e-9}
	box := learners.FromFunction(problem, func(_ context.Context, word []string) (automata.Value, error) {
		angle, amplitude := 0.0, 1.0
		for _, symbol := range word {
			if symbol == "a" {
				angle++
			} else {
				amplitude *= 0.9
			}
		}
		return automata.RealValue(amplitude * math.Sin(angle)), nil
	})
	tester := conformance.Tester{ExtraStates: 2, Tests: 1000}
	learned, err := hankel.Learn(context.Background(), tester.Teacher(learners.NewCache(box)))
	if err != nil {
		log.Fatal(err)
	}
	value, err := learned.Value(automata.Word{0, 1, 0})
	weight, _ := value.Real()
	fmt.Printf("rank %d and value %.6f %v\n", learned.Size(), weight, err)
	// Output: rank 2 and value 0.818368 <nil>
}

package automata_test

import (
	"context"
	"fmt"
	"log"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
)

func ExampleDistinguish() {
	ab := automata.Letters(2)
	counter := func(next []int, accepting []bool) *automata.Machine {
		m, err := automata.NewDFA(automata.Table{Alphabet: ab, States: len(accepting), Next: next}, accepting)
		if err != nil {
			log.Fatal(err)
		}
		return m
	}
	even := counter([]int{1, 0, 0, 1}, []bool{true, false})
	thirds := counter([]int{1, 0, 2, 1, 0, 2}, []bool{true, false, false})

	witness, differ, err := automata.Distinguish(context.Background(), even, thirds)
	fmt.Println(ab.Format(witness), differ, err)
	// Output: a a true <nil>
}

func ExampleNewWeighted() {
	q := field.Q()
	fibonacci, err := automata.NewWeighted(automata.Weights{
		Field: q, Alphabet: automata.Letters(1), Dimension: 2,
		Initial:  q.Ints(1, 0),
		Matrices: [][]field.Vector{{q.Ints(0, 1), q.Ints(1, 1)}},
		Final:    q.Ints(0, 1),
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(fibonacci.Value(make(automata.Word, 100)))
	// Output: 354224848179261915075 <nil>
}

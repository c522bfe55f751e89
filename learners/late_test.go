package learners_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
	"github.com/nerode/nerode/learners"
)

// The target counts a modulo 3, and the hypothesis modulo 2. Both ignore b, and c resets them.
// So they are in step until a word has two a with no c between them.
func TestALateCounterexampleGoesWrongOnlyAfterItsLength(t *testing.T) {
	const length = 70
	dfa := func(next ...int) *automata.Machine {
		table := automata.Table{Alphabet: automata.Letters(3), States: len(next) / 3, Next: next}
		m, err := automata.NewDFA(table, []bool{true, false, false}[:table.States])
		if err != nil {
			t.Fatal(err)
		}
		return m
	}
	target, hypothesis := dfa(1, 0, 0, 2, 1, 0, 0, 2, 0), dfa(1, 0, 0, 0, 1, 0)
	weightedTarget, _ := target.Weighted(field.Q())
	weightedHypothesis, _ := hypothesis.Weighted(field.Q())
	for _, pair := range [][2]automata.Automaton{{target, hypothesis}, {weightedTarget, weightedHypothesis}} {
		teacher, err := learners.Simulate(pair[0], learners.Examples{Style: learners.Late, Length: length, Seed: 1})
		if err != nil {
			t.Fatal(err)
		}
		c, err := teacher.Equivalence(t.Context(), pair[1])
		if err != nil || len(c.Word) <= length || !slices.Contains(c.Word[:length], 0) {
			t.Fatalf("got %v, %v", c, err)
		}
		for i := range length + 1 {
			if target.Reach(0, c.Word[:i]) != hypothesis.Reach(0, c.Word[:i]) {
				t.Fatalf("%s: %v is out of step after %d symbols", pair[0].Kind(), c.Word, i)
			}
		}
	}
}

func TestEveryLateCounterexampleIsOne(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for i := range 400 {
		draw := func() automata.Automaton {
			if kind := automata.Kind(1 + i%4); kind != automata.Multiplicity {
				m, _ := automata.RandomMachine(rng, kind, automata.Letters(2), 1+rng.IntN(4), 2)
				return m
			}
			w, _ := automata.RandomWeighted(rng, field.GF2(), automata.Letters(2), rng.IntN(4))
			return w
		}
		target, hypothesis := draw(), draw()
		teacher, _ := learners.Simulate(target, learners.Examples{Style: learners.Late, Length: 20})
		c, err := teacher.Equivalence(t.Context(), hypothesis)
		_, differ, _ := automata.Distinguish(t.Context(), target, hypothesis)
		if err != nil || differ != (c != nil) {
			t.Fatalf("got %v, %v for\n%v\n%v", c, err, target, hypothesis)
		}
		if c == nil {
			continue
		}
		want, _ := target.Value(c.Word)
		if got, _ := hypothesis.Value(c.Word); got.Equal(want) || !c.Value.Equal(want) {
			t.Fatalf("%v is no counterexample for\n%v\n%v", c, target, hypothesis)
		}
	}
}

package learners_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
	"github.com/nerode/nerode/learners"
)

func TestEveryStyleGivesTrueCounterexamples(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for kind := automata.DFA; kind <= automata.Multiplicity; kind++ {
		draw := func() automata.Automaton {
			if kind == automata.Multiplicity {
				w, _ := automata.RandomWeighted(rng, field.GF2(), automata.Letters(2), 4)
				return w
			}
			m, _ := automata.RandomMachine(rng, kind, automata.Letters(2), 6, 2)
			return m
		}
		for style := learners.Shortest; style <= learners.Padded; style++ {
			longest := 0
			for seed := range uint64(40) {
				target, hypothesis := draw(), draw()
				teacher, err := learners.Simulate(target, learners.Examples{Style: style, Length: 50, Seed: seed})
				if err != nil {
					t.Fatal(err)
				}
				if c, err := teacher.Equivalence(t.Context(), target); c != nil || err != nil {
					t.Fatalf("%s, %s: the target itself got %v, %v", kind, style, c, err)
				}
				_, differ, _ := automata.Distinguish(t.Context(), target, hypothesis)
				c, err := teacher.Equivalence(t.Context(), hypothesis)
				if err != nil || differ != (c != nil) {
					t.Fatalf("%s, %s: got %v, %v for machines that differ: %t", kind, style, c, err, differ)
				}
				if !differ {
					continue
				}
				want, _ := target.Value(c.Word)
				got, _ := hypothesis.Value(c.Word)
				if !c.Value.Equal(want) || got.Equal(want) {
					t.Fatalf("%s, %s: %v is no counterexample", kind, style, c)
				}
				longest = max(longest, len(c.Word))
			}
			if (longest >= 25) != (style != learners.Shortest) || longest > 50 {
				t.Errorf("%s, %s: the longest counterexample has %d symbols", kind, style, longest)
			}
		}
	}
}

func TestListedWordsComeFirst(t *testing.T) {
	table := automata.Table{Alphabet: automata.Letters(1), States: 2, Next: []int{1, 0}}
	odd, _ := automata.NewDFA(table, []bool{false, true})
	none, _ := automata.NewDFA(table, []bool{false, false})
	teacher, err := learners.Simulate(odd, learners.Examples{Words: []automata.Word{{0, 0}, {0, 0, 0}}})
	if err != nil {
		t.Fatal(err)
	}
	if c, err := teacher.Equivalence(t.Context(), none); err != nil || !slices.Equal(c.Word, automata.Word{0, 0, 0}) {
		t.Errorf("got %v, %v, want the second word", c, err)
	}
	for _, bad := range []learners.Examples{{Words: []automata.Word{{1}}}, {Length: -1}, {Style: 9}} {
		if _, err := learners.Simulate(odd, bad); err == nil {
			t.Errorf("Simulate accepted %+v", bad)
		}
	}
}

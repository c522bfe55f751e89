package main

import (
	"math/rand/v2"
	"testing"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/formats"
)

func TestFollowingAWordBackwardsAgreesWithForwards(t *testing.T) {
	const states, symbols, trials, maxLength = 6, 2, 500, 5
	rng := rand.New(rand.NewPCG(1, 0))
	outcomes := map[bool]int{}
	for range trials {
		m, err := automata.RandomMachine(rng, automata.Semiautomaton, automata.Letters(symbols), states, 0)
		if err != nil {
			t.Fatal(err)
		}
		w := make(automata.Word, rng.IntN(maxLength+1))
		for i := range w {
			w[i] = rng.IntN(symbols)
		}
		if len(w) > 0 && rng.IntN(10) == 0 {
			w[0] = automata.None // a symbol that the model lacks
		}
		e := &formats.Example{State: m.Name(rng.IntN(states))}
		forwards := compareStates(m, w, e)
		want := forwards.sample.Equal(forwards.model)
		if got := reverseTransitions(m).canEndIn(w, e.State); got != want {
			t.Fatalf("%v ends in %s: got %t, want %t", w, e.State, got, want)
		}
		outcomes[want]++
	}
	if len(outcomes) != 2 {
		t.Errorf("the trials had only one outcome: %v", outcomes)
	}
}

package samples_test

import (
	"context"
	"fmt"
	"log"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners/samples"
)

func TestEnoughPairsGiveTheWholeComponent(t *testing.T) {
	for seed := range 3 {
		if wrong, missing := randomTrial(t, 48, 2+seed, 30_000, seed); wrong+missing > 0 {
			t.Errorf("seed %d: %d transitions are wrong and %d missing", seed, wrong, missing)
		}
	}
}

func TestTooFewPairsLeaveGapsAndNoErrors(t *testing.T) {
	gaps := 0
	for seed := range 40 {
		wrong, missing := randomTrial(t, 32, 2, 1000, seed)
		if gaps += missing; wrong > 0 {
			t.Errorf("seed %d: %d transitions are wrong", seed, wrong)
		}
	}
	if gaps == 0 {
		t.Error("the pairs were never too few")
	}
}

// The ends of words cannot tell the parity of the a's, alone or beside a machine that
// they can tell.
func TestHiddenParityIsUnresolved(t *testing.T) {
	for _, n := range []int{1, 6} {
		rng := rand.New(rand.NewPCG(2, 2))
		base, table := must(automata.RandomMachine(rng, automata.DFA, automata.Letters(2), n, 0)), automata.Table{Alphabet: automata.Letters(2), States: 2 * n}
		for q := range 2 * n {
			table.Next = append(table.Next, 2*base.Next(q/2, 0)+1-q%2, 2*base.Next(q/2, 1)+q%2)
		}
		target := must(automata.NewDFA(table, make([]bool, 2*n)))
		r := must(gather(t, rng, target, 20_000, 40, nil).Learn(t.Context()))
		if wrong, missing := compare(target, r.Machine); wrong > 0 || missing == 0 || r.Doubts == nil {
			t.Errorf("%d states: %d wrong, %d missing, doubts %q", 2*n, wrong, missing, r.Doubts)
		}
	}
}

func TestBadPairsNameTheCause(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	target := must(automata.RandomMachine(rng, automata.DFA, automata.Letters(2), 20, 0))
	component := target.ClosedComponents()[0]
	mislabel := func(_ automata.Word, q *int) {
		if rng.IntN(40) == 0 {
			*q = component[rng.IntN(len(component))]
		}
	}
	for want, set := range map[string]*samples.Set{
		"no pairs":        samples.NewSet(0),
		"too short":       gather(t, rng, target, 5000, 6, nil),
		"leads both to":   gather(t, rng, target, 5000, 6, mislabel),
		"do not fit":      gather(t, rng, target, 20_000, 40, mislabel),
		"are not uniform": gather(t, rng, target, 5000, 40, func(w automata.Word, _ *int) { clear(w[25:35]) }),
	} {
		if _, err := set.Learn(t.Context()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got error %v, want %q", err, want)
		}
	}
}

// The state is the last two symbols.
func ExampleSet() {
	set, rng := samples.NewSet(1), rand.New(rand.NewPCG(1, 1))
	for range 1000 {
		word := make([]string, 30)
		for i := range word {
			word[i] = []string{"a", "b"}[rng.IntN(2)]
		}
		if err := set.Add(word, word[28]+word[29]); err != nil {
			log.Fatal(err)
		}
	}
	r, err := set.Learn(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	m := r.Machine
	fmt.Println(m.Name(1), "goes on b to", m.Name(m.Next(1, 1)), "with", r.Unexplained, "words unexplained")
	// Output: ab goes on b to bb with 0 words unexplained
}

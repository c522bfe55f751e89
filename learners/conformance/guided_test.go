package conformance_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/conformance"
)

// handshake takes its first four symbols in order, and closes for good on any other but the
// last, which does nothing. A flawed one remembers that symbol from its second step, and
// gives itself away at the end.
func handshake(flawed bool) *automata.Machine {
	const steps, symbols = 4, 12
	const idle, closed, marked = symbols - 1, steps + 1, steps + 2
	table := automata.Table{Alphabet: automata.Letters(symbols), States: marked + steps + 1}
	var outputs []string
	for q := range table.States {
		step := q % marked
		for symbol := range symbols {
			next, output := closed, "closed"
			switch {
			case q == closed:
			case symbol == idle && q == 1 && flawed:
				next, output = marked+step, "idle"
			case symbol == idle:
				next, output = q, "idle"
			case symbol == step && step < steps:
				next, output = q+1, "ok"
			case symbol == step && q == steps:
				output = "secret"
			}
			table.Next = append(table.Next, next)
			outputs = append(outputs, output)
		}
	}
	return must(automata.NewMealy(table, outputs))
}

func TestGuidedTestsFindAHiddenFlagFarSooner(t *testing.T) {
	t.Parallel()
	cost := func(guided bool) (symbols int) {
		for seed := range uint64(10) {
			box := learners.NewMeter(must(learners.Simulate(handshake(true), learners.Examples{})), learners.Budget{})
			tester := conformance.Tester{ExtraStates: 4, Guided: guided, Seed: seed}
			if found, err := tester.Test(t.Context(), box, handshake(false)); found == nil {
				t.Fatalf("seed %d: no counterexample (%v)", seed, err)
			}
			symbols += box.Counts().Symbols
		}
		return symbols
	}
	if guided, plain := cost(true), cost(false); guided > plain/4 {
		t.Errorf("guided tests ran %d symbols, and Wp alone %d", guided, plain)
	}
}

func TestGuidedTestsPassARightModel(t *testing.T) {
	t.Parallel()
	for _, alphabet := range []automata.Alphabet{automata.Letters(0), automata.Letters(1), automata.Letters(5)} {
		table := automata.Table{Alphabet: alphabet, States: 1, Next: make([]int, alphabet.Len())}
		model := must(automata.NewDFA(table, []bool{true}))
		box := must(learners.Simulate(model, learners.Examples{}))
		if found, err := tester.Test(t.Context(), box, model); found != nil || err != nil {
			t.Errorf("%d symbols: %v, %v", alphabet.Len(), found, err)
		}
	}
}

// BenchmarkTests reports the time to choose, run and judge a test, on a machine of the size
// of a large protocol.
func BenchmarkTests(b *testing.B) {
	model := must(automata.RandomMachine(rand.New(rand.NewPCG(1, 0)), automata.Mealy, automata.Letters(13), 60, 3))
	for _, guided := range []bool{false, true} {
		b.Run(fmt.Sprint("guided=", guided), func(b *testing.B) {
			box := learners.NewMeter(must(learners.Simulate(model, learners.Examples{})), learners.Budget{})
			for b.Loop() {
				must(conformance.Tester{Method: conformance.H, ExtraStates: 2, Guided: guided}.Test(b.Context(), box, model))
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(box.Counts().Queries), "µs/test")
		})
	}
}

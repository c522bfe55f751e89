package lsharp_test

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"strconv"
	"testing"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/lsharp"
)

// These targets are deep enough for shared tails, long conflicts and cached plans.
func TestLearnsDeepMachines(t *testing.T) {
	const states, symbols, longest = 70, 3, 200
	for _, kind := range []automata.Kind{automata.DFA, automata.Mealy} {
		for name, shape := range map[string]shape{"lock": lock, "counter": counter} {
			for style := learners.Shortest; style <= learners.Late; style++ {
				t.Run(fmt.Sprint(kind, "-", name, "-", style), func(t *testing.T) {
					target := shape(t, kind, states, symbols)
					learned, counts := learn(t, lsharp.Learn, target, learners.Examples{Style: style, Length: longest})
					checkEquivalent(t, target, learned)
					if bound := lsharp.MaxQueries(states, symbols, longest); counts.Queries > bound {
						t.Errorf("it asked %d queries, and its bound is %d", counts.Queries, bound)
					}
				})
			}
		}
	}
}

func TestMemoryFollowsTheQueries(t *testing.T) {
	// A node for each symbol of a lock's queries, or a child for each symbol of a large
	// alphabet, would take more than twice this.
	const maxBytesPerQuery = 1500
	for name, target := range map[string]*automata.Machine{
		"lock":           lock(t, automata.DFA, 200, 2),
		"large alphabet": uniform(t, automata.DFA, 20, 1000),
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		learned, counts := learn(t, lsharp.Learn, target, learners.Examples{})
		runtime.ReadMemStats(&after)
		checkEquivalent(t, target, learned)
		if got := (after.TotalAlloc - before.TotalAlloc) / uint64(counts.Queries); got > maxBytesPerQuery {
			t.Errorf("%s: it allocated %d bytes for each query, want at most %d", name, got, maxBytesPerQuery)
		}
	}
}

func checkEquivalent(t *testing.T, target, learned automata.Automaton) {
	t.Helper()
	witness, differ, err := automata.Distinguish(t.Context(), target, learned)
	if err != nil || differ {
		t.Errorf("the result differs from the target on %v, with the error %v", witness, err)
	}
}

// learn runs a learner with a simulated teacher, and returns its result and what it asked.
func learn(
	tb testing.TB, learner learners.Learner, target automata.Automaton, examples learners.Examples,
) (automata.Automaton, learners.Counts) {
	teacher, err := learners.Simulate(target, examples)
	if err != nil {
		tb.Fatal(err)
	}
	meter := learners.NewMeter(teacher, learners.Budget{})
	learned, err := learner(tb.Context(), meter)
	if err != nil {
		tb.Fatal(err)
	}
	return learned, meter.Counts()
}

type shape func(tb testing.TB, kind automata.Kind, states, symbols int) *automata.Machine

// lock returns a combination lock: the right symbol leads on, and any other back to the start.
func lock(tb testing.TB, kind automata.Kind, states, symbols int) *automata.Machine {
	rng := rand.New(rand.NewPCG(1, 0))
	next := make([]int, states*symbols)
	for q := range states - 1 {
		next[q*symbols+rng.IntN(symbols)] = q + 1
	}
	return machine(tb, kind, symbols, next, func(q int) bool { return q == states-1 })
}

// counter returns a machine that counts its first symbol modulo its size, and ignores the others.
func counter(tb testing.TB, kind automata.Kind, states, symbols int) *automata.Machine {
	next := make([]int, states*symbols)
	for i := range next {
		next[i] = i / symbols
	}
	for q := range states {
		next[q*symbols] = (q + 1) % states
	}
	return machine(tb, kind, symbols, next, func(q int) bool { return q == states-1 })
}

// uniform returns a machine with random transitions, in which every other state is marked.
func uniform(tb testing.TB, kind automata.Kind, states, symbols int) *automata.Machine {
	rng := rand.New(rand.NewPCG(1, 0))
	next := make([]int, states*symbols)
	for i := range next {
		next[i] = rng.IntN(states)
	}
	return machine(tb, kind, symbols, next, func(q int) bool { return q%2 == 1 })
}

// machine returns a DFA that accepts in the marked states, or a Mealy machine whose
// output says whether it has entered one.
func machine(tb testing.TB, kind automata.Kind, symbols int, next []int, marked func(int) bool) *automata.Machine {
	names := make([]string, symbols)
	for i := range names {
		names[i] = strconv.Itoa(i)
	}
	alphabet, err := automata.NewAlphabet(names...)
	if err != nil {
		tb.Fatal(err)
	}
	table := automata.Table{Alphabet: alphabet, States: len(next) / symbols, Next: next}
	var m *automata.Machine
	if kind == automata.Mealy {
		outputs := make([]string, len(next))
		for i, q := range next {
			outputs[i] = strconv.FormatBool(marked(q))
		}
		m, err = automata.NewMealy(table, outputs)
	} else {
		accepting := make([]bool, table.States)
		for q := range accepting {
			accepting[q] = marked(q)
		}
		m, err = automata.NewDFA(table, accepting)
	}
	if err != nil {
		tb.Fatal(err)
	}
	return m
}

package automata_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/graph/simple"
	"gonum.org/v1/gonum/graph/topo"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
)

// Package props checks equivalence and minimisation against naive methods.

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func errorOf[T any](_ T, err error) error { return err }

func TestBadInputIsAnError(t *testing.T) {
	ab := automata.Letters(2)
	q := field.Q()
	ctx := t.Context()
	table := func(states, start int, next ...int) automata.Table {
		return automata.Table{Alphabet: ab, States: states, Start: start, Next: next}
	}
	weights := func(f field.Field, initial field.Vector, matrices ...[]field.Vector) error {
		return errorOf(automata.NewWeighted(automata.Weights{
			Field: f, Alphabet: automata.Letters(1), Dimension: 1, Initial: initial, Matrices: matrices,
		}))
	}
	dfa := must(automata.NewDFA(table(1, 0, 0, 0), []bool{true}))
	row := []field.Vector{{}}
	doubling := must(automata.NewWeighted(automata.Weights{
		Alphabet: automata.Letters(1), Dimension: 1,
		Initial: q.Ints(1), Matrices: [][]field.Vector{{q.Ints(2)}}, Final: q.Ints(1),
	}))
	for want, err := range map[string]error{
		"listed twice":        errorOf(automata.NewAlphabet("a", "a")),
		"not valid UTF-8":     errorOf(automata.NewAlphabet("\xff")),
		"cannot have 0":       errorOf(automata.NewDFA(table(0, 0), nil)),
		"need 2 transitions":  errorOf(automata.NewDFA(table(1, 0, 0), []bool{true})),
		"start state 1":       errorOf(automata.NewDFA(table(1, 1, 0, 0), []bool{true})),
		"from state 0 to 5":   errorOf(automata.NewDFA(table(1, 0, 0, 5), []bool{true})),
		"as many outputs":     errorOf(automata.NewMealy(table(1, 0, 0, 0), []string{"x"})),
		"outside an alphabet": errorOf(dfa.Value(automata.Word{2})),
		"has 2 weights":       weights(q, q.Ints(1, 1), row),
		"is not over GF(2)":   weights(field.GF2(), q.Ints(3), row),
		"has 0 rows":          weights(q, q.Ints(1), nil),
		"as many matrices":    weights(q, q.Ints(1), row, row),
		"outside the limit":   errorOf(automata.RandomWeighted(nil, q, ab, 1<<20)),
		"cannot minimise":     errorOf(automata.Minimize(ctx, nil)),
		"has weight 2":        errorOf(doubling.DFA(ctx, 10)),
		"is not in the":       errorOf(automata.Over(dfa, automata.Letters(1))),
		"outside an NFA":      errorOf(automata.Determinize(ctx, automata.NFA{Moves: []automata.Move{{}}}, 10)),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got error %v, want %q", err, want)
		}
	}
}

// kthFromEnd accepts the words whose k-th symbol from the end is b.
func kthFromEnd(k int) automata.NFA {
	n := automata.NFA{Alphabet: automata.Letters(2), Starts: []int{k + 1}, Accepting: make([]bool, k+2)}
	n.Accepting[k] = true
	n.Moves = []automata.Move{{From: k + 1, Symbol: automata.None}, {}, {Symbol: 1}, {Symbol: 1, To: 1}}
	for q := 1; q < k; q++ {
		n.Moves = append(n.Moves, automata.Move{From: q, To: q + 1}, automata.Move{From: q, Symbol: 1, To: q + 1})
	}
	return n
}

func TestDeterminize(t *testing.T) {
	const k = 5
	dfa, rng := must(automata.Determinize(t.Context(), kthFromEnd(k), 100)), rand.New(rand.NewPCG(1, 1))
	for w := (automata.Word{}); len(w) < 300; w = append(w, rng.IntN(2)) {
		if want := len(w) >= k && w[len(w)-k] == 1; must(dfa.Value(w)).Accepted() != want {
			t.Fatalf("on %v the verdict is not %t", w, want)
		}
	}
	if _, err := automata.Determinize(t.Context(), kthFromEnd(30), 100); err == nil {
		t.Error("2^30 states passed a limit of 100")
	}
	if _, err := must(dfa.Weighted(field.GF2())).DFA(t.Context(), 1<<k-1); err == nil {
		t.Error("32 states passed a limit of 31")
	}
}

func TestAlignMatchesSymbolsByName(t *testing.T) {
	table := func(names ...string) automata.Table {
		return automata.Table{Alphabet: must(automata.NewAlphabet(names...)), States: 1, Next: make([]int, len(names))}
	}
	mealy := must(automata.NewMealy(table("x", "y"), []string{"1", "2"}))
	for want, other := range map[string]automata.Automaton{
		"":  must(automata.NewMealy(table("y", "x"), []string{"2", "1"})),
		"z": must(automata.NewMealy(table("y", "z", "x"), []string{"2", "2", "1"})),
		"y": must(automata.NewMoore(table("y", "x"), []string{"1"})),
	} {
		a, b, err := automata.Align(mealy, other)
		w, _, otherErr := automata.Distinguish(t.Context(), a, b)
		if got := strings.Join(a.Alphabet().Spell(w), " "); got != want || errors.Join(err, otherErr) != nil {
			t.Errorf("got the witness %q and errors %v, %v; want %q", got, err, otherErr, want)
		}
	}
}

func TestClosedComponentsAgreeWithGonum(t *testing.T) {
	for seed := range uint64(200) {
		rng := rand.New(rand.NewPCG(seed, 0))
		m := must(automata.RandomMachine(rng, automata.DFA, automata.Letters(1+rng.IntN(2)), 1+rng.IntN(300), 0))
		g := simple.NewDirectedGraph()
		for q := range m.Size() {
			g.AddNode(simple.Node(q))
		}
		for i, to := range m.Table().Next {
			if from := i / m.Alphabet().Len(); from != to {
				g.SetEdge(simple.Edge{F: simple.Node(from), T: simple.Node(to)})
			}
		}
		var want [][]int
		for _, nodes := range topo.TarjanSCC(g) {
			var states, successors []int
			for _, node := range nodes {
				q := int(node.ID())
				states = append(states, q)
				successors = append(successors, m.Next(q, 0), m.Next(q, m.Alphabet().Len()-1))
			}
			slices.Sort(states)
			if !slices.ContainsFunc(successors, func(q int) bool { return !slices.Contains(states, q) }) {
				want = append(want, states)
			}
		}
		slices.SortFunc(want, slices.Compare)
		if !slices.EqualFunc(m.ClosedComponents(), want, slices.Equal) {
			t.Fatalf("seed %d: got %v, want %v", seed, m.ClosedComponents(), want)
		}
	}
}

func TestLongWorkStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	rng := rand.New(rand.NewPCG(1, 1))
	ab := automata.Letters(2)
	for _, a := range []automata.Automaton{
		must(automata.RandomMachine(rng, automata.DFA, ab, 50, 0)),
		must(automata.RandomWeighted(rng, field.Q(), ab, 5)),
	} {
		_, _, err := automata.Distinguish(ctx, a, a)
		otherErr := errorOf(automata.Minimize(ctx, a))
		if !errors.Is(err, context.Canceled) || !errors.Is(otherErr, context.Canceled) {
			t.Errorf("%s: got %v and %v", a.Kind(), err, otherErr)
		}
	}
}

func benchmarkTargets() map[string]automata.Automaton {
	rng := rand.New(rand.NewPCG(1, 1))
	ab := automata.Letters(2)
	return map[string]automata.Automaton{
		"dfa/n=100000":  must(automata.RandomMachine(rng, automata.DFA, ab, 100_000, 0)),
		"dfa/n=1000000": must(automata.RandomMachine(rng, automata.DFA, ab, 1_000_000, 0)),
		"GF(2)/n=1000":  must(automata.RandomWeighted(rng, field.GF2(), ab, 1000)),
		"Q/n=80":        must(automata.RandomWeighted(rng, field.Q(), ab, 80)),
	}
}

func BenchmarkMinimize(b *testing.B) {
	for name, a := range benchmarkTargets() {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				must(automata.Minimize(b.Context(), a))
			}
		})
	}
}

func BenchmarkDistinguish(b *testing.B) {
	for name, a := range benchmarkTargets() {
		b.Run(name, func(b *testing.B) {
			minimal := must(automata.Minimize(b.Context(), a))
			for b.Loop() {
				if _, differ, err := automata.Distinguish(b.Context(), a, minimal); differ || err != nil {
					b.Fatal(differ, err)
				}
			}
		})
	}
}

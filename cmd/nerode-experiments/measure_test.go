package main

import (
	"math"
	"slices"
	"testing"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners/statistical"
)

// binary returns the DFA over two symbols in which symbol a leads from q to next[2q + a].
func binary(t *testing.T, next ...int) *automata.Machine {
	t.Helper()
	states := len(next) / 2
	table := automata.Table{Alphabet: automata.Letters(2), States: states, Next: next}
	m, err := automata.NewDFA(table, make([]bool, states))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestRankOfP(t *testing.T) {
	for _, test := range []struct {
		name          string
		next          []int
		rank, columns int
	}{
		{"the paper's toy example", []int{1, 1, 0, 2, 0, 1}, 3, 3},
		{"the same after a transient state", []int{1, 2, 2, 2, 1, 3, 1, 2}, 3, 3},
		{"a permutation automaton, whose rows are all uniform", []int{1, 0, 2, 1, 0, 2}, 1, 3},
		// The second symbol swaps the two copies, so each is as likely as the other after every word.
		{"two copies of a machine that remembers its last symbol", []int{0, 3, 0, 3, 2, 1, 2, 1}, 2, 4},
	} {
		rank, columns, err := rankOfP(t.Context(), binary(t, test.next...))
		if err != nil || rank != test.rank || columns != test.columns {
			t.Errorf("%s: rank %d of %d, want %d of %d: %v", test.name, rank, columns, test.rank, test.columns, err)
		}
	}
}

func TestCorollaryTolerance(t *testing.T) {
	const want = 9.7818e-5 // ln ln 512 / (3 · 1000 · ln 512)
	if got := corollaryTolerance(256, 2, 1000); math.Abs(got/want-1) > 1e-4 {
		t.Errorf("got %g, want %g", got, want)
	}
}

// The paper's first τ is its second with the conjecture in place of the norm, and without the factor 3.
func TestTheConjectureLinksTheTwoTolerances(t *testing.T) {
	for _, s := range []int{2, 3, 75} {
		got := 3 * corollaryTolerance(256, s, conjecturedNorm(256, s))
		if want := statistical.PaperTolerance(256, s); math.Abs(got/want-1) > 1e-12 {
			t.Errorf("%d symbols: got %g, want %g", s, got, want)
		}
	}
}

func TestCorollaryRunsHaveNoiseAndNeedFullRank(t *testing.T) {
	e := &experiment{seed: 1}
	toy, err := e.atCorollaryTolerance(t.Context(), binary(t, 1, 1, 0, 2, 0, 1))
	if err != nil {
		t.Fatal(err)
	}
	const aboveRounding = 1e-6
	if exact, worst := toy[0], toy[1]; exact != 1 || worst < aboveRounding || worst >= 0.5 {
		t.Errorf("the toy example gave %v, want an exact result with an error between rounding and ½", toy)
	}
	permutation, err := e.atCorollaryTolerance(t.Context(), binary(t, 1, 0, 2, 1, 0, 2))
	if err != nil || !slices.Equal(permutation, []float64{0, math.Inf(1)}) {
		t.Errorf("a permutation automaton gave %v, want no solution: %v", permutation, err)
	}
}

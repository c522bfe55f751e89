package gen_test

import (
	"context"
	"flag"
	"fmt"
	"testing"

	"pgregory.net/rapid"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
	"github.com/nerode/nerode/props/gen"
)

func minimalSize(a automata.Automaton) int {
	minimal, err := automata.Minimize(context.Background(), a)
	if err != nil {
		panic(err)
	}
	return minimal.Size()
}

func equivalent(a, b automata.Automaton) bool {
	_, differ, err := automata.Distinguish(context.Background(), a, b)
	return err == nil && !differ
}

func TestEveryShapeKeepsItsSize(t *testing.T) {
	for seed := range 3000 {
		size := gen.Size{MinStates: 1 + seed%4, MaxStates: 4 + seed%37, MinSymbols: 1 + seed%2, MaxSymbols: 2 + seed%3}
		kind := automata.Kind(1 + seed%5)
		var a automata.Automaton
		if kind == automata.Multiplicity {
			a = gen.Weighted(gen.Fields().Example(seed), size).Example(seed)
		} else {
			a = gen.Machines(kind, size).Example(seed)
		}
		symbols := a.Alphabet().Len()
		hasItsStates := size.MinStates <= a.Size() && a.Size() <= size.MaxStates
		hasItsSymbols := size.MinSymbols <= symbols && symbols <= size.MaxSymbols
		if a.Kind() != kind || !hasItsStates || !hasItsSymbols {
			t.Fatalf("%+v gave %v", size, a)
		}
	}
}

func TestConnectedMachinesAreRich(t *testing.T) {
	const draws = 1000
	machines := gen.Connected(automata.DFA, gen.Size{MaxStates: 50, MaxSymbols: 3})
	sizes := map[int]int{}
	large := 0
	for seed := range draws {
		size := minimalSize(machines.Example(seed))
		sizes[size]++
		if size >= 20 {
			large++
		}
	}
	t.Logf("of %d, %d minimise to one state and %d to at least 20", draws, sizes[1], large)
	if sizes[1] > draws/10 || large < draws/2 || len(sizes) < 50 {
		t.Errorf("the minimal sizes are %v", sizes)
	}
}

func TestSmallWeightsReachEveryRank(t *testing.T) {
	ranks := map[int]int{}
	for seed := range 300 {
		ranks[minimalSize(gen.SmallWeights(field.Q(), gen.Size{MaxStates: 8, MaxSymbols: 2}).Example(seed))]++
	}
	if len(ranks) != 9 || ranks[0] > 100 {
		t.Errorf("the ranks are %v", ranks)
	}
}

// A quiet test lets rapid fail without failing the real one.
type quiet struct {
	testing.TB
	failed bool
}

func (q *quiet) Errorf(string, ...any) { q.failed = true }
func (q *quiet) Log(...any)            {}
func (q *quiet) Logf(string, ...any)   {}
func (q *quiet) Failed() bool          { return q.failed }
func (q *quiet) FailNow()              {}

func setFlag(t *testing.T, name, value string) {
	old := flag.Lookup(name).Value.String()
	t.Cleanup(func() { _ = flag.Set(name, old) })
	if err := flag.Set(name, value); err != nil {
		t.Fatal(err)
	}
}

// shrunkSizes counts the sizes to which rapid alone shrinks an automaton that needs three states.
func shrunkSizes[A automata.Automaton](t *testing.T, runs int, g *rapid.Generator[A]) map[int]int {
	setFlag(t, "rapid.nofailfile", "true")
	sizes := map[int]int{}
	for seed := range runs {
		setFlag(t, "rapid.seed", fmt.Sprint(seed+1))
		last := 0
		rapid.Check(&quiet{TB: t}, func(t *rapid.T) {
			if a := g.Draw(t, "automaton"); minimalSize(a) >= 3 {
				last = a.Size()
				t.Fatal("three states")
			}
		})
		sizes[last]++
	}
	t.Logf("%s: %v", g, sizes)
	return sizes
}

// A weight that is lowered can cancel another, so a multiplicity automaton may keep one
// dimension too many.
func TestRapidShrinksToTheLeastSize(t *testing.T) {
	const runs = 10
	machines := shrunkSizes(t, runs, gen.Connected(automata.DFA, gen.Size{MaxStates: 50, MaxSymbols: 3}))
	weighted := shrunkSizes(t, runs, gen.SmallWeights(field.GF2(), gen.Size{MaxStates: 6, MaxSymbols: 2}))
	if machines[3] < runs-1 || weighted[3]+weighted[4] < runs {
		t.Errorf("machines shrank to %v, and multiplicity automata to %v", machines, weighted)
	}
}

func TestVariationsKeepOrChangeWhatTheySay(t *testing.T) {
	const draws = 300
	changed := map[string]int{}
	for seed := range draws {
		m := gen.Connected(automata.Mealy, gen.Size{MaxStates: 6, MaxSymbols: 3}).Example(seed)
		twinned := gen.Twins(m, 3).Example(seed)
		if twinned.Size() <= m.Size() || !equivalent(m, twinned) || !equivalent(m, gen.Renumbered(m).Example(seed)) {
			t.Fatalf("a variation changed the values of %v", m)
		}
		if gen.Partial(m).Example(seed).IsComplete() {
			t.Fatalf("no transition of %v was dropped", m)
		}
		if renamed := gen.WithOutputs(m, gen.AwkwardNames("")).Example(seed); minimalSize(renamed) != minimalSize(m) {
			t.Fatalf("%v is not %v renamed", renamed, m)
		}
		for name, g := range map[string]*rapid.Generator[*automata.Machine]{
			"mutants":    gen.Mutants(m),
			"neighbours": gen.Neighbours(m),
		} {
			if !equivalent(m, g.Example(seed)) {
				changed[name]++
			}
		}
	}
	if changed["mutants"] < draws/2 || changed["neighbours"] < draws/4 || changed["neighbours"] > draws*9/10 {
		t.Errorf("of %d, these changed: %v", draws, changed)
	}
}

func TestNamesAreDistinct(t *testing.T) {
	for _, names := range []*rapid.Generator[gen.Names]{
		gen.AwkwardNames(""), gen.CollidingNames(), gen.RunTogetherNames(),
	} {
		name := names.Example(1)
		seen := map[string]bool{}
		for i := range 200 {
			seen[name(i)] = true
		}
		if len(seen) != 200 {
			t.Errorf("%s gave %d names", names, len(seen))
		}
	}
}

func TestTinyListsEachMachineOnce(t *testing.T) {
	size := gen.Size{MaxStates: 2, MaxSymbols: 2}
	seen := map[string]bool{}
	i := 0
	for ; gen.Tiny(automata.DFA, field.Q(), size, i) != nil; i++ {
		seen[fmt.Sprint(gen.Tiny(automata.DFA, field.Q(), size, i))] = true
	}
	if want := 2 + 2 + 4*4 + 4*16; i != want || len(seen) != want {
		t.Errorf("got %d machines, %d of them different, and want %d", i, len(seen), want)
	}
}

func ExampleAmong() {
	counts := map[string]int{}
	for seed := range 3000 {
		counts[gen.Among("a", "b", "c").Example(seed)]++
	}
	fmt.Println(counts["a"] < 1100, counts["c"] > 900)
	// Output: true true
}

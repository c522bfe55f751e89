package props_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
	"github.com/nerode/nerode/learners/statistical"
	"github.com/nerode/nerode/props"
	"github.com/nerode/nerode/props/gen"
	"github.com/nerode/nerode/props/internal/component"
	family "github.com/nerode/nerode/props/internal/statistical"
)

// The tests in this file print the figures of docs/performance.md.

var mutantSeeds = flag.Int("mutants", 0, "measure the suite on its faulty subjects with this many seeds")

func onlyToMeasure(t *testing.T) {
	if *mutantSeeds == 0 {
		t.Skip("run with -mutants 20")
	}
}

// baselineCase is a case as the peers' tests make them: a minimal machine of 2 to 30 states
// and 2 to 5 plain symbols, with shortest counterexamples or the paper's tolerance.
func (m mutant) baselineCase(t *testing.T, rng *rand.Rand) props.Case {
	n, alphabet := 2+rng.IntN(29), automata.Letters(2+rng.IntN(4))
	var target automata.Automaton
	switch m.kind {
	case automata.Multiplicity:
		f := []field.Field{field.GF2(), field.Q()}[rng.IntN(2)]
		target = must(automata.RandomWeighted(rng, f, alphabet, 2+n/3))
	case automata.Semiautomaton:
		target = must(automata.RandomMachine(rng, automata.DFA, alphabet, n, 0))
	default:
		target = must(automata.RandomMachine(rng, m.kind, alphabet, n, 3))
	}
	target = must(automata.Minimize(t.Context(), target))
	switch {
	case m.paired:
		return component.Pair{Target: target, Other: gen.Mutants(target).Example(rng.Int())}.Store()
	case m.kind == automata.Semiautomaton:
		oracle := statistical.Settings{Tolerance: statistical.PaperTolerance(target.Size(), alphabet.Len()), Seed: rng.Uint64()}
		return family.Case{Target: target.(*automata.Machine), Oracle: oracle}.Store()
	}
	return props.Case{Target: target}
}

// caughtByBaseline reports whether any of so many baseline cases fails.
func (m mutant) caughtByBaseline(t *testing.T, seed uint64, cases int) bool {
	rng := rand.New(rand.NewPCG(seed, 0))
	for range cases {
		// An error is a pair that is outside what a tester promises.
		failures, _ := props.Replay(t.Context(), m.Subject, props.Fixture{Case: m.baselineCase(t, rng)}, m.options(seed))
		if len(failures) > 0 {
			return true
		}
	}
	return false
}

func median(values []int) int { return slices.Sorted(slices.Values(values))[len(values)/2] }

func TestMeasureSuite(t *testing.T) {
	onlyToMeasure(t)
	const fixedList, randomMachines = 12, 300
	for _, m := range mutants() {
		t.Run(m.Name(), func(t *testing.T) {
			var cases, sizes []int
			began := time.Now()
			for seed := range uint64(*mutantSeeds) {
				f := m.catch(t, seed)
				if f == nil {
					t.Errorf("it escapes seed %d", seed)
					continue
				}
				cases = append(cases, f.Index+1)
				sizes = append(sizes, f.Fixture.Target.Size())
			}
			if cases == nil {
				return
			}
			fmt.Printf("%-42s caught %2d  %5.2fs  cases %4d (worst %4d)  size %3d (least %3d)  fixed %-5t random %t\n",
				m.Name(), len(cases), time.Since(began).Seconds()/float64(*mutantSeeds),
				median(cases), slices.Max(cases), median(sizes), slices.Min(sizes),
				m.caughtByBaseline(t, 0, fixedList), m.caughtByBaseline(t, 1, randomMachines))
		})
	}
}

func TestMeasureFalseAlarms(t *testing.T) {
	onlyToMeasure(t)
	const enough = 100_000
	for seed, cases := uint64(1), 0; cases < enough; seed++ {
		for _, s := range correct() {
			report := must(props.Check(t.Context(), props.Options{Seed: seed}, s))
			cases += report.Subjects[0].Cases
			fmt.Printf("%-16s seed %d  cases %5d  in all %6d\n", s.Name(), seed, report.Subjects[0].Cases, cases)
			if !report.Passed() {
				t.Error(report)
			}
		}
	}
}

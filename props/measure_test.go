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

// measuredOptions are for the real clock, where a shorter silence saves waiting.
func (m mutant) measuredOptions(seed uint64) props.Options {
	o := m.options(seed)
	o.Silence = 2 * time.Second
	return o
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
		tolerance := statistical.PaperTolerance(target.Size(), alphabet.Len())
		oracle := statistical.Settings{Tolerance: tolerance, Seed: rng.Uint64()}
		return family.Case{Target: target.(*automata.Machine), Oracle: oracle}.Store()
	}
	return props.Case{Target: target}
}

// caughtByBaseline reports whether any of so many baseline cases fails.
func (m mutant) caughtByBaseline(t *testing.T, seed uint64, cases int) bool {
	rng := rand.New(rand.NewPCG(seed, 0))
	for range cases {
		fixture := props.Fixture{Case: m.baselineCase(t, rng)}
		// An error is a pair that is outside what a tester promises.
		failures, _ := props.Replay(t.Context(), m.Subject, fixture, m.measuredOptions(seed))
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
				f := m.failureIn(must(props.Check(t.Context(), m.measuredOptions(seed), m.Subject)))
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

// TestMeasureRealFalseAlarms takes other seeds than TestRealRightLearnersPass does.
func TestMeasureRealFalseAlarms(t *testing.T) {
	onlyToMeasure(t)
	const firstSeed, cases = 101, 1000
	for name, learn := range rightRealLearners() {
		s := props.Learner(name, learn, automata.Multiplicity)
		for i := range uint64(*mutantSeeds) {
			report := must(props.Check(t.Context(), props.Options{Real: true, Seed: firstSeed + i, Cases: cases}, s))
			fmt.Printf("%-8s seed %d  cases %d  %s\n", name, report.Seed, report.Subjects[0].Cases, report.Verdict())
			if !report.Passed() {
				t.Error(report)
			}
		}
	}
}

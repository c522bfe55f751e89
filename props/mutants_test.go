package props

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
	"github.com/nerode/nerode/learners/lsharp"
	"github.com/nerode/nerode/learners/lstar"
	"github.com/nerode/nerode/learners/statistical"
)

var mutantSeeds = flag.Int("mutants", 0, "measure the suite on its faulty subjects with this many seeds")

// A mutant is a faulty subject. If it has a property, that one must be among those
// that fail, and is required.
type mutant struct {
	Subject
	property string
}

func mutants() (all []mutant) {
	add := func(property string, build func(fault) Subject, faults ...fault) {
		for _, f := range faults {
			s := build(f)
			s.name = string(f)
			all = append(all, mutant{s, property})
		}
	}
	table := func(suffixes bool, kind automata.Kind) func(fault) Subject {
		return func(f fault) Subject { return Learner("", plainLearner(f, suffixes), kind) }
	}
	noRepeats := rule[lesson]{property{name: "no-repeats", level: onRequest}, lesson.noRepeats}
	meddled := func(f fault) Subject {
		learn := meddling(f, lsharp.Learn)
		return learnerSubject("", []automata.Kind{automata.DFA}, learn, learn, nil, noRepeats)
	}
	weighted := func(f fault) Subject {
		return learnerSubject("", []automata.Kind{automata.Multiplicity}, faultyHankel(f), faultyHankel(f), nil,
			rule[lesson]{property{name: "rank-by-one", level: onRequest}, lesson.rankByOne})
	}
	estimating := func(f fault) Subject { return StatisticalLearner("", faultyStatistical(f)) }
	equivalence := func(f fault) Subject { return EquivalenceTest("", plainEquivalence(f), automata.DFA) }

	add(terminates, table(true, automata.Mealy), "counterexample is cut once")
	add("", table(true, automata.DFA), "search starts one late", "search ends one early", "search runs on no counterexample",
		"a length fits in a byte", "a row has 32 bits", "cache joins names", "cache shares long words", "empty word is stale")
	add("", table(false, automata.DFA), "refinement stops early")
	add("", table(false, automata.Moore), "outputs are joined")
	add(noCrash, table(false, automata.DFA), "first hypothesis is assumed wrong")
	add(rightResult, table(true, automata.DFA), "gives up after ten rounds")
	add(repeatable, table(false, automata.DFA), "symbols in hash order")
	add(rightResult, func(f fault) Subject { return Learner("", meddling(f, lstar.Learn), automata.DFA) }, "states fit in 7 bits")
	add(wellFormed, meddled, "symbols are counted from one")
	add("minimal-result", meddled, "result is padded")
	add(smallHypotheses, meddled, "hypotheses are padded")
	add(fewRounds, meddled, "each hypothesis is put four times")
	add("growth", meddled, "each hypothesis is put twice")
	add("tight-rounds", meddled, "each hypothesis is put twice")
	add("query-bound", meddled, "all short words are asked")
	add("no-repeats", meddled, "each word is asked twice")
	add("", weighted, "weights are floats", "weights lose their denominators", "zero function is mishandled")
	add("basis-rank", weighted, "start is always the paper's 2×2")
	add("rank-by-one", weighted, "each hypothesis is put twice")
	add("", estimating, "sieve takes half the tolerance", "estimates are float32")
	add(rightResult, estimating, "clean rounding counts as certain")
	add("exact-recovery", estimating, "light states are dropped", "rounding is at 0.99")
	add("error-bound", estimating, "error bound forgets the inverse", "solution is transposed")
	add("uniform-recovery", func(f fault) Subject {
		return statisticalSubject("", faultyStatistical(f), nil, func(survey) bool { return false },
			rule[survey]{property{name: "uniform-recovery", level: onRequest}, survey.uniformRecovery})
	}, "sieve asks only short suffixes")
	add(rightResult, func(f fault) Subject { return ConformanceTester("", plainWp(f), automata.DFA) }, "no test without suffixes",
		"middles are combinations", "suffixes of the state before the middle", "cover omits the empty word", "a batch is compared with its last word")
	add(rightResult, equivalence, "product has the wrong stride", "scan skips cells")
	add("shortest-witness", equivalence, "search is depth first")
	add("", func(f fault) Subject { return Minimizer("", plainMinimize(f), automata.DFA) }, "sink becomes a representative", "splitter changes while in use")
	add("dot-round-trip", faultyWriter, "unreachable states are not saved", "labels are not escaped", "weights are saved as floats")
	return all
}

func (m mutant) options(seed uint64) Options {
	// The shorter silence only saves waiting.
	return Options{Seed: seed, Require: strings.Fields(m.property), Silence: 2 * time.Second}
}

// catch returns the failure of a default run, or nil.
func (m mutant) catch(t *testing.T, seed uint64) *Failure {
	report, err := Check(t.Context(), m.options(seed), m.Subject)
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range report.Failures {
		if m.property == "" || f.Fixture.Property == m.property {
			return f
		}
	}
	return nil
}

func TestEveryFaultIsCaughtAndReplays(t *testing.T) {
	if testing.Short() {
		t.Skip("it shrinks dozens of failures")
	}
	for _, m := range mutants() {
		t.Run(m.name, func(t *testing.T) {
			if slices.Contains([]string{"a row has 32 bits", "outputs are joined"}, m.name) {
				t.Skip("it shows only in large or rare cases, and is left to TestMeasureSuite")
			}
			t.Parallel()
			f := m.catch(t, 1)
			if f == nil {
				t.Fatalf("a default run did not fail %q", m.property)
			}
			var saved Fixture
			if err := saved.UnmarshalJSON(must(f.Fixture.MarshalJSON())); err != nil {
				t.Fatal(err)
			}
			fails := func(again *Failure) bool { return again.Fixture.Property == saved.Property }
			if m.property != repeatable && !slices.ContainsFunc(must(Replay(t.Context(), m.Subject, saved, m.options(0))), fails) {
				t.Errorf("the saved case does not fail again:\n%s", f)
			}
		})
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// correct returns the plain algorithms without their faults.
func correct() []Subject {
	machines := []automata.Kind{automata.DFA, automata.Moore, automata.Mealy}
	return []Subject{
		Learner("angluin", plainLearner("", false), machines...),
		Learner("rivest-schapire", plainLearner("", true), machines...),
		Learner("hankel", faultyHankel(""), automata.Multiplicity),
		StatisticalLearner("least-squares", faultyStatistical("")),
		StatisticalLearner("sieve", statistical.Sieve{}.Learn),
		ConformanceTester("wp", plainWp(""), machines...),
		EquivalenceTest("product", plainEquivalence(""), automata.DFA, automata.Moore),
		Minimizer("moore", plainMinimize(""), automata.DFA),
		faultyWriter(""),
	}
}

func TestPlainAlgorithmsPassWithNoWaiver(t *testing.T) {
	if report := must(Check(t.Context(), Options{Cases: 150, Time: 20 * time.Second}, correct()...)); !report.Passed() {
		t.Error(report)
	}
}

// baseline runs a mutant as its peers would: on minimal machines of 2 to 30 states
// and 2 to 5 plain symbols, with shortest counterexamples or the paper's tolerance.
func (m mutant) baseline(ctx context.Context, seed uint64, cases int) bool {
	r, rng := newRun(m.Subject, m.options(seed)), rand.New(rand.NewPCG(seed, 0))
	for range cases {
		kind, n, alphabet := m.population.kinds[rng.IntN(len(m.population.kinds))], 2+rng.IntN(29), automata.Letters(2+rng.IntN(4))
		draw := func() automata.Automaton {
			if kind == automata.Multiplicity {
				return must(automata.Minimize(ctx, must(automata.RandomWeighted(rng, pick(rng, field.GF2(), field.Q()), alphabet, 2+n/3))))
			}
			return must(automata.Minimize(ctx, must(automata.RandomMachine(rng, kind, alphabet, n, 3))))
		}
		c := Case{Target: draw(), Seed: rng.Uint64()}
		if m.population.paired {
			c.Other = edited(c.Target, func(m model) model { mutate(rng, m); return m })
		}
		if m.population.estimated {
			c.Oracle = &statistical.Settings{Tolerance: statistical.PaperTolerance(c.Target.Size(), alphabet.Len())}
		}
		if must(m.judge(ctx, r.trial(c))).failed() {
			return true
		}
	}
	return false
}

// TestMeasureSuite prints the figures of docs/performance.md.
func TestMeasureSuite(t *testing.T) {
	if *mutantSeeds == 0 {
		t.Skip("run with -mutants 20")
	}
	median := func(values []int) int { return slices.Sorted(slices.Values(values))[len(values)/2] }
	for _, m := range mutants() {
		t.Run(m.name, func(t *testing.T) {
			var cases, sizes []int
			for seed := range uint64(*mutantSeeds) {
				if f := m.catch(t, seed); f == nil {
					t.Errorf("it escapes seed %d", seed)
				} else {
					cases, sizes = append(cases, f.Index+1), append(sizes, f.Fixture.Target.Size())
				}
			}
			if cases != nil {
				fmt.Printf("%-42s caught %2d  cases %4d (worst %4d)  size %3d (least %3d)  fixed %-5t random %t\n", m.name, len(cases),
					median(cases), slices.Max(cases), median(sizes), slices.Min(sizes), m.baseline(t.Context(), 0, 12), m.baseline(t.Context(), 1, 300))
			}
		})
	}
}

// TestMeasureFalseAlarms runs the correct algorithms for 100,000 cases.
func TestMeasureFalseAlarms(t *testing.T) {
	if *mutantSeeds == 0 {
		t.Skip("run with -mutants 20")
	}
	report := must(Check(t.Context(), Options{Seed: 1, Cases: 12_000, Time: 20 * time.Minute}, correct()...))
	if fmt.Print(report); !report.Passed() {
		t.Fail()
	}
}

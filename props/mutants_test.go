package props_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners/lsharp"
	"github.com/nerode/nerode/learners/lstar"
	"github.com/nerode/nerode/learners/statistical"
	"github.com/nerode/nerode/props"
	"github.com/nerode/nerode/props/internal/checktest"
	"github.com/nerode/nerode/props/selfcheck"
)

// A mutant is a faulty subject. If it has a property, that one must be among those
// that fail, and is required.
type mutant struct {
	props.Subject
	property string
	// kind and paired say what the baselines must give it. Semiautomaton stands for a
	// statistical learner.
	kind   automata.Kind
	paired bool
}

// A plant puts a fault into an otherwise right subject.
type plant func(fault) mutant

func tableLearner(suffixes bool, kind automata.Kind) plant {
	return func(f fault) mutant {
		return mutant{Subject: props.Learner(string(f), plainLearner(f, suffixes), kind), kind: kind}
	}
}

func meddledLStar(f fault) mutant {
	return mutant{Subject: props.Learner(string(f), meddling(f, lstar.Learn), automata.DFA), kind: automata.DFA}
}

func meddledLSharp(f fault) mutant {
	s := props.Learner(string(f), meddling(f, lsharp.Learn), automata.DFA)
	// The faults need no large target, and a deep one costs L# seconds.
	return mutant{Subject: props.Defaults(s, props.Options{Limits: props.Limits{MaxStates: 64}}), kind: automata.DFA}
}

func hankelLearner(f fault) mutant {
	s := props.Learner(string(f), faultyHankel(f), automata.Multiplicity)
	return mutant{Subject: s, kind: automata.Multiplicity}
}

func textbookLearner(f fault) mutant {
	m := hankelLearner(f)
	m.Subject = props.With(m.Subject, "rank-by-one", selfcheck.RankByOne)
	return m
}

func statisticalLearner(f fault) mutant {
	s := props.StatisticalLearner(string(f), faultyStatistical(f))
	return mutant{Subject: s, kind: automata.Semiautomaton}
}

func sieveLearner(f fault) mutant {
	m := statisticalLearner(f)
	m.Subject = props.With(m.Subject, "uniform-recovery", selfcheck.UniformRecovery(faultyStatistical(f)))
	m.Subject = props.Defaults(m.Subject, props.Options{Waive: []string{"exact-recovery"}})
	return m
}

func tester(f fault) mutant {
	s := props.ConformanceTester(string(f), plainWp(f), automata.DFA)
	return mutant{Subject: s, kind: automata.DFA, paired: true}
}

func equivalenceTest(f fault) mutant {
	s := props.EquivalenceTest(string(f), plainEquivalence(f), automata.DFA)
	return mutant{Subject: s, kind: automata.DFA, paired: true}
}

func minimiser(f fault) mutant {
	return mutant{Subject: props.Minimizer(string(f), plainMinimize(f), automata.DFA), kind: automata.DFA}
}

func writer(f fault) mutant { return mutant{Subject: faultyWriter(f), kind: automata.DFA} }

func mutants() (all []mutant) {
	add := func(property string, plant plant, faults ...fault) {
		for _, f := range faults {
			m := plant(f)
			m.property = property
			all = append(all, m)
		}
	}
	const rivestSchapire, angluin = true, false
	add("terminates", tableLearner(rivestSchapire, automata.Mealy), "counterexample is cut once")
	add("", tableLearner(rivestSchapire, automata.DFA),
		"search starts one late", "search ends one early", "search runs on no counterexample",
		"a length fits in a byte", "a row has 32 bits", "cache joins names", "cache shares long words",
		"empty word is stale")
	add("", tableLearner(angluin, automata.DFA), "refinement stops early")
	add("", tableLearner(angluin, automata.DFA), "only 64 symbols are read", "a symbol fits in a byte")
	add("", tableLearner(angluin, automata.Mealy), "only 64 symbols are read")
	add("", hankelLearner, "only 64 symbols are read")
	add("", statisticalLearner, "states are kept above 2τ")
	add("right-result", tester, "no test is only a suffix")
	add("", tableLearner(angluin, automata.Moore), "outputs are joined")
	add("no-crash", tableLearner(angluin, automata.DFA), "first hypothesis is assumed wrong")
	add("right-result", tableLearner(rivestSchapire, automata.DFA), "gives up after ten rounds")
	add("repeatable", tableLearner(angluin, automata.DFA), "symbols in hash order")
	add("right-result", meddledLStar, "states fit in 7 bits")
	add("well-formed", meddledLSharp, "symbols are counted from one")
	add("minimal-result", meddledLSharp, "result is padded")
	add("small-hypotheses", meddledLSharp, "hypotheses are padded")
	add("few-rounds", meddledLSharp, "each hypothesis is put four times")
	add("growth", meddledLSharp, "each hypothesis is put twice")
	add("tight-rounds", meddledLSharp, "each hypothesis is put twice")
	add("query-bound", meddledLSharp, "all short words are asked")
	add("no-repeats", meddledLSharp, "each word is asked twice")
	add("", hankelLearner, "weights are floats", "weights lose their denominators", "zero function is mishandled")
	add("basis-rank", hankelLearner, "start is always the paper's 2×2")
	add("rank-by-one", textbookLearner, "each hypothesis is put twice")
	add("", statisticalLearner, "sieve takes half the tolerance", "estimates are float32")
	add("right-result", statisticalLearner, "clean rounding counts as certain")
	add("exact-recovery", statisticalLearner, "light states are dropped", "rounding is at 0.99")
	add("error-bound", statisticalLearner, "error bound forgets the inverse", "solution is transposed")
	add("uniform-recovery", sieveLearner, "sieve asks only short suffixes")
	add("right-result", tester, "no test without suffixes", "middles are combinations",
		"suffixes of the state before the middle", "cover omits the empty word",
		"a batch is compared with its last word")
	add("right-result", equivalenceTest, "product has the wrong stride", "scan skips cells")
	add("shortest-witness", equivalenceTest, "search is depth first")
	add("", minimiser, "sink becomes a representative", "splitter changes while in use")
	add("dot-round-trip", writer,
		"unreachable states are not saved", "labels are not escaped", "weights are saved as floats")
	return all
}

func (m mutant) options(seed uint64) props.Options {
	return props.Options{Seed: seed, Require: strings.Fields(m.property)}
}

// shows reports whether a failure is of the mutant's property, if it has one.
func (m mutant) shows(f *props.Failure) bool {
	return m.property == "" || f.Concerns(m.property)
}

// failureIn returns the failure that shows the mutant's fault, or nil.
func (m mutant) failureIn(report *props.Report) *props.Failure {
	if i := slices.IndexFunc(report.Failures, m.shows); i >= 0 {
		return report.Failures[i]
	}
	return nil
}

func TestEveryFaultIsCaughtAndReplays(t *testing.T) {
	if testing.Short() {
		t.Skip("it checks dozens of subjects")
	}
	for _, m := range mutants() {
		t.Run(m.Name(), func(t *testing.T) {
			t.Parallel()
			f := m.failureIn(checktest.FirstFailure(t, m.Subject, m.options(1), m.shows))
			if f == nil {
				t.Fatalf("a default run did not fail %q", m.property)
			}
			var saved props.Fixture
			if err := saved.UnmarshalJSON(must(f.Fixture.MarshalJSON())); err != nil {
				t.Fatal(err)
			}
			again := checktest.Replay(t, m.Subject, saved, m.options(0))
			if m.property != "repeatable" && (again == nil || again[0].Fixture.Property != saved.Property) {
				t.Errorf("the saved case does not fail again:\n%s", f)
			}
		})
	}
}

// correct returns the plain algorithms without their faults.
func correct() []props.Subject {
	machines := []automata.Kind{automata.DFA, automata.Moore, automata.Mealy}
	return []props.Subject{
		props.Learner("angluin", plainLearner("", false), machines...),
		props.Learner("rivest-schapire", plainLearner("", true), machines...),
		props.Learner("hankel", faultyHankel(""), automata.Multiplicity),
		props.StatisticalLearner("least-squares", faultyStatistical("")),
		props.StatisticalLearner("sieve", statistical.Sieve{}.Learn),
		props.ConformanceTester("wp", plainWp(""), machines...),
		props.EquivalenceTest("product", plainEquivalence(""), automata.DFA, automata.Moore),
		props.Minimizer("moore", plainMinimize(""), automata.DFA),
		faultyWriter("writer"),
	}
}

func TestPlainAlgorithmsPassWithNoWaiver(t *testing.T) {
	t.Parallel()
	for _, s := range correct() {
		if report := checktest.Check(t, s, props.Options{Cases: 150}); !report.Passed() {
			t.Error(report)
		}
	}
}

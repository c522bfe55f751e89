package props_test

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"pgregory.net/rapid"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/lstar"
	"github.com/nerode/nerode/learners/statistical"
	"github.com/nerode/nerode/props"
	"github.com/nerode/nerode/props/gen"
)

// The tests in this file are of what users add: properties, generators and defaults.

func lstarSubject() props.Subject { return props.Learner("mine", lstar.Learn, automata.DFA) }

func permutations(minStates int) *rapid.Generator[*automata.Machine] {
	return gen.Permutations(automata.DFA, gen.Size{MinStates: minStates, MaxStates: 30, MaxSymbols: 3})
}

func isPermutation(m *automata.Machine) bool {
	for symbol := range m.Alphabet().Len() {
		reached := map[int]bool{}
		for q := range m.Size() {
			reached[m.Next(q, symbol)] = true
		}
		if len(reached) < m.Size() {
			return false
		}
	}
	return true
}

func belowFourStates(r props.Run) error {
	if r.Result.Size() >= 4 {
		return props.OnWord(automata.Word{0}, fmt.Errorf("the result has %d states", r.Result.Size()))
	}
	return nil
}

func TestAUsersPropertyIsShrunkSavedAndWaivable(t *testing.T) {
	t.Parallel()
	s := props.With(lstarSubject(), "few/states", belowFourStates)
	out := t.TempDir()
	f := failureOf(t, check(t, s, props.Options{Out: out}), "few/states")
	if f.Fixture.Target.Size() != 4 || f.Witness.Word != "a" || filepath.Dir(f.Dir) != out {
		t.Errorf("want 4 states and the witness a, in %s:\n%s", out, f)
	}
	mustContain(t, f.String(), `Waive: []string{"few/states"}`)

	saved := must(props.ReadFixture(filepath.Join(f.Dir, "case.json")))
	if failures := must(props.Replay(t.Context(), s, saved, props.Options{})); len(failures) != 1 {
		t.Errorf("the replay gave %v", failures)
	}
	if report := check(t, s, props.Options{Cases: 100, Waive: []string{"few/states"}}); !report.Passed() {
		t.Error(report)
	}
}

func TestEvidenceCountsWhatWasAsked(t *testing.T) {
	t.Parallel()
	twice := func(ctx context.Context, teacher learners.Teacher) (automata.Automaton, error) {
		_, err := teacher.Membership(ctx, learners.Words(nil, nil, automata.Word{0}))
		return props.UniformDFAs(1, 1).Example(0), err
	}
	var seen props.Run
	s := props.With(props.Learner("mine", twice, automata.DFA), "look", func(r props.Run) error {
		seen = r
		return nil
	})
	target := props.UniformDFAs(1, 1).Example(0)
	must(props.Replay(t.Context(), s, props.Fixture{Target: target}, props.Options{}))
	if seen.Target != target || seen.Queries != 3 || seen.Words != 2 || seen.Repeats != 1 || seen.Minimal != 1 {
		t.Errorf("got %+v", seen)
	}
}

func TestAPremiseThatNoCaseMeetsIsIncomplete(t *testing.T) {
	t.Parallel()
	s := props.With(lstarSubject(), "never", func(props.Run) error {
		return fmt.Errorf("too small: %w", props.ErrOutside)
	})
	report := check(t, s, props.Options{Cases: 20})
	if report.Verdict() != props.Incomplete {
		t.Error(report)
	}
	mustContain(t, report.String(), "no case met the premise of never", "INCOMPLETE (seed 1)")
}

func TestAPropertyThatPanicsFails(t *testing.T) {
	t.Parallel()
	s := props.With(lstarSubject(), "second-round", func(r props.Run) error {
		return r.Target.Alphabet().Check(r.Rounds[1].Counterexample.Word)
	})
	mustContain(t, failureOf(t, check(t, s, props.Options{}), "second-round").Fixture.Cause, "the property panicked")
}

func TestNoCaseOutsideTheClassIsRun(t *testing.T) {
	t.Parallel()
	var outside atomic.Int64
	watch := func(a automata.Automaton) {
		if !isPermutation(a.(*automata.Machine)) {
			outside.Add(1)
		}
	}
	learner := props.On(lstarSubject(), permutations(1), isPermutation)
	learner = props.With(learner, "few-states", func(r props.Run) error {
		watch(r.Target)
		return belowFourStates(r)
	})
	if f := failureOf(t, check(t, learner, props.Options{}), "few-states"); f.Fixture.Target.Size() != 4 {
		t.Errorf("want 4 states, which only a smaller draw reaches:\n%s", f)
	}

	distinguish := func(ctx context.Context, a, b automata.Automaton) (automata.Word, bool, error) {
		watch(a)
		watch(b)
		return automata.Distinguish(ctx, a, b)
	}
	pairs := props.EquivalenceTest("pairs", distinguish, automata.DFA)
	mixed := rapid.OneOf(permutations(1), props.Machines(automata.DFA, 5, 2))
	if report := check(t, props.On(pairs, mixed, isPermutation), props.Options{Cases: 200}); !report.Passed() {
		t.Error(report)
	}
	if outside.Load() > 0 {
		t.Errorf("%d automata were outside the class", outside.Load())
	}
}

func TestShrinkingKeepsTheCause(t *testing.T) {
	t.Parallel()
	s := props.With(lstarSubject(), "mine", func(r props.Run) error {
		if !isPermutation(r.Target.(*automata.Machine)) {
			return errors.New("this is no permutation automaton")
		}
		return belowFourStates(r)
	})
	targets := []automata.Automaton{permutations(20).Example(1), permutations(20).Example(2)}
	f := failureOf(t, check(t, s, props.Options{Targets: targets}), "mine")
	if !strings.HasPrefix(f.Fixture.Cause, "the result has") || !isPermutation(f.Fixture.Target.(*automata.Machine)) {
		t.Error(f)
	}
}

func TestTeachersAndOraclesCanBeReplaced(t *testing.T) {
	t.Parallel()
	taught := check(t, props.TaughtBy(lstarSubject(), gen.PaddedTeachers(rapid.Just(40))), props.Options{Cases: 50})
	if c := taught.Subjects[0].Coverage; c.Teachers["padded"] != 50 || c.MaxCounterexample < 40 {
		t.Errorf("got %+v", c)
	}
	exact := func(*automata.Machine) *rapid.Generator[statistical.Settings] {
		return rapid.Just(statistical.Settings{Tolerance: 1e-9, Noise: statistical.Exact})
	}
	sieve := props.StatisticalLearner("sieve", statistical.Sieve{}.Learn)
	answered := check(t, props.AnsweredBy(sieve, exact), props.Options{Cases: 20})
	if c := answered.Subjects[0].Coverage; c.Teachers["exact noise"] != 20 {
		t.Errorf("got %+v", c)
	}
}

func TestLimitsBoundTheTargets(t *testing.T) {
	t.Parallel()
	s := props.Defaults(lstarSubject(), props.Options{Cases: 400, Limits: props.Limits{MaxStates: 5, MaxSymbols: 9}})
	tally := check(t, s, props.Options{Limits: props.Limits{MaxSymbols: 2}}).Subjects[0]
	if tally.Cases != 400 || tally.Coverage.MaxSize != 5 || tally.Coverage.MaxSymbols != 2 {
		t.Errorf("got %+v", tally)
	}
}

func TestMistakesInASubjectAreErrors(t *testing.T) {
	holds := func(props.Run) error { return nil }
	nothing := func(*automata.Machine) bool { return false }
	broken := rapid.Custom(func(*rapid.T) *automata.Machine { panic("a typo") })
	for want, s := range map[string]props.Subject{
		"must come from":      {},
		"function is nil":     props.Learner("mine", nil, automata.DFA),
		"needs a kind":        props.Learner("mine", lstar.Learn),
		"has no property":     props.Claims("mine", automata.DFA),
		"subject's evidence":  props.With(props.Claims("mine", automata.DFA), "p", holds),
		"cannot be replaced":  props.With(lstarSubject(), "right-result", holds),
		"within its class":    props.On(lstarSubject(), permutations(1), nothing),
		"the kind multiplic":  props.On(lstarSubject(), props.WeightedAutomata(field.Q(), 2, 2), nil),
		"a typo":              props.On(lstarSubject(), broken, nil),
		"only a learner":      props.TaughtBy(props.Claims("mine", automata.DFA), gen.Teachers()),
		"unknown property":    props.Defaults(lstarSubject(), props.Options{Require: []string{"grwoth"}}),
		"cannot run the comm": props.Exec(" ", automata.DFA),
	} {
		report, err := props.Check(t.Context(), props.Options{Cases: 5}, s)
		if report.Passed() || !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestPropertiesThatFailTogetherMakeOneFailure(t *testing.T) {
	t.Parallel()
	s := props.Learner("mine", meddling("each hypothesis is put four times", lstar.Learn), automata.DFA)
	f := failureOf(t, check(t, s, props.Options{Require: []string{"growth", "tight-rounds"}}), "few-rounds")
	if !slices.Contains(f.Also, "growth") || !slices.Contains(f.Also, "tight-rounds") {
		t.Error(f)
	}
}

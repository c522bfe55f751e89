package props_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/hankel"
	"github.com/nerode/nerode/learners/lstar"
	"github.com/nerode/nerode/learners/statistical"
	"github.com/nerode/nerode/props"
	"github.com/nerode/nerode/props/gen"
	"github.com/nerode/nerode/props/internal/checktest"
)

// The tests in this file are of runs that must not end green having checked less
// than they say, and of right subjects that must not fail for being slow.

// check runs a Go function with seed 1, on a clock that moves only while it sleeps or waits.
func check(t *testing.T, s props.Subject, o props.Options) *props.Report {
	t.Helper()
	o.Seed = 1
	return checktest.Check(t, s, o)
}

// failureOf returns the report's only failure, which must be of this property.
func failureOf(t *testing.T, report *props.Report, property string) *props.Failure {
	t.Helper()
	if report.Passed() || len(report.Failures) != 1 || report.Failures[0].Fixture.Property != property {
		t.Fatalf("want one failure, of %s:\n%s", property, report)
	}
	return report.Failures[0]
}

func mustContain(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

// caseTime is what a case takes on the clock of [check], if its subject sleeps.
const caseTime = 10 * time.Millisecond

// stallingOn returns a learner that hangs on these calls, and otherwise learns in caseTime.
func stallingOn(learn learners.Learner, calls ...int64) learners.Learner {
	var count atomic.Int64
	return func(ctx context.Context, t learners.Teacher) (automata.Automaton, error) {
		time.Sleep(caseTime)
		if slices.Contains(calls, count.Add(1)) {
			<-ctx.Done()
			return nil, ctx.Err()
		}
		return learn(ctx, t)
	}
}

func TestARunGoesOnAfterOneStall(t *testing.T) {
	t.Parallel()
	o := props.Options{Cases: 300, Workers: 1}
	failureOf(t, check(t, props.Learner("hasty", stallingOn(hasty, 3), automata.DFA), o), "right-result")

	report := check(t, props.Learner("right", stallingOn(lstar.Learn, 3), automata.DFA), o)
	if !report.Passed() || report.Subjects[0].Cases != 300 {
		t.Errorf("want 300 cases to pass:\n%s", report)
	}
	mustContain(t, report.String(), "stall")
}

func TestStallsThatRecurFail(t *testing.T) {
	t.Parallel()
	subject := props.Learner("mine", stallingOn(lstar.Learn, 10, 20, 30), automata.DFA)
	report := check(t, subject, props.Options{Cases: 100, Workers: 1})
	mustContain(t, failureOf(t, report, "terminates").String(), "not repeatable")
}

// everLonger goes on to ask a, aa, aaa and so on if the target needs over three states.
func everLonger(ctx context.Context, t learners.Teacher) (automata.Automaton, error) {
	learned, err := lstar.Learn(ctx, t)
	for w := (automata.Word{}); err == nil && learned.Size() > 3; w = append(w, 0) {
		_, err = learners.Ask(ctx, t, w)
	}
	return learned, err
}

func TestEverLongerWordsFail(t *testing.T) {
	t.Parallel()
	report := check(t, props.Learner("mine", everLonger, automata.DFA), props.Options{Time: 2 * time.Second})
	if f := failureOf(t, report, "terminates"); f.Fixture.Target.Size() != 4 {
		t.Errorf("want 4 states:\n%s", f)
	}
}

func TestSilenceMayOnlyBeSlowness(t *testing.T) {
	t.Parallel()
	stuck := props.Learner("stuck", func(ctx context.Context, t learners.Teacher) (automata.Automaton, error) {
		_, _ = learners.Ask(ctx, t, nil)
		<-ctx.Done()
		return nil, ctx.Err()
	}, automata.DFA)
	report := check(t, stuck, props.Options{})
	mustContain(t, failureOf(t, report, "terminates").Fixture.Cause, "only be slow", "--silence")
}

// goTest runs tests of this binary in a process and a folder of their own. Those
// that are meant to fail run only there.
func goTest(t *testing.T, env []string, args ...string) (output, folder string, passed bool) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), must(os.Executable()), append(args, "-test.v")...)
	cmd.Dir = t.TempDir()
	cmd.Env = slices.Concat(os.Environ(), env, []string{"NERODE_INNER_TEST=1"})
	text, err := cmd.CombinedOutput()
	return string(text), cmd.Dir, err == nil
}

func onlyInside(t testing.TB) {
	if os.Getenv("NERODE_INNER_TEST") == "" {
		t.Skip("another test runs this one")
	}
}

func TestInnerCrash(t *testing.T) {
	onlyInside(t)
	crash := func(ctx context.Context, teacher learners.Teacher) (automata.Automaton, error) {
		learned, err := lstar.Learn(ctx, teacher)
		if learned.Size() > 1 {
			panic("two states")
		}
		return learned, err
	}
	props.Test(t, props.Learner("mine", crash, automata.DFA), props.Options{})
}

func TestOneSubtestIsNotGreenWhenAnotherStoppedTheRun(t *testing.T) {
	t.Parallel()
	output, _, passed := goTest(t, nil, "-test.run=TestInnerCrash/right-result")
	if passed {
		t.Errorf("it passed:\n%s", output)
	}
	mustContain(t, output, "stopped early", "two states")
}

func TestRequiredEvidenceMustBeShown(t *testing.T) {
	t.Parallel()
	secretive := func(ctx context.Context, t learners.Teacher) (automata.Automaton, error) {
		return hankel.Learn(learners.WatchBasis(ctx, func(learners.Basis) {}), t)
	}
	for _, c := range []struct {
		subject           props.Subject
		property, missing string
	}{
		{props.Learner("mine", secretive, automata.Multiplicity), "basis-rank", "ShowBasis"},
		{props.StatisticalLearner("mine", statistical.Sieve{}.Learn), "error-bound", "Fit"},
	} {
		if report := check(t, c.subject, props.Options{Cases: 50}); !report.Passed() {
			t.Errorf("unless it is required:\n%s", report)
		}
		report := check(t, c.subject, props.Options{Cases: 50, Require: []string{c.property}})
		mustContain(t, failureOf(t, report, c.property).Fixture.Cause, c.missing)
	}
}

func TestNoFieldsMeansTheUsualOnes(t *testing.T) {
	subject := props.Learner("mine", hankel.Learn, automata.Multiplicity)
	report := check(t, subject, props.Options{Cases: 50, Fields: []field.Field{}, Targets: []automata.Automaton{}})
	if !report.Passed() || len(report.Subjects[0].Coverage.Fields) < 3 {
		t.Error(report)
	}
}

// Under the race detector this also shows that a late result is not written to the report.
func TestAMinimiserThatAnswersTooLateFails(t *testing.T) {
	t.Parallel()
	const silence = 20 * time.Millisecond
	late := func(ctx context.Context, a automata.Automaton) (automata.Automaton, error) {
		if a.Size() > 1 {
			time.Sleep(3 * silence)
		}
		return automata.Minimize(context.WithoutCancel(ctx), a)
	}
	report := check(t, props.Minimizer("late", late, automata.DFA), props.Options{Silence: silence, Out: t.TempDir()})
	failureOf(t, report, "terminates")
}

func TestAFailureThatDoesNotRepeatIsMarked(t *testing.T) {
	t.Parallel()
	var calls atomic.Int64
	flaky := func(ctx context.Context, t learners.Teacher) (automata.Automaton, error) {
		if calls.Add(1)%40 == 0 {
			panic("a race")
		}
		return lstar.Learn(ctx, t)
	}
	subject := props.Learner("flaky", flaky, automata.DFA)
	f := failureOf(t, check(t, subject, props.Options{Workers: 1, Out: t.TempDir()}), "no-crash")
	mustContain(t, f.String(), "not repeatable")

	saved := must(props.ReadFixture(filepath.Join(f.Dir, "case.json")))
	if failures := must(props.Replay(t.Context(), subject, saved, props.Options{})); len(failures) != 1 {
		t.Errorf("the replay of a case that is marked so must try it many times, but got %v", failures)
	}
}

func TestARunOfTooFewCasesIsIncomplete(t *testing.T) {
	t.Parallel()
	two := []automata.Automaton{props.UniformDFAs(3, 2).Example(1), props.UniformDFAs(3, 2).Example(2)}
	for want, o := range map[string]props.Options{
		"of 1000000 cases ran":   {Cases: 1_000_000, Time: 50 * time.Millisecond},
		"only 1 of 2 targets":    {Cases: 1, Targets: two},
		"the premise of growth:": {Cases: 1, Require: []string{"growth"}},
	} {
		report := check(t, props.Learner("mine", stallingOn(lstar.Learn), automata.DFA), o)
		if report.Verdict() != props.Incomplete {
			t.Error(report)
		}
		mustContain(t, report.String(), want)
	}
}

func TestAnInterruptedRunDoesNotPass(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	o := props.Options{Progress: func(string) { cancel() }}
	if report, err := props.Check(ctx, o, lstarSubject()); err == nil || report.Verdict() != props.Incomplete {
		t.Errorf("got %v:\n%s", err, report)
	}
}

// A subject that asks nothing cannot be told from one that hangs, except on a small case.
func TestASlowMinimiserIsOnlySparedLargeCases(t *testing.T) {
	t.Parallel()
	slow := func(ctx context.Context, a automata.Automaton) (automata.Automaton, error) {
		time.Sleep(caseTime)
		if a.Size() > 50 {
			<-ctx.Done()
		}
		return automata.Minimize(ctx, a)
	}
	report := check(t, props.Minimizer("slow", slow, automata.DFA), props.Options{Time: 3 * time.Second})
	tally := report.Subjects[0]
	if !report.Passed() || tally.Inconclusive == 0 || tally.Coverage.MaxSize > 50 {
		t.Error(report)
	}
}

func TestTheLastBasisExplainsACrash(t *testing.T) {
	t.Parallel()
	wrongColumn := func(ctx context.Context, teacher learners.Teacher) (automata.Automaton, error) {
		m := middleman{Teacher: teacher}
		m.propose = func(ctx context.Context, h automata.Automaton) (*learners.Counterexample, error) {
			c, err := teacher.Equivalence(ctx, h)
			if c == nil || h.Size() == 0 {
				return c, err
			}
			learners.ShowBasis(ctx, learners.Basis{Rows: []automata.Word{{}, {0}}, Columns: []automata.Word{{0}, {0}}})
			panic("division by zero")
		}
		return hankel.Textbook(ctx, m)
	}
	report := check(t, props.Learner("mine", wrongColumn, automata.Multiplicity), props.Options{Out: t.TempDir()})
	f := failureOf(t, report, "basis-rank")
	mustContain(t, f.String(), "singular", "also fails  no-crash")
	mustContain(t, string(must(os.ReadFile(filepath.Join(f.Dir, "report.html")))), "singular", "division by zero")
}

func TestALoopOnLargeCasesOnlyFails(t *testing.T) {
	t.Parallel()
	slowLoop := func(ctx context.Context, t learners.Teacher) (automata.Automaton, error) {
		learned, err := lstar.Learn(ctx, t)
		for w := (automata.Word{}); err == nil && learned.Size() > 8; w = append(w, make(automata.Word, 10)...) {
			time.Sleep(time.Millisecond)
			_, err = learners.Ask(ctx, t, w)
		}
		return learned, err
	}
	nine := rapid.Just(counter(9))
	hasNineStates := func(m *automata.Machine) bool { return m.Size() == 9 }
	s := props.On(props.Learner("mine", slowLoop, automata.DFA), nine, hasNineStates)
	s = props.TaughtBy(s, rapid.Just(gen.Teacher{}))
	failureOf(t, check(t, s, props.Options{Time: time.Second / 2, Workers: 1}), "terminates")
}

// counter accepts the multiples of n.
func counter(n int) *automata.Machine {
	table := automata.Table{Alphabet: automata.Letters(1), States: n}
	for q := range n {
		table.Next = append(table.Next, (q+1)%n)
	}
	accepting := make([]bool, n)
	accepting[0] = true
	return must(automata.NewDFA(table, accepting))
}

func TestALearnersTargetCountsAtItsMinimalSize(t *testing.T) {
	bloated := gen.Twins(counter(3), 20)
	report := check(t, props.On(lstarSubject(), bloated, nil), props.Options{Cases: 20})
	if size := report.Subjects[0].Coverage.MaxSize; size != 3 {
		t.Errorf("it claims size %d", size)
	}
}

func TestRandomTestsOfATinyTargetAreNoLoop(t *testing.T) {
	t.Parallel()
	withTests := func(tests int) props.Subject {
		return props.Learner("mine", func(ctx context.Context, t learners.Teacher) (automata.Automaton, error) {
			rng := rand.New(rand.NewPCG(1, 1))
			for range tests {
				if _, err := learners.Ask(ctx, t, make(automata.Word, rng.IntN(20))); err != nil {
					return nil, err
				}
			}
			return lstar.Learn(ctx, t)
		}, automata.DFA)
	}
	target := props.Fixture{Target: counter(1)}
	failures := checktest.Replay(t, withTests(400_000), target, props.Options{})
	if len(failures) != 1 || !failures[0].Concerns("terminates") {
		t.Fatalf("want a failure of terminates, got %s", failures)
	}
	mustContain(t, failures[0].Fixture.Cause, "--work")
	for tests, work := range map[int]int{100_000: 0, 400_000: 2} {
		if report := check(t, withTests(tests), props.Options{Cases: 1, Work: work}); !report.Passed() {
			t.Error(report)
		}
	}
}

func TestNoErrorOfASubjectOrAPropertyPassesForAPremise(t *testing.T) {
	t.Parallel()
	refusing := func(context.Context, learners.Teacher) (automata.Automaton, error) { return nil, props.ErrOutside }
	failureOf(t, check(t, props.Learner("mine", refusing, automata.DFA), props.Options{}), "no-crash")
	for _, property := range []func(props.Run) error{
		func(props.Run) error { return errors.Join(props.ErrOutside, errors.New("wrong")) },
		func(props.Run) error { runtime.Goexit(); return nil },
	} {
		failureOf(t, check(t, props.With(lstarSubject(), "mine", property), props.Options{}), "mine")
	}
}

func TestAReplacedPromiseEndsNoCaseEarly(t *testing.T) {
	t.Parallel()
	huge := func(ctx context.Context, t learners.Teacher) (automata.Automaton, error) {
		h := must(automata.RandomMachine(rand.New(rand.NewPCG(1, 1)), automata.DFA, t.Problem().Alphabet, 500, 0))
		_, err := t.Equivalence(ctx, h)
		return h, err
	}
	s := props.With(props.Learner("mine", huge, automata.DFA), "small-hypotheses", func(props.Run) error { return nil })
	failureOf(t, check(t, s, props.Options{Cases: 3, Waive: []string{"minimal-result"}}), "right-result")
}

func TestASubjectsOwnLengthHolds(t *testing.T) {
	t.Parallel()
	given := props.Defaults(lstarSubject(), props.Options{Cases: 70, Targets: []automata.Automaton{counter(2)}})
	if report := check(t, given, props.Options{}); report.Subjects[0].Cases != 70 {
		t.Error(report)
	}
	never := props.With(lstarSubject(), "never", func(props.Run) error { return props.ErrOutside })
	never = props.Defaults(never, props.Options{Cases: 50})
	short := check(t, never, props.Options{Cases: 10})
	long := check(t, never, props.Options{Cases: 60})
	if !short.Passed() || long.Verdict() != props.Incomplete {
		t.Errorf("%s\n%s", short, long)
	}
	mustContain(t, short.String(), "not applicable: never")
}

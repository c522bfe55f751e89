package props_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/conformance"
	"github.com/nerode/nerode/learners/hankel"
	"github.com/nerode/nerode/learners/lsharp"
	"github.com/nerode/nerode/learners/protocol"
	"github.com/nerode/nerode/learners/statistical"
	"github.com/nerode/nerode/props"
	"github.com/nerode/nerode/props/internal/checktest"
)

// TestMain lets the test binary play a learner in another process.
func TestMain(m *testing.M) {
	role := os.Getenv("LEARNER")
	planted := fault(os.Getenv("FAULT"))
	var err error
	switch role {
	case "":
		checktest.RelaxGC()
		os.Exit(m.Run())
	case "sieve":
		err = protocol.ServeStatistical(context.Background(), os.Stdin, os.Stdout, statistical.Sieve{}.Learn)
	case "passive":
		err = protocol.ServePassive(context.Background(), os.Stdin, os.Stdout, redBlue(planted))
	case "minimizer":
		err = protocol.ServeMinimizer(context.Background(), os.Stdin, os.Stdout, plainMinimize(planted))
	case "equivalence":
		err = protocol.ServeEquivalenceTest(context.Background(), os.Stdin, os.Stdout, plainEquivalence(planted))
	case "tester":
		err = protocol.ServeTester(context.Background(), os.Stdin, os.Stdout, plainWp(planted))
	default:
		err = protocol.Serve(context.Background(), os.Stdin, os.Stdout, child(role))
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// child returns a learner that, in some roles, goes wrong on its first counterexample.
func child(role string) learners.Learner {
	return func(ctx context.Context, t learners.Teacher) (automata.Automaton, error) {
		switch role {
		case "hankel":
			return hankel.Learn(ctx, t)
		case "lsharp":
			return lsharp.Learn(ctx, t)
		case "own tests":
			return lsharp.Learn(ctx, ownTests{t, learners.NewCache(t)})
		}
		last, err := lsharp.Learn(ctx, learners.NewMeter(t, learners.Budget{Rounds: 1}))
		if !errors.Is(err, learners.ErrBudget) {
			return last, err
		}
		fmt.Fprintln(os.Stderr, "last words")
		switch role {
		case "panic":
			panic("at the second round")
		case "hang":
			time.Sleep(time.Hour)
		case "junk":
			fmt.Println("round 2")
		case "flood":
			for {
				fmt.Print(strings.Repeat("x", 1<<16))
			}
		case "loop":
			for err = nil; err == nil; {
				_, err = learners.Ask(ctx, t, nil)
			}
		case "malformed":
			fmt.Println(`{"type": "equivalence", "hypothesis": {"format": "nerode/1"}}`)
		}
		return last, nil
	}
}

// ownTests answers equivalence queries by the Wp-method, within the bound that it is told.
type ownTests struct {
	learners.Teacher
	cache *learners.Cache
}

func (o ownTests) Equivalence(ctx context.Context, h automata.Automaton) (*learners.Counterexample, error) {
	return conformance.Tester{ExtraStates: o.Problem().MaxStates - h.Size()}.Test(ctx, o.cache, h)
}

func command(t *testing.T, role string) string {
	if runtime.GOOS == "windows" {
		t.Skip("the commands are for a Unix shell")
	}
	return fmt.Sprintf("LEARNER='%s' GORACE=atexit_sleep_ms=0 '%s'", role, must(os.Executable()))
}

// checkProcess is [check] on the real clock, which a process needs.
func checkProcess(t *testing.T, s props.Subject, o props.Options) *props.Report {
	t.Helper()
	o.Seed = 1
	return must(props.Check(t.Context(), o, s))
}

// The largest boundary cases cost the most, and the protocol carries those of all kinds alike.
func TestCorrectLearnersPassOverTheProtocol(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		role  string
		kind  automata.Kind
		cases int
	}{
		{"lsharp", automata.DFA, 48},
		{"lsharp", automata.Moore, 30},
		{"lsharp", automata.Mealy, 30},
		{"hankel", automata.Multiplicity, 30},
		{"sieve", automata.Semiautomaton, 30},
		{"own tests", automata.DFA, 2},
	} {
		o := props.Options{Cases: c.cases, Require: []string{"repeatable"}, Workers: 1}
		report := must(props.Check(t.Context(), o, props.Exec(command(t, c.role), c.kind)))
		if !report.Passed() || report.Subjects[0].Inconclusive > 0 {
			t.Errorf("%s:\n%s", c.role, report)
		}
	}
}

func TestEveryRoleIsCheckedInAnotherProcess(t *testing.T) {
	t.Parallel()
	for role, f := range map[protocol.Role]fault{
		protocol.Passive:         "fold overwrites labels",
		protocol.Minimizer:       "sink becomes a representative",
		protocol.EquivalenceTest: "product has the wrong stride",
		protocol.Tester:          "no test without suffixes",
	} {
		right := props.ExecRole(command(t, role.String()), role, automata.DFA)
		if report := checkProcess(t, right, props.Options{Cases: 40, Workers: 1}); !report.Passed() {
			t.Errorf("%s:\n%s", role, report)
		}
		faulty := props.ExecRole(fmt.Sprintf("FAULT='%s' %s", f, command(t, role.String())), role, automata.DFA)
		property := "right-result"
		if role == protocol.Passive {
			property = "agrees-with-sample"
		}
		report := checkProcess(t, faulty, props.Options{Cases: 1000, Workers: 1, Out: t.TempDir()})
		failure := failureOf(t, report, property)
		mustContain(t, failure.Replay, "--role "+role.String())
		saved := must(props.ReadFixture(failure.Dir + "/case.json"))
		if saved.Role != role || must(props.Replay(t.Context(), right, saved, props.Options{})) != nil {
			t.Errorf("the right %s does not pass %+v", role, saved)
		}
	}
}

func TestCompleteKeepsPartialMachinesAway(t *testing.T) {
	s := props.Minimizer("mine", plainMinimize("sink becomes a representative"), automata.DFA)
	if report := check(t, s, props.Options{Cases: 300, Complete: true}); !report.Passed() {
		t.Error(report)
	}
}

func TestAProcessInTheWrongRoleSaysSo(t *testing.T) {
	report := checkProcess(t, props.Exec(command(t, "tester"), automata.DFA), props.Options{Cases: 1})
	mustContain(t, failureOf(t, report, "no-crash").Fixture.Cause, "needs --role tester")
}

// The engine's tests show that a start-up which is within its limit is neither a stall nor paid for.
func TestAProcessStartsUnderTheLimitOnStartUp(t *testing.T) {
	t.Parallel()
	subject := props.Exec("sleep 600; "+command(t, "lsharp"), automata.DFA)
	report := checkProcess(t, subject, props.Options{Cases: 1, Startup: time.Millisecond})
	mustContain(t, failureOf(t, report, "terminates").Fixture.Cause, "--startup")
}

func TestAMooreWordIsAnsweredOnEveryPrefixAsOneQuery(t *testing.T) {
	command(t, "") // which skips where there is no Unix shell
	table := automata.Table{Alphabet: automata.Letters(1), States: 2, Next: []int{1, 0}}
	target := must(automata.NewMoore(table, []string{"even", "odd"}))
	const script = `read start
		echo '{"type": "membership", "prefixes": true, "words": [["a", "a"], ["a"]]}'
		read reply
		echo "$reply" >&2`
	subject := props.Exec(script, automata.Moore)
	o := props.Options{Out: t.TempDir()}
	failure := must(props.Replay(t.Context(), subject, props.Fixture{Target: target}, o))[0]
	mustContain(t, failure.Stderr, `[["even","odd","even"],["even","odd"]]`)
	transcript := string(must(os.ReadFile(failure.Dir + "/conversation.txt")))
	if strings.Count(transcript, "membership") != 2 {
		t.Errorf("want two queries:\n%s", transcript)
	}
}

func TestMisbehaviourIsAFailureWithItsStandardError(t *testing.T) {
	target := must(automata.RandomMachine(rand.New(rand.NewPCG(1, 1)), automata.DFA, automata.Letters(2), 12, 0))
	for role, property := range map[string]string{
		"panic":     "no-crash",
		"hang":      "terminates",
		"loop":      "terminates",
		"junk":      "well-formed",
		"flood":     "well-formed",
		"malformed": "well-formed",
		"early":     "right-result",
	} {
		t.Run(role, func(t *testing.T) {
			t.Parallel()
			o := props.Options{}
			if role == "hang" {
				o.Silence = 2 * time.Second
			}
			subject := props.Exec(command(t, role), automata.DFA)
			failures := must(props.Replay(t.Context(), subject, props.Fixture{Target: target}, o))
			if len(failures) != 1 || failures[0].Fixture.Property != property {
				t.Fatalf("want a failure of %s, got %s", property, failures)
			}
			if role != "early" {
				mustContain(t, failures[0].Stderr, "last words")
			}
		})
	}
}

func TestNoProcessIsLeftBehind(t *testing.T) {
	if _, err := exec.LookPath("ps"); err != nil {
		t.Skip("ps is not installed")
	}
	pids := t.TempDir() + "/pids"
	subject := props.Exec("sleep 600 & echo $! >>"+pids+"; "+command(t, "lsharp"), automata.DFA)
	checkProcess(t, subject, props.Options{Cases: 5})
	started := strings.Fields(string(must(os.ReadFile(pids))))
	for try := 0; ; try++ {
		// ps exits with 1 once none of the processes is left.
		states, _ := exec.Command("ps", "-o", "stat=", "-p", strings.Join(started, ",")).Output()
		if !strings.ContainsAny(string(states), "SR") {
			return
		}
		if try > 200 {
			t.Fatalf("the processes %v are in the states %q", started, states)
		}
		time.Sleep(50 * time.Millisecond)
	}
}

func TestCommandThatCannotRunIsAnError(t *testing.T) {
	_, err := props.Check(t.Context(), props.Options{Cases: 1}, props.Exec("no-such-learner", automata.DFA))
	if !errors.Is(err, protocol.ErrCommand) {
		t.Errorf("got %v", err)
	}
}

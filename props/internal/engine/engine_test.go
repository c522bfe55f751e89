package engine

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// numbers are cases that have nothing to do with automata: case i is i, and small below 10.
type numbers struct{}

func (numbers) Tier(int) Tier { return Tier{} }

func (numbers) Pin(c int, _ struct{}) int { return c }

func (numbers) Tidy(c int) int { return c }

func (numbers) Draw(_ context.Context, _ uint64, i int) (int, string, error) { return i, "number", nil }

func (numbers) Admits(int) bool       { return true }
func (numbers) Profile(c int) Profile { return Profile{Size: c, Small: c < 10} }
func (numbers) Cost(c int) []int      { return []int{c} }
func (numbers) Key(c int) string      { return fmt.Sprint(c) }

func (numbers) Stages() [][]Step[int, struct{}] {
	lower := func(_ context.Context, c int, _ struct{}) iter.Seq[int] { return slices.Values([]int{c / 2, c - 1}) }
	return [][]Step[int, struct{}]{{lower}}
}

func numbersSubject(run func(context.Context, int, *Trial) (struct{}, error)) Subject[int, struct{}] {
	properties := Conduct[struct{}](NoCrash, Terminates)
	return Subject[int, struct{}]{Name: "numbers", Cases: numbers{}, Run: run, Properties: properties}
}

// tallyOf checks a subject on the clock of package synctest, which moves only while it sleeps.
func tallyOf(t *testing.T, s *Session[int, struct{}]) (tally Tally) {
	synctest.Test(t, func(t *testing.T) {
		var err error
		tally, _, err = s.Check(t.Context())
		if err != nil {
			t.Fatal(err)
		}
	})
	return tally
}

// sessionOf runs a function that has a way to ask new questions.
func sessionOf(settings Settings, subject func(c int, ask func() error) error) *Session[int, struct{}] {
	run := func(ctx context.Context, c int, t *Trial) (struct{}, error) {
		g := t.Guard()
		asked := uint64(0)
		ask := func() error {
			return g.Answer(func() error {
				asked++
				_, err := g.Count(asked, 1)
				return err
			})
		}
		return struct{}{}, g.Run(ctx, func(context.Context) error { return subject(c, ask) })
	}
	settings.Work = 1
	settings.Silence = time.Minute
	settings.Startup = time.Minute
	return NewSession(numbersSubject(run), settings)
}

// dawdlingOn asks slowly, and for ever, on one case.
func dawdlingOn(slow int) func(int, func() error) error {
	return func(c int, ask func() error) (err error) {
		for c == slow && err == nil {
			time.Sleep(time.Millisecond)
			err = ask()
		}
		return err
	}
}

func TestASmallCaseThatDoesNotFinishIsIncomplete(t *testing.T) {
	tally := tallyOf(t, sessionOf(Settings{Cases: 30, Time: time.Second}, dawdlingOn(3)))
	if tally.Verdict() != Incomplete || !strings.HasPrefix(tally.Missing[0], "case 4 is small") {
		t.Errorf("got %+v", tally)
	}
}

func TestALargeCaseThatDoesNotFinishIsSpared(t *testing.T) {
	tally := tallyOf(t, sessionOf(Settings{Cases: 30, Time: 5 * time.Second}, dawdlingOn(29)))
	if tally.Verdict() != Pass || tally.Inconclusive != 1 || tally.Coverage.MaxSize != 28 {
		t.Errorf("got %+v", tally)
	}
}

func TestStartUpIsNoStallAndSpendsNoBudget(t *testing.T) {
	const startup, caseTime, cases = 2 * time.Second, 100 * time.Millisecond, 10
	process := numbersSubject(func(ctx context.Context, c int, trial *Trial) (struct{}, error) {
		g := trial.Guard()
		return struct{}{}, g.Run(ctx, func(context.Context) error {
			if c == 0 {
				g.Launched()
				time.Sleep(startup)
				g.Ready()
			}
			time.Sleep(caseTime)
			return nil
		})
	})
	process.Restart = func() {}
	settings := Settings{Time: cases * caseTime, Silence: startup / 2, Startup: 2 * startup, Work: 1, Workers: 1}
	tally := tallyOf(t, NewSession(process, settings))
	if tally.Verdict() != Pass || tally.Stalls > 0 || tally.Cases < cases-1 {
		t.Errorf("got %+v", tally)
	}
}

func TestOnlyTheEndOfTheBudgetCutsASmallCaseOff(t *testing.T) {
	const second = time.Second
	for _, c := range []struct {
		budget
		small, cutOff bool
		timeLimit     time.Duration
	}{
		{budget{}, true, false, maxCaseTime},
		{budget{}, false, false, maxLargeCaseTime},
		{budget{total: 30 * second}, false, false, 3 * second},
		{budget{total: 80 * second, stops: 1}, false, false, 4 * second},
		{budget{total: 80 * second, stops: 9}, false, false, 2 * second},
		{budget{total: 30 * second, spent: 29 * second}, false, true, second},
		{budget{total: 30 * second, spent: 5 * second}, true, false, 25 * second},
		{budget{total: 30 * second, spent: 20 * second}, true, true, 10 * second},
		{budget{total: 2 * second}, true, false, minCaseTime},
		{budget{total: time.Hour, spent: 50 * time.Minute}, true, false, maxCaseTime},
	} {
		if timeLimit, cutOff := c.budget.timeLimit(c.small); timeLimit != c.timeLimit || cutOff != c.cutOff {
			t.Errorf("%+v: got %s, %t", c, timeLimit, cutOff)
		}
	}
}

func TestSignaturesTellCausesApart(t *testing.T) {
	for _, c := range []struct {
		a, b string
		same bool
	}{
		{"index out of range [3] with length 2", "index out of range [0] with length 0", true},
		{"index out of range [3]", "slice bounds out of range [3:2]", false},
		{"state 3 has no successor", "state q12 has no successor", true},
		{"state 3 has no successor", "state 3 is unreachable", false},
		{`the symbol "None" is unknown`, `the symbol "a" is unknown`, true},
		{"wrong on the word a b a", "wrong on the word b", true},
		{"it is wrong for dfa{accepting [0]}", "it is wrong for dfa{}", true},
	} {
		if a, b := signature(errors.New(c.a)), signature(errors.New(c.b)); (a == b) != c.same {
			t.Errorf("%q gives %q, and %q gives %q", c.a, a, c.b, b)
		}
	}
}

func TestAPanicShrinksWithinItsPlace(t *testing.T) {
	subject := func(c int, _ func() error) error {
		if c >= 7 {
			panic("boom")
		}
		panic("boom")
	}
	s := sessionOf(Settings{}, subject)
	f, err := s.Try(t.Context(), 100)
	if err != nil {
		t.Fatal(err)
	}
	if shrunk := s.Shrink(t.Context(), *f, time.Minute); shrunk.Case != 7 || !shrunk.Repeatable {
		t.Errorf("got %+v", shrunk)
	}
}

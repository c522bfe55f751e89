package props_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/hankel"
	"github.com/nerode/nerode/learners/lstar"
	"github.com/nerode/nerode/props"
	"github.com/nerode/nerode/props/gen"
	"github.com/nerode/nerode/props/internal/checktest"
)

// The tests in this file are of how far a run reaches, and of what it makes of a failure.

func TestEveryBoundaryIsPassedEarly(t *testing.T) {
	t.Parallel()
	const early = 65 // cases
	for kind, learn := range map[automata.Kind]learners.Learner{
		automata.DFA: lstar.Learn, automata.Moore: lstar.Learn, automata.Mealy: lstar.Learn,
		automata.Multiplicity: hankel.Learn,
	} {
		var mu sync.Mutex
		seen := map[string]bool{}
		s := props.With(props.Learner("mine", learn, kind), "look", func(r props.Run) error {
			mu.Lock()
			defer mu.Unlock()
			seen[fmt.Sprint("states ", r.Minimal)] = true
			seen[fmt.Sprint("symbols ", r.Target.Alphabet().Len())] = true
			if r.Teacher.Style == learners.Late && r.Longest > r.Teacher.Length {
				seen[fmt.Sprint("length ", r.Teacher.Length)] = true
			}
			return nil
		})
		check(t, s, props.Options{Cases: early})
		for _, past := range []int{9, 17, 33, 65, 129, 257} {
			for _, what := range []string{"states", "symbols", "length"} {
				isTooCostly := kind == automata.Multiplicity && what == "states" && past > 65
				if !seen[fmt.Sprint(what, " ", past)] && !isTooCostly {
					t.Errorf("%s: no case has %s %d among %v", kind, what, past, slices.Sorted(maps.Keys(seen)))
				}
			}
		}
	}
}

// crashingOn learns, and then panics with what fault says of the result, unless that is "".
func crashingOn(fault func(automata.Automaton) string) props.Subject {
	return props.Learner("mine", func(ctx context.Context, t learners.Teacher) (automata.Automaton, error) {
		learned, err := lstar.Learn(ctx, t)
		if err == nil && fault(learned) != "" {
			panic(fault(learned))
		}
		return learned, err
	}, automata.DFA)
}

func TestKeepGoingReportsEachCauseOnce(t *testing.T) {
	t.Parallel()
	s := crashingOn(func(a automata.Automaton) string {
		switch {
		case a.Alphabet().Len() > 4:
			return fmt.Sprintf("no room for %d symbols", a.Alphabet().Len())
		case a.Size() > 2:
			return fmt.Sprintf("state %d is lost", a.Size())
		}
		return ""
	})
	failureOf(t, check(t, s, props.Options{Cases: 100}), "no-crash")

	report := check(t, s, props.Options{Cases: 100, KeepGoing: true})
	var causes []string
	failed := 0
	for _, f := range report.Failures {
		cause, _, _ := strings.Cut(f.Fixture.Cause, ", at reach_test.go:")
		causes = append(causes, cause)
		failed += f.Cases
	}
	slices.Sort(causes)
	want := []string{"it panicked: no room for 5 symbols", "it panicked: state 3 is lost"}
	tally := report.Subjects[0]
	if !slices.Equal(causes, want) || tally.Cases != 100 || failed != tally.Properties[0].Failed {
		t.Error(report)
	}
}

func hangingAfterTwoRounds(ctx context.Context, t learners.Teacher) (automata.Automaton, error) {
	learned, err := lstar.Learn(ctx, learners.NewMeter(t, learners.Budget{Rounds: 2}))
	if errors.Is(err, learners.ErrBudget) {
		<-ctx.Done()
	}
	return learned, err
}

func TestAHangIsShrunkAndKeepsItsCounterexamples(t *testing.T) {
	t.Parallel()
	s := props.Learner("mine", hangingAfterTwoRounds, automata.DFA)
	s = props.On(s, gen.Counters(automata.DFA, gen.Size{MinStates: 100, MaxStates: 120, MaxSymbols: 2}), nil)
	f := failureOf(t, check(t, s, props.Options{}), "terminates")
	saved := string(must(f.Fixture.MarshalJSON()))
	if f.OriginalSize < 100 || f.Fixture.Target.Size() > 6 || !strings.Contains(saved, `"words"`) {
		t.Errorf("%s\n%s", f, saved)
	}
}

func TestKeepGoingPassesAHang(t *testing.T) {
	t.Parallel()
	s := props.Learner("mine", func(ctx context.Context, t learners.Teacher) (automata.Automaton, error) {
		if t.Problem().Alphabet.Len() > 8 {
			panic("too many symbols")
		}
		return hangingAfterTwoRounds(ctx, t)
	}, automata.DFA)
	report := check(t, s, props.Options{Cases: 40, KeepGoing: true})
	if len(report.Failures) != 2 || report.Subjects[0].Cases != 40 {
		t.Error(report)
	}
}

func TestTheShrinkerTradesStatesForLength(t *testing.T) {
	t.Parallel()
	size := gen.Size{MinStates: 80, MaxStates: 80, MinSymbols: 2, MaxSymbols: 2}
	deep := gen.IdlingCounters(automata.DFA, field.Q(), size)
	s := props.Learner("mine", plainLearner("only 64 symbols are read", false), automata.DFA)
	s = props.TaughtBy(props.On(s, deep, nil), rapid.Just(gen.Teacher{}))
	if f := check(t, s, props.Options{Workers: 1}).Failures[0]; f.Fixture.Target.Size() > 4 {
		t.Error(f)
	}
}

func TestAShrunkTargetIsNumberedBreadthFirst(t *testing.T) {
	t.Parallel()
	s := crashingOn(func(a automata.Automaton) string { return strings.Repeat("!", a.Size()/5) })
	for seed := range uint64(5) {
		report := checktest.Check(t, s, props.Options{Seed: seed})
		target := failureOf(t, report, "no-crash").Fixture.Target.(*automata.Machine)
		last := target.Start()
		for q := range target.Size() {
			for symbol := range target.Alphabet().Len() {
				next := target.Next(q, symbol)
				if q > last || next > last+1 || target.Start() != 0 {
					t.Fatalf("seed %d: state %d leads to %d, and the start is %d", seed, q, next, target.Start())
				}
				last = max(last, next)
			}
		}
	}
}

func TestLargeNumeratorsShrink(t *testing.T) {
	t.Parallel()
	q := field.Q()
	huge := must(q.Parse("1234567890123456789012345678901234567891/1000000000007"))
	target := must(automata.NewWeighted(automata.Weights{
		Field: q, Alphabet: automata.Letters(1), Dimension: 1,
		Initial: q.Ints(1), Matrices: [][]field.Vector{{q.Ints(0)}}, Final: q.Vector(huge),
	}))
	s := props.With(props.Claims("mine", automata.Multiplicity), "fits-16-bits", func(s props.Sample) error {
		if weight := must(s.Target.Value(nil)).Weight().Rat(); weight.Num().BitLen() > 16 {
			return fmt.Errorf("the empty word weighs %s", weight.RatString())
		}
		return nil
	})
	report := check(t, s, props.Options{Targets: []automata.Automaton{target}, Fields: []field.Field{q}})
	f := failureOf(t, report, "fits-16-bits")
	if weight := must(f.Fixture.Target.Value(nil)).Weight().Rat(); weight.Num().BitLen() != 17 || !weight.IsInt() {
		t.Error(f)
	}
}

func TestQueriesAreCountedBySize(t *testing.T) {
	t.Parallel()
	asksTwo := func(ctx context.Context, teacher learners.Teacher) (automata.Automaton, error) {
		_, err := teacher.Membership(ctx, learners.Words(automata.Word{0}, automata.Word{0, 0}))
		return counter(teacher.Problem().MaxStates), err
	}
	s := props.TaughtBy(props.Learner("mine", asksTwo, automata.DFA), rapid.Just(gen.Teacher{}))
	targets := []automata.Automaton{counter(2), counter(3), counter(4)}
	report := check(t, s, props.Options{Cases: 6, Targets: targets})
	want := "subject  size  cases  mean queries  symbols  rounds\n" +
		"mine     2     2      2.0           3.0      0.0\n" +
		"mine     3-4   4      2.0           3.0      0.0\n"
	if got := report.Queries(); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

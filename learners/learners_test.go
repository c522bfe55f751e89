package learners_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/formats"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/conformance"
	"github.com/nerode/nerode/learners/lsharp"
	"github.com/nerode/nerode/learners/lstar"
)

var both = map[string]learners.Learner{"lstar": lstar.Learn, "lsharp": lsharp.Learn}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func randomMachine(kind automata.Kind, n int, seed uint64) *automata.Machine {
	return must(automata.RandomMachine(rand.New(rand.NewPCG(seed, 0)), kind, automata.Letters(3), n, 2))
}

func checkEquivalent(t *testing.T, target, learned automata.Automaton) {
	t.Helper()
	if w, differ, err := automata.Distinguish(t.Context(), target, learned); differ || err != nil {
		t.Errorf("the result differs on %v: %v", w, err)
	}
}

func TestEveryCompleteModelOfTheCorpusIsLearned(t *testing.T) {
	learned := 0
	for _, path := range must(filepath.Glob(filepath.Join(corpus(t), "*", "*"))) {
		a, _ := formats.ReadFile(t.Context(), path, formats.ReadOptions{})
		if m, ok := a.(*automata.Machine); ok && m.IsComplete() {
			for name, learner := range both {
				t.Run(filepath.Base(path)+"/"+name, func(t *testing.T) {
					result, _ := learn(t, learner, m, true)
					checkEquivalent(t, m, result)
				})
			}
			learned++
		}
	}
	if learned < 30 {
		t.Errorf("found only %d models", learned)
	}
}

// A system runs a Mealy machine, and can start to drift after some steps.
type system struct {
	*automata.Machine
	state, steps, driftAfter int
}

func (s *system) Reset(context.Context) error { s.state = s.Start(); return nil }

func (s *system) Step(_ context.Context, input string) (string, error) {
	symbol, _ := s.Alphabet().Symbol(input)
	output := s.EdgeOutput(s.state, symbol)
	if s.state, s.steps = s.Next(s.state, symbol), s.steps+1; s.driftAfter > 0 && s.steps > s.driftAfter {
		output += "!"
	}
	return output, nil
}

// boxOf hides a machine, behind a function or a system with steps.
func boxOf(m *automata.Machine, steps bool) learners.Teacher {
	if steps {
		return learners.FromMealySystem(m.Alphabet(), &system{Machine: m})
	}
	return learners.FromFunction(learners.Problem{Kind: m.Kind(), Alphabet: m.Alphabet()}, func(_ context.Context, word []string) (automata.Value, error) {
		return m.Value(must(m.Alphabet().Word(word...)))
	})
}

func TestBlackBoxesAreLearnedTheSameOnAnyNumberOfInstances(t *testing.T) {
	for seed := range uint64(24) {
		m := randomMachine([]automata.Kind{automata.DFA, automata.Moore, automata.Mealy, automata.Mealy}[seed%4], 12, seed)
		tester := conformance.Tester{Method: conformance.Method(seed / 4 % 4), ExtraStates: 1, Tests: 500, Seed: seed}
		for _, learner := range both {
			var counts []learners.Counts
			for _, n := range []int{1, 3} {
				var instances []learners.Teacher
				for range n {
					instances = append(instances, boxOf(m, seed%4 == 3))
				}
				meter := learners.NewMeter(must(learners.Parallel(instances...)), learners.Budget{})
				checkEquivalent(t, m, must(learner(t.Context(), tester.Teacher(learners.NewCache(meter)))))
				counts = append(counts, meter.Counts())
			}
			if counts[0] != counts[1] {
				t.Errorf("seed %d: the counts are %+v", seed, counts)
			}
		}
	}
}

func TestCacheAnswersAsTheTargetDoesAndAsksOnce(t *testing.T) {
	for _, kind := range []automata.Kind{automata.DFA, automata.Moore, automata.Mealy} {
		m, rng := randomMachine(kind, 9, 1), rand.New(rand.NewPCG(1, 1))
		meter := learners.NewMeter(must(learners.Simulate(m, learners.Examples{})), learners.Budget{})
		cache := learners.NewCache(meter)
		word := func() (w automata.Word) {
			for rng.IntN(4) > 0 {
				w = append(w, rng.IntN(3))
			}
			return w
		}
		for range 300 {
			b, asked := learners.Grid([]automata.Word{word(), word()}, []automata.Word{word(), nil}), 0
			for range 2 {
				asked = meter.Counts().Queries
				for i, v := range must(cache.Membership(t.Context(), b)) {
					if !v.Equal(must(m.Value(b.Word(i)))) {
						t.Fatalf("%s: the cache gives %v on %v", kind, v, b.Word(i))
					}
				}
			}
			if meter.Counts().Queries != asked {
				t.Fatalf("%s: a batch was asked twice", kind)
			}
			if kind == automata.Mealy && must(cache.Step(t.Context(), 1)) != must(m.Value(append(b.Word(3), 1))).Output() {
				t.Fatalf("a step after %v is wrong", b.Word(3))
			}
		}
	}
}

func TestTwoAnswersAreReportedWithBoth(t *testing.T) {
	calls := 0
	for _, box := range []learners.Teacher{
		learners.FromMealySystem(automata.Letters(3), &system{Machine: randomMachine(automata.Mealy, 9, 1), driftAfter: 40}),
		learners.FromFunction(learners.Problem{Kind: automata.Moore, Alphabet: automata.Letters(2)}, func(context.Context, []string) (automata.Value, error) {
			calls++
			return automata.MooreValue(strconv.Itoa(calls / 4 * calls % 2)), nil
		}),
	} {
		_, err := lsharp.Learn(t.Context(), conformance.Tester{ExtraStates: 1}.Teacher(learners.NewCache(box)))
		if conflict, ok := errors.AsType[*learners.ConflictError](err); !ok || conflict.First.Equal(conflict.Second) {
			t.Errorf("%s: got %v", box.Problem().Kind, err)
		}
	}
}

func TestBudgetsHandBackTheLastHypothesis(t *testing.T) {
	m := randomMachine(automata.DFA, 60, 1)
	for name, learner := range both {
		for _, budget := range []learners.Budget{{Queries: 100}, {Rounds: 2}} {
			meter := learners.NewMeter(must(learners.Simulate(m, learners.Examples{})), budget)
			last, err := learner(t.Context(), meter)
			if c := meter.Counts(); !errors.Is(err, learners.ErrBudget) || last == nil || c.Queries != budget.Queries && c.Rounds != budget.Rounds {
				t.Errorf("%s with %+v: got %v after %+v", name, budget, err, c)
			}
		}
	}
}

type liar struct {
	learners.Teacher
	word automata.Word
	flip bool
}

func (l liar) Equivalence(_ context.Context, h automata.Automaton) (*learners.Counterexample, error) {
	v, _ := h.Value(l.word)
	return &learners.Counterexample{Word: slices.Clone(l.word), Value: automata.DFAValue(v.Accepted() != l.flip)}, nil
}

func TestFalseCounterexamplesBlameTheTeacher(t *testing.T) {
	teacher := must(learners.Simulate(randomMachine(automata.DFA, 5, 1), learners.Examples{}))
	for name, learner := range both {
		for _, l := range []liar{{teacher, automata.Word{0, 1, 2}, false}, {teacher, automata.Word{0, 1, 2, 2}, true}, {teacher, nil, true}, {teacher, automata.Word{7}, true}} {
			if _, err := learner(t.Context(), l); !errors.Is(err, learners.ErrTeacher) {
				t.Errorf("%s on %v: got %v", name, l.word, err)
			}
		}
	}
}

// A counter is observed between inputs: it shows its a's, modulo three.
type counter struct{ count int }

func (c *counter) Reset(context.Context) error { c.count = 0; return nil }

func (c *counter) Step(_ context.Context, input string) error {
	if input == "a" {
		c.count++
	}
	return nil
}

func (c *counter) Observe(context.Context) (automata.Value, error) {
	return automata.MooreValue(strconv.Itoa(c.count % 3)), nil
}

func TestAnObservedSystemIsLearned(t *testing.T) {
	ab := automata.Letters(2)
	box := learners.FromSystem(learners.Problem{Kind: automata.Moore, Alphabet: ab}, &counter{})
	want := must(automata.NewMoore(automata.Table{Alphabet: ab, States: 3, Next: []int{1, 0, 2, 1, 0, 2}}, []string{"0", "1", "2"}))
	checkEquivalent(t, want, must(lsharp.Learn(t.Context(), conformance.Tester{ExtraStates: 1}.Teacher(learners.NewCache(box)))))
}

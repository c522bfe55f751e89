package learners_test

import (
	"context"
	"errors"
	"math"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
)

// realCounter loops on a with this weight, and gives its weights to words with 0, 1, 2... b's.
func realCounter(t *testing.T, loop float64, final ...float64) *automata.Real {
	t.Helper()
	n := len(final)
	a, b := mat.NewDense(n, n, nil), mat.NewDense(n, n, nil)
	for i := range n {
		a.Set(i, i, loop)
		b.Set(i, (i+1)%n, 1)
	}
	alphabet, _ := automata.NewAlphabet("a", "b")
	w := automata.RealWeights{Alphabet: alphabet, Initial: make([]float64, n), Matrices: []*mat.Dense{a, b}, Final: final}
	w.Initial[0] = 1
	counter, err := automata.NewReal(w)
	if err != nil {
		t.Fatal(err)
	}
	return counter
}

func TestRealCounterexamplesDifferBeyondRounding(t *testing.T) {
	for _, loop := range []float64{1, 0.01, 100} {
		target, hypothesis := realCounter(t, loop, 1, 1, 2), realCounter(t, loop, 1)
		for style := learners.Shortest; style <= learners.Late; style++ {
			teacher, err := learners.Simulate(target, learners.Examples{Style: style, Length: 400})
			if err != nil {
				t.Fatal(err)
			}
			c, err := teacher.Equivalence(t.Context(), hypothesis)
			if c == nil {
				t.Fatalf("loop %v, %v: no counterexample: %v", loop, style, err)
			}
			value, _ := hypothesis.Value(c.Word)
			got, _ := value.Real()
			want, _ := c.Value.Real()
			if math.Abs(got-want) < 1e-5*max(1, want) {
				t.Errorf("loop %v, %v: %v against %v", loop, style, got, want)
			}
			if loop == 1 && style >= learners.Long && len(c.Word) < 400 {
				t.Errorf("%v: the counterexample has %d symbols", style, len(c.Word))
			}
		}
	}
}

func TestRealTeacherKeepsItsTolerance(t *testing.T) {
	target, near := realCounter(t, 0.5, 1, 2), realCounter(t, 0.5, 1, 2+1e-6)
	for tolerance, differ := range map[float64]bool{0: true, 1e-8: true, 1e-4: false} {
		teacher, _ := learners.Simulate(target, learners.Examples{Tolerance: tolerance})
		if c, err := teacher.Equivalence(t.Context(), near); err != nil || (c != nil) != differ {
			t.Errorf("tolerance %v: %v, %v", tolerance, c, err)
		}
	}
	for _, tolerance := range []float64{-1, 1, 1e-20, math.NaN()} {
		if _, err := learners.Simulate(target, learners.Examples{Tolerance: tolerance}); err == nil {
			t.Errorf("the tolerance %v is taken", tolerance)
		}
	}
}

// recital returns a box over R that gives these weights in turn, whatever it is asked.
func recital(weights ...float64) learners.Teacher {
	alphabet, _ := automata.NewAlphabet("a")
	problem := learners.Problem{Kind: automata.Multiplicity, Alphabet: alphabet, Real: true}
	asked := -1
	return learners.FromFunction(problem, func(context.Context, []string) (automata.Value, error) {
		asked++
		return automata.RealValue(weights[asked%len(weights)]), nil
	})
}

func TestRealAnswersMustBeFinite(t *testing.T) {
	for _, weight := range []float64{math.NaN(), math.Inf(1), math.Inf(-1)} {
		if _, err := learners.Ask(t.Context(), recital(weight), nil); !errors.Is(err, learners.ErrTeacher) {
			t.Errorf("%v: %v", weight, err)
		}
	}
}

func TestRealAnswersConflictOnlyBeyondTheTolerance(t *testing.T) {
	words := []automata.Word{{}, {0}}
	for _, c := range []struct {
		answers  []float64 // to both words, and then to both again
		conflict bool
	}{
		{[]float64{1, 2, 1 + 1e-12, 2 - 1e-12}, false},
		{[]float64{1e-15, 2, -1e-15, 2}, false},
		{[]float64{1, 1e-15, 1, -1e-15}, false},
		{[]float64{1, 2, 1, 2 + 1e-6}, true},
		{[]float64{1e-30, 2e-30, 1e-30, 3e-30}, true},
		{[]float64{1, 1e6, 1 + 1e-6, 1e6}, true},
	} {
		cache := learners.NewCache(recital(c.answers...))
		err := cache.Confirm(t.Context(), words)
		if _, conflict := errors.AsType[*learners.ConflictError](err); conflict != c.conflict {
			t.Errorf("%v: %v", c.answers, err)
		}
		if kept, _ := learners.Ask(t.Context(), cache, nil); !kept.Equal(automata.RealValue(c.answers[0])) {
			t.Errorf("%v: the first answer became %v", c.answers, kept)
		}
		voting := learners.NewVotingCache(recital(c.answers...), 1)
		_ = voting.Confirm(t.Context(), words) // the vote, if there is one, may go either way
		if voted := voting.Doubts().Conflicts > 0; voted != c.conflict {
			t.Errorf("%v: a vote was held: %v", c.answers, voted)
		}
	}
}

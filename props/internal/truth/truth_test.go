package truth_test

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/statistical"
	"github.com/nerode/nerode/props/internal/truth"
)

const none = automata.None

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func machine(names string, next ...int) *automata.Machine {
	states := strings.Fields(names)
	table := automata.Table{Alphabet: automata.Letters(2), States: len(states), Names: states, Next: next}
	return must(automata.NewSemiautomaton(table))
}

// toy is the example in Angluin and Chen's appendix, after a transient start.
func toy() *automata.Machine { return machine("in q1 q2 q3", 1, 1, 2, 2, 1, 3, 1, 2) }

func oracleOf(t *testing.T, m *automata.Machine, tau float64) learners.Oracle {
	settings := statistical.Settings{Tolerance: tau, Noise: statistical.Extreme, Seed: 1}
	return must(statistical.Simulate(t.Context(), m, settings))
}

func wantError(t *testing.T, name string, err error, want string) {
	t.Helper()
	if (err == nil) != (want == "") || err != nil && !strings.HasPrefix(err.Error(), want) {
		t.Errorf("%s: got %v, want %q", name, err, want)
	}
}

func TestTheToyHasThePapersStationaryDistribution(t *testing.T) {
	known := must(truth.New(t.Context(), toy()))
	got := fmt.Sprintf("%v %.4f %.4f", known.Component, known.Phi, known.Lightest)
	if got != "[1 2 3] [0.0000 0.3333 0.4444 0.2222] 0.2222" {
		t.Error(got)
	}
	for _, bad := range []*automata.Machine{nil, machine(""), machine("x", 0, none)} {
		if _, err := truth.New(t.Context(), bad); err == nil {
			t.Errorf("%v has a truth", bad)
		}
	}
}

func TestResultsAreJudgedByName(t *testing.T) {
	known := must(truth.New(t.Context(), toy()))
	const (
		transient = `the result has a transient state: "in"`
		wrong     = `the result has a wrong transition: "q3" on "b" leads to "q2" (the result says "q3")`
		gaps      = `the result lacks states of the closed component: "q3" (φ = 0.222); ` +
			`the result leaves transitions unresolved: "q2" on "b"`
	)
	for name, c := range map[string]struct {
		result       *automata.Machine
		sound, whole string
	}{
		"reordered": {machine("q3 q1 q2", 1, 2, 2, 2, 1, 0), "", ""},
		"transient": {toy(), transient, transient},
		"wrong":     {machine("q1 q2 q3", 1, 1, 0, 2, 0, 2), wrong, wrong},
		"gaps":      {machine("q1 q2", 1, 1, 0, none), "", gaps},
		"nil":       {nil, "cannot compare", "cannot compare"},
	} {
		wantError(t, name, known.Sound(c.result), c.sound)
		wantError(t, name, known.Whole(c.result), c.whole)
	}
}

func uniform(seed uint64, states, symbols int) *automata.Machine {
	rng := rand.New(rand.NewPCG(seed, 0))
	table := automata.Table{Alphabet: automata.Letters(symbols), States: states}
	for range states * symbols {
		table.Next = append(table.Next, rng.IntN(states))
	}
	return must(automata.NewSemiautomaton(table))
}

func TestALongListSaysHowManyItLeavesOut(t *testing.T) {
	known := must(truth.New(t.Context(), uniform(1, 50, 2)))
	text := known.Whole(machine("")).Error()
	if !strings.HasSuffix(text, fmt.Sprintf("and %d more", len(known.Component)-strings.Count(text, "φ"))) {
		t.Errorf("of %d states: %s", len(known.Component), text)
	}
}

func TestLearnersAreExactInsideTheirPremises(t *testing.T) {
	ctx := t.Context()
	var solvable, separable int
	for seed := range uint64(100) {
		target := uniform(seed, 2+int(seed%9), 2+int(seed%2))
		known := must(truth.New(ctx, target))
		if known.SafeTolerance() == 0 {
			continue
		}
		oracle := oracleOf(t, target, 0.99*known.SafeTolerance())
		if known.Solvable(ctx, oracle, nil) {
			solvable++
			r := must(statistical.LeastSquares(ctx, oracle))
			wantError(t, "least squares", known.Whole(r.Machine), "")
			applies, err := known.CheckFit(ctx, oracle, r.Fit)
			if !applies || err != nil {
				t.Errorf("seed %d: the error bound gives %t, %v", seed, applies, err)
			}
		}
		if known.Separable(oracle.Problem().Tolerance) {
			separable++
			wantError(t, "sieve", known.Whole(must(statistical.Sieve{}.Learn(ctx, oracle)).Machine), "")
		}
	}
	if solvable < 50 || separable < 50 {
		t.Errorf("of 100 targets only %d are solvable and %d separable", solvable, separable)
	}
}

func TestWhatIsOutsideThePremises(t *testing.T) {
	ctx := t.Context()
	parity := machine("even odd", 1, 0, 0, 1)
	known := must(truth.New(ctx, parity))
	if known.SafeTolerance() != 0 || known.Separable(1e-9) || known.Solvable(ctx, oracleOf(t, parity, 1e-9), nil) {
		t.Error("a permutation automaton is inside a premise")
	}

	known = must(truth.New(ctx, toy()))
	loud := oracleOf(t, toy(), known.Lightest/2)
	if known.Separable(known.Lightest/2) || known.Solvable(ctx, loud, nil) {
		t.Error("noise that hides a state is inside a premise")
	}
	oracle := oracleOf(t, toy(), 1.1*known.SafeTolerance())
	fit := must(statistical.LeastSquares(ctx, oracle)).Fit
	if !known.Solvable(ctx, oracle, nil) || !known.Solvable(ctx, oracle, fit) {
		t.Error("just above the safe tolerance, the oracle's answers should show that the toy is solvable")
	}
	if known.Solvable(ctx, oracleOf(t, toy(), 1.5*known.EdgeTolerance()), nil) {
		t.Error("the toy is solvable well past its edge")
	}
	if known.Solvable(ctx, oracle, &learners.Fit{Suffixes: []automata.Word{{7}}}) {
		t.Error("a fit that is nonsense shows that the toy is solvable")
	}
}

// reverse lists a fit's states backwards.
func reverse(fit *learners.Fit) {
	slices.Reverse(fit.States)
	for _, z := range fit.Solution {
		slices.Reverse(z)
	}
}

func TestCheckFit(t *testing.T) {
	ctx := t.Context()
	known := must(truth.New(ctx, toy()))
	oracle := oracleOf(t, toy(), 1e-4)
	spoil := func(f *learners.Fit) { f.Solution[1][2] += 0.01 }
	for name, c := range map[string]struct {
		edit    func(*learners.Fit)
		applies bool
		want    string
	}{
		"right":    {func(*learners.Fit) {}, true, ""},
		"reversed": {reverse, true, ""},
		"off":      {spoil, true, `the solution breaks the error bound: the column of state "q3" under "b"`},
		"off and reversed": {func(f *learners.Fit) {
			spoil(f)
			reverse(f)
		}, true, `the solution breaks the error bound: the column of state "q3" under "b"`},
		"infinite": {
			func(f *learners.Fit) { f.Solution[0][0] = math.Inf(-1) },
			true, "the solution breaks the error",
		},
		"boastful": {
			func(f *learners.Fit) { f.ErrorBound = 1e-9 },
			true, "the solution breaks the learner's own",
		},
		"no bound": {func(f *learners.Fit) { f.ErrorBound = math.Inf(1) }, true, ""},
		"NaN": {
			func(f *learners.Fit) { f.Solution[0][4] = math.NaN() },
			true, "the fit's solution holds a NaN",
		},
		"NaN bound": {
			func(f *learners.Fit) { f.ErrorBound = math.NaN() },
			true, "the fit's error bound is NaN",
		},
		"short": {
			func(f *learners.Fit) { f.Solution[1] = nil },
			true, "the fit's solution has the wrong shape",
		},
		"no solution": {
			func(f *learners.Fit) { f.Solution = nil },
			true, "the fit's solution has the wrong shape",
		},
		"bad state": {
			func(f *learners.Fit) { f.States[0] = 4 },
			true, "the fit lists a state that the target lacks",
		},
		"negative": {
			func(f *learners.Fit) { f.States[0] = -1 },
			true, "the fit lists a state that the target lacks",
		},
		"twice": {
			func(f *learners.Fit) { f.States[0] = 2 },
			true, "the fit lists a state twice",
		},
		"bad suffix": {
			func(f *learners.Fit) { f.Suffixes[1] = automata.Word{2} },
			true, "the fit has a suffix",
		},
		"transient": {func(f *learners.Fit) { f.States[0] = 0 }, false, ""},
		"few rows":  {func(f *learners.Fit) { f.Suffixes = f.Suffixes[:2] }, false, ""},
		"deficient": {func(f *learners.Fit) { *f = learners.Fit{States: f.States} }, false, ""},
	} {
		fit := must(statistical.LeastSquares(ctx, oracle)).Fit
		c.edit(fit)
		applies, err := known.CheckFit(ctx, oracle, fit)
		wantError(t, name, err, c.want)
		if applies != c.applies {
			t.Errorf("%s: applies is %t", name, applies)
		}
	}

	fit := must(statistical.LeastSquares(ctx, oracle)).Fit
	if norm := must(known.Analyse(ctx, oracle, fit)).InverseNorm; math.Abs(norm/fit.InverseNorm-1) > 1e-9 {
		t.Errorf("‖P̂†‖∞ is %g by SVD and %g by QR", norm, fit.InverseNorm)
	}
	stopped, stop := context.WithCancel(ctx)
	stop()
	if applies, err := known.CheckFit(stopped, oracle, fit); applies || err == nil {
		t.Errorf("without the oracle's answers: %t, %v", applies, err)
	}
	if applies, err := known.CheckFit(ctx, oracle, nil); applies || err != nil {
		t.Errorf("without a fit: %t, %v", applies, err)
	}
}

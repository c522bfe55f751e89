package component

import (
	"context"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/props/internal/engine"
	"github.com/nerode/nerode/props/internal/family"
	"github.com/nerode/nerode/props/internal/population"
	"github.com/nerode/nerode/props/internal/report"
	"github.com/nerode/nerode/props/internal/teacher"
)

// A TesterRun is the evidence on a conformance tester.
type TesterRun struct {
	family.Contextual
	// Target is hidden in the black box. Hypothesis is minimal and complete.
	Target, Hypothesis automata.Automaton
	// ExtraStates is how many more states than the hypothesis the tester had to allow for.
	ExtraStates int
	// Counterexample is what it returned.
	Counterexample *learners.Counterexample
	// Queries counts its membership queries.
	Queries int
}

// A complete suite grows as states² × symbols^(extra states + 1), which these limits keep
// to some hundred thousand words.
const (
	maxExtraStates     = 3
	maxTesterStates    = 24
	maxTesterDimension = 6
	maxTesterSymbols   = 4
)

// A Test finds a word on which a black box and a hypothesis differ, or returns nil.
type Test func(
	ctx context.Context, box learners.Teacher, hypothesis automata.Automaton, extraStates int,
) (*learners.Counterexample, error)

// Tester returns the subject for a test of black boxes of these kinds.
func Tester(test Test, kinds []automata.Kind) family.Family[Pair, TesterRun] {
	run := func(ctx context.Context, c Pair, t *engine.Trial) (TesterRun, error) {
		r, err := prepareTest(ctx, c)
		if err != nil {
			return r, err
		}
		g := t.Guard()
		box, err := teacher.New(g, c.Target, learners.Examples{}, r.Hypothesis.Size()+r.ExtraStates)
		if err != nil {
			return r, err
		}
		hypothesis, extra := r.Hypothesis, r.ExtraStates
		err = g.Run(ctx, func(ctx context.Context) error {
			found, err := test(ctx, blackBox{box}, hypothesis, extra)
			g.Record(func() { r.Counterexample = found })
			return err
		})
		r.Queries = box.Queries
		return r, err
	}
	limits := population.Limits{
		MaxStates:    maxTesterStates,
		MaxDimension: maxTesterDimension,
		MaxSymbols:   maxTesterSymbols,
	}
	return family.Family[Pair, TesterRun]{
		Population: population.Population{Kinds: kinds, Limits: limits},
		Complete:   completePair(isTestable),
		Load:       loadPair,
		Admits:     isTestable,
		Run:        run,
		Properties: append(engine.Conduct[TesterRun](engine.NoCrash, engine.WellFormed, engine.Terminates),
			engine.Property[TesterRun]{Name: engine.RightResult, Check: checkTest},
		),
		DefaultCases: defaultCases,
		Show: func(_ Pair, r TesterRun) report.Exhibit {
			return report.Exhibit{Hypothesis: r.Hypothesis}
		},
	}
}

// prepareTest returns what is known of a run before the tester is called.
func prepareTest(ctx context.Context, c Pair) (TesterRun, error) {
	r := TesterRun{Contextual: family.In(ctx), Target: c.Target}
	minimal, err := automata.Minimize(ctx, c.Target)
	if err != nil {
		return r, err
	}
	r.Hypothesis, err = automata.Minimize(ctx, c.Other)
	if err != nil {
		return r, err
	}
	r.ExtraStates = max(minimal.Size()-r.Hypothesis.Size(), 0)
	return r, nil
}

func isTestable(c Pair) bool {
	r, err := prepareTest(context.Background(), c) // the automata are small
	return err == nil && r.ExtraStates <= maxExtraStates
}

func checkTest(r TesterRun) error {
	if r.Counterexample == nil {
		return checkAnswer(r.Context(), r.Target, r.Hypothesis, nil, false)
	}
	return checkAnswer(r.Context(), r.Target, r.Hypothesis, r.Counterexample.Word, true)
}

// A blackBox keeps a conformance tester to membership queries.
type blackBox struct{ *teacher.Recorder }

func (blackBox) Equivalence(context.Context, automata.Automaton) (*learners.Counterexample, error) {
	return nil, learners.ErrBlackBox
}

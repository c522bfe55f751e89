package component

import (
	"context"
	"fmt"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/props/internal/engine"
	"github.com/nerode/nerode/props/internal/family"
	"github.com/nerode/nerode/props/internal/population"
	"github.com/nerode/nerode/props/internal/report"
)

// An EquivalenceRun is the evidence on an equivalence test.
type EquivalenceRun struct {
	family.Contextual
	// Target and Other are the two automata that the test was given.
	Target, Other automata.Automaton
	// Witness and Differ are what it returned.
	Witness automata.Word
	Differ  bool
}

// A Comparison finds a word on which two automata differ, if there is one.
type Comparison func(ctx context.Context, a, b automata.Automaton) (witness automata.Word, differ bool, err error)

// EquivalenceTest returns the subject for a comparison of automata of these kinds.
func EquivalenceTest(distinguish Comparison, kinds []automata.Kind) family.Family[Pair, EquivalenceRun] {
	run := func(ctx context.Context, c Pair, t *engine.Trial) (EquivalenceRun, error) {
		r := EquivalenceRun{Contextual: family.In(ctx), Target: c.Target, Other: c.Other}
		g := t.Guard()
		err := g.Run(ctx, func(ctx context.Context) error {
			w, differ, err := distinguish(ctx, c.Target, c.Other)
			g.Record(func() {
				r.Witness = w
				r.Differ = differ
			})
			return err
		})
		return r, err
	}
	return family.Family[Pair, EquivalenceRun]{
		Population: population.Population{Kinds: kinds, Partial: true},
		Complete:   completePair(func(Pair) bool { return true }),
		Load:       loadPair,
		Run:        run,
		Properties: append(
			engine.Conduct[EquivalenceRun](engine.NoCrash, engine.WellFormed, engine.Terminates),
			engine.Property[EquivalenceRun]{Name: engine.RightResult, Check: checkComparison},
			engine.Property[EquivalenceRun]{
				Name: "shortest-witness", Level: engine.OnRequest,
				Check: checkShortest,
			},
		),
		AsksNothing:  true,
		DefaultCases: defaultCases,
		Show: func(c Pair, _ EquivalenceRun) report.Exhibit {
			return report.Exhibit{Hypothesis: c.Other}
		},
	}
}

func checkComparison(r EquivalenceRun) error {
	return checkAnswer(r.Context(), r.Target, r.Other, r.Witness, r.Differ)
}

func checkShortest(r EquivalenceRun) error {
	shortest, differ, err := shortestWitness(r.Context(), r.Target, r.Other)
	switch {
	case err != nil:
		return err
	case !differ || !r.Differ:
		return engine.ErrOutside
	case len(r.Witness) > len(shortest):
		err := fmt.Errorf("its witness has %d symbols, but one of %d exists", len(r.Witness), len(shortest))
		return report.OnWord(err, r.Witness, r.Other)
	}
	return nil
}

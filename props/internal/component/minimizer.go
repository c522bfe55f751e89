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

// A MinimizerRun is the evidence on a minimiser.
type MinimizerRun struct {
	family.Contextual
	// Target is what the minimiser was given, and Result what it returned.
	Target, Result automata.Automaton
	// Seed is for a property that makes random choices.
	Seed uint64
}

// Minimizer returns the subject for a function that minimises automata of these kinds.
func Minimizer(
	minimize func(context.Context, automata.Automaton) (automata.Automaton, error),
	kinds []automata.Kind,
) family.Family[Single, MinimizerRun] {
	run := func(ctx context.Context, c Single, t *engine.Trial) (MinimizerRun, error) {
		r := MinimizerRun{Contextual: family.In(ctx), Target: c.Target, Seed: c.Seed}
		g := t.Guard()
		err := g.Run(ctx, func(ctx context.Context) error {
			result, err := minimize(ctx, c.Target)
			g.Record(func() { r.Result = family.Returned(g, c.Target, result, err) })
			return err
		})
		return r, err
	}
	return family.Family[Single, MinimizerRun]{
		Population: population.Population{Kinds: kinds, Partial: true},
		Complete:   completeSingle,
		Load:       loadSingle,
		Run:        run,
		Properties: append(
			engine.Conduct[MinimizerRun](engine.NoCrash, engine.WellFormed, engine.Terminates),
			engine.Property[MinimizerRun]{Name: engine.RightResult, Check: checkSameValues},
			engine.Property[MinimizerRun]{
				Name: engine.MinimalResult, Level: engine.UnlessWaived,
				Check: checkMinimal,
			},
		),
		AsksNothing:  true,
		DefaultCases: defaultCases,
		Show: func(_ Single, r MinimizerRun) report.Exhibit {
			return report.Exhibit{Hypothesis: r.Result}
		},
	}
}

func checkSameValues(r MinimizerRun) error {
	return checkEquivalent(r.Context(), r.Target, r.Result, "the result differs from the automaton given")
}

func checkMinimal(r MinimizerRun) error {
	size, err := minimalSize(r.Context(), r.Target)
	if err != nil || r.Result.Size() <= size {
		return err
	}
	return fmt.Errorf("the result has size %d, but %d would do", r.Result.Size(), size)
}

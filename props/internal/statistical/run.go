package statistical

import (
	"context"
	"fmt"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
	sq "github.com/nerode/nerode/learners/statistical"
	"github.com/nerode/nerode/props/gen"
	"github.com/nerode/nerode/props/internal/engine"
	"github.com/nerode/nerode/props/internal/family"
	"github.com/nerode/nerode/props/internal/population"
	"github.com/nerode/nerode/props/internal/report"
	"github.com/nerode/nerode/props/internal/truth"
	"github.com/nerode/nerode/props/page"
)

// A Run is the evidence on a statistical learner.
type Run struct {
	family.Contextual
	// Target is the machine behind the oracle, and Result what the learner returned.
	Target *automata.Machine
	Result *learners.Recovery
	// Oracle is the oracle's settings.
	Oracle sq.Settings
	// Tolerance is the τ that the learner was told, with any mixing error in it.
	Tolerance float64
	// Queries counts the single probabilities asked.
	Queries int

	truth     *truth.Truth
	simulated learners.Oracle
	guard     *engine.Guard
	second    *engine.Guard // of a second run, if one is wanted
}

// The paper assumes two symbols or more. Its system grows with states × symbols², so
// both are kept lower than for other learners.
const (
	minSymbols = 2
	maxSymbols = 12
	maxStates  = 150
)

// defaultCases is a few seconds' work for a fast learner. A fault at a threshold may
// show in only one case of a thousand.
const defaultCases = 10_000

// Family returns the subject for a learner. A second run of a case goes to repeat.
func Family(learn, repeat learners.StatisticalLearner) family.Family[Case, Run] {
	return family.Family[Case, Run]{
		Population: population.Population{
			Kinds:      []automata.Kind{automata.DFA},
			Limits:     population.Limits{MaxStates: maxStates, MinSymbols: minSymbols, MaxSymbols: maxSymbols},
			Naming:     population.States,
			RandomDFAs: true,
		},
		Complete: AnsweredBy(gen.Oracles),
		Load:     load,
		Run: func(ctx context.Context, c Case, t *engine.Trial) (Run, error) {
			first, err := run(ctx, c, t.Guard(), learn)
			if err != nil || !first.guard.Finished() {
				return first, err
			}
			if t.Wants(engine.Repeatable) {
				first.second = t.Guard()
				if _, err := run(ctx, c, first.second, repeat); err != nil {
					return first, err
				}
			}
			first.truth, err = truth.New(ctx, c.Target)
			return first, err
		},
		Properties:   properties(),
		DefaultCases: defaultCases,
		Plainer:      []engine.Step[Case, Run]{family.Step[Case, Run](plainerOracle)},
		Show:         show,
	}
}

func run(ctx context.Context, c Case, g *engine.Guard, learn learners.StatisticalLearner) (Run, error) {
	r := Run{Contextual: family.In(ctx), Target: c.Target, Oracle: c.Oracle, guard: g}
	simulated, err := sq.Simulate(ctx, c.Target, c.Oracle)
	if err != nil {
		return r, err
	}
	oracle := &guarded{guard: g, simulated: simulated, problem: simulated.Problem()}
	g.Bound = oracle.bound
	err = g.Run(ctx, func(ctx context.Context) error {
		result, err := learn(ctx, oracle)
		g.Record(func() {
			malformed := oracle.fits(result)
			switch {
			case malformed == nil:
				r.Result = result
			case err == nil:
				_ = g.Breach(engine.WellFormed, fmt.Errorf("the result is malformed: %w", malformed))
			}
		})
		return err
	})
	r.simulated = simulated
	r.Tolerance = oracle.problem.Tolerance
	r.Queries = oracle.queries
	return r, err
}

func show(c Case, r Run) report.Exhibit {
	exhibit := report.Exhibit{DrawsItself: true}
	exhibit.Sections = func(ctx context.Context) []page.Section {
		return page.Recovery(ctx, c.Target, r.simulated, r.Result)
	}
	if r.Result != nil {
		exhibit.Hypothesis = r.Result.Machine
	}
	return exhibit
}

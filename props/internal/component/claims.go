package component

import (
	"context"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/props/internal/engine"
	"github.com/nerode/nerode/props/internal/family"
	"github.com/nerode/nerode/props/internal/population"
	"github.com/nerode/nerode/props/internal/report"
)

// A Sample is the evidence for a claim about automata themselves: just the case.
type Sample struct {
	family.Contextual
	Target automata.Automaton
	// Seed is for a property that makes random choices.
	Seed uint64
}

// claimCases is a default run of claims, whose cost is not known.
const claimCases = 3000

// Claims returns the subject that runs nothing, and has no property yet.
func Claims(kinds []automata.Kind) family.Family[Single, Sample] {
	return family.Family[Single, Sample]{
		Population: population.Population{Kinds: kinds, Partial: true, Naming: population.EmptySymbol},
		Complete:   completeSingle,
		Load:       loadSingle,
		Run: func(ctx context.Context, c Single, _ *engine.Trial) (Sample, error) {
			return Sample{family.In(ctx), c.Target, c.Seed}, nil
		},
		DefaultCases: claimCases,
		Show:         func(Single, Sample) report.Exhibit { return report.Exhibit{} },
	}
}

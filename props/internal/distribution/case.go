// Package distribution is the family of learners that get words alone, drawn from a
// probabilistic automaton, and return their weights.
package distribution

import (
	"fmt"
	"iter"
	"slices"

	"pgregory.net/rapid"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/props/gen"
	"github.com/nerode/nerode/props/internal/family"
	"github.com/nerode/nerode/props/internal/model"
	"github.com/nerode/nerode/props/internal/population"
	"github.com/nerode/nerode/props/internal/report"
	"github.com/nerode/nerode/props/internal/smaller"
	"github.com/nerode/nerode/props/internal/stored"
)

// A sampling is a way to get words from a target.
type sampling string

const (
	drawn   sampling = "drawn"   // independently
	exact   sampling = "exact"   // each as often as its probability says
	growing sampling = "growing" // as drawn, and then in pairs of a small and a large sample
)

// A plan says which words a learner gets.
type plan struct {
	Sampling sampling `json:"sampling"`
	Size     int      `json:"size"`
}

// A Case is a target, and the way in which its seed gives samples.
type Case struct {
	Target *automata.Real
	Seed   uint64
	plan
}

// Automata returns the target.
func (c Case) Automata() []automata.Automaton { return []automata.Automaton{c.Target} }

// Edited makes the new target a distribution again. What a state's transitions have lost goes to
// stopping, and what the initial weights have lost goes to the first state.
func (c Case) Edited(e smaller.Edit) Case {
	c.Target = e.Automata[0].(*automata.Real)
	if c.Target.Size() == 0 || c.Target.Probabilistic() == nil {
		return c
	}
	m := model.Of(c.Target)
	unplaced := 1.0
	for q, state := range m.States {
		stop := 1.0
		for _, weight := range slices.Concat(state.Rows...) {
			stop -= model.Rounded(weight)
		}
		m.States[q].Final = model.Exact(stop)
		unplaced -= model.Rounded(state.Initial)
	}
	m.States[0].Initial = model.Exact(model.Rounded(m.States[0].Initial) + unplaced)
	if mended, err := m.Build(); err == nil {
		c.Target = mended.(*automata.Real)
	}
	return c
}

// smallWords is the most words of a small case. A learner in Python fits them in about a second.
const smallWords = 64

// Rest describes the sample.
func (c Case) Rest() family.Rest {
	rest := family.Rest{Sample: string(c.Sampling), Cost: c.Size, Large: c.Size > smallWords}
	switch c.Sampling {
	case exact:
		rest.Phrase = "an exact sample of " + report.Count(c.Size, "word")
	case growing:
		rest.Phrase = fmt.Sprintf("samples of %d and %d words", c.Size, growth*c.Size)
		rest.Large = true
	default:
		rest.Phrase = "a sample of " + report.Count(c.Size, "word")
	}
	return rest
}

const sampleKey = "sample"

// Keys lists the keys that this family adds to a saved case.
func Keys() []string { return []string{sampleKey} }

// Store returns the case as it is saved.
func (c Case) Store() stored.Case {
	return stored.With(stored.Case{Target: c.Target, Seed: c.Seed}, sampleKey, c.plan)
}

// maxSaved keeps the largest sample of a saved case to some millions of words.
const maxSaved = 1 << 16

func load(saved stored.Case) (Case, error) {
	if err := stored.Expect(saved, Keys(), nil); err != nil {
		return Case{}, err
	}
	p, err := stored.Part[plan](saved, sampleKey)
	target, isReal := saved.Target.(*automata.Real)
	switch {
	case err != nil:
		return Case{}, err
	case !isReal:
		return Case{}, fmt.Errorf("%w: its target is not over R", stored.ErrOtherSubject)
	case !slices.Contains([]sampling{drawn, exact, growing}, p.Sampling):
		return Case{}, fmt.Errorf("sample.sampling must be drawn, exact or growing, not %.40q", p.Sampling)
	case p.Size < 1 || p.Size > maxSaved:
		return Case{}, fmt.Errorf("sample.size must be from 1 to %d, not %d", maxSaved, p.Size)
	}
	c := Case{Target: target, Seed: saved.Seed, plan: p}
	if target.Probabilistic() == nil && !c.hasSample() {
		return Case{}, fmt.Errorf("no sample of %d words shows the target exactly", p.Size)
	}
	return c, nil
}

// hasSample reports whether the target has the sample that the case plans.
func (c Case) hasSample() bool { return c.Sampling != exact || exactWords(c.Target, c.Size) != nil }

// exactSize has each word of a generated target at least 16 times, so that a learner which holds
// some words out still sees them all.
const exactSize = 4096

// complete draws the plan of a case. Most targets that have an exact sample get that.
func complete(t *rapid.T, _ population.Population, d population.Draft) Case {
	c := Case{Target: d.Target.(*automata.Real), Seed: family.DrawSeed(t)}
	c.plan = plan{exact, exactSize}
	if c.hasSample() && gen.Among(true, true, false).Draw(t, "exact") {
		return c
	}
	few := plan{drawn, gen.Among(1, 2, 3, 5, 10, 20, smallWords).Draw(t, "words")}
	c.plan = gen.Among(few, plan{growing, smallSample}).Draw(t, "sample")
	return c
}

// fewerWords yields the case with smaller samples that are simply drawn.
func fewerWords(c Case) iter.Seq[Case] {
	var cases []Case
	for size := 1; size < c.Size; size += 1 + size/2 {
		cases = append(cases, Case{Target: c.Target, Seed: c.Seed, plan: plan{drawn, size}})
	}
	return slices.Values(cases)
}

package distribution

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/props/internal/engine"
	"github.com/nerode/nerode/props/internal/family"
	"github.com/nerode/nerode/props/internal/population"
)

// A Run is the evidence on a learner of distributions.
type Run struct {
	family.Contextual
	// Target is what the words came from, and Result what the learner returned.
	Target, Result *automata.Real
	Sample         learners.Sample
	// Exact says that each word is in the sample exactly as often as its probability says.
	Exact bool
	// Seed is for a property that makes random choices.
	Seed uint64

	second *attempt // on the same sample, if that is wanted
	trend  *trend   // nil unless the sample grew
}

// defaultCases is a few seconds' work for a fast learner.
const defaultCases = 300

// Family returns the subject for a learner. A second run on the same sample goes to repeat.
func Family(learn, repeat learners.PassiveLearner) family.Family[Case, Run] {
	kinds := []automata.Kind{automata.Multiplicity}
	return family.Family[Case, Run]{
		Population: population.Population{Kinds: kinds, Reals: population.Probabilistic},
		Complete:   complete,
		Load:       load,
		Admits:     Case.hasSample,
		Run: func(ctx context.Context, c Case, t *engine.Trial) (Run, error) {
			l := &learner{Case: c, learn: learn, trial: t, rng: rand.New(rand.NewPCG(c.Seed, 0))}
			return l.run(ctx, repeat)
		},
		Properties:   properties(),
		AsksNothing:  true,
		DefaultCases: defaultCases,
		Plainer:      []engine.Step[Case, Run]{family.Step[Case, Run](fewerWords)},
		Show:         show,
	}
}

// A learner is the subject at work on one case.
type learner struct {
	Case
	learn learners.PassiveLearner
	trial *engine.Trial
	rng   *rand.Rand
}

// An attempt is one call of the learner. Its result is nil unless that finished.
type attempt struct {
	words  []automata.Word
	result *automata.Real
	guard  *engine.Guard
}

func (l *learner) run(ctx context.Context, repeat learners.PassiveLearner) (Run, error) {
	words, err := l.words(l.rng)
	if err != nil {
		return Run{}, err
	}
	first, err := l.try(ctx, l.learn, words)
	r := Run{
		Contextual: family.In(ctx),
		Target:     l.Target,
		Result:     first.result,
		Sample:     l.sample(words),
		Exact:      l.Sampling == exact,
		Seed:       l.Seed,
	}
	if err != nil || first.result == nil {
		return r, err
	}
	if l.trial.Wants(engine.Repeatable) {
		second, err := l.try(ctx, repeat, words)
		if err != nil {
			return r, err
		}
		r.second = &second
	}
	if l.Sampling == growing && l.trial.Wants(convergenceOn(l.Target)) {
		r.trend, err = l.follow(ctx, first)
	}
	return r, err
}

func (l *learner) sample(words []automata.Word) learners.Sample {
	return learners.Sample{Kind: automata.Multiplicity, Alphabet: l.Target.Alphabet(), Words: words}
}

func (l *learner) tryDrawn(ctx context.Context, size int) (attempt, error) {
	words, err := draw(l.rng, l.Target, size)
	if err != nil {
		return attempt{}, err
	}
	return l.try(ctx, l.learn, words)
}

// try gives the learner a sample of its own, which it may change.
func (l *learner) try(ctx context.Context, learn learners.PassiveLearner, words []automata.Word) (attempt, error) {
	g := l.trial.Guard()
	own := make([]automata.Word, len(words))
	g.Record(func() {
		for i, w := range words {
			own[i] = slices.Clone(w)
			if g.Transcribes() {
				g.Transcribe(func() string { return l.Target.Alphabet().Format(w) })
			}
		}
	})
	var returned automata.Automaton
	err := g.Run(ctx, func(ctx context.Context) error {
		result, err := learn(ctx, l.sample(own))
		g.Record(func() { returned = family.Returned(g, l.Target, result, err) })
		return err
	})
	a := attempt{words: words, guard: g}
	if g.Finished() {
		a.result = returned.(*automata.Real)
	}
	return a, err
}

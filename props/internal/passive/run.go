package passive

import (
	"context"
	"sync"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/props/gen"
	"github.com/nerode/nerode/props/internal/characteristic"
	"github.com/nerode/nerode/props/internal/engine"
	"github.com/nerode/nerode/props/internal/family"
	"github.com/nerode/nerode/props/internal/population"
)

// A Run is the evidence on a passive learner.
type Run struct {
	family.Contextual
	// Target gave the sample its values, and Result is what the learner returned.
	Target, Result automata.Automaton
	Sample         learners.Sample
	// Minimal is the size of the minimal target.
	Minimal int
	// Seed is for a property that makes random choices.
	Seed uint64

	isCharacteristic func() bool
	// reruns has the further runs, by the names of the properties that judge them.
	reruns map[string]attempt
}

// Characteristic reports whether the sample is one from which RPNI must identify the target.
func (r Run) Characteristic() bool { return r.isCharacteristic() }

// An attempt is one call of the learner.
type attempt struct {
	result automata.Automaton
	guard  *engine.Guard
}

// defaultCases is a few seconds' work for a fast learner.
const defaultCases = 5000

// Family returns the subject for a learner of these kinds of machine. A second run on the
// very same sample goes to repeat.
func Family(learn, repeat learners.PassiveLearner, kinds []automata.Kind) family.Family[Case, Run] {
	return family.Family[Case, Run]{
		Population: population.Population{Kinds: kinds},
		Complete:   complete,
		Load:       load,
		Run: func(ctx context.Context, c Case, t *engine.Trial) (Run, error) {
			return run(ctx, c, t, learn, repeat)
		},
		Properties:   properties(),
		AsksNothing:  true,
		DefaultCases: defaultCases,
		Plainer: []engine.Step[Case, Run]{
			family.Step[Case, Run](fewerWords),
			family.Step[Case, Run](shorterBranches),
		},
		Trades: refilled,
		Polish: []engine.Step[Case, Run]{
			family.Step[Case, Run](shorterWords),
			family.Step[Case, Run](sortedWords),
		},
		Show: show,
	}
}

func run(ctx context.Context, c Case, t *engine.Trial, learn, repeat learners.PassiveLearner) (Run, error) {
	target := c.Target.(*automata.Machine)
	minimal, err := minimize(ctx, target)
	if err != nil {
		return Run{}, err
	}
	r := Run{
		Contextual:       family.In(ctx),
		Target:           target,
		Sample:           gen.Labelled(target, c.Words),
		Minimal:          minimal.Size(),
		Seed:             c.Seed,
		isCharacteristic: sync.OnceValue(func() bool { return characteristic.Holds(minimal, c.Words) }),
		reruns:           map[string]attempt{},
	}
	guard := t.Guard()
	transcribe(guard, r.Sample)
	first, err := try(ctx, guard, learn, target, c.Words)
	r.Result = first.result
	if err != nil || !guard.Finished() {
		return r, err
	}
	// A few words of a large target check no more than a small one does.
	guard.SetMinimal(min(r.Minimal, r.Result.Size()))

	for _, v := range variations() {
		if !t.Wants(v.property) {
			continue
		}
		words, applies := v.vary(c.Words)
		if !applies {
			continue
		}
		learner := learn
		if v.property == engine.Repeatable {
			learner = repeat
		}
		r.reruns[v.property], err = try(ctx, t.Guard(), learner, target, words)
		if err != nil {
			return r, err
		}
	}
	return r, nil
}

// try gives the learner a sample of its own, which it may change.
func try(
	ctx context.Context, g *engine.Guard, learn learners.PassiveLearner,
	target *automata.Machine, words []automata.Word,
) (attempt, error) {
	a := attempt{guard: g}
	sample := gen.Labelled(target, words)
	err := g.Run(ctx, func(ctx context.Context) error {
		result, err := learn(ctx, sample)
		g.Record(func() { a.result = family.Returned(g, target, result, err) })
		return err
	})
	return a, err
}

// transcribe keeps the sample as the transcript of the case.
func transcribe(g *engine.Guard, sample learners.Sample) {
	g.Record(func() {
		for i, w := range sample.Words {
			if g.Transcribes() {
				g.Transcribe(func() string { return sample.Alphabet.Format(w) + " → " + sample.Values[i].String() })
			}
		}
	})
}

package props

import (
	"errors"

	"pgregory.net/rapid"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
	sq "github.com/nerode/nerode/learners/statistical"
	"github.com/nerode/nerode/props/gen"
	"github.com/nerode/nerode/props/internal/active"
	"github.com/nerode/nerode/props/internal/family"
	"github.com/nerode/nerode/props/internal/passive"
	"github.com/nerode/nerode/props/internal/population"
	"github.com/nerode/nerode/props/internal/statistical"
)

var errNilGenerator = errors.New("its generator is nil")

// On returns s with its targets drawn from a generator. If class is not nil, s is never
// run on an automaton outside it, not even while a failure is shrunk, and no such case
// is saved.
func On[A automata.Automaton](s Subject, targets *rapid.Generator[A], class func(A) bool) Subject {
	if s.family == nil || targets == nil {
		return s.broken(errNilGenerator)
	}
	p := s.family.population()
	p.Real = isReal(*new(A))
	p.Custom = &population.Custom{
		Targets: rapid.Custom(func(t *rapid.T) automata.Automaton { return targets.Draw(t, "target") }),
		Class: func(a automata.Automaton) bool {
			member, ok := a.(A)
			return class == nil || ok && class(member)
		},
	}
	s.family = s.family.withPopulation(p)
	return s
}

// TaughtBy returns the subject for a learner with its teachers drawn from a generator.
func TaughtBy(s Subject, teachers *rapid.Generator[gen.Teacher]) Subject {
	const refusal = "only a learner has a teacher"
	return completedBy[Run](s, active.TaughtBy(teachers), teachers == nil, refusal)
}

// AnsweredBy returns the subject for a statistical learner with the oracle of each target
// drawn from a generator.
func AnsweredBy(s Subject, oracles func(target *automata.Machine) *rapid.Generator[sq.Settings]) Subject {
	const refusal = "only a statistical learner has an oracle"
	return completedBy[StatisticalRun](s, statistical.AnsweredBy(oracles), oracles == nil, refusal)
}

// SampledBy returns the subject for a passive learner with the sample of each target drawn
// from a generator. A failing sample is shrunk to any words, of whatever shape.
func SampledBy(s Subject, samples func(target *automata.Machine) *rapid.Generator[learners.Sample]) Subject {
	const refusal = "only a passive learner has a sample"
	return completedBy[PassiveRun](s, passive.SampledBy(samples), samples == nil, refusal)
}

// completedBy returns s with a user's way to draw what a case has besides its target. The refusal
// is the mistake if s is not of the family with the evidence E.
func completedBy[E any, C family.Case[C]](s Subject, complete family.Completer[C], isNil bool, refusal string) Subject {
	b, ok := s.family.(bound[C, E])
	switch {
	case !ok:
		return s.broken(errors.New(refusal))
	case isNil:
		return s.broken(errNilGenerator)
	}
	b.Complete = complete
	b.SharesGenerators = true
	s.family = b
	return s
}

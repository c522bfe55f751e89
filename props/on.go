package props

import (
	"errors"

	"pgregory.net/rapid"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
	sq "github.com/nerode/nerode/learners/statistical"
	"github.com/nerode/nerode/props/gen"
	"github.com/nerode/nerode/props/internal/active"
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
	b, ok := s.family.(bound[active.Case, Run])
	switch {
	case !ok:
		return s.broken(errors.New("only a learner has a teacher"))
	case teachers == nil:
		return s.broken(errNilGenerator)
	}
	b.Complete = active.TaughtBy(teachers)
	b.SharesGenerators = true
	s.family = b
	return s
}

// AnsweredBy returns the subject for a statistical learner with the oracle of each target
// drawn from a generator.
func AnsweredBy(s Subject, oracles func(target *automata.Machine) *rapid.Generator[sq.Settings]) Subject {
	b, ok := s.family.(bound[statistical.Case, StatisticalRun])
	switch {
	case !ok:
		return s.broken(errors.New("only a statistical learner has an oracle"))
	case oracles == nil:
		return s.broken(errNilGenerator)
	}
	b.Complete = statistical.AnsweredBy(oracles)
	b.SharesGenerators = true
	s.family = b
	return s
}

// SampledBy returns the subject for a passive learner with the sample of each target drawn
// from a generator. A failing sample is shrunk to any words, of whatever shape.
func SampledBy(s Subject, samples func(target *automata.Machine) *rapid.Generator[learners.Sample]) Subject {
	b, ok := s.family.(bound[passive.Case, PassiveRun])
	switch {
	case !ok:
		return s.broken(errors.New("only a passive learner has a sample"))
	case samples == nil:
		return s.broken(errNilGenerator)
	}
	b.Complete = passive.SampledBy(samples)
	b.SharesGenerators = true
	s.family = b
	return s
}

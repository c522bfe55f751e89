package props

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/props/internal/active"
	"github.com/nerode/nerode/props/internal/engine"
	"github.com/nerode/nerode/props/internal/population"
)

// What a run gets by default.
const (
	defaultTime    = 30 * time.Second
	defaultSilence = 15 * time.Second
	// A virtual machine or a large library can take this long to load on a cold disk.
	defaultProcessStartup = time.Minute
	// A Go function gets this many times its silence.
	functionStartups = 4
	// So many cases must finish in a default run, and under any other budget. The first
	// few are tiny, and check next to nothing.
	minDefaultCases = 10
	minTimedCases   = 5
	// Each given target gets this many teachers, as far as this time allows.
	casesPerTarget = 20
	timePerTarget  = 5 * time.Second
	// shortShare is the part of a default run that go test -short keeps.
	shortShare = 10
	// defaultOut is where failures go under go test.
	defaultOut = "nerode-failures"
)

// A plan is one subject, with all that the options of a run and its own decide.
type plan struct {
	Subject
	Options
	population population.Population
	// claims are the properties to judge.
	claims []engine.Claim
	// isDefault says that the run's options leave its length to the subject.
	isDefault bool
}

// validate returns the mistake that was made in making s, if any.
func (s Subject) validate() error {
	err := s.err
	switch {
	case err != nil:
	case s.family == nil:
		return errors.New("a subject must come from a function such as props.Learner")
	case len(s.family.claims()) == 0:
		err = errors.New("it has no property: add one with props.With")
	default:
		err = s.defaults.check(s)
	}
	if err != nil {
		return fmt.Errorf("the subject %q: %w", s.name, err)
	}
	return nil
}

func (s Subject) claim(name string) (engine.Claim, bool) {
	if s.family == nil {
		return engine.Claim{}, false
	}
	claims := s.family.claims()
	i := slices.IndexFunc(claims, func(c engine.Claim) bool { return c.Name == name })
	if i < 0 {
		return engine.Claim{}, false
	}
	return claims[i], true
}

// makePlans checks the subjects and the options, and returns a plan for each subject.
func makePlans(o Options, subjects ...Subject) ([]*plan, error) {
	if len(subjects) == 0 {
		return nil, errors.New("there is no subject to check")
	}
	for _, s := range subjects {
		if err := s.validate(); err != nil {
			return nil, err
		}
	}
	if err := o.check(subjects...); err != nil {
		return nil, err
	}
	var plans []*plan
	for _, s := range subjects {
		p := &plan{Subject: s, Options: o.over(s.defaults), isDefault: o.Cases == 0 && o.Time == 0}
		p.population = s.family.population()
		p.selectFields()
		p.population.Limits = p.population.Within(p.Limits)
		p.population.Partial = p.population.Partial && !p.Complete
		p.selectClaims(o)
		err := p.population.Check()
		if err == nil && len(p.claims) == 0 {
			err = errors.New("all its properties are waived")
		}
		if err != nil {
			return nil, fmt.Errorf("the subject %q: %w", s.name, err)
		}
		plans = append(plans, p)
	}
	return plans, nil
}

// selectFields asks for R if the options do, or if the targets that the user chose are over it.
func (p *plan) selectFields() {
	p.population.Fields = p.Fields
	p.population.Real = p.population.Real || p.Real
	if p.population.Real || p.population.Reals == population.NoReals || !slices.ContainsFunc(p.Targets, isReal) {
		return
	}
	p.population.Real = true
	for _, target := range p.Targets { // those in exact fields are still wanted
		if w, ok := target.(*automata.Weighted); ok && len(p.Fields) == 0 {
			p.population.Fields = append(p.population.Fields, w.Field())
		}
	}
}

func isReal(a automata.Automaton) bool {
	_, ok := a.(*automata.Real)
	return ok
}

// selectClaims decides which properties are asked, given the options of the run alone.
func (p *plan) selectClaims(run Options) {
	for _, c := range p.family.claims() {
		c.Required = slices.Contains(p.Require, c.Name)
		isWaived := slices.Contains(p.Waive, c.Name) && c.Level != engine.Always
		isAsked := c.Level != engine.OnRequest && (c.Name != active.RoundingError || c.Added || p.population.Real)
		if isWaived || !isAsked && !c.Required {
			continue
		}
		c.MeetWithin = p.meetWithin(c, run)
		p.claims = append(p.claims, c)
	}
}

// meetWithin returns the number of cases in which some must meet a property's premise, or
// zero if none need.
func (p *plan) meetWithin(c engine.Claim, run Options) int {
	const anyRun, never = 1, 0
	isChosen := c.Added || c.Required // by the subject's maker
	hasOwnLength := p.defaults.Cases > 0 || p.defaults.Time > 0
	switch {
	case slices.Contains(run.Require, c.Name), isChosen && !hasOwnLength:
		return anyRun
	case len(run.Targets) > 0 || run.Limits != Limits{}:
		return never // the run has narrowed the cases for which the properties were written
	case isChosen && p.defaults.Cases > 0:
		return p.defaults.Cases
	case !p.isDefault || p.short:
		return never
	case isChosen:
		return anyRun
	}
	// Only the usual generators, in full, are sure to meet the premises of the usual properties.
	if c.Optional || p.population.Custom != nil || len(p.Targets) > 0 || p.Limits != (Limits{}) {
		return never
	}
	return anyRun
}

// settings turns the options into the engine's.
func (p *plan) settings(defaultCases int) engine.Settings {
	s := engine.Settings{
		Seed: p.Seed, Cases: p.Cases, Exact: p.Cases > 0, Given: len(p.population.Given), Time: p.Time,
		Silence: cmp.Or(p.Silence, defaultSilence), Startup: p.Startup, Work: float64(cmp.Or(p.Work, 1)),
		KeepGoing: p.KeepGoing, Workers: p.Workers, Progress: p.Progress,
	}
	if p.restart != nil {
		s.Startup = cmp.Or(s.Startup, defaultProcessStartup)
		defaultCases = 0 // a process is slow enough to use all its time
	}
	s.Startup = cmp.Or(s.Startup, functionStartups*s.Silence)
	switch {
	case !p.isDefault:
		if !s.Exact && s.Given == 0 {
			s.MinCases = minTimedCases
		}
		return s
	case s.Given > 0 && (len(p.defaults.Targets) == 0 || s.Cases == 0 && s.Time == 0):
		s.Cases = casesPerTarget * s.Given
		s.Time = timePerTarget * time.Duration(s.Given)
		s.Exact = false
	case s.Cases == 0 && s.Time == 0:
		s.Cases = defaultCases
		s.Time = defaultTime
		s.MinCases = minDefaultCases
	}
	if p.short {
		s.Cases = (s.Cases + shortShare - 1) / shortShare
		s.Time /= shortShare
		s.MinCases /= shortShare
	}
	return s
}

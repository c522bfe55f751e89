package props

import (
	"errors"
	"fmt"
	"slices"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/props/internal/population"
)

// Takes reports whether a is of a kind that s can be given as a target.
func (s Subject) Takes(a automata.Automaton) bool {
	if s.family == nil {
		return false
	}
	p := s.family.population()
	p.Real = isReal(a)
	refusal := p.RefusesGiven(a)
	return refusal == nil || errors.Is(refusal, population.ErrTooLarge)
}

// shareTargets gives each given target to the subjects that take it. It returns the plans
// that have something to do, and a line for each target that is too large for a subject.
// It is an error if any other subject, any target or any required property is left out.
func shareTargets(plans []*plan, required []string) (busy []*plan, skipped []string, err error) {
	refusals := map[int]error{} // by target; nil once a subject has taken it
	for _, p := range plans {
		var refusal error
		skippedBefore := len(skipped)
		for i, target := range p.Targets {
			refusal = p.population.RefusesGiven(target)
			if last, seen := refusals[i]; !seen || last != nil {
				refusals[i] = refusal
			}
			switch {
			case refusal == nil:
				p.population.Given = append(p.population.Given, target)
			case errors.Is(refusal, population.ErrTooLarge):
				skipped = append(skipped, fmt.Sprintf("%s skipped target %d: %v", p.name, i+1, refusal))
			}
		}
		switch {
		case len(p.Targets) == 0 || len(p.population.Given) > 0:
			busy = append(busy, p)
		case len(skipped) == skippedBefore:
			return nil, nil, fmt.Errorf("%s can be checked on none of the targets: %w", p.name, refusal)
		}
	}
	for i := range len(refusals) {
		if refusals[i] != nil {
			return nil, nil, fmt.Errorf("no subject here can be checked on target %d: %w", i+1, refusals[i])
		}
	}
	for _, property := range required {
		if !slices.ContainsFunc(busy, func(p *plan) bool { return p.Has(property) }) {
			const format = "%s is required, but the targets are too large for each subject that has it"
			return nil, nil, fmt.Errorf(format, property)
		}
	}
	return busy, skipped, nil
}

package props

import (
	"context"
	"errors"
	"fmt"
	"slices"
)

// ErrOtherSubject is wrapped by the error for a fixture that a subject cannot run.
var ErrOtherSubject = errors.New("the case is for another sort of subject")

// Replay runs a fixture as it is, and returns the properties that fail: those that
// the options select, and the fixture's own. Of the options it also uses Fields,
// Silence and Out.
func Replay(ctx context.Context, s Subject, f Fixture, o Options) (failures []*Failure, err error) {
	if s.population.fields = o.Fields; s.judge == nil || !s.population.holds(f.Case) {
		return nil, fmt.Errorf("%w: %s cannot run a %s", ErrOtherSubject, s.name, f.describe())
	}
	if err := checkNames([]Subject{s}, o); err != nil {
		return nil, err
	}
	o.Require = append(slices.Clip(o.Require), f.Property)
	r, runs := newRun(s, o), 1
	if s.reset != nil { // a process may go wrong only on what it keeps between cases
		defer s.reset()
		runs = 2
	}
	for ; runs > 0 && failures == nil; runs-- {
		outcome, err := s.judge(ctx, r.trial(f.Case))
		if err != nil {
			return nil, err
		}
		for _, p := range r.wanted {
			if outcome.verdicts[p.name].status == isFailed {
				failures = append(failures, newFailure(s, p.name, f.Case, outcome))
			}
		}
		if outcome.inconclusive && failures == nil {
			outcome.verdicts[terminates] = fails("it was still asking questions after %s", r.trial(f.Case).patience)
			failures = append(failures, newFailure(s, terminates, f.Case, outcome))
		}
	}
	for i := 0; i < len(failures) && o.Out != "" && err == nil; i++ {
		err = failures[i].save(ctx, o.Out)
	}
	return failures, err
}

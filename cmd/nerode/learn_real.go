package main

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
)

// settleReal makes the field R if the target, which may be nil, is over R, and the target so if
// the field is. It refuses the flags that do not go with R.
func (l *learning) settleReal(target automata.Automaton) (automata.Automaton, error) {
	if isOverR(target) {
		if l.cmd.Flags().Changed("field") && !l.field.isReal {
			return nil, fmt.Errorf("the target is over R, so it cannot be learned over %s", l.field)
		}
		l.field.isReal = true
	}
	switch {
	case !l.field.isReal || l.samples != "":
		return target, nil
	case l.toDFA:
		return nil, errors.New("--as-dfa needs an exact field, since over R no weight is exactly zero")
	case l.box.command != "" && l.in.Kind != 0 && l.in.Kind != automata.Multiplicity:
		return nil, errors.New("--field R needs --kind multiplicity, whose box answers with numbers")
	}
	if l.cmd.Flags().Changed("tolerance") {
		if err := checkTolerance(l.oracle.Tolerance); err != nil {
			return nil, err
		}
	}
	if target == nil {
		return nil, nil
	}
	return automata.AsReal(target)
}

// checkTolerance checks a --tolerance that was given, where zero does not stand for the default.
func checkTolerance(tolerance float64) error {
	if tolerance == 0 {
		return errors.New("over R the tolerance cannot be 0, since weights are rounded")
	}
	return learners.CheckTolerance(tolerance)
}

// realTolerance returns the tolerance of a run over R.
func (l *learning) realTolerance() float64 {
	return cmp.Or(l.oracle.Tolerance, automata.DefaultTolerance)
}

// correctWithin says what it means that a result over R is correct, if it is.
func correctWithin(correct *bool, tolerance float64) string {
	if correct == nil || !*correct {
		return ""
	}
	return fmt.Sprintf("within a relative tolerance of %g of the target, on the words of a joint basis", tolerance)
}

// withToleranceHint adds advice to the reason why a run over R stopped, which may be nil.
func withToleranceHint(stop error) error {
	if _, isConflict := errors.AsType[*learners.ConflictError](stop); isConflict {
		return fmt.Errorf("%w\nIf that difference is noise, give a --tolerance well above it", stop)
	}
	if errors.Is(stop, learners.ErrPrecision) {
		return fmt.Errorf("%w. Give a --tolerance well above the noise", stop)
	}
	return stop
}

package learners

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/nerode/nerode/automata"
)

// minTolerance is some fifty roundings, which one long word can gather.
const minTolerance = 1e-14

// ErrPrecision is wrapped by the error for weights over R that are too inexact for the tolerance.
var ErrPrecision = errors.New("the weights are too inexact for the tolerance")

// CheckTolerance returns an error unless weights over R can be compared within the tolerance.
// Zero stands for [automata.DefaultTolerance].
func CheckTolerance(tolerance float64) error {
	if tolerance == 0 || tolerance >= minTolerance && tolerance < 1 {
		return nil
	}
	return fmt.Errorf("a tolerance over R must be at least %g and below 1, not %g", minTolerance, tolerance)
}

// RealTolerance returns the problem's Tolerance, or [automata.DefaultTolerance] if that is zero.
func (p Problem) RealTolerance() float64 { return cmp.Or(p.Tolerance, automata.DefaultTolerance) }

// FieldName returns the name of the field of a multiplicity automaton, such as Q or R.
func (p Problem) FieldName() string {
	if p.Real {
		return automata.RealField
	}
	return p.Field.String()
}

// checkReal returns an error unless v can be a weight over R.
func checkReal(v *automata.Value) error {
	switch weight, isReal := v.Real(); {
	case !isReal:
		return fmt.Errorf("the answer %.200s is an exact weight, and the field is R", v)
	case math.IsNaN(weight) || math.IsInf(weight, 0):
		return fmt.Errorf("the answer is %v, and a weight must be finite", weight)
	}
	return nil
}

// agree reports whether two answers to a word of this length are the same, which over R means
// within the tolerance.
func (c *Cache) agree(length int, first, second automata.Value) bool {
	if !c.problem.Real {
		return first.Equal(second)
	}
	a, _ := first.Real()
	b, _ := second.Real()
	tolerance := c.problem.RealTolerance()
	return math.Abs(a-b) <= tolerance*max(math.Abs(a), math.Abs(b), c.heard.Scale(length, tolerance))
}

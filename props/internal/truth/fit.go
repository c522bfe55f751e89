package truth

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
)

// roundingMargin is the share by which an error may pass its bound. Extreme noise can
// meet the bound exactly, and both sides are worked out in floating point.
const roundingMargin = 1e-6

// errorBound is τ·(1 + ‖z‖₁)·‖P̂†‖∞, for a column z with this many ones. It bounds
// ‖ẑ − z‖∞ because ẑ − z = P̂†(b̂ − P̂z), and an entry of b̂ − P̂z holds one error from b̂
// and ‖z‖₁ from P̂.
func errorBound(tau float64, sources int, inverseNorm float64) float64 {
	return tau * float64(1+sources) * inverseNorm
}

// CheckFit is the error-bound property. Its premise is that P̂'s columns are the whole
// closed component, in any order, and independent. Each column of Ẑ must then be within
// τ·(1 + ‖z‖₁)·‖P̂†‖∞ of the truth, and within the learner's own bound.
//
// A nil fit is outside the premise. A malformed one always applies, and fails. If the
// oracle does not answer, as when ctx is done, the error comes with applies false.
func (t *Truth) CheckFit(
	ctx context.Context, oracle learners.Oracle, fit *learners.Fit,
) (applies bool, err error) {
	if fit == nil {
		return false, nil
	}
	if err := t.WellFormed(fit); err != nil {
		return true, err
	}
	if t.whyOutside(fit) != "" { // which spares the SVD
		return false, nil
	}
	a, err := t.Analyse(ctx, oracle, fit)
	if err != nil || a.Outside != "" {
		return false, err
	}
	for symbol := range fit.Solution {
		for j, to := range fit.States {
			column := a.Column(symbol, j)
			where := fmt.Sprintf("the column of state %q under %q is off by %.3g",
				t.Machine.Name(to), t.Machine.Alphabet().Name(symbol), column.Error)
			if Exceeds(column.Error, column.Bound) {
				return true, fmt.Errorf("the solution breaks the error bound: %s, and τ·(1 + ‖z‖₁)·‖P̂†‖∞ is %.3g",
					where, column.Bound)
			}
			if Exceeds(column.Error, fit.ErrorBound) {
				return true, fmt.Errorf("the solution breaks the learner's own bound: %s, and that bound is %.3g",
					where, fit.ErrorBound)
			}
		}
	}
	return true, nil
}

// Exceeds reports whether an error breaks a bound. A NaN breaks every bound.
func Exceeds(err, bound float64) bool { return !(err <= bound*(1+roundingMargin)) }

// WellFormed returns an error if a fit makes no sense for the target. One that is not of
// full rank may have no solution.
func (t *Truth) WellFormed(fit *learners.Fit) error {
	if err := t.checkLabels(fit); err != nil {
		return err
	}
	if (fit.FullRank || len(fit.Solution) > 0) && !t.hasSolution(fit) {
		return fmt.Errorf("the fit's solution has the wrong shape: it needs %d matrices of %[2]d×%[2]d",
			t.Machine.Alphabet().Len(), len(fit.States))
	}
	for symbol, z := range fit.Solution {
		if slices.ContainsFunc(z, math.IsNaN) {
			return fmt.Errorf("the fit's solution holds a NaN: it is under %q", t.Machine.Alphabet().Name(symbol))
		}
	}
	if math.IsNaN(fit.ErrorBound) {
		return errors.New("the fit's error bound is NaN")
	}
	return nil
}

func (t *Truth) checkLabels(fit *learners.Fit) error {
	listed := make([]bool, t.Machine.Size())
	for _, q := range fit.States {
		if q < 0 || q >= len(listed) {
			return fmt.Errorf("the fit lists a state that the target lacks: %d of %d", q, len(listed))
		}
		if listed[q] {
			return fmt.Errorf("the fit lists a state twice: %q", t.Machine.Name(q))
		}
		listed[q] = true
	}
	for _, y := range fit.Suffixes {
		if err := t.Machine.Alphabet().Check(y); err != nil {
			return fmt.Errorf("the fit has a suffix that is not a word: %w", err)
		}
	}
	return nil
}

// hasSolution reports whether a fit has a square matrix on its states for each symbol.
func (t *Truth) hasSolution(fit *learners.Fit) bool {
	k := len(fit.States)
	misshapen := func(z []float64) bool { return len(z) != k*k }
	return len(fit.Solution) == t.Machine.Alphabet().Len() && !slices.ContainsFunc(fit.Solution, misshapen)
}

// whyOutside says why a fit is on its face outside the premise of the error bound, or is "".
func (t *Truth) whyOutside(fit *learners.Fit) string {
	switch {
	case !slices.Equal(slices.Sorted(slices.Values(fit.States)), t.Component):
		return "the columns of P̂ are not the states of the closed component"
	case !fit.FullRank:
		return "the learner found P̂ rank-deficient"
	}
	return ""
}

// An Analysis is a fit, rebuilt from the oracle's answers and not from the learner's
// arithmetic. Its states are indexed like the fit's.
type Analysis struct {
	Fit *learners.Fit
	// Solved says that the fit has a solution of the right shape. Estimate, Error and
	// Column need one.
	Solved bool
	// Tolerance is τ.
	Tolerance float64
	// P is P̂.
	P [][]float64
	// InverseNorm is ‖P̂†‖∞, or +Inf if the columns of P̂ are dependent.
	InverseNorm float64
	// Outside says why the error bound does not apply, and is empty if it does.
	Outside string

	target *automata.Machine
	oracle learners.Oracle
}

// Analyse rebuilds a fit. It fails if the fit's states or suffixes are not the target's.
func (t *Truth) Analyse(ctx context.Context, oracle learners.Oracle, fit *learners.Fit) (*Analysis, error) {
	if err := t.checkLabels(fit); err != nil {
		return nil, err
	}
	p, err := estimate(ctx, oracle, fit.Suffixes, fit.States)
	if err != nil {
		return nil, err
	}
	a := &Analysis{
		Fit:       fit,
		Solved:    t.hasSolution(fit),
		Tolerance: oracle.Problem().Tolerance,
		P:         p,
		Outside:   t.whyOutside(fit),
		target:    t.Machine,
		oracle:    oracle,
	}
	_, a.InverseNorm = condition(p)
	if a.Outside == "" && math.IsInf(a.InverseNorm, 1) {
		a.Outside = "the columns of P̂ are dependent"
	}
	return a, nil
}

// B returns B̂ for a symbol σ: its row y is the oracle's estimate of p_yσ.
func (a *Analysis) B(ctx context.Context, symbol int) ([][]float64, error) {
	longer := make([]automata.Word, len(a.Fit.Suffixes))
	for i, y := range a.Fit.Suffixes {
		longer[i] = append(slices.Clip(y), symbol)
	}
	return estimate(ctx, a.oracle, longer, a.Fit.States)
}

// Z returns 1 if a symbol leads from the fit's state i to its state j, and otherwise 0.
func (a *Analysis) Z(symbol, i, j int) int {
	if a.target.Next(a.Fit.States[i], symbol) == a.Fit.States[j] {
		return 1
	}
	return 0
}

// Estimate returns an entry of the learner's Ẑ.
func (a *Analysis) Estimate(symbol, i, j int) float64 {
	return a.Fit.Solution[symbol][i*len(a.Fit.States)+j]
}

// Error returns how far an entry of Ẑ is from the truth.
func (a *Analysis) Error(symbol, i, j int) float64 {
	return math.Abs(a.Estimate(symbol, i, j) - float64(a.Z(symbol, i, j)))
}

// A Column compares a column ẑ of a solution with the true column z.
type Column struct {
	Sources int     // ‖z‖₁
	Error   float64 // ‖ẑ − z‖∞
	Bound   float64 // τ·(1 + ‖z‖₁)·‖P̂†‖∞
}

// Column compares the column of the fit's state j under a symbol with the truth.
func (a *Analysis) Column(symbol, j int) Column {
	var c Column
	for i := range a.Fit.States {
		c.Sources += a.Z(symbol, i, j)
		c.Error = max(c.Error, a.Error(symbol, i, j))
	}
	c.Bound = errorBound(a.Tolerance, c.Sources, a.InverseNorm)
	return c
}

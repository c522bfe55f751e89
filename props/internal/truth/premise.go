package truth

import (
	"context"
	"math"
	"slices"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/statistical"
)

const (
	// The premises that need P are worked out only up to these sizes, at which its
	// singular values take milliseconds. A larger target is outside them.
	maxAnalysedStates = 64
	// maxLongestSuffixes limits the suffixes of the greatest length. With two or more
	// symbols, P has under twice as many rows.
	maxLongestSuffixes = 1024

	// minSingularValue is the least σ_min(P) from which a tolerance is derived. A
	// smaller one would give a τ near the oracle's own rounding error, of 1e-14.
	minSingularValue = 1e-9

	// safeError is ½, below which an entry of Ẑ rounds to the truth, less a margin
	// for the learner's floating point.
	safeError = 0.499

	// separation is the gap, in units of τ, at which the sieve must strike out a
	// target. Noise moves each of two estimates by τ, and the sieve allows τ more
	// for each. The last tenth is a margin for floating point.
	separation = 4.1
)

// SafeTolerance returns a τ below which least squares on the paper's suffixes is
// exact whatever the noise. It is zero if P is rank-deficient, or too large to analyse.
func (t *Truth) SafeTolerance() float64 { return t.safeTolerance() }

// Thresholds returns the tolerances near which a learner's decisions change: where noise
// can first hide the lightest state, and where that is as light as the noise, under no
// suffix and under its best one; and where the error bound reaches ½.
func (t *Truth) Thresholds() []float64 {
	thresholds := []float64{t.Lightest / 2, t.Lightest}
	if t.SafeTolerance() == 0 {
		return thresholds
	}
	lowestPeak := 1.0
	for _, column := range transpose(t.paperRows()) {
		lowestPeak = min(lowestPeak, slices.Max(column))
	}
	return append(thresholds, lowestPeak/2, lowestPeak, t.roundingTolerance())
}

// roundingTolerance returns the τ at which the error bound for the true P reaches ½.
func (t *Truth) roundingTolerance() float64 {
	_, inverseNorm := condition(t.paperRows())
	return safeError / errorBound(1, t.maxSources, inverseNorm)
}

// EdgeTolerance returns about the greatest τ that is [Truth.Solvable]. It is zero where
// [Truth.SafeTolerance] is.
func (t *Truth) EdgeTolerance() float64 {
	if t.SafeTolerance() == 0 {
		return 0
	}
	return min(t.Lightest/2, t.roundingTolerance())
}

// Solvable reports whether least squares must recover the whole closed component from
// this oracle: every recurrent state stands out from the noise, and the error bound is
// below ½, for the suffixes of the fit or, if that is nil, for the paper's.
func (t *Truth) Solvable(ctx context.Context, oracle learners.Oracle, fit *learners.Fit) bool {
	tau := oracle.Problem().Tolerance
	switch {
	case !t.visible(tau):
		return false
	case tau < t.SafeTolerance():
		return true
	case fit == nil && t.SafeTolerance() == 0:
		return false
	}
	var suffixes []automata.Word
	if fit != nil {
		suffixes = fit.Suffixes
	} else {
		suffixes = statistical.Suffixes(t.Machine.Size(), t.Machine.Alphabet().Len())
	}
	rows, err := estimate(ctx, oracle, suffixes, t.Component)
	if err != nil {
		return false
	}
	_, inverseNorm := condition(rows)
	return errorBound(tau, t.maxSources, inverseNorm) < safeError
}

// Separable reports whether the sieve must recover the whole closed component at this
// tolerance: under one of the paper's suffixes, each wrong target of each transition is
// too light for it, by more than noise can hide.
func (t *Truth) Separable(tau float64) bool {
	rows := t.paperRows()
	symbols := t.Part.Alphabet().Len()
	if rows == nil || !t.visible(tau) || symbols < 2 {
		return false
	}
	hasTransient := t.Part.Size() < t.Machine.Size()
	transient := make([]float64, len(rows)) // such a state has no weight under any suffix
	before := transpose(rows)
	for symbol := range symbols {
		stepped := make([][]float64, len(rows))
		for y, row := range rows {
			stepped[y] = t.step(row, symbol)
		}
		after := transpose(stepped)
		for from, source := range before {
			if hasTransient && !tooLight(transient, source, tau) {
				return false
			}
			for to, candidate := range after {
				if to != t.Part.Next(from, symbol) && !tooLight(candidate, source, tau) {
					return false
				}
			}
		}
	}
	return true
}

// tooLight reports whether some suffix shows that a candidate cannot have received the
// weight of a source. Both hold a weight for each suffix.
func tooLight(candidate, source []float64, tau float64) bool {
	for y := range source {
		if source[y]-candidate[y] > separation*tau {
			return true
		}
	}
	return false
}

// visible reports whether one query tells each recurrent state from a transient one.
func (t *Truth) visible(tau float64) bool { return tau < t.Lightest/2 }

// step returns p·M_σ, where p is indexed like Component.
func (t *Truth) step(p []float64, symbol int) []float64 {
	next := make([]float64, len(p))
	for i, weight := range p {
		next[t.Part.Next(i, symbol)] += weight
	}
	return next
}

// distributions returns P for the paper's suffixes, or nil if it is too large.
func (t *Truth) distributions() [][]float64 {
	n := t.Machine.Size()
	s := t.Machine.Alphabet().Len()
	if n > maxAnalysedStates || math.Pow(float64(s), float64(statistical.Depth(n, s))) > maxLongestSuffixes {
		return nil
	}
	phi := make([]float64, len(t.Component))
	for i, q := range t.Component {
		phi[i] = t.Phi[q]
	}
	rows := [][]float64{phi}
	// Suffix i·s + σ + 1 is suffix i followed by σ.
	for i := range len(statistical.Suffixes(n, s)) - 1 {
		rows = append(rows, t.step(rows[i/s], i%s))
	}
	return rows
}

// findSafeTolerance solves for τ in
//
//	τ·(1 + ‖z‖₁)·√rows / (σ_min − τ·√(rows·columns)) = ½
//
// The numerator bounds the length of the residual b̂ − P̂z, and the denominator is the
// least that noise can make of σ_min.
func (t *Truth) findSafeTolerance() float64 {
	p := t.paperRows()
	sigma, _ := condition(p)
	if sigma < minSingularValue {
		return 0
	}
	rootRows := math.Sqrt(float64(len(p)))
	rootColumns := math.Sqrt(float64(len(t.Component)))
	tau := sigma / (rootRows * (2*float64(1+t.maxSources) + rootColumns))
	return min(tau, t.Lightest/2)
}

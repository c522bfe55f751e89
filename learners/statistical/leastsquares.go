package statistical

import (
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
)

const (
	// maxMatrixEntries limits P̂, and keeps [LeastSquares] within 4 GB.
	maxMatrixEntries = 80e6
	// maxRightHandEntries limits all the B̂ together. Each entry is a query.
	maxRightHandEntries = 1e9
	// suffixesPerQuestion keeps the oracle's answers small beside B̂, into which they are copied.
	suffixesPerQuestion = 256
	// roundingThreshold is halfway between 0 and 1, the only entries of M_σ. An entry of the
	// solution that is off by less than this is rounded rightly.
	roundingThreshold = 0.5
)

// LeastSquares is the algorithm of Angluin and Chen's section 4.1, as a
// [learners.StatisticalLearner]. With P̂ the estimates of p_y for all y up to [Depth], and B̂
// those of p_yσ, it solves P̂·Z = B̂ by least squares and rounds Z to M_σ.
//
// It keeps the states that some row of P̂ shows to be recurrent. Its result is
// Certain only if its bound on the error of Z is below ½.
func LeastSquares(ctx context.Context, oracle learners.Oracle) (*learners.Recovery, error) {
	o, err := newCheckedOracle(oracle)
	if err != nil {
		return nil, err
	}
	if err := checkSystemSize(o.n, o.s); err != nil {
		return nil, err
	}

	// Estimate p_y for each suffix y. On the recurrent states, these are the rows of P̂.
	suffixes := Suffixes(o.n, o.s)
	estimates, err := o.distributions(ctx, suffixes)
	if err != nil {
		return nil, err
	}
	states := recurrentStates(estimates, o.Tolerance)
	if len(states) == 0 {
		return o.recovery(nil, nil)
	}
	sys := newSystem(o, suffixes, states)
	if err := sys.setRows(ctx, sys.p, 0, estimates); err != nil {
		return nil, err
	}

	// The least-squares solution is Ẑ = P̂†·B̂. All symbols share P̂, and so its pseudoinverse.
	fit := &learners.Fit{Suffixes: suffixes, States: states, InverseNorm: math.Inf(1), ErrorBound: math.Inf(1)}
	inverse, sigmaMin, err := pseudoinverse(ctx, sys.p)
	if err != nil {
		return nil, err
	}
	if inverse == nil {
		return sys.rankDeficient(fit)
	}
	for symbol := range o.s {
		b, err := sys.rightHandSide(ctx, symbol)
		if err != nil {
			return nil, err
		}
		z, err := times(ctx, inverse, b)
		if err != nil {
			return nil, err
		}
		fit.Solution = append(fit.Solution, z.RawMatrix().Data)
	}
	fit.FullRank = true
	fit.InverseNorm = inverse.Norm(math.Inf(1))
	fit.ErrorBound = sys.residualBound() * fit.InverseNorm

	// Round Ẑ to M_σ. That is proved right if no entry can be off by ½.
	r, err := o.recovery(states, func(i, symbol int) int { return roundRow(fit, i, symbol) })
	if err != nil {
		return nil, err
	}
	r.Fit = fit
	r.Certain = fit.ErrorBound < roundingThreshold
	r.Doubts = sys.doubts(r, sigmaMin)
	return r, nil
}

func checkSystemSize(n, s int) error {
	equations := countSuffixes(n, s)
	entries := equations * float64(n)
	if entries > maxMatrixEntries || entries*float64(s) > maxRightHandEntries {
		return fmt.Errorf("least squares on %d states and %d symbols needs %.0f equations for each symbol, "+
			"which passes its limit: use the sieve", n, s, equations)
	}
	return nil
}

// recurrentStates returns the states whose estimate passes the tolerance under some suffix.
// A transient state has probability 0 under all of them.
func recurrentStates(estimates [][]float64, tolerance float64) (states []int) {
	greatest := slices.Clone(estimates[0])
	for _, row := range estimates {
		for q, estimate := range row {
			greatest[q] = max(greatest[q], estimate)
		}
	}
	for q, estimate := range greatest {
		if estimate > tolerance {
			states = append(states, q)
		}
	}
	return states
}

// A system is the equations p_y·M_σ = p_yσ. Its matrices have a row for each suffix y, and a
// column for each recurrent state.
type system struct {
	checkedOracle
	suffixes []automata.Word
	states   []int
	p, b     *mat.Dense // P̂, and B̂ for one symbol at a time
}

func newSystem(o checkedOracle, suffixes []automata.Word, states []int) *system {
	return &system{
		checkedOracle: o,
		suffixes:      suffixes,
		states:        states,
		p:             mat.NewDense(len(suffixes), len(states), nil),
		b:             mat.NewDense(len(suffixes), len(states), nil),
	}
}

// setRows copies the estimates of the recurrent states into m, from its row first on.
func (sys *system) setRows(ctx context.Context, m *mat.Dense, first int, estimates [][]float64) error {
	for i, estimate := range estimates {
		if err := ctx.Err(); err != nil {
			return err
		}
		row := m.RawRowView(first + i)
		for j, q := range sys.states {
			row[j] = estimate[q]
		}
	}
	return nil
}

// rightHandSide returns B̂ for a symbol σ. It is valid until the next call.
func (sys *system) rightHandSide(ctx context.Context, symbol int) (*mat.Dense, error) {
	// Unless y is one of the longest suffixes, yσ is a suffix too, and p_yσ is a row of P̂.
	shorter := (len(sys.suffixes) - 1) / sys.s
	for y := range shorter {
		sys.b.SetRow(y, sys.p.RawRowView(y*sys.s+symbol+1))
	}
	longest := span{shorter, len(sys.suffixes)}
	for _, rows := range longest.split(suffixesPerQuestion) {
		estimates, err := sys.distributions(ctx, extended(sys.suffixes[rows.from:rows.to], symbol))
		if err != nil {
			return nil, err
		}
		if err := sys.setRows(ctx, sys.b, rows.from, estimates); err != nil {
			return nil, err
		}
	}
	return sys.b, nil
}

// residualBound bounds each entry of b̂ − P̂z, where z is a column of the true M_σ. Since
// ẑ − z = P̂†(b̂ − P̂z), the error of the solution is at most ‖P̂†‖∞ times this. It stands for the
// paper's Corollary 2, which holds only with high probability.
//
// An entry has one error from b̂, at most k from P̂, and the weight of the states that were left
// out, which is at most 2τ each.
func (sys *system) residualBound() float64 {
	k := len(sys.states)
	return sys.Tolerance * float64(1+k+2*(sys.n-k))
}

// roundRow returns the state to which a symbol leads from the fit's state i: the one entry of its
// row of Ẑ that is above ½. If there is none, or more than one, it returns None.
func roundRow(fit *learners.Fit, i, symbol int) int {
	k := len(fit.States)
	row := fit.Solution[symbol][i*k:][:k]
	roundsToOne := func(z float64) bool { return z > roundingThreshold }
	j := slices.IndexFunc(row, roundsToOne)
	if j < 0 || slices.ContainsFunc(row[j+1:], roundsToOne) {
		return automata.None
	}
	return fit.States[j]
}

// rankDeficient returns the recurrent states without any transition.
func (sys *system) rankDeficient(fit *learners.Fit) (*learners.Recovery, error) {
	r, err := sys.recovery(sys.states, func(_, _ int) int { return automata.None })
	if err != nil {
		return nil, err
	}
	r.Fit = fit
	r.Doubts = []string{"the system is rank-deficient, so it has no unique solution"}
	return r, nil
}

// doubts says what is uncertain in a rounded solution. SigmaMin is a lower bound on the smallest
// singular value of P̂.
func (sys *system) doubts(r *learners.Recovery, sigmaMin float64) (doubts []string) {
	k := len(sys.states)
	// Noise moves a singular value by at most the noise's Frobenius norm.
	noiseNorm := sys.Tolerance * math.Sqrt(float64(len(sys.suffixes)*k))
	if !r.Certain && sigmaMin <= noiseNorm {
		doubts = append(doubts, "the system may be rank-deficient: noise within the tolerance could hide that")
	}
	if missing := k*sys.s - r.Machine.Transitions(); missing > 0 {
		doubts = append(doubts, fmt.Sprintf("%d rows of the solution do not round to one state", missing))
	}
	if !r.Certain {
		doubts = append(doubts, fmt.Sprintf("the error bound is %.3g, not below %g, "+
			"so the transitions are not certified", r.Fit.ErrorBound, roundingThreshold))
	}
	return doubts
}

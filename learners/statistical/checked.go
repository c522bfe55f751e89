package statistical

import (
	"context"
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
)

// learnerRounding is added to the tolerance for the learner's own arithmetic. It is a few units
// in the last place of a probability.
const learnerRounding = 1e-15

// A checkedOracle is an oracle as a learner uses it: each answer is checked to be a distribution.
type checkedOracle struct {
	learners.StatisticalProblem
	oracle learners.Oracle
	n, s   int // the numbers of states and of symbols
}

func newCheckedOracle(oracle learners.Oracle) (checkedOracle, error) {
	p := oracle.Problem()
	if len(p.States) == 0 || p.Alphabet.Len() == 0 || !(p.Tolerance >= 0) {
		return checkedOracle{}, errors.New(
			"a statistical problem needs a state, a symbol and a tolerance that is not negative")
	}
	p.Tolerance += learnerRounding
	return checkedOracle{StatisticalProblem: p, oracle: oracle, n: len(p.States), s: p.Alphabet.Len()}, nil
}

// distributions returns the estimate of p_y for each suffix y.
func (o checkedOracle) distributions(ctx context.Context, suffixes []automata.Word) ([][]float64, error) {
	rows, err := o.oracle.Estimate(ctx, suffixes, nil)
	if err != nil {
		return nil, err
	}
	if len(rows) != len(suffixes) {
		return nil, fmt.Errorf("%w: the oracle gave %d distributions for %d suffixes",
			learners.ErrTeacher, len(rows), len(suffixes))
	}
	for i, row := range rows {
		if !o.isNearDistribution(row) {
			y := o.Alphabet.Format(suffixes[i])
			return nil, o.toleranceError(fmt.Sprintf("its answer for the suffix %s is not near any distribution", y))
		}
	}
	return rows, nil
}

// isNearDistribution is false for a row with a NaN.
func (o checkedOracle) isNearDistribution(row []float64) bool {
	return len(row) == o.n &&
		math.Abs(floats.Sum(row)-1) <= float64(o.n)*o.Tolerance &&
		floats.Min(row) >= -o.Tolerance
}

// toleranceError says what shows that the oracle does not keep its tolerance.
func (o checkedOracle) toleranceError(evidence string) error {
	return fmt.Errorf("%w: the oracle does not keep its tolerance of %.3g: %s",
		learners.ErrTeacher, o.Tolerance, evidence)
}

// recovery returns the machine on some of the problem's states. The function next gives the
// state of the problem to which a symbol leads from states[i], or None.
func (o checkedOracle) recovery(states []int, next func(i, symbol int) int) (*learners.Recovery, error) {
	table := automata.Table{Alphabet: o.Alphabet, States: len(states), Names: make([]string, len(states))}
	index := make([]int, o.n)
	for i, q := range states {
		index[q] = i
		table.Names[i] = o.States[q]
	}
	for i := range states {
		for symbol := range o.s {
			to := next(i, symbol)
			if to != automata.None {
				to = index[to]
			}
			table.Next = append(table.Next, to)
		}
	}
	m, err := automata.NewSemiautomaton(table)
	if err != nil {
		return nil, err
	}
	r := &learners.Recovery{Machine: m}
	if len(states) == 0 {
		r.Doubts = []string{fmt.Sprintf("no state stands out from noise of %.3g", o.Tolerance)}
	}
	return r, nil
}

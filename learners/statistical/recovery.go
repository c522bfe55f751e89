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

// An inquiry is a learner's side of an oracle. It checks every answer.
type inquiry struct {
	oracle learners.Oracle
	learners.StatisticalProblem
	n, s int
}

func open(o learners.Oracle) (inquiry, error) {
	p := o.Problem()
	if len(p.States) == 0 || p.Alphabet.Len() == 0 || !(p.Tolerance >= 0) {
		return inquiry{}, errors.New("a statistical problem needs a state, a symbol and a tolerance that is not negative")
	}
	p.Tolerance += 1e-15 // for the learner's own rounding
	return inquiry{o, p, len(p.States), p.Alphabet.Len()}, nil
}

// ask returns a whole distribution for each suffix.
func (in inquiry) ask(ctx context.Context, suffixes []automata.Word) ([][]float64, error) {
	rows, err := in.oracle.Estimate(ctx, suffixes, nil)
	if err != nil {
		return nil, err
	}
	if len(rows) != len(suffixes) {
		return nil, fmt.Errorf("%w: the oracle gave %d distributions for %d suffixes", learners.ErrTeacher, len(rows), len(suffixes))
	}
	for i, row := range rows {
		if len(row) != in.n || !(math.Abs(floats.Sum(row)-1) <= float64(in.n)*in.Tolerance) || floats.Min(row) < -in.Tolerance {
			return nil, in.blame("its answer for the suffix %s is not near any distribution", in.Alphabet.Format(suffixes[i]))
		}
	}
	return rows, nil
}

func (in inquiry) blame(format string, args ...any) error {
	return fmt.Errorf("%w: the oracle does not keep its tolerance of %.3g: %s", learners.ErrTeacher, in.Tolerance, fmt.Sprintf(format, args...))
}

// recovery returns the machine on these states. The function next gives a
// transition's target among all states, or None.
func (in inquiry) recovery(states []int, next func(i, symbol int) int) (*learners.Recovery, error) {
	index := make([]int, in.n)
	t := automata.Table{Alphabet: in.Alphabet, States: len(states), Names: make([]string, len(states))}
	for i, q := range states {
		index[q], t.Names[i] = i, in.States[q]
	}
	for i := range states {
		for symbol := range in.s {
			to := next(i, symbol)
			if to != automata.None {
				to = index[to]
			}
			t.Next = append(t.Next, to)
		}
	}
	m, err := automata.NewSemiautomaton(t)
	if err != nil {
		return nil, err
	}
	r := &learners.Recovery{Machine: m}
	if len(states) == 0 {
		r.Doubts = []string{fmt.Sprintf("no state stands out from noise of %.3g", in.Tolerance)}
	}
	return r, nil
}

func extended(suffixes []automata.Word, symbol int) []automata.Word {
	longer := make([]automata.Word, len(suffixes))
	for i, y := range suffixes {
		longer[i] = append(y[:len(y):len(y)], symbol)
	}
	return longer
}

package props_test

import (
	"context"
	"errors"
	"math/big"
	"slices"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/hankel"
	"github.com/nerode/nerode/learners/statistical"
	"github.com/nerode/nerode/props/internal/model"
)

// A middleman changes what passes between a correct learner and its teacher.
type middleman struct {
	learners.Teacher
	before  func(context.Context, learners.Batch)
	weight  func(field.Element) field.Element
	propose proposer
}

type proposer func(context.Context, automata.Automaton) (*learners.Counterexample, error)

func (m middleman) Membership(ctx context.Context, b learners.Batch) ([]automata.Value, error) {
	if m.before != nil {
		m.before(ctx, b)
	}
	values, err := m.Teacher.Membership(ctx, b)
	for i := 0; i < len(values) && m.weight != nil; i++ {
		values[i] = automata.WeightValue(m.weight(values[i].Weight()))
	}
	return values, err
}

func (m middleman) Equivalence(ctx context.Context, h automata.Automaton) (*learners.Counterexample, error) {
	return m.propose(ctx, h)
}

// edited returns a changed copy of an automaton.
func edited(a automata.Automaton, edit func(model.Model) model.Model) automata.Automaton {
	changed, _ := edit(model.Of(a)).Build()
	return changed
}

// asFloat returns what is left of a weight once it has been through a float64.
func asFloat(f field.Field, weight field.Element) field.Element {
	rounded, _ := weight.Rat().Float64()
	weight, _ = f.Rat(new(big.Rat).SetFloat64(rounded))
	return weight
}

// padded adds a state that nothing reaches.
func padded(m model.Model) model.Model {
	larger := model.Blank(m.Kind, len(m.States)+1, len(m.Symbols))
	larger.Symbols = m.Symbols
	larger.Field = m.Field
	for q, state := range m.States {
		rows := larger.States[q].Rows
		for symbol := range rows {
			copy(rows[symbol], state.Rows[symbol])
		}
		state.Rows = rows
		larger.States[q] = state
	}
	return larger
}

// meddling returns a correct learner with a fault in its dealings with the teacher.
func meddling(f fault, learn learners.Learner) learners.Learner {
	return func(ctx context.Context, t learners.Teacher) (automata.Automaton, error) {
		m := middleman{Teacher: t, propose: f.proposer(t)}
		over := t.Problem().Field
		switch f {
		case "weights are floats":
			m.weight = func(e field.Element) field.Element { return asFloat(over, e) }
		case "weights lose their denominators":
			m.weight = func(e field.Element) field.Element { return over.Int(e.Rat().Num().Int64()) }
		case "each word is asked twice":
			m.before = func(ctx context.Context, b learners.Batch) { _, _ = t.Membership(ctx, b) }
		case "all short words are asked":
			if symbols := t.Problem().Alphabet.Len(); symbols <= 3 {
				_, _ = t.Membership(ctx, learners.Words(allWords(symbols, 6)...))
			}
		case "symbols are counted from one":
			_, _ = learners.Ask(ctx, t, automata.Word{t.Problem().Alphabet.Len()})
		}
		result, err := learn(ctx, m)
		if err != nil {
			return result, err
		}
		return f.spoilResult(result), nil
	}
}

// proposer returns the equivalence query with the fault in it, if that lies there.
func (f fault) proposer(t learners.Teacher) proposer {
	return func(ctx context.Context, h automata.Automaton) (*learners.Counterexample, error) {
		times := 1
		switch f {
		case "each hypothesis is put twice":
			times = 2
		case "each hypothesis is put four times":
			times = 4
		case "hypotheses are padded":
			h = edited(h, padded)
		case "start is always the paper's 2×2":
			if h.Size() == 1 {
				both := []automata.Word{{}, {0}}
				learners.ShowBasis(ctx, learners.Basis{Rows: both, Columns: both})
				h = edited(h, padded)
			}
		}
		c, err := t.Equivalence(ctx, h)
		for i := 1; i < times && c != nil; i++ {
			c, err = t.Equivalence(ctx, h)
		}
		switch {
		case f == "only 64 symbols are read" && c != nil && isRightUpTo(ctx, t, h, c.Word, 64):
			return nil, errors.New("the counterexample shows nothing")
		case f == "zero function is mishandled" && c == nil:
			_ = h.(*automata.Weighted).Weights().Matrices[0][0]
		}
		return c, err
	}
}

func (f fault) spoilResult(result automata.Automaton) automata.Automaton {
	switch f {
	case "result is padded":
		return edited(result, padded)
	case "states fit in 7 bits":
		return edited(result, func(m model.Model) model.Model {
			for _, to := range m.Targets() {
				*to %= 128
			}
			return m
		})
	}
	return result
}

// isRightUpTo reports whether a long word's first symbols give a Hankel learner nothing to
// work on: after each of them, the hypothesis is right on all short suffixes.
func isRightUpTo(ctx context.Context, t learners.Teacher, h automata.Automaton, w automata.Word, limit int) bool {
	if len(w) <= limit {
		return false
	}
	for length := range limit + 1 {
		for _, suffix := range allWords(h.Alphabet().Len(), min(h.Size(), 3)-1) {
			word := slices.Concat(w[:length], suffix)
			if want, _ := learners.Ask(ctx, t, word); !want.Equal(must(h.Value(word))) {
				return false
			}
		}
	}
	return h.Size() > 0
}

func faultyHankel(f fault) learners.Learner { return meddling(f, hankel.Textbook) }

// A lens changes what a correct statistical learner sees of its oracle.
type lens struct {
	learners.Oracle
	tolerance float64 // a factor
	estimate  func(float64) float64
}

func (l lens) Problem() learners.StatisticalProblem {
	p := l.Oracle.Problem()
	p.Tolerance *= l.tolerance
	return p
}

func (l lens) Estimate(ctx context.Context, suffixes []automata.Word, states []int) ([][]float64, error) {
	rows, err := l.Oracle.Estimate(ctx, suffixes, states)
	for _, row := range rows {
		for q := 0; q < len(row) && l.estimate != nil; q++ {
			row[q] = l.estimate(row[q])
		}
	}
	return rows, err
}

// withoutLightStates returns what a learner recovers that keeps a state only if its
// estimate for the empty suffix passes 2τ. The paper's rule has τ there.
func withoutLightStates(ctx context.Context, o learners.Oracle, r *learners.Recovery) *learners.Recovery {
	rows, err := o.Estimate(ctx, []automata.Word{{}}, r.Fit.States)
	if err != nil {
		return r
	}
	var kept []int
	for i := range r.Fit.States {
		if rows[0][i] > 2*o.Problem().Tolerance {
			kept = append(kept, i)
		}
	}
	if len(kept) == len(r.Fit.States) {
		return r
	}
	m := model.Of(r.Machine)
	m.Names = nil
	for q := range r.Machine.Size() {
		m.Names = append(m.Names, r.Machine.Name(q))
	}
	m = m.WithStates(kept, func(int, int) int { return kept[0] })
	return &learners.Recovery{Machine: must(m.Build()).(*automata.Machine)}
}

func faultyStatistical(f fault) learners.StatisticalLearner {
	return func(ctx context.Context, o learners.Oracle) (*learners.Recovery, error) {
		learn := statistical.LeastSquares
		seen := lens{Oracle: o, tolerance: 1}
		switch f {
		case "sieve takes half the tolerance":
			learn = statistical.Sieve{}.Learn
			seen.tolerance = 0.5
		case "sieve asks only short suffixes":
			learn = statistical.Sieve{MaxSuffix: 3}.Learn
		case "estimates are float32":
			seen.estimate = func(p float64) float64 { return float64(float32(p)) }
			seen.tolerance = 1 + 1e-7/o.Problem().Tolerance
		case "light states are dropped":
			seen.tolerance = max(1, 0.05/o.Problem().Tolerance)
		}
		r, err := learn(ctx, seen)
		if err != nil || r.Fit == nil || !r.Fit.FullRank {
			return r, err
		}
		k := len(r.Fit.States)
		table := r.Machine.Table()
		switch f {
		case "states are kept above 2τ":
			r = withoutLightStates(ctx, o, r)
		case "clean rounding counts as certain":
			r.Certain = r.Machine.IsComplete()
		case "error bound forgets the inverse":
			r.Fit.ErrorBound = o.Problem().Tolerance
		case "rounding is at 0.99":
			s := table.Alphabet.Len()
			for i, to := range table.Next {
				if to != automata.None && r.Fit.Solution[i%s][i/s*k+to] < 0.99 {
					table.Next[i] = automata.None
				}
			}
			r.Machine, err = automata.NewSemiautomaton(table)
		case "solution is transposed":
			for _, z := range r.Fit.Solution {
				for i, entry := range slices.Clone(z) {
					z[i%k*k+i/k] = entry
				}
			}
		}
		return r, err
	}
}

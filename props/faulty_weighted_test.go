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
	propose func(context.Context, automata.Automaton) (*learners.Counterexample, error)
}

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
	if m.propose != nil {
		return m.propose(ctx, h)
	}
	return m.Teacher.Equivalence(ctx, h)
}

// edited returns a changed copy of an automaton.
func edited(a automata.Automaton, edit func(model.Model) model.Model) automata.Automaton {
	changed, _ := edit(model.Of(a)).Build()
	return changed
}

// padded adds a state that nothing reaches.
func padded(m model.Model) model.Model {
	larger := model.Blank(m.Kind, len(m.States)+1, len(m.Symbols))
	larger.Symbols, larger.Field = m.Symbols, m.Field
	for q, state := range m.States {
		rows := larger.States[q].Rows
		for symbol := range rows {
			copy(rows[symbol], state.Rows[symbol])
		}
		larger.States[q], larger.States[q].Rows = state, rows
	}
	return larger
}

// meddling returns a correct learner with a fault in its dealings with the teacher.
func meddling(f fault, learn learners.Learner) learners.Learner {
	return func(ctx context.Context, t learners.Teacher) (automata.Automaton, error) {
		m, over := middleman{Teacher: t}, t.Problem().Field
		repeat := func(times int) {
			m.propose = func(ctx context.Context, h automata.Automaton) (c *learners.Counterexample, err error) {
				for i := 0; i < times && err == nil && (i == 0 || c != nil); i++ {
					c, err = t.Equivalence(ctx, h)
				}
				return c, err
			}
		}
		switch f {
		case "weights are floats":
			m.weight = func(e field.Element) field.Element {
				rounded, _ := e.Rat().Float64()
				e, _ = over.Rat(new(big.Rat).SetFloat64(rounded))
				return e
			}
		case "weights lose their denominators":
			m.weight = func(e field.Element) field.Element { return over.Int(e.Rat().Num().Int64()) }
		case "hypotheses are padded":
			m.propose = func(ctx context.Context, h automata.Automaton) (*learners.Counterexample, error) {
				return t.Equivalence(ctx, edited(h, padded))
			}
		case "only 64 symbols are read":
			m.propose = func(ctx context.Context, h automata.Automaton) (*learners.Counterexample, error) {
				c, err := t.Equivalence(ctx, h)
				if c != nil && isRightUpTo(ctx, t, h, c.Word, 64) {
					return nil, errors.New("the counterexample shows nothing")
				}
				return c, err
			}
		case "each hypothesis is put twice":
			repeat(2)
		case "each hypothesis is put four times":
			repeat(4)
		case "each word is asked twice":
			m.before = func(ctx context.Context, b learners.Batch) { _, _ = t.Membership(ctx, b) }
		case "all short words are asked":
			if symbols := t.Problem().Alphabet.Len(); symbols <= 3 {
				_, _ = t.Membership(ctx, learners.Words(allWords(symbols, 6)...))
			}
		case "symbols are counted from one":
			_, _ = learners.Ask(ctx, t, automata.Word{t.Problem().Alphabet.Len()})
		case "zero function is mishandled":
			m.propose = func(ctx context.Context, h automata.Automaton) (*learners.Counterexample, error) {
				c, err := t.Equivalence(ctx, h)
				if c == nil {
					_ = h.(*automata.Weighted).Weights().Matrices[0][0]
				}
				return c, err
			}
		case "start is always the paper's 2×2":
			m.propose = func(ctx context.Context, h automata.Automaton) (*learners.Counterexample, error) {
				if w := h.(*automata.Weighted).Weights(); w.Dimension == 1 {
					both := []automata.Word{{}, {0}}
					learners.ShowBasis(ctx, learners.Basis{Rows: both, Columns: both})
					h = edited(h, padded)
				}
				return t.Equivalence(ctx, h)
			}
		}
		result, err := learn(ctx, m)
		switch {
		case err != nil:
		case f == "result is padded":
			result = edited(result, padded)
		case f == "states fit in 7 bits":
			result = edited(result, func(m model.Model) model.Model {
				for _, to := range m.Targets() {
					*to %= 128
				}
				return m
			})
		}
		return result, err
	}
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
		learn, seen := statistical.LeastSquares, lens{Oracle: o, tolerance: 1}
		switch f {
		case "sieve takes half the tolerance":
			learn, seen.tolerance = statistical.Sieve{}.Learn, 0.5
		case "sieve asks only short suffixes":
			learn = statistical.Sieve{MaxSuffix: 3}.Learn
		case "estimates are float32":
			seen.estimate, seen.tolerance = func(p float64) float64 { return float64(float32(p)) }, 1+1e-7/o.Problem().Tolerance
		case "light states are dropped":
			seen.tolerance = max(1, 0.05/o.Problem().Tolerance)
		}
		r, err := learn(ctx, seen)
		if err != nil || r.Fit == nil || !r.Fit.FullRank {
			return r, err
		}
		switch k, table := len(r.Fit.States), r.Machine.Table(); f {
		case "states are kept above 2τ":
			r = withoutLightStates(ctx, o, r)
		case "clean rounding counts as certain":
			r.Certain = r.Machine.IsComplete()
		case "error bound forgets the inverse":
			r.Fit.ErrorBound = o.Problem().Tolerance
		case "rounding is at 0.99":
			for i, to := range table.Next {
				if s := table.Alphabet.Len(); to != automata.None && r.Fit.Solution[i%s][i/s*k+to] < 0.99 {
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

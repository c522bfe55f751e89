package learners

import (
	"context"
	"fmt"
	"math"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners/internal/reals"
)

// A realTeacher answers from an automaton over R. It runs each prefix and suffix of a batch
// once, so the last digits of a word's weight depend on where the word is cut.
type realTeacher struct {
	withoutSteps
	target    *automata.Real
	runner    reals.Runner
	tolerance float64
	values    []automata.Value
}

func newRealTeacher(target *automata.Real, tolerance float64) (Teacher, error) {
	if err := CheckTolerance(tolerance); err != nil {
		return nil, err
	}
	t := &realTeacher{target: target, runner: reals.Runner{RealWeights: target.Weights()}}
	t.tolerance = Problem{Tolerance: tolerance}.RealTolerance()
	return t, nil
}

func (t *realTeacher) Problem() Problem {
	return Problem{Kind: automata.Multiplicity, Alphabet: t.target.Alphabet(), Real: true, Tolerance: t.tolerance}
}

func (t *realTeacher) Membership(ctx context.Context, b Batch) ([]automata.Value, error) {
	if err := b.Check(t.target.Alphabet()); err != nil {
		return nil, err
	}
	rows := make([]*reals.Vector, len(b.Prefixes))
	columns := make([]*reals.Vector, len(b.Suffixes))
	t.values = t.values[:0]
	for i, q := range b.Queries {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if rows[q.Prefix] == nil {
			rows[q.Prefix] = new(t.runner.Forward(b.Prefixes[q.Prefix]))
		}
		if columns[q.Suffix] == nil {
			columns[q.Suffix] = new(t.runner.Backward(b.Suffixes[q.Suffix]))
		}
		weight := rows[q.Prefix].Dot(*columns[q.Suffix])
		if math.IsInf(weight, 0) || math.IsNaN(weight) {
			word := t.target.Alphabet().Format(b.Word(i))
			return nil, fmt.Errorf("the weight of %.200s is too large for a float64", word)
		}
		t.values = append(t.values, automata.RealValue(weight))
	}
	return t.values, nil
}

func (t *realTeacher) Equivalence(ctx context.Context, hypothesis automata.Automaton) (*Counterexample, error) {
	return firstDifference(ctx, t, t.target, hypothesis)
}

// A margin is how far apart two weights over R must be, for a word to replace the shortest
// counterexample. Rounding gathers along a word, and a function may vanish along it.
type margin struct {
	gauge *reals.Gauge
	gap   float64
}

// newMargin asks for half of the digits by which the shortest counterexample passes the tolerance.
func newMargin(
	ctx context.Context, target *automata.Real, hypothesis automata.Automaton,
	shortest *Counterexample, tolerance float64,
) (margin, error) {
	gauge, err := reals.NewGauge(ctx, target)
	if err != nil {
		return margin{}, err
	}
	value, err := hypothesis.Value(shortest.Word)
	if err != nil {
		return margin{}, err
	}
	want, _ := shortest.Value.Real()
	got, _ := value.Real()
	return margin{gauge, max(tolerance, math.Sqrt(tolerance*gauge.Gap(shortest.Word, want, got)))}, nil
}

func (m margin) separates(w automata.Word, first, second automata.Value) bool {
	a, _ := first.Real()
	b, _ := second.Real()
	return !m.gauge.Within(m.gap, w, a, b)
}

// distinguish is [automata.Distinguish] with a tolerance for automata over R.
func distinguish(
	ctx context.Context, target, hypothesis automata.Automaton, tolerance float64,
) (witness automata.Word, differ bool, err error) {
	a, isReal := target.(*automata.Real)
	b, isOtherReal := hypothesis.(*automata.Real)
	if !isReal || !isOtherReal {
		return automata.Distinguish(ctx, target, hypothesis)
	}
	c, err := a.Compare(ctx, b, tolerance)
	return c.Witness, c.Differ, err
}

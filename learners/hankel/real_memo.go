package hankel

import (
	"context"

	"gonum.org/v1/gonum/mat"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/internal/numbering"
	"github.com/nerode/nerode/learners/internal/reals"
)

// A realMemo is the target's Hankel matrix over R. It asks for each word once, so a word has one
// weight however it is split, even if the teacher's answers are noisy.
type realMemo struct {
	teacher learners.Teacher
	learners.Problem
	tolerance float64
	// places gives the index of a word's weight. One past the end is waiting to be asked.
	places  map[string]int
	weights []float64
	// envelope has the largest weight of each length, and heaviest the word that has it.
	envelope reals.Envelope
	heaviest map[int]automata.Word
}

func newRealMemo(t learners.Teacher) (*realMemo, error) {
	p := t.Problem()
	m := &realMemo{teacher: t, Problem: p, tolerance: p.RealTolerance()}
	m.places = map[string]int{}
	m.heaviest = map[int]automata.Word{}
	return m, learners.CheckTolerance(p.Tolerance)
}

// block returns a new matrix of the weights f(xy). It needs a row and a column at least.
func (m *realMemo) block(ctx context.Context, rows, columns []automata.Word) (*mat.Dense, error) {
	suffixes := make([][]byte, len(columns))
	for j, y := range columns {
		suffixes[j] = numbering.Spelling(y)
	}
	unknown := learners.Batch{Prefixes: rows, Suffixes: columns}
	places := make([]int, 0, len(rows)*len(columns))
	for i, x := range rows {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		key := numbering.Spelling(x)
		prefix := len(key)
		for j, suffix := range suffixes {
			key = append(key[:prefix], suffix...)
			place, known := m.places[string(key)]
			if !known {
				place = len(m.places)
				m.places[string(key)] = place
				unknown.Queries = append(unknown.Queries, learners.Query{Prefix: int32(i), Suffix: int32(j)})
			}
			places = append(places, place)
		}
	}
	if err := m.ask(ctx, unknown); err != nil {
		return nil, err
	}
	entries := make([]float64, len(places))
	for i, place := range places {
		entries[i] = m.weights[place]
	}
	return mat.NewDense(len(rows), len(columns), entries), nil
}

func (m *realMemo) ask(ctx context.Context, b learners.Batch) error {
	if len(b.Queries) == 0 {
		return ctx.Err()
	}
	values, err := m.teacher.Membership(ctx, b)
	if err != nil {
		return err
	}
	if err := m.CheckAnswers(b, values); err != nil {
		return err
	}
	m.keep(b, values)
	return nil
}

func (m *realMemo) keep(b learners.Batch, values []automata.Value) {
	for i, q := range b.Queries {
		weight, _ := values[i].Real()
		m.weights = append(m.weights, weight)
		length := len(b.Prefixes[q.Prefix]) + len(b.Suffixes[q.Suffix])
		if m.envelope.Note(length, weight) {
			m.heaviest[length] = b.Word(i)
		}
	}
}

// unit returns the size of the function on the shortest words on which it is more than noise.
func (m *realMemo) unit() float64 {
	_, weight := m.envelope.Onset(m.tolerance)
	return weight
}

// remember checks a counterexample, and keeps its weight unless the word has one already.
func (m *realMemo) remember(c *learners.Counterexample) error {
	if err := checkCounterexample(m.Problem, c); err != nil {
		return err
	}
	key := string(numbering.Spelling(c.Word))
	if _, known := m.places[key]; !known {
		m.places[key] = len(m.weights)
		m.keep(learners.Words(c.Word), []automata.Value{c.Value})
	}
	return nil
}

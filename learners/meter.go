package learners

import (
	"context"
	"fmt"
	"sync/atomic"

	"github.com/nerode/nerode/automata"
)

// A Budget limits what a [Meter] lets through. Zero means no limit. To limit
// time, give the learner a context with a deadline.
type Budget struct {
	// Queries limits the membership queries.
	Queries int
	// Rounds limits the equivalence queries.
	Rounds int
}

// Counts says how much a teacher has been asked.
type Counts struct {
	// Queries and Symbols are the number and the total length of the words
	// answered. A word that is continued by steps counts once.
	Queries, Symbols int
	// Rounds is the number of equivalence queries.
	Rounds int
	// States is the size of the last hypothesis.
	States int
}

// A Meter is a teacher that counts what another is asked, and keeps it within a
// budget. Put it behind a [Cache] to count only what the cache cannot answer.
type Meter struct {
	teacher                          Teacher
	budget                           Budget
	queries, symbols, rounds, states atomic.Int64
}

// NewMeter returns a meter in front of t.
func NewMeter(t Teacher, b Budget) *Meter { return &Meter{teacher: t, budget: b} }

// Counts returns the counts so far. Any goroutine may call it at any time.
func (m *Meter) Counts() Counts {
	return Counts{int(m.queries.Load()), int(m.symbols.Load()), int(m.rounds.Load()), int(m.states.Load())}
}

// Problem returns the teacher's problem.
func (m *Meter) Problem() Problem { return m.teacher.Problem() }

// Membership fails with [ErrBudget] if the batch passes the budget. It asks the
// part that fits even then, so that a run which keeps a [Log] always gains.
func (m *Meter) Membership(ctx context.Context, b Batch) ([]automata.Value, error) {
	if left := m.budget.Queries - int(m.queries.Load()); m.budget.Queries > 0 && len(b.Queries) > left {
		b.Queries = b.Queries[:left]
		if left > 0 {
			if _, err := m.Membership(ctx, b); err != nil {
				return nil, err
			}
		}
		return nil, fmt.Errorf("%w: membership queries are limited to %d", ErrBudget, m.budget.Queries)
	}
	values, err := m.teacher.Membership(ctx, b)
	if err != nil {
		return nil, err
	}
	m.queries.Add(int64(len(b.Queries)))
	m.symbols.Add(int64(b.Symbols()))
	return values, nil
}

// Step counts one symbol and no query.
func (m *Meter) Step(ctx context.Context, symbol int) (string, error) {
	output, err := m.teacher.Step(ctx, symbol)
	if err == nil {
		m.symbols.Add(1)
	}
	return output, err
}

// Equivalence fails with [ErrBudget] once the rounds are spent.
func (m *Meter) Equivalence(ctx context.Context, hypothesis automata.Automaton) (*Counterexample, error) {
	if m.budget.Rounds > 0 && int(m.rounds.Load()) >= m.budget.Rounds {
		return nil, fmt.Errorf("%w: equivalence queries are limited to %d", ErrBudget, m.budget.Rounds)
	}
	m.rounds.Add(1)
	if hypothesis != nil {
		m.states.Store(int64(hypothesis.Size()))
	}
	return m.teacher.Equivalence(ctx, hypothesis)
}

package lstar

import (
	"context"
	"encoding/binary"
	"slices"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/internal/deterministic"
)

// batchSize is about how many queries go in a batch: enough to keep a parallel
// teacher busy, and few enough for the answers to stay in the processor's cache.
const batchSize = 2048

// A table is Angluin's observation table. Its upper rows are the hypothesis's
// access words. They are all distinct, so the table is always consistent. Each
// lower row is a transition, and is stored only as the state whose row it equals.
type table struct {
	*deterministic.Hypothesis
	session *deterministic.Session
	upper   rows
	// closed counts the states whose lower rows are filled in.
	closed int
	// extended holds each symbol followed by each column, column by column.
	extended []automata.Word
	// traces numbers the cells of a Mealy machine, which are lists of outputs.
	traces map[string]cell

	// Buffers.
	queries []learners.Query
	row     []cell
	trace   []byte
}

func newTable(s *deterministic.Session) *table {
	return &table{Hypothesis: deterministic.NewHypothesis(s.Alphabet.Len()), session: s, traces: map[string]cell{}}
}

// addColumn fills in a new column of the rows that the table has.
func (t *table) addColumn(ctx context.Context, suffix automata.Word) error {
	for symbol := range t.Symbols {
		t.extended = append(t.extended, slices.Concat(automata.Word{symbol}, suffix))
	}
	if err := t.extendUpperRows(ctx, suffix); err != nil {
		return err
	}
	return t.extendLowerRows(ctx, len(suffix))
}

func (t *table) extendUpperRows(ctx context.Context, suffix automata.Word) error {
	column, suffixes := t.row[:0], []automata.Word{suffix}
	for states := range slices.Chunk(t.Access, batchSize) {
		t.queries = t.queries[:0]
		for q := range int32(len(states)) {
			t.queries = append(t.queries, learners.Query{Prefix: q})
		}
		values, err := t.ask(ctx, states, suffixes)
		if err != nil {
			return err
		}
		if t.upper.width == 0 {
			t.Empty = t.session.Label(&values[0])
		}
		for i := range values {
			column = append(column, t.cell(&values[i], len(suffix)))
		}
	}
	t.upper.addColumn(column)
	t.row = column
	return nil
}

// extendLowerRows asks the last column, whose suffix has this length, of every
// lower row, and moves those that no longer equal their state's.
func (t *table) extendLowerRows(ctx context.Context, length int) error {
	suffixes, last := t.extended[len(t.extended)-t.Symbols:], t.upper.width-1
	first := 0 // the chunk's first state
	for states := range slices.Chunk(t.Access[:t.closed], 1+batchSize/max(t.Symbols, 1)) {
		t.queries = t.queries[:0]
		for q := range states {
			for symbol := range t.Symbols {
				if !t.Certain((first+q)*t.Symbols + symbol) {
					t.queries = append(t.queries, learners.Query{Prefix: int32(q), Suffix: int32(symbol)})
				}
			}
		}
		values, err := t.ask(ctx, states, suffixes)
		if err != nil {
			return err
		}
		for i, query := range t.queries {
			transition := (first+int(query.Prefix))*t.Symbols + int(query.Suffix)
			if row, c := t.upper.row(t.Next[transition]), t.cell(&values[i], length); c != row[last] {
				t.row = append(append(t.row[:0], row[:last]...), c)
				t.place(transition, t.row)
			}
		}
		first += len(states)
	}
	return nil
}

// close fills in the lower rows of the new states, and of the states that those
// reveal, until every lower row equals an upper one.
func (t *table) close(ctx context.Context) error {
	width := t.upper.width
	t.row = slices.Grow(t.row[:0], width)[:width]
	for t.closed < len(t.Access) && t.Symbols > 0 {
		first := t.closed
		states := t.Access[first:min(len(t.Access), first+1+batchSize/len(t.extended))]
		t.queries = t.queries[:0]
		for q := range int32(len(states)) {
			for symbol := range t.Symbols {
				for suffix := symbol; suffix < len(t.extended); suffix += t.Symbols {
					t.queries = append(t.queries, learners.Query{Prefix: q, Suffix: int32(suffix)})
				}
			}
		}
		values, err := t.ask(ctx, states, t.extended)
		if err != nil {
			return err
		}
		transition := first * t.Symbols
		for answers := range slices.Chunk(values, width) {
			t.Labels[transition] = t.session.Label(&answers[0]) // the first column is the empty word
			for column := range t.row {
				t.row[column] = t.cell(&answers[column], len(t.extended[column*t.Symbols])-1)
			}
			t.place(transition, t.row)
			transition++
		}
		t.closed += len(states)
	}
	return nil
}

// ask puts t.queries to the teacher.
func (t *table) ask(ctx context.Context, prefixes, suffixes []automata.Word) ([]automata.Value, error) {
	return t.session.Membership(ctx, learners.Batch{Prefixes: prefixes, Suffixes: suffixes, Queries: t.queries})
}

// place points a transition at the state with this row, which may be a new one.
func (t *table) place(transition int, row []cell) {
	if q, added := t.upper.intern(row); added {
		t.Promote(transition)
	} else {
		t.Next[transition] = q
	}
}

// cell returns what an answer says about a suffix of this length.
func (t *table) cell(v *automata.Value, length int) cell {
	if !t.session.Mealy {
		return cell(t.session.Label(v))
	}
	t.trace = t.trace[:0]
	for _, output := range v.LastOutputs(length) {
		t.trace = append(binary.AppendUvarint(t.trace, uint64(len(output))), output...)
	}
	c, known := t.traces[string(t.trace)]
	if !known {
		c = cell(len(t.traces))
		t.traces[string(t.trace)] = c
	}
	return c
}

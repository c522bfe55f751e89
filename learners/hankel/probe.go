package hankel

import (
	"context"
	"slices"

	"github.com/nerode/nerode/automata/field"
)

// A probe is a membership query just outside H, in a row xa and a column by. If
// the hypothesis mispredicts it, the rank of H rises without a counterexample.
// Otherwise the probe is a miss.
//
// Old rows and columns are probed first, because a larger H needs their entries
// anyway. But many of a DFA's rows and columns depend on those of H for good, and
// no probe in them can succeed. They are known by their record, and passed over.
const (
	// maxMisses is the most probes in a row that may miss before the learner asks
	// for a counterexample. Over GF(2) a probe finds the last dimension of a
	// random target one time in four.
	maxMisses = 32
	// entriesPerMiss keeps the misses, which are wasted at the last rank, to a
	// small share of a small table.
	entriesPerMiss = 32
	// patience is how often a row or a column must be predicted rightly to be
	// taken for dependent. Over GF(2) that mistakes one independent row in 16.
	patience = 4
)

// A candidate is a symbol followed by a column of H, which may become a column.
type candidate struct {
	term
	misses int // since it last joined the queue
	// column holds its entries in the first height rows of H.
	column field.Vector
	height int
}

// explore enlarges H for as long as probes succeed.
func (t *table) explore(ctx context.Context) error {
	for {
		x, y, err := t.probe(ctx)
		if x == nil || err != nil {
			return err
		}
		if err := t.grow(ctx, x.term, x.coefficients, y); err != nil {
			return err
		}
	}
}

// probe returns a row of the frontier and a column in which it is mispredicted.
// The row is nil if all probes miss.
func (t *table) probe(ctx context.Context) (*solution, term, error) {
	t.requeueCandidates()
	rows := t.unsettledRows()
	probes := min(maxMisses, len(t.frontier)*len(t.rows)/entriesPerMiss, len(t.candidates))
	for i := range probes {
		x := rows[i%len(rows)]
		y := &t.candidates[i]
		tail, err := t.vector(ctx, t.rows[y.height:], []term{y.term})
		if err != nil {
			return nil, 0, err
		}
		y.column = t.Field.Append(y.column, y.height, tail)
		y.height = len(t.rows)
		weight, err := t.weight(ctx, x.term, y.term)
		if err != nil {
			return nil, 0, err
		}
		if !weight.Equal(t.Field.Dot(x.coefficients, y.column)) {
			return x, y.term, nil
		}
		y.misses++
	}
	return nil, 0, nil
}

// unsettledRows returns the oldest rows of the frontier whose coefficients changed
// with one of the last few columns. The successors of H's last row are always such.
func (t *table) unsettledRows() []*solution {
	var rows []*solution
	for _, s := range t.frontier {
		if len(rows) < maxMisses && len(t.rows)-s.changedAt < patience {
			rows = append(rows, s)
		}
	}
	return rows
}

// requeueCandidates sends those that keep missing to the back of the queue.
func (t *table) requeueCandidates() {
	for i := min(maxMisses, len(t.candidates)) - 1; i >= 0; i-- {
		if c := t.candidates[i]; c.misses >= patience {
			c.misses = 0
			t.candidates = append(slices.Delete(t.candidates, i, i+1), c)
		}
	}
}

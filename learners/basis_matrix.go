package learners

import (
	"context"
	"errors"
	"fmt"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
)

// Matrix asks a teacher for the block of the Hankel matrix in b's rows and columns,
// and returns its rows. The teacher's kind must be Multiplicity, and b's words must
// be over its alphabet.
func (b Basis) Matrix(ctx context.Context, t Teacher) ([]field.Vector, error) {
	problem := t.Problem()
	if problem.Kind != automata.Multiplicity {
		return nil, fmt.Errorf("a Hankel matrix holds weights, and the target's kind is %s", problem.Kind)
	}
	if problem.Real {
		return nil, errors.New("the weights are over R, which has no exact matrix")
	}
	batch := Grid(b.Rows, b.Columns)
	if err := batch.Check(problem.Alphabet); err != nil {
		return nil, err
	}
	values, err := t.Membership(ctx, batch)
	if err != nil {
		return nil, err
	}
	if len(values) != len(batch.Queries) {
		return nil, fmt.Errorf("%w: it gave %d values for %d words", ErrTeacher, len(values), len(batch.Queries))
	}
	rows := make([]field.Vector, len(b.Rows))
	weights := make([]field.Element, len(b.Columns))
	for i := range rows {
		for j := range weights {
			weights[j] = values[i*len(weights)+j].Weight()
		}
		rows[i] = problem.Field.Vector(weights...)
	}
	return rows, nil
}

package page

import (
	"context"
	"fmt"
	"math"
	"strconv"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/nerode/nerode/learners"
)

// maxSVDSide keeps one SVD, which cannot be interrupted, within about a second.
const maxSVDSide = 500

type realBlock struct {
	rows      [][]float64
	tolerance float64
}

func newRealBlock(ctx context.Context, t learners.Teacher, b learners.Basis) (realBlock, error) {
	batch := learners.Grid(b.Rows, b.Columns)
	values, err := t.Membership(ctx, batch)
	if err != nil {
		return realBlock{}, err
	}
	block := realBlock{rows: make([][]float64, len(b.Rows)), tolerance: t.Problem().RealTolerance()}
	for i, q := range batch.Queries {
		weight, _ := values[i].Real()
		block.rows[q.Prefix] = append(block.rows[q.Prefix], weight)
	}
	return block, nil
}

func (b realBlock) text(row, column int) string {
	return strconv.FormatFloat(b.rows[row][column], 'g', realDigits, 64)
}

func (b realBlock) describeRank(_ context.Context, h Table) string {
	if min(len(h.Rows), len(h.Columns)) > maxSVDSide {
		return "It is too large for its singular values to be found here."
	}
	var svd mat.SVD
	if !svd.Factorize(withUnitRows(withUnitRows(b.dense()).T()), mat.SVDNone) {
		return "Its SVD did not converge."
	}
	values := svd.Values(nil)
	if values[0] == 0 {
		return "It is zero, so it is singular."
	}
	rank := floats.Count(func(value float64) bool { return value > b.tolerance*values[0] }, values)
	const format = "With its rows and columns scaled alike, its least singular value is %.2g times its greatest, " +
		"and it has rank %d of %d at the tolerance of %g."
	return fmt.Sprintf(format, values[len(values)-1]/values[0], rank, len(values), b.tolerance)
}

func (b realBlock) dense() *mat.Dense {
	m := mat.NewDense(len(b.rows), len(b.rows[0]), nil)
	for i, row := range b.rows {
		m.SetRow(i, row)
	}
	return m
}

// withUnitRows returns a copy of m in which the largest entry of each row has size 1 or 0.
func withUnitRows(m mat.Matrix) *mat.Dense {
	scaled := mat.DenseCopyOf(m)
	for i := range scaled.RawMatrix().Rows {
		row := scaled.RawRowView(i)
		largest := max(floats.Norm(row, math.Inf(1)), math.SmallestNonzeroFloat64)
		for j := range row {
			row[j] /= largest
		}
	}
	return scaled
}

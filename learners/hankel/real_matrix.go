package hankel

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/nerode/nerode/learners/internal/reals"
)

// powerBelow returns a power of two near a size, by which division is exact.
func powerBelow(size float64) float64 {
	_, exponent := math.Frexp(size)
	return math.Ldexp(0.5, exponent)
}

// largestInRows returns the greatest absolute value in each row.
func largestInRows(m mat.Matrix) []float64 {
	rows, columns := m.Dims()
	largest, row := make([]float64, rows), make([]float64, columns)
	for i := range largest {
		largest[i] = reals.Largest(mat.Row(row, i, m))
	}
	return largest
}

// rowSizes returns a power of two near the largest entry of each row.
func rowSizes(m mat.Matrix) []float64 {
	sizes := largestInRows(m)
	for i, largest := range sizes {
		sizes[i] = powerBelow(largest)
	}
	return sizes
}

func columnSizes(m mat.Matrix) []float64 { return rowSizes(m.T()) }

func divideRows(m *mat.Dense, sizes []float64) {
	m.Apply(func(i, _ int, entry float64) float64 { return entry / sizes[i] }, m)
}

func divideColumns(m *mat.Dense, sizes []float64) {
	for i := range m.RawMatrix().Rows {
		floats.Div(m.RawRowView(i), sizes)
	}
}

// largestEntry returns the place of the first entry of greatest absolute value.
func largestEntry(m *mat.Dense) (row, column int) {
	largest := 0.0
	for i := range m.RawMatrix().Rows {
		for j, entry := range m.RawRowView(i) {
			if math.Abs(entry) > largest {
				largest = math.Abs(entry)
				row, column = i, j
			}
		}
	}
	return row, column
}

// eliminate subtracts step from each row, times the row's entry in a column over the pivot.
func eliminate(m *mat.Dense, column int, pivot float64, step []float64) {
	for i := range m.RawMatrix().Rows {
		row := m.RawRowView(i)
		floats.AddScaled(row, -row[column]/pivot, step)
	}
}

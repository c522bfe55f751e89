package formats

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/mat"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
)

// A weightGrid collects the weights of a multiplicity automaton from their text, in any field.
// Its rows are the initial vector, the final vector, and then the rows of each matrix.
type weightGrid interface {
	// add adds a weight to an entry.
	add(row, column int, text string) error
	automaton(names []string) (automata.Automaton, error)
}

const (
	initialRow = iota
	finalRow
	firstMatrixRow
)

func matrixRow(symbol, state, dimension int) int { return firstMatrixRow + symbol*dimension + state }

// newWeightGrid returns a grid of zeros. Its key is where the file names the field.
func newWeightGrid(key, fieldName string, alphabet automata.Alphabet, n int) (weightGrid, error) {
	if err := automata.CheckDimension(n, alphabet.Len()); err != nil {
		return nil, err
	}
	rows := matrixRow(alphabet.Len(), 0, n)
	if strings.EqualFold(strings.TrimSpace(fieldName), automata.RealField) {
		return realGrid{alphabet, n, make([]float64, rows*n)}, nil
	}
	f, err := field.Parse(fieldName)
	if err != nil {
		return nil, fmt.Errorf("%s: %w; floating-point weights have the field R", key, err)
	}
	return exactGrid{f, alphabet, n, make([][]field.Element, rows)}, nil
}

type exactGrid struct {
	field     field.Field
	alphabet  automata.Alphabet
	dimension int
	rows      [][]field.Element
}

func (g exactGrid) add(row, column int, text string) error {
	weight, err := g.field.Parse(text)
	if err != nil || weight.IsZero() {
		return err
	}
	if g.rows[row] == nil {
		g.rows[row] = make([]field.Element, g.dimension)
	}
	if earlier := g.rows[row][column]; !earlier.IsZero() {
		weight = g.field.Add(earlier, weight)
	}
	g.rows[row][column] = weight
	return nil
}

func (g exactGrid) automaton(names []string) (automata.Automaton, error) {
	vectors := make([]field.Vector, len(g.rows))
	for i, row := range g.rows {
		vectors[i] = g.field.Vector(row...)
	}
	w := automata.Weights{
		Field: g.field, Alphabet: g.alphabet, Dimension: g.dimension, Names: names,
		Initial: vectors[initialRow], Final: vectors[finalRow],
	}
	for symbol := range g.alphabet.Len() {
		w.Matrices = append(w.Matrices, vectors[matrixRow(symbol, 0, g.dimension):][:g.dimension])
	}
	return automata.NewWeighted(w)
}

type realGrid struct {
	alphabet  automata.Alphabet
	dimension int
	entries   []float64
}

func (g realGrid) add(row, column int, text string) error {
	weight, err := parseReal(text)
	g.entries[row*g.dimension+column] += weight
	return err
}

func (g realGrid) automaton(names []string) (automata.Automaton, error) {
	n := g.dimension
	rows := func(first, count int) []float64 { return g.entries[first*n:][:count*n] }
	w := automata.RealWeights{
		Alphabet: g.alphabet,
		Names:    names,
		Initial:  rows(initialRow, 1),
		Final:    rows(finalRow, 1),
	}
	for symbol := 0; symbol < g.alphabet.Len() && n > 0; symbol++ {
		w.Matrices = append(w.Matrices, mat.NewDense(n, n, rows(matrixRow(symbol, 0, n), n)))
	}
	return automata.NewReal(w)
}

// parseReal reads a decimal or a fraction as the nearest float64, which must be finite.
func parseReal(text string) (float64, error) {
	weight, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	isDecimal := err == nil || math.IsInf(weight, 0)
	isGoSpelling := strings.ContainsAny(text, "_xX")
	if !isDecimal || isGoSpelling {
		exact, err := field.Q().Parse(text)
		if err != nil {
			return 0, err
		}
		weight, _ = exact.Rat().Float64()
	}
	if math.IsNaN(weight) || math.IsInf(weight, 0) {
		return 0, fmt.Errorf("%.40q is not a finite float64", text)
	}
	return weight, nil
}

// formatReal writes the fewest digits that read back to the same float64.
func formatReal(weight float64) string {
	if weight == 0 { // also −0, which DOT could not keep
		return "0"
	}
	return automata.RealValue(weight).String()
}

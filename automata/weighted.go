package automata

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/nerode/nerode/automata/field"
)

// MaxWeights limits the symbols of a multiplicity automaton times the square of
// its dimension, where a few numbers would otherwise ask for any amount of
// memory. With two symbols it allows dimension 5,792.
const MaxWeights = 1 << 26

// Weights describes a [Weighted].
type Weights struct {
	Field     field.Field
	Alphabet  Alphabet
	Dimension int
	// Names holds a distinct name for each state. If it is nil, a state's name
	// is its index.
	Names   []string
	Initial field.Vector
	// Matrices[a][i].At(j) is the weight of symbol a from state i to state j. At
	// dimension 0 Matrices may be nil.
	Matrices [][]field.Vector
	Final    field.Vector
}

// A Weighted is a multiplicity automaton. The weight of a word is the initial
// vector, times the matrices of its symbols, times the final vector.
type Weighted struct{ w Weights }

// NewWeighted returns the multiplicity automaton with these weights.
func NewWeighted(w Weights) (*Weighted, error) {
	n := w.Dimension
	if n == 0 && w.Matrices == nil {
		w.Matrices = make([][]field.Vector, w.Alphabet.Len())
	}
	switch {
	case n < 0:
		return nil, fmt.Errorf("a multiplicity automaton cannot have dimension %d", n)
	case len(w.Matrices) != w.Alphabet.Len():
		return nil, fmt.Errorf("%d symbols need as many matrices, not %d", w.Alphabet.Len(), len(w.Matrices))
	case w.Names != nil && len(w.Names) != n:
		return nil, fmt.Errorf("%d states need as many names, not %d", n, len(w.Names))
	}
	if err := w.checkRows(w.Initial, w.Final); err != nil {
		return nil, fmt.Errorf("the initial or final vector %w", err)
	}
	for a, rows := range w.Matrices {
		if len(rows) != n {
			const format = "the matrix of symbol %q has %d rows, but the dimension is %d"
			return nil, fmt.Errorf(format, w.Alphabet.Name(a), len(rows), n)
		}
		if err := w.checkRows(rows...); err != nil {
			return nil, fmt.Errorf("a row of symbol %q %w", w.Alphabet.Name(a), err)
		}
	}
	if areIndices(w.Names) {
		w.Names = nil
	} else if _, err := indexNames("state", w.Names); err != nil {
		return nil, err
	}
	return &Weighted{w.clone()}, nil
}

func (w Weights) checkRows(rows ...field.Vector) error {
	for _, row := range rows {
		if !w.Field.Holds(row) {
			return fmt.Errorf("is not over %s", w.Field)
		}
		if row.Len() > w.Dimension {
			return fmt.Errorf("has %d weights, but the dimension is %d", row.Len(), w.Dimension)
		}
	}
	return nil
}

func (w Weights) clone() Weights {
	w.Names = slices.Clone(w.Names)
	w.Matrices = slices.Clone(w.Matrices)
	for a, rows := range w.Matrices {
		w.Matrices[a] = slices.Clone(rows)
	}
	return w
}

// CheckDimension returns an error if an automaton of this size passes [MaxWeights].
func CheckDimension(dimension, symbols int) error {
	if dimension < 0 || dimension > 0 && max(symbols, 1) > MaxWeights/dimension/dimension {
		const format = "dimension %d with %d symbols is outside the limit of %d weights"
		return fmt.Errorf(format, dimension, symbols, MaxWeights)
	}
	return nil
}

// Weights returns a copy of the automaton's weights.
func (a *Weighted) Weights() Weights { return a.w.clone() }

// Kind returns Multiplicity.
func (a *Weighted) Kind() Kind { return Multiplicity }

// Alphabet returns the automaton's symbols.
func (a *Weighted) Alphabet() Alphabet { return a.w.Alphabet }

// Field returns the field of the weights.
func (a *Weighted) Field() field.Field { return a.w.Field }

// Size returns the dimension.
func (a *Weighted) Size() int { return a.w.Dimension }

// Name returns the name of state i.
func (a *Weighted) Name(i int) string {
	if a.w.Names == nil {
		return strconv.Itoa(i)
	}
	return a.w.Names[i]
}

// Value returns the weight of w.
func (a *Weighted) Value(w Word) (Value, error) {
	if err := a.w.Alphabet.Check(w); err != nil {
		return Value{}, err
	}
	v := a.w.Initial
	for _, symbol := range w {
		v = a.step(v, symbol)
	}
	return WeightValue(a.weigh(v)), nil
}

func (a *Weighted) step(v field.Vector, symbol int) field.Vector {
	return a.w.Field.Combine(v, a.w.Matrices[symbol])
}

func (a *Weighted) weigh(v field.Vector) field.Element { return a.w.Field.Dot(v, a.w.Final) }

// Reverse returns the automaton that gives each word the weight of its mirror
// image.
func (a *Weighted) Reverse() *Weighted {
	reversed, _ := a.reverse(context.Background()) // only a context can make it fail
	return reversed
}

// reverse heeds ctx between columns, since one of long fractions takes a greatest
// common divisor for each weight.
func (a *Weighted) reverse(ctx context.Context) (*Weighted, error) {
	w := a.Weights()
	w.Initial, w.Final = w.Final, w.Initial
	for symbol, rows := range a.w.Matrices {
		for j := range w.Dimension {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			w.Matrices[symbol][j] = w.Field.Column(rows, j)
		}
	}
	return &Weighted{w}, nil
}

// RandomWeighted returns an automaton whose weights come from [field.Field.Random].
func RandomWeighted(rng *rand.Rand, f field.Field, alphabet Alphabet, dimension int) (*Weighted, error) {
	if err := CheckDimension(dimension, alphabet.Len()); err != nil {
		return nil, err
	}
	row := func() field.Vector {
		return f.Vector(draw(dimension, func() field.Element { return f.Random(rng) })...)
	}
	return NewWeighted(Weights{
		Field: f, Alphabet: alphabet, Dimension: dimension, Initial: row(), Final: row(),
		Matrices: draw(alphabet.Len(), func() []field.Vector { return draw(dimension, row) }),
	})
}

// Weighted returns a DFA as a multiplicity automaton over f, which gives 1 to
// the words accepted and 0 to the others.
func (m *Machine) Weighted(f field.Field) (*Weighted, error) {
	if m.kind != DFA {
		return nil, fmt.Errorf("only a DFA's verdicts count as weights, and this is a %s machine", m.kind)
	}
	if err := CheckDimension(m.states, m.symbols); err != nil {
		return nil, err
	}
	units := make([]field.Vector, m.states)
	final := make([]int64, m.states)
	for q := range m.states {
		units[q] = f.Unit(q)
		final[q] = int64(m.labels[q])
	}
	w := Weights{
		Field: f, Alphabet: m.alphabet, Dimension: m.states, Names: m.names,
		Initial: units[m.start], Final: f.Ints(final...),
	}
	for symbol := range m.symbols {
		rows := make([]field.Vector, m.states)
		for q := range rows {
			if to := m.Next(q, symbol); to != None {
				rows[q] = units[to]
			}
		}
		w.Matrices = append(w.Matrices, rows)
	}
	return NewWeighted(w)
}

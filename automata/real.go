package automata

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"sync"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// RealWeights describes a [Real]. Its dimension is the length of Initial.
type RealWeights struct {
	Alphabet Alphabet
	// Names holds a distinct name for each state. If it is nil, a state's name is its index.
	Names   []string
	Initial []float64
	// Matrices[a].At(i, j) is the weight of symbol a from state i to state j. At dimension 0,
	// which a matrix of gonum cannot have, Matrices is nil.
	Matrices []*mat.Dense
	Final    []float64
}

// A Real is a multiplicity automaton over the real numbers, in floating point. The weight of
// a word is the initial vector, times the matrices of its symbols, times the final vector.
type Real struct {
	w RealWeights
	// drawing is worked out when it is first needed.
	drawing struct {
		once    sync.Once
		process *process
		err     error
	}
}

// NewReal returns the automaton with these weights, which must all be finite.
func NewReal(w RealWeights) (*Real, error) {
	n := len(w.Initial)
	if n == 0 {
		w.Matrices = nil
	}
	switch {
	case len(w.Final) != n:
		return nil, fmt.Errorf("the initial vector has %d weights, and the final vector %d", n, len(w.Final))
	case n > 0 && len(w.Matrices) != w.Alphabet.Len():
		return nil, fmt.Errorf("%d symbols need as many matrices, not %d", w.Alphabet.Len(), len(w.Matrices))
	case w.Names != nil && len(w.Names) != n:
		return nil, fmt.Errorf("%d states need as many names, not %d", n, len(w.Names))
	case !areFinite(w.Initial) || !areFinite(w.Final):
		return nil, errors.New("the initial or final vector has a weight that is NaN or infinite")
	}
	for symbol, m := range w.Matrices {
		if err := checkMatrix(m, n); err != nil {
			return nil, fmt.Errorf("the matrix of symbol %q %w", w.Alphabet.Name(symbol), err)
		}
	}
	if areIndices(w.Names) {
		w.Names = nil
	} else if _, err := indexNames("state", w.Names); err != nil {
		return nil, err
	}
	return &Real{w: w.clone()}, nil
}

func checkMatrix(m *mat.Dense, n int) error {
	if m == nil {
		return errors.New("is missing")
	}
	if rows, columns := m.Dims(); rows != n || columns != n {
		return fmt.Errorf("is %d by %d, but the dimension is %d", rows, columns, n)
	}
	for i := range n {
		if !areFinite(m.RawRowView(i)) {
			return errors.New("has a weight that is NaN or infinite")
		}
	}
	return nil
}

func areFinite(weights []float64) bool {
	return !slices.ContainsFunc(weights, func(x float64) bool { return math.IsNaN(x) || math.IsInf(x, 0) })
}

func (w RealWeights) clone() RealWeights {
	w.Names = slices.Clone(w.Names)
	w.Initial = slices.Clone(w.Initial)
	w.Final = slices.Clone(w.Final)
	w.Matrices = slices.Clone(w.Matrices)
	for symbol, m := range w.Matrices {
		w.Matrices[symbol] = mat.DenseCopyOf(m)
	}
	return w
}

// Weights returns a copy of the automaton's weights.
func (a *Real) Weights() RealWeights { return a.w.clone() }

// Kind returns Multiplicity.
func (a *Real) Kind() Kind { return Multiplicity }

// Alphabet returns the automaton's symbols.
func (a *Real) Alphabet() Alphabet { return a.w.Alphabet }

// Size returns the dimension.
func (a *Real) Size() int { return len(a.w.Initial) }

// Name returns the name of state i.
func (a *Real) Name(i int) string {
	if a.w.Names == nil {
		return strconv.Itoa(i)
	}
	return a.w.Names[i]
}

// Reverse returns the automaton that gives each word the weight of its mirror image.
func (a *Real) Reverse() *Real { return &Real{w: a.w.reverse()} }

// Value returns the weight of w, rounded to a float64 only at the end. It fails if that is
// infinite. [Real.LogWeight] serves for weights that are too large or too small.
func (a *Real) Value(w Word) (Value, error) {
	fraction, exponent, err := a.scaledWeight(w)
	if err != nil {
		return Value{}, err
	}
	weight := math.Ldexp(fraction, exponent)
	if math.IsInf(weight, 0) {
		return Value{}, fmt.Errorf("the weight of %.200s is too large for a float64", a.w.Alphabet.Format(w))
	}
	return RealValue(weight), nil
}

// LogWeight returns the natural logarithm of the size of w's weight, and its sign: −1, 0 or 1.
// It neither underflows nor overflows on a long word.
func (a *Real) LogWeight(w Word) (log float64, sign int, err error) {
	fraction, exponent, err := a.scaledWeight(w)
	return math.Log(math.Abs(fraction)) + float64(exponent)*math.Ln2, cmp.Compare(fraction, 0), err
}

// scaledWeight returns the weight as fraction × 2^exponent.
func (a *Real) scaledWeight(w Word) (fraction float64, exponent int, err error) {
	if err := a.w.Alphabet.Check(w); err != nil || a.Size() == 0 {
		return 0, 0, err
	}
	forward := slices.Clone(a.w.Initial)
	next := make([]float64, a.Size())
	exponent = rescale(forward)
	for _, symbol := range w {
		a.w.stepTo(next, forward, symbol)
		forward, next = next, forward
		exponent += rescale(forward)
	}
	fraction = floats.Dot(forward, a.w.Final)
	if !areFinite([]float64{fraction}) {
		return 0, 0, errors.New("the weights are so large that one step overflows a float64")
	}
	return fraction, exponent, nil
}

// rescale divides a vector by the power of two that brings its largest entry near 1, which
// rounds nothing, and returns the exponent.
func rescale(v []float64) (exponent int) {
	_, exponent = math.Frexp(largestEntry(v))
	for i := range v {
		v[i] = math.Ldexp(v[i], -exponent)
	}
	return exponent
}

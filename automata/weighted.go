package automata

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/nerode/nerode/automata/field"
)

// Weights describes a [Weighted]. Its dimension is len(Initial).
type Weights struct {
	Field    field.Field
	Alphabet Alphabet
	// Names holds a distinct name for each state. If it is nil, a state's name
	// is its index.
	Names   []string
	Initial []field.Element
	// Matrices[a][i*len(Initial)+j] is the weight of symbol a from state i to
	// state j. At dimension 0 Matrices may be nil.
	Matrices [][]field.Element
	Final    []field.Element
}

// A Weighted is a multiplicity automaton.
type Weighted struct{ w Weights }

// NewWeighted returns the multiplicity automaton with these weights.
func NewWeighted(w Weights) (*Weighted, error) {
	n := len(w.Initial)
	if n == 0 && w.Matrices == nil {
		w.Matrices = make([][]field.Element, w.Alphabet.Len())
	}
	switch {
	case len(w.Final) != n:
		return nil, fmt.Errorf("%d initial weights need as many final weights, not %d", n, len(w.Final))
	case len(w.Matrices) != w.Alphabet.Len():
		return nil, fmt.Errorf("%d symbols need as many matrices, not %d", w.Alphabet.Len(), len(w.Matrices))
	case w.Names != nil && len(w.Names) != n:
		return nil, fmt.Errorf("%d states need as many names, not %d", n, len(w.Names))
	}
	for a, m := range w.Matrices {
		if len(m) != n*n {
			return nil, fmt.Errorf("the matrix of symbol %q has %d weights, but dimension %d needs %d", w.Alphabet.Name(a), len(m), n, n*n)
		}
	}
	for _, weights := range append([][]field.Element{w.Initial, w.Final}, w.Matrices...) {
		for _, e := range weights {
			if !w.Field.Contains(e) {
				return nil, fmt.Errorf("weight %s is not an element of %s", e, w.Field)
			}
		}
	}
	if areIndices(w.Names) {
		w.Names = nil
	} else if _, err := indexNames("state", w.Names); err != nil {
		return nil, err
	}
	return &Weighted{(&Weighted{w}).Weights()}, nil
}

// Weights returns a copy of the automaton's weights.
func (a *Weighted) Weights() Weights {
	w := a.w
	w.Names, w.Initial, w.Final, w.Matrices = slices.Clone(w.Names), slices.Clone(w.Initial), slices.Clone(w.Final), slices.Clone(w.Matrices)
	for i, m := range w.Matrices {
		w.Matrices[i] = slices.Clone(m)
	}
	return w
}

// Kind returns Multiplicity.
func (a *Weighted) Kind() Kind { return Multiplicity }

// Alphabet returns the automaton's symbols.
func (a *Weighted) Alphabet() Alphabet { return a.w.Alphabet }

// Field returns the field of the weights.
func (a *Weighted) Field() field.Field { return a.w.Field }

// Size returns the dimension.
func (a *Weighted) Size() int { return len(a.w.Initial) }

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
	return WeightValue(dot(a.w.Field, v, a.w.Final)), nil
}

func (a *Weighted) step(v []field.Element, symbol int) []field.Element {
	next := make([]field.Element, len(v))
	for i, c := range v {
		addScaled(a.w.Field, next, c, a.w.Matrices[symbol][i*len(v):])
	}
	return next
}

func addScaled(f field.Field, v []field.Element, c field.Element, w []field.Element) {
	if !c.IsZero() {
		for j := range v {
			v[j] = f.Add(v[j], f.Mul(c, w[j]))
		}
	}
}

func dot(f field.Field, v, w []field.Element) (sum field.Element) {
	for i := range v {
		sum = f.Add(sum, f.Mul(v[i], w[i]))
	}
	return sum
}

// RandomWeighted returns an automaton whose weights come from [field.Field.Random].
func RandomWeighted(rng *rand.Rand, f field.Field, alphabet Alphabet, dimension int) (*Weighted, error) {
	if dimension < 0 || dimension > 1<<14 {
		return nil, fmt.Errorf("a multiplicity automaton cannot have dimension %d", dimension)
	}
	draw := func(n int) []field.Element {
		v := make([]field.Element, n)
		for i := range v {
			v[i] = f.Random(rng)
		}
		return v
	}
	w := Weights{Field: f, Alphabet: alphabet, Initial: draw(dimension), Final: draw(dimension)}
	for range alphabet.Len() {
		w.Matrices = append(w.Matrices, draw(dimension*dimension))
	}
	return NewWeighted(w)
}

// Weighted returns a DFA as a multiplicity automaton over f.
func (m *Machine) Weighted(f field.Field) (*Weighted, error) {
	if m.kind != DFA {
		return nil, errors.New("only a DFA is a multiplicity automaton")
	}
	n := m.states
	w := Weights{Field: f, Alphabet: m.alphabet, Names: m.names, Initial: make([]field.Element, n), Final: make([]field.Element, n)}
	w.Initial[m.start] = f.Int(1)
	for q := range n {
		w.Final[q] = f.Int(int64(m.labels[q]))
	}
	for a := range m.symbols {
		w.Matrices = append(w.Matrices, make([]field.Element, n*n))
		for q := range n {
			if to := m.Next(q, a); to != None {
				w.Matrices[a][q*n+to] = f.Int(1)
			}
		}
	}
	return NewWeighted(w)
}

// span returns, in shortlex order, the words whose vectors are a basis, and their coordinates.
func (a *Weighted) span(ctx context.Context) (words []Word, reduced *Weighted, err error) {
	f, n, s := a.w.Field, a.Size(), a.w.Alphabet.Len()
	var vectors, echelon, coordinates [][]field.Element
	var pivots []int
	add := func(w Word, v []field.Element) []field.Element {
		r := append(slices.Clone(v), make([]field.Element, n)...)
		for k, e := range echelon {
			addScaled(f, r, f.Sub(field.Element{}, r[pivots[k]]), e)
		}
		c := make([]field.Element, n)
		for p := range n {
			if inverse, err := f.Inv(r[p]); err == nil {
				r[n+len(words)], c[len(words)] = f.Int(-1), f.Int(1)
				e := make([]field.Element, 2*n)
				addScaled(f, e, inverse, r)
				words, vectors, echelon, pivots = append(words, w), append(vectors, v), append(echelon, e), append(pivots, p)
				return c
			}
		}
		return r[n:]
	}
	initial := add(Word{}, a.w.Initial)
	for i := 0; i < len(words); i++ {
		for b := range s {
			if err := ctx.Err(); err != nil {
				return nil, nil, err
			}
			coordinates = append(coordinates, add(append(slices.Clone(words[i]), b), a.step(vectors[i], b)))
		}
	}
	r := len(words)
	w := Weights{Field: f, Alphabet: a.w.Alphabet, Initial: initial[:r], Matrices: make([][]field.Element, s)}
	for i := range r {
		w.Final = append(w.Final, dot(f, vectors[i], a.w.Final))
		for b := range s {
			w.Matrices[b] = append(w.Matrices[b], coordinates[i*s+b][:r]...)
		}
	}
	return words, &Weighted{w}, nil
}

func (a *Weighted) reverse() *Weighted {
	w, n := a.Weights(), a.Size()
	w.Initial, w.Final = w.Final, w.Initial
	for b, m := range a.w.Matrices {
		for i, e := range m {
			w.Matrices[b][i%n*n+i/n] = e
		}
	}
	return &Weighted{w}
}

func (a *Weighted) minimize(ctx context.Context) (*Weighted, error) {
	_, b, err := a.reverse().span(ctx)
	if err != nil {
		return nil, err
	}
	_, b, err = b.reverse().span(ctx)
	return b, err
}

func (a *Weighted) distinguish(ctx context.Context, b *Weighted) (Word, bool, error) {
	if a.Field() != b.Field() || !a.Alphabet().Equal(b.Alphabet()) {
		return nil, false, errors.New("the automata have different fields or alphabets")
	}
	f, n, m := a.Field(), a.Size(), b.Size()
	w := Weights{Field: f, Alphabet: a.Alphabet(), Initial: slices.Concat(a.w.Initial, b.w.Initial), Final: slices.Concat(a.w.Final, make([]field.Element, m))}
	addScaled(f, w.Final[n:], f.Int(-1), b.w.Final)
	for s := range a.w.Matrices {
		sum := make([]field.Element, (n+m)*(n+m))
		for i := range n {
			copy(sum[i*(n+m):], a.w.Matrices[s][i*n:][:n])
		}
		for i := range m {
			copy(sum[(n+i)*(n+m)+n:], b.w.Matrices[s][i*m:][:m])
		}
		w.Matrices = append(w.Matrices, sum)
	}
	words, d, err := (&Weighted{w}).span(ctx)
	for i, word := range words {
		if !d.w.Final[i].IsZero() {
			return word, true, nil
		}
	}
	return nil, false, err
}

package field

import (
	"encoding/binary"
	"math/bits"
	"strings"
)

// A Vector is an immutable row of elements of one field. It goes on with zeros
// for ever, so any two can be added, and the zero Vector is zero in every field.
type Vector struct {
	p     uint64   // the field's characteristic
	words []uint64 // over GF(p), without trailing zeros
	ratio *ratio   // over the rationals, unless the vector is zero
}

// A kernel is the arithmetic on whole rows of one kind of field.
type kernel interface {
	pack(f Field, elements []Element) Vector
	shift(v Vector, n int) Vector
	dot(v, w Vector) Element
	addScaled(v Vector, c Element, w Vector) Vector
	combine(c Vector, rows []Vector) Vector
}

func (f Field) kernel() kernel {
	switch f.p {
	case 0:
		return rationalKernel{}
	case 2:
		return binaryKernel{}
	}
	return primeKernel{}
}

// Vector returns the row that starts with these elements of f.
func (f Field) Vector(elements ...Element) Vector {
	if f.p != 0 {
		for _, e := range elements {
			if !f.Contains(e) {
				return Q().Vector(elements...) // which f.Holds refuses
			}
		}
	}
	return f.kernel().pack(f, elements)
}

// Ints returns the row that starts with these integers, as elements of f.
func (f Field) Ints(integers ...int64) Vector {
	elements := make([]Element, len(integers))
	for i, n := range integers {
		elements[i] = f.Int(n)
	}
	return f.Vector(elements...)
}

// Unit returns the row that is 1 at index i and 0 elsewhere.
func (f Field) Unit(i int) Vector { return f.Shift(f.Ints(1), i) }

// Holds reports whether v is a vector over f. The other methods of f expect
// such vectors.
func (f Field) Holds(v Vector) bool { return v.p == f.p || v.IsZero() }

// Dot returns the sum of the products v[i]·w[i].
func (f Field) Dot(v, w Vector) Element {
	if v.IsZero() || w.IsZero() {
		return Element{}
	}
	return f.kernel().dot(v, w)
}

// AddScaled returns v + c·w.
func (f Field) AddScaled(v Vector, c Element, w Vector) Vector {
	if c.IsZero() || w.IsZero() {
		return v
	}
	return f.kernel().addScaled(v, c, w)
}

// Combine returns the sum of c[i]·rows[i], which is c times the matrix. Rows
// past the last are zero.
func (f Field) Combine(c Vector, rows []Vector) Vector {
	if c.IsZero() {
		return c
	}
	return f.kernel().combine(c, rows)
}

// Shift returns n zeros followed by v. A negative n drops entries instead.
func (f Field) Shift(v Vector, n int) Vector {
	if v.IsZero() {
		return v
	}
	if n >= 0 {
		return f.kernel().shift(v, n)
	}
	kept := make([]Element, max(0, n+v.Len()))
	for i := range kept {
		kept[i] = v.At(i - n)
	}
	return f.kernel().pack(f, kept)
}

// Append returns v, which has at most n entries, followed from index n on by tail.
func (f Field) Append(v Vector, n int, tail Vector) Vector {
	return f.AddScaled(v, f.Int(1), f.Shift(tail, n))
}

// Transpose returns the first n columns of a matrix.
func (f Field) Transpose(rows []Vector, n int) []Vector {
	columns := make([]Vector, n)
	for j := range columns {
		columns[j] = f.Column(rows, j)
	}
	return columns
}

// Column returns column j of a matrix.
func (f Field) Column(rows []Vector, j int) Vector {
	column := make([]Element, len(rows))
	for i, row := range rows {
		column[i] = row.At(j)
	}
	return f.kernel().pack(f, column)
}

// IsZero reports whether all entries are zero.
func (v Vector) IsZero() bool { return len(v.words) == 0 && v.ratio == nil }

// Len returns the number of entries up to the last that is not zero.
func (v Vector) Len() int {
	n := len(v.words)
	switch {
	case v.ratio != nil:
		return len(v.ratio.numerators)
	case v.p == 2 && n > 0:
		return wordBits*(n-1) + bits.Len64(v.words[n-1])
	default:
		return n
	}
}

// At returns entry i, which is zero if i is out of range.
func (v Vector) At(i int) Element {
	switch {
	case v.ratio != nil:
		return v.ratio.at(i)
	case v.p == 2:
		return Element{n: int64(bit(v.words, i))}
	case uint(i) < uint(len(v.words)):
		return Element{n: int64(v.words[i])}
	}
	return Element{}
}

// Elements returns the first n entries. On long fractions it is several times
// faster than At for each.
func (v Vector) Elements(n int) []Element {
	if v.ratio != nil && v.ratio.denominator.BitLen() >= longDenominator {
		return v.ratio.elements(n)
	}
	elements := make([]Element, n)
	for i := range elements {
		elements[i] = v.At(i)
	}
	return elements
}

// Key returns a string that two vectors of one field share exactly if they are
// equal.
func (v Vector) Key() string {
	if v.ratio != nil {
		return v.String()
	}
	key := make([]byte, 0, 8*len(v.words))
	for _, word := range v.words {
		key = binary.AppendUvarint(key, word)
	}
	return string(key)
}

// String writes the entries up to the last that is not zero.
func (v Vector) String() string {
	entries := make([]string, v.Len())
	for i := range entries {
		entries[i] = v.At(i).String()
	}
	return "[" + strings.Join(entries, " ") + "]"
}

// fromWords returns the vector over GF(p) that owns these words.
func fromWords(p uint64, words []uint64) Vector {
	for len(words) > 0 && words[len(words)-1] == 0 {
		words = words[:len(words)-1]
	}
	return Vector{p: p, words: words}
}

// widest returns the most words that any of the rows has.
func widest(rows []Vector) (width int) {
	for i := range rows {
		width = max(width, len(rows[i].words))
	}
	return width
}

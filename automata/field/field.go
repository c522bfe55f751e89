// Package field is exact arithmetic and linear algebra in GF(2), GF(p) and the
// rationals.
//
// A [Field] works on single numbers, each an [Element], and on whole rows, each
// a [Vector]. Both are immutable. A matrix is a slice of rows.
package field

import (
	"fmt"
	"math/big"
	"strconv"
	"strings"
)

// A Field is GF(p) for a prime p below 2^63, or the rationals. Fields can be
// compared with ==. The zero Field is the rationals.
type Field struct{ p uint64 }

// Q returns the field of rational numbers.
func Q() Field { return Field{} }

// GF2 returns the field with two elements.
func GF2() Field { return Field{2} }

// largestPrime is the last below 2^63.
const largestPrime = 1<<63 - 25

// Largest returns the largest of the finite fields, GF(2^63 − 25).
func Largest() Field { return Field{largestPrime} }

// GF returns the field with p elements, for a prime p below 2^63.
func GF(p uint64) (Field, error) {
	if p >= 1<<63 {
		return Field{}, fmt.Errorf("GF(%d): the modulus must be below 2^63", p)
	}
	if !new(big.Int).SetUint64(p).ProbablyPrime(0) { // exact below 2^64
		return Field{}, fmt.Errorf("GF(%d): the modulus must be prime", p)
	}
	return Field{p}, nil
}

// Parse reads a field's name, "Q" or "GF(p)", in either letter case.
func Parse(name string) (Field, error) {
	upper := strings.ToUpper(strings.TrimSpace(name))
	if upper == "Q" {
		return Q(), nil
	}
	digits, opened := strings.CutPrefix(upper, "GF(")
	digits, closed := strings.CutSuffix(digits, ")")
	p, err := strconv.ParseUint(digits, 10, 64)
	if !opened || !closed || err != nil {
		const format = "unknown field %q: want Q, GF(2) or GF(p) with a prime below 2^63 written out"
		return Field{}, fmt.Errorf(format, name)
	}
	return GF(p)
}

// Characteristic returns p for GF(p) and 0 for the rationals.
func (f Field) Characteristic() uint64 { return f.p }

// String returns the name that [Parse] reads.
func (f Field) String() string {
	if f.p == 0 {
		return "Q"
	}
	return fmt.Sprintf("GF(%d)", f.p)
}

package field

import (
	"fmt"
	"math/big"
	"strconv"
)

// An Element is an immutable number in some field: a residue in [0, p), or a
// rational. The zero Element is zero in every field. Compare with Equal.
type Element struct {
	_ [0]func() // forbids ==, which would compare pointers
	n int64
	r *big.Rat // nil exactly when the number is the integer n
}

// Int returns the integer n as an element of f.
func (f Field) Int(n int64) Element {
	if f.p == 0 {
		return Element{n: n}
	}
	n %= int64(f.p)
	if n < 0 {
		n += int64(f.p)
	}
	return Element{n: n}
}

// Rat returns r as an element of f. It fails if p divides r's denominator.
func (f Field) Rat(r *big.Rat) (Element, error) {
	if r.IsInt() && r.Num().IsInt64() {
		return f.Int(r.Num().Int64()), nil
	}
	if f.p == 0 {
		return Element{r: new(big.Rat).Set(r)}, nil
	}
	p := new(big.Int).SetUint64(f.p)
	x := new(big.Int).ModInverse(r.Denom(), p)
	if x == nil {
		return Element{}, fmt.Errorf("%s has a zero denominator in %s", r.RatString(), f)
	}
	return f.residue(x.Mul(x, r.Num())), nil
}

// Rat returns e as a new rational.
func (e Element) Rat() *big.Rat {
	if e.r == nil {
		return new(big.Rat).SetInt64(e.n)
	}
	return new(big.Rat).Set(e.r)
}

// IsZero reports whether e is zero.
func (e Element) IsZero() bool { return e.r == nil && e.n == 0 }

// Equal reports whether two elements of one field are the same.
func (e Element) Equal(other Element) bool {
	if e.r == nil || other.r == nil {
		return e.r == other.r && e.n == other.n
	}
	return e.r.Num().Cmp(other.r.Num()) == 0 && e.r.Denom().Cmp(other.r.Denom()) == 0
}

// String writes e as an integer or as a fraction in lowest terms.
func (e Element) String() string {
	if e.r == nil {
		return strconv.FormatInt(e.n, 10)
	}
	return e.r.RatString()
}

package field

import (
	"errors"
	"math/big"
	"math/bits"
	"math/rand/v2"
)

// Contains reports whether e is an element of f: any number if f is the
// rationals, and otherwise an integer in [0, p). The arithmetic methods of f
// expect such elements.
func (f Field) Contains(e Element) bool { return f.p == 0 || e.r == nil && uint64(e.n) < f.p }

// Add returns a + b.
func (f Field) Add(a, b Element) Element {
	switch {
	case f.p != 0:
		return Element{n: int64((uint64(a.n) + uint64(b.n)) % f.p)}
	case a.isSmall() && b.isSmall():
		return Element{n: a.n + b.n}
	}
	return rational(new(big.Rat).Add(a.view(), b.view()))
}

// Sub returns a − b.
func (f Field) Sub(a, b Element) Element {
	switch {
	case f.p != 0:
		return Element{n: int64((uint64(a.n) + f.p - uint64(b.n)) % f.p)}
	case a.isSmall() && b.isSmall():
		return Element{n: a.n - b.n}
	}
	return rational(new(big.Rat).Sub(a.view(), b.view()))
}

// Neg returns −a.
func (f Field) Neg(a Element) Element { return f.Sub(Element{}, a) }

// Mul returns a × b.
func (f Field) Mul(a, b Element) Element {
	switch {
	case f.p != 0:
		hi, lo := bits.Mul64(uint64(a.n), uint64(b.n))
		return Element{n: int64(bits.Rem64(hi, lo, f.p))}
	case a.isSmall() && b.isSmall():
		return Element{n: a.n * b.n}
	case a.IsZero() || b.IsZero():
		return Element{}
	}
	return rational(new(big.Rat).Mul(a.view(), b.view()))
}

// Inv returns 1 / a. It fails if a is zero.
func (f Field) Inv(a Element) (Element, error) {
	if a.IsZero() {
		return Element{}, errors.New("zero has no inverse")
	}
	if a.r == nil && a.n == 1 {
		return a, nil
	}
	return f.Rat(new(big.Rat).Inv(a.view()))
}

// Random returns a uniform element of GF(p), or over the rationals a uniform
// integer from −2 to 2.
func (f Field) Random(rng *rand.Rand) Element {
	if f.p == 0 {
		const limit = 2 // small weights keep the numbers of a random automaton's words short
		return Element{n: rng.Int64N(2*limit+1) - limit}
	}
	return Element{n: rng.Int64N(int64(f.p))}
}

// isSmall reports whether e is an integer whose sums and products with its like
// fit in 64 bits.
func (e Element) isSmall() bool { return e.r == nil && int64(int32(e.n)) == e.n }

// view returns e as a rational that must not be changed.
func (e Element) view() *big.Rat {
	if e.r == nil {
		return new(big.Rat).SetInt64(e.n)
	}
	return e.r
}

// rational returns r as an Element, which then owns it.
func rational(r *big.Rat) Element {
	if r.IsInt() && r.Num().IsInt64() {
		return Element{n: r.Num().Int64()}
	}
	return Element{r: r}
}

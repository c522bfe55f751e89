package field

import "math/big"

// rationalKernel keeps a row as integers over one denominator, so that it takes
// a few greatest common divisors for each row, and none for each entry.
type rationalKernel struct{}

// A ratio is in lowest terms, with a positive denominator and a last numerator
// that is not zero.
type ratio struct {
	numerators  []big.Int
	denominator *big.Int
}

func isOne(x *big.Int) bool { return x.IsInt64() && x.Int64() == 1 }

func (r *ratio) at(i int) Element {
	if uint(i) >= uint(len(r.numerators)) {
		return Element{}
	}
	return fraction(&r.numerators[i], r.denominator)
}

// longDenominator is the length in bits from which a greatest common divisor costs
// clearly more than a product and a division.
const longDenominator = 1024

// elements returns the first n entries, for one long greatest common divisor in
// all. What a numerator shares with the denominator, the product of the numerators
// shares too, and that common factor is usually short.
func (r *ratio) elements(n int) []Element {
	numerators := r.numerators[:min(n, len(r.numerators))]
	shared := big.NewInt(1)
	for i := range numerators {
		if numerators[i].Sign() != 0 {
			shared.Mul(shared, &numerators[i])
			shared.Rem(shared, r.denominator)
		}
	}
	shared.GCD(nil, nil, shared, r.denominator)
	elements := make([]Element, n)
	var factor big.Int
	for i := range numerators {
		if numerators[i].Sign() == 0 {
			continue
		}
		factor.GCD(nil, nil, &numerators[i], shared)
		x := big.NewRat(1, 1) // Num and Denom are references, and unlike SetFrac reduce nothing
		x.Num().Quo(&numerators[i], &factor)
		x.Denom().Quo(r.denominator, &factor)
		elements[i] = rational(x)
	}
	return elements
}

func fraction(numerator, denominator *big.Int) Element {
	if numerator.Sign() == 0 || isOne(denominator) && numerator.IsInt64() {
		return Element{n: numerator.Int64()}
	}
	return rational(new(big.Rat).SetFrac(numerator, denominator))
}

// lowestTerms returns the vector that owns these numerators. It guesses their
// common factor from their sum, so that it divides each only once.
func lowestTerms(numerators []big.Int, denominator *big.Int) Vector {
	for len(numerators) > 0 && numerators[len(numerators)-1].Sign() == 0 {
		numerators = numerators[:len(numerators)-1]
	}
	if len(numerators) == 0 {
		return Vector{}
	}
	if isOne(denominator) {
		return Vector{ratio: &ratio{numerators, denominator}}
	}
	var factor, quotient, remainder, excess big.Int
	for i := range numerators {
		factor.Add(&factor, &numerators[i])
	}
	factor.GCD(nil, nil, &factor, denominator)
	for i := 0; i < len(numerators) && !isOne(&factor); i++ {
		quotient.QuoRem(&numerators[i], &factor, &remainder)
		if remainder.Sign() != 0 { // the guess was too large, so give the excess back
			remainder.GCD(nil, nil, &factor, &remainder)
			excess.Quo(&factor, &remainder)
			for j := range i {
				numerators[j].Mul(&numerators[j], &excess)
			}
			factor.Set(&remainder)
			quotient.Quo(&numerators[i], &factor)
		}
		numerators[i].Set(&quotient)
	}
	return Vector{ratio: &ratio{numerators, new(big.Int).Quo(denominator, &factor)}}
}

// lcm returns the least common multiple, which may be a or b itself.
func lcm(a, b *big.Int) *big.Int {
	switch {
	case isOne(b) || a.Cmp(b) == 0:
		return a
	case isOne(a):
		return b
	}
	m := new(big.Int).GCD(nil, nil, a, b)
	return m.Mul(m.Quo(b, m), a)
}

func (rationalKernel) pack(_ Field, elements []Element) Vector {
	denominator := big.NewInt(1)
	for _, e := range elements {
		if e.r != nil {
			denominator = lcm(denominator, e.r.Denom())
		}
	}
	numerators := make([]big.Int, len(elements))
	for i, e := range elements {
		x := &numerators[i]
		switch {
		case e.r != nil:
			x.Quo(denominator, e.r.Denom())
			x.Mul(x, e.r.Num())
		case e.n != 0:
			x.Mul(x.SetInt64(e.n), denominator)
		}
	}
	return lowestTerms(numerators, denominator)
}

func (rationalKernel) shift(v Vector, n int) Vector {
	numerators := make([]big.Int, n+v.Len())
	for i := range v.ratio.numerators {
		numerators[n+i].Set(&v.ratio.numerators[i])
	}
	return Vector{ratio: &ratio{numerators, v.ratio.denominator}}
}

func (rationalKernel) dot(v, w Vector) Element {
	a, b := v.ratio.numerators, w.ratio.numerators
	var sum, product big.Int
	for i := range min(len(a), len(b)) {
		if a[i].Sign() != 0 && b[i].Sign() != 0 {
			sum.Add(&sum, product.Mul(&a[i], &b[i]))
		}
	}
	return fraction(&sum, product.Mul(v.ratio.denominator, w.ratio.denominator))
}

func (k rationalKernel) addScaled(v Vector, c Element, w Vector) Vector {
	factor := c.view()
	scaled := &ratio{w.ratio.numerators, new(big.Int).Mul(w.ratio.denominator, factor.Denom())}
	var coefficients [2]big.Int
	coefficients[0].SetInt64(1)
	coefficients[1].Set(factor.Num())
	return k.combine(Vector{ratio: &ratio{coefficients[:], big.NewInt(1)}}, []Vector{v, {ratio: scaled}})
}

func (rationalKernel) combine(c Vector, rows []Vector) Vector {
	factors := c.ratio.numerators
	rows = rows[:min(len(rows), len(factors))]
	common := big.NewInt(1)
	width := 0
	for i, row := range rows {
		if factors[i].Sign() != 0 && !row.IsZero() {
			common = lcm(common, row.ratio.denominator)
			width = max(width, row.Len())
		}
	}
	sums := make([]big.Int, width)
	var factor, product big.Int
	for i, row := range rows {
		if factors[i].Sign() == 0 || row.IsZero() {
			continue
		}
		factor.Mul(product.Quo(common, row.ratio.denominator), &factors[i])
		for j := range row.ratio.numerators {
			if x := &row.ratio.numerators[j]; x.Sign() != 0 {
				sums[j].Add(&sums[j], product.Mul(&factor, x))
			}
		}
	}
	return lowestTerms(sums, new(big.Int).Mul(common, c.ratio.denominator))
}

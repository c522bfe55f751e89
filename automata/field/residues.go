package field

import (
	"context"
	"math/big"
	"math/bits"
)

// previousPrime returns the largest prime below the odd number p.
func previousPrime(p uint64) uint64 {
	var n big.Int
	for {
		p -= 2
		if n.SetUint64(p).ProbablyPrime(0) { // exact below 2^64
			return p
		}
	}
}

// A reducer takes long integers modulo a prime, with no division for each word.
type reducer struct {
	p      uint64
	powers []uint64 // the place values of an integer's words, modulo p
}

func newReducer(p uint64) *reducer { return &reducer{p, []uint64{1}} }

func (r *reducer) residue(x *big.Int) uint64 {
	words := x.Bits()
	for len(r.powers) < len(words) {
		last := r.powers[len(r.powers)-1]
		// This is last × 2^UintSize. The shift is in two parts, since vet refuses one of 64 bits.
		hi := last >> (64 - bits.UintSize)
		lo := last << (bits.UintSize - 1) << 1
		r.powers = append(r.powers, bits.Rem64(hi, lo, r.p))
	}
	var top, middle, bottom, carry uint64
	for i, power := range r.powers[:len(words)] {
		hi, lo := bits.Mul64(uint64(words[i]), power)
		bottom, carry = bits.Add64(bottom, lo, 0)
		middle, carry = bits.Add64(middle, hi, carry)
		top, _ = bits.Add64(top, 0, carry)
	}
	_, residue := bits.Div64(bits.Rem64(top, middle, r.p), bottom, r.p)
	if x.Sign() < 0 && residue != 0 {
		return r.p - residue
	}
	return residue
}

// numerators returns those of a vector over the rationals, as a vector over GF(p).
func (r *reducer) numerators(v Vector) Vector {
	words := make([]uint64, v.Len())
	for i := range words {
		words[i] = r.residue(&v.ratio.numerators[i])
	}
	return fromWords(r.p, words)
}

// Reduce returns a vector over the rationals as one over f. It reports false if the
// characteristic of f divides a denominator.
func (f Field) Reduce(v Vector) (Vector, bool) {
	if v.IsZero() || f.p == 0 {
		return v, true
	}
	scale, err := f.Inv(f.residue(v.ratio.denominator))
	if err != nil {
		return Vector{}, false
	}
	entries := make([]Element, v.Len())
	r := newReducer(f.p)
	for i := range entries {
		entries[i] = f.Mul(scale, Element{n: int64(r.residue(&v.ratio.numerators[i]))})
	}
	return f.Vector(entries...), true
}

// An image is a matrix of rationals modulo a prime.
type image struct {
	f    Field
	rows []Vector
}

// A productTree holds the product of some primes, and those of their two halves.
type productTree struct {
	product     *big.Int
	left, right *productTree
	sum, term   big.Int // room for combine
}

func newProductTree(images []image) *productTree {
	if len(images) == 1 {
		return &productTree{product: new(big.Int).SetUint64(images[0].f.p)}
	}
	left := newProductTree(images[:len(images)/2])
	right := newProductTree(images[len(images)/2:])
	return &productTree{product: new(big.Int).Mul(left.product, right.product), left: left, right: right}
}

// combine returns the sum of each factor times all the primes but its own. The
// result is valid until the next call.
func (t *productTree) combine(factors []uint64) *big.Int {
	if len(factors) == 1 {
		return t.sum.SetUint64(factors[0])
	}
	t.sum.Mul(t.left.combine(factors[:len(factors)/2]), t.right.product)
	t.term.Mul(t.right.combine(factors[len(factors)/2:]), t.left.product)
	return t.sum.Add(&t.sum, &t.term)
}

// A lifter finds a matrix of rationals from its images, by the Chinese remainder
// theorem. The entries share most of their denominator, which it learns as it goes.
type lifter struct {
	images      []image
	tree        *productTree
	margin      int // the bits by which a result must be shorter than the modulus
	denominator *big.Int
	// weights holds, for each prime, the denominator divided by all the other primes.
	weights []Element
	factors []uint64 // room for numerator
}

// newLifter returns a lifter, which is of no use once ctx is done.
func newLifter(ctx context.Context, images []image, margin int) *lifter {
	l := &lifter{
		images: images, tree: newProductTree(images), margin: margin,
		denominator: big.NewInt(1), factors: make([]uint64, len(images)),
	}
	for i := range l.factors {
		l.factors[i] = 1
	}
	cofactors := l.tree.combine(l.factors) // modulo each prime, the product of the others
	for _, im := range images {
		if ctx.Err() != nil {
			break
		}
		weight, _ := im.f.Inv(im.f.residue(cofactors)) // distinct primes make it non-zero
		l.weights = append(l.weights, weight)
	}
	return l
}

// residue returns x modulo the characteristic of f.
func (f Field) residue(x *big.Int) Element {
	p := new(big.Int).SetUint64(f.p)
	return Element{n: p.Mod(x, p).Int64()}
}

func (l *lifter) isShort(x *big.Int) bool { return x.BitLen()+l.margin < l.tree.product.BitLen() }

// row returns the first n entries of row i, times the denominator as it then is.
// They and the denominator are short. It returns nil if it finds none that are.
func (l *lifter) row(ctx context.Context, i, n int) []big.Int {
	numerators := make([]big.Int, n)
	for j := 0; j < n; {
		if ctx.Err() != nil {
			return nil
		}
		x := l.numerator(&numerators[j], i, j)
		switch {
		case l.isShort(x):
			j++
		case l.widen(ctx, x):
			j = 0
		default:
			return nil
		}
	}
	return numerators
}

// numerator sets x to the integer nearest zero that is congruent to entry (i, j)
// times the denominator.
func (l *lifter) numerator(x *big.Int, i, j int) *big.Int {
	for k, im := range l.images {
		l.factors[k] = uint64(im.f.Mul(im.rows[i].At(j), l.weights[k]).n)
	}
	x.Mod(l.tree.combine(l.factors), l.tree.product)
	if below := new(big.Int).Sub(x, l.tree.product); below.CmpAbs(x) < 0 {
		x.Set(below)
	}
	return x
}

// widen multiplies the denominator by a factor that makes x short, and reports
// whether there is one that leaves the denominator short. This is rational
// reconstruction: in Euclid's algorithm on the modulus and x, each remainder is
// congruent to ±x times the factor beside it.
func (l *lifter) widen(ctx context.Context, x *big.Int) bool {
	previous := new(big.Int).Set(l.tree.product)
	remainder := new(big.Int).Abs(x)
	previousFactor := big.NewInt(0)
	factor := big.NewInt(1)
	var quotient, product big.Int
	// A remainder falls as its factor grows. The true one falls further, by a large quotient.
	for remainder.BitLen()+factor.BitLen()+l.margin > l.tree.product.BitLen() {
		if remainder.Sign() == 0 || ctx.Err() != nil {
			return false
		}
		quotient.QuoRem(previous, remainder, previous)
		previousFactor.Add(previousFactor, product.Mul(&quotient, factor))
		previous, remainder = remainder, previous
		previousFactor, factor = factor, previousFactor
	}
	l.scale(factor)
	return l.isShort(l.denominator)
}

// scale multiplies the denominator by a factor.
func (l *lifter) scale(factor *big.Int) {
	l.denominator = new(big.Int).Mul(l.denominator, factor)
	for k, weight := range l.weights {
		f := l.images[k].f
		l.weights[k] = f.Mul(weight, f.residue(factor))
	}
}

// narrowed returns a lifter with l's denominator, and only the primes for rows like this one.
// To find the denominator took about twice as many.
func (l *lifter) narrowed(ctx context.Context, numerators []big.Int) *lifter {
	longest := l.denominator.BitLen()
	for i := range numerators {
		longest = max(longest, numerators[i].BitLen())
	}
	// The second margin allows for longer rows: their vectors are longer by less than that.
	primes := min(len(l.images), (longest+2*l.margin)/primeBits+1)
	narrow := newLifter(ctx, l.images[:primes], l.margin)
	narrow.scale(l.denominator)
	return narrow
}

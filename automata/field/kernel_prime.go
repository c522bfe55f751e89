package field

import "math/bits"

// primeKernel keeps one element of GF(p) in a word. No loop over a row divides
// more than once for each entry of its result.
type primeKernel struct{}

// A wide is a sum of products that is congruent to the true one. Keeping hi
// below p means that it never overflows, and that one division reduces it.
type wide struct{ hi, lo uint64 }

// addProducts adds a·b + c·d, whose high word is below p since p < 2^63.
func (s wide) addProducts(a, b, c, d, p uint64) wide {
	hi, lo := bits.Mul64(a, b)
	lo, carry := bits.Add64(s.lo, lo, 0)
	s.hi, _ = bits.Add64(s.hi, hi, carry)
	hi, s.lo = bits.Mul64(c, d)
	s.lo, carry = bits.Add64(s.lo, lo, 0)
	s.hi, _ = bits.Add64(s.hi, hi, carry)
	s.hi = min(s.hi, s.hi-p) // below p the difference wraps around, and is the greater
	return s
}

func (s wide) reduce(p uint64) uint64 {
	if s.hi == 0 && s.lo < p {
		return s.lo
	}
	_, remainder := bits.Div64(s.hi, s.lo, p)
	return remainder
}

func (primeKernel) pack(f Field, elements []Element) Vector {
	words := make([]uint64, len(elements))
	for i, e := range elements {
		words[i] = uint64(e.n)
	}
	return fromWords(f.p, words)
}

func (primeKernel) shift(v Vector, n int) Vector {
	words := make([]uint64, n+len(v.words))
	copy(words[n:], v.words)
	return fromWords(v.p, words)
}

func (primeKernel) dot(v, w Vector) Element {
	n := min(len(v.words), len(w.words))
	a := v.words[:n]
	b := w.words[:n]
	p := v.p
	var sum wide
	for i := 1; i < n; i += 2 {
		sum = sum.addProducts(a[i-1], b[i-1], a[i], b[i], p)
	}
	if n%2 == 1 {
		sum = sum.addProducts(a[n-1], b[n-1], 0, 0, p)
	}
	return Element{n: int64(sum.reduce(p))}
}

// addScaled multiplies by Shoup's method: with ⌊c·2^64/p⌋ at hand, the quotient
// of c·x by p is known to within one.
func (primeKernel) addScaled(v Vector, c Element, w Vector) Vector {
	p := w.p
	factor := uint64(c.n)
	scaled, _ := bits.Div64(factor, 0, p)
	sum := make([]uint64, max(len(v.words), len(w.words)))
	copy(sum, v.words)
	head := sum[:len(w.words)]
	for i, x := range w.words {
		quotient, _ := bits.Mul64(scaled, x)
		product := factor*x - quotient*p
		total := head[i] + min(product, product-p)
		head[i] = min(total, total-p)
	}
	return fromWords(p, sum)
}

// combine takes the rows two at a time, which halves the traffic to its sums.
func (primeKernel) combine(c Vector, rows []Vector) Vector {
	rows = rows[:min(len(rows), len(c.words))]
	sums := make([]wide, widest(rows))
	p := c.p
	var (
		waiting []uint64 // a row that has no partner yet
		factor  uint64   // and its coefficient
	)
	for i := range rows {
		switch {
		case c.words[i] == 0 || len(rows[i].words) == 0:
		case waiting == nil:
			waiting = rows[i].words
			factor = c.words[i]
		default:
			accumulate(sums, factor, waiting, c.words[i], rows[i].words, p)
			waiting = nil
		}
	}
	accumulate(sums, factor, waiting, 0, nil, p)
	words := make([]uint64, len(sums))
	for j, sum := range sums {
		words[j] = sum.reduce(p)
	}
	return fromWords(p, words)
}

// accumulate adds a·v + b·w to sums.
func accumulate(sums []wide, a uint64, v []uint64, b uint64, w []uint64, p uint64) {
	if len(v) < len(w) {
		a, v, b, w = b, w, a, v
	}
	sums = sums[:len(v)]
	both := sums[:len(w)]
	head := v[:len(w)]
	for j, y := range w {
		both[j] = both[j].addProducts(a, head[j], b, y, p)
	}
	for j := len(w); j < len(v); j++ {
		sums[j] = sums[j].addProducts(a, v[j], 0, 0, p)
	}
}

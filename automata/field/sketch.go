package field

import (
	"context"
	"math/big"
	"math/bits"
)

// A Sketch guesses quickly which vectors over the rationals are independent. It
// works modulo a prime, where numbers cannot grow. The vectors that it accepts are
// independent, but it may refuse one wrongly.
type Sketch struct {
	span     *Span
	reducer  *reducer
	vectors  []Vector // all that were added
	accepted []bool
	basis    []Vector // those that were accepted
}

// NewSketch returns a sketch that has met no vector.
func NewSketch() *Sketch {
	return &Sketch{span: NewSpan(Largest()), reducer: newReducer(largestPrime)}
}

// Add reports whether v is found independent of the vectors accepted so far.
func (s *Sketch) Add(v Vector) bool {
	accepted := s.span.Add(s.reducer.numerators(v))
	s.vectors = append(s.vectors, v)
	s.accepted = append(s.accepted, accepted)
	if accepted {
		s.basis = append(s.basis, v)
	}
	return accepted
}

// Solve returns what [Basis.Express] gives for each vector added, exactly, and so
// proves the guesses right. It solves modulo ever more primes, until the residues
// determine the rationals.
//
// It returns nil if a guess was wrong, if a [Basis] is the faster, as it is on
// small numbers, or if ctx is done.
func (s *Sketch) Solve(ctx context.Context) []Vector {
	if !s.hasLargeMinors() {
		return nil
	}
	var images []image
	margin := s.margin()
	wanted := margin/primeBits + 2 // the fewest primes that hold the margin and a result
	for p := uint64(largestPrime); ctx.Err() == nil; p = previousPrime(p) {
		rows, refuted := s.solveModulo(ctx, p)
		if refuted {
			return nil
		}
		if rows != nil {
			images = append(images, image{Field{p}, rows})
		}
		if len(images) < wanted {
			continue
		}
		if solution := s.lift(ctx, newLifter(ctx, images, margin)); solution != nil {
			return solution
		}
		wanted += 1 + wanted/primeGrowth
	}
	return nil
}

const (
	// Elimination over the rationals meets numbers as long as the minors of the
	// basis. It beats the primes if few rows add to those, or if they stay short.
	minDenseRows = 12
	minMinorBits = 512
	// primeGrowth sets the share of primes to add after a failed lift: one in six.
	// Fewer would mean more failures, and more would overshoot.
	primeGrowth = 6
	// primeBits is the length of each prime.
	primeBits = 63
)

func (s *Sketch) hasLargeMinors() bool {
	denseRows, minorBits := 0, 0
	for _, v := range s.basis {
		if entries, longest := v.measure(); entries > 1 {
			denseRows++
			minorBits += longest + bits.Len(uint(entries))/2 // Hadamard's bound
		}
	}
	return denseRows >= minDenseRows && minorBits >= minMinorBits
}

// measure returns how many numerators are not zero, and the bits of the longest.
func (v Vector) measure() (entries, longest int) {
	for i := range v.Len() {
		if length := v.ratio.numerators[i].BitLen(); length > 0 {
			entries++
			longest = max(longest, length)
		}
	}
	return entries, longest
}

// margin returns by how many bits integers x and d must fall short of a modulus,
// for the congruence Σ x[j]·basis[j] ≡ d·v between numerators to be an equation:
// the two sides then differ by less than the modulus.
func (s *Sketch) margin() int {
	const spare = 64 // bits, so that a residue is hardly ever that short by chance
	longest := 0
	for _, v := range s.vectors {
		_, length := v.measure()
		longest = max(longest, length)
	}
	return longest + bits.Len(uint(len(s.basis)+1)) + spare
}

// solveModulo expresses the vectors' numerators in those of the basis, modulo p.
// The rows are nil if the basis is singular there, or if p refutes a guess.
func (s *Sketch) solveModulo(ctx context.Context, p uint64) (rows []Vector, refuted bool) {
	width := 0
	for _, v := range s.vectors {
		width = max(width, v.Len())
	}
	basis := NewBasis(Field{p}, width)
	reducer := newReducer(p)
	for i, v := range s.vectors {
		row, added := basis.Express(reducer.numerators(v))
		if added != s.accepted[i] || ctx.Err() != nil {
			return nil, added && !s.accepted[i]
		}
		rows = append(rows, row)
	}
	return rows, false
}

// lift returns the coefficients over the rationals, or nil if it needs more primes.
func (s *Sketch) lift(ctx context.Context, full *lifter) []Vector {
	l := full
	solution := make([]Vector, len(s.vectors))
	rank := 0
	for i, v := range s.vectors {
		switch {
		case s.accepted[i]:
			solution[i] = Q().Unit(rank)
			rank++
		case !v.IsZero():
			numerators := l.row(ctx, i, rank)
			if numerators == nil && l != full {
				l = full
				numerators = l.row(ctx, i, rank)
			}
			if numerators == nil {
				return nil
			}
			if l == full {
				l = full.narrowed(ctx, numerators)
			}
			for j := range numerators { // the primes saw no denominators
				numerators[j].Mul(&numerators[j], s.basis[j].ratio.denominator)
			}
			solution[i] = lowestTerms(numerators, new(big.Int).Mul(l.denominator, v.ratio.denominator))
		}
	}
	return solution
}

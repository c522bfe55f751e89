package numeric

import (
	"math"

	"gonum.org/v1/gonum/mat"

	"github.com/nerode/nerode/automata"
)

// A Spectrum is the singular values of a block of the Hankel matrix, the largest first.
type Spectrum []float64

// Spectrum returns that of the block in these rows and columns. It is NaN if the block overflows.
func (f Function) Spectrum(rows, columns []automata.Word) Spectrum {
	if len(rows) == 0 || len(columns) == 0 {
		return nil
	}
	at := f.Block(rows, columns)
	block := mat.NewDense(len(rows), len(columns), nil)
	block.Apply(func(i, j int, _ float64) float64 { return at(i, j) }, block)
	var svd mat.SVD
	if sum := mat.Sum(block); math.IsNaN(sum) || math.IsInf(sum, 0) || !svd.Factorize(block, mat.SVDNone) {
		return Spectrum{math.NaN()}
	}
	return svd.Values(nil)
}

// noise is the share of the largest singular value below which another is rounding error. It is
// about 450ε, and the SVD of a block of some hundred rows errs by less.
const noise = 1e-13

// Rank counts the singular values that are more than rounding error.
func (s Spectrum) Rank() (rank int) {
	for rank < len(s) && s[rank] > noise*s[0] {
		rank++
	}
	return rank
}

// Least returns the smallest singular value that is more than rounding error, or +Inf.
func (s Spectrum) Least() float64 {
	if s.Rank() == 0 {
		return math.Inf(1)
	}
	return s[s.Rank()-1]
}

// Condition returns the ratio of the largest singular value to the [Spectrum.Least], or 1.
func (s Spectrum) Condition() float64 {
	if s.Rank() == 0 {
		return 1
	}
	return s[0] / s.Least()
}

// gap is how far above the tolerance a singular value is clearly not zero.
const gap = 10

// IsClear reports whether the rank is beyond dispute: each singular value is rounding error,
// or is well above the tolerance both as it stands and as a share of the largest.
func (s Spectrum) IsClear(tolerance float64) bool {
	return len(s) == 0 || s.Least() >= gap*tolerance*max(s[0], 1)
}

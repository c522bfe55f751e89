package numeric

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
)

// A Target is an automaton over R with its reference block: a block of its Hankel matrix that
// has the full rank, in rows and columns that are chosen to be far from dependent.
type Target struct {
	Function
	Rows, Columns []automata.Word
	// Reference is the spectrum of that block.
	Reference Spectrum
}

// TargetOf finds the reference block of an automaton.
func TargetOf(a *automata.Real) Target {
	t := Target{Function: FunctionOf(a)}
	t.Rows = spanning(a.Alphabet(), t.forward, appended)
	t.Columns = spanning(a.Alphabet(), t.backward, prepended)
	t.Reference = t.Spectrum(t.Rows, t.Columns)
	return t
}

func appended(w automata.Word, symbol int) automata.Word  { return append(slices.Clip(w), symbol) }
func prepended(w automata.Word, symbol int) automata.Word { return append(automata.Word{symbol}, w...) }

// A candidate is a word, with the part of its vector that the words chosen do not span.
type candidate struct {
	word     automata.Word
	residual []float64
}

func (c candidate) norm() float64 { return floats.Norm(c.residual, 2) }

// spanning returns words whose vectors span those of all words, by Gram–Schmidt with pivoting.
// After the empty word, each is the extension of an earlier one that adds the most.
func spanning(
	alphabet automata.Alphabet, vectorOf func(automata.Word) vector, extend func(automata.Word, int) automata.Word,
) (words []automata.Word) {
	var directions [][]float64
	candidates := []candidate{{automata.Word{}, vectorOf(nil).rounded()}}
	largest := 0.0
	for len(words) < len(candidates[0].residual) {
		best := slices.MaxFunc(candidates, func(a, b candidate) int { return cmp.Compare(a.norm(), b.norm()) })
		largest = max(largest, best.norm())
		if !(best.norm() > noise*largest) {
			break
		}
		words = append(words, best.word)
		direction := floats.ScaleTo(make([]float64, len(best.residual)), 1/best.norm(), best.residual)
		directions = append(directions, direction)
		for symbol := range alphabet.Len() {
			w := extend(best.word, symbol)
			candidates = append(candidates, candidate{w, vectorOf(w).rounded()})
		}
		for _, c := range candidates {
			for _, d := range directions {
				floats.AddScaled(c.residual, -floats.Dot(c.residual, d), d)
			}
		}
	}
	return words
}

// Scale returns the largest singular value of the reference block, or 1 if that is less.
func (t Target) Scale() float64 {
	if len(t.Reference) == 0 {
		return 1
	}
	return max(t.Reference[0], 1)
}

const (
	// usualTolerance is above the error of a float32, so that only the waivable bound forbids one.
	usualTolerance = 1e-6
	// headroom is how far the least singular value of the reference block is above the tolerance.
	// It leaves room for a learner's own block to be conditioned a thousand times worse.
	headroom = 1e4
)

// Tolerance returns the teacher's tolerance, which is a power of ten. It is relative to the Scale.
func (t Target) Tolerance() float64 {
	most := t.Reference.Least() / t.Scale() / headroom
	if most >= usualTolerance {
		return usualTolerance
	}
	return math.Pow10(int(math.Floor(math.Log10(most))))
}

// minRoom is how far the tolerance must be above the rounding error of the target's weights.
const minRoom = 1e4

// Check returns an error if a right learner could not tell the target's rank in floating point.
func (t Target) Check() error {
	if t.Reference.Least()/t.Scale() >= headroom*minRoom*Epsilon {
		return nil
	}
	const format = "it is too ill conditioned, or too far from 1 in scale, to check a learner in floating point: " +
		"the singular values of its Hankel matrix go from %.2g down to %.2g"
	return fmt.Errorf(format, t.Reference[0], min(t.Reference[0], t.Reference.Least()))
}

// The reference block of a well-conditioned target has its singular values in this range. At rank 2 the
// second may be faint, since there a block has no smaller one that is a product of faint ones.
const (
	maxSingularValue = 32
	minSingularValue = 1.0 / 16
	minFaint         = 1e-5
	faintRank        = 2
)

// IsWellConditioned reports whether the target is as well conditioned as generated ones are.
func (t Target) IsWellConditioned() bool {
	s := t.Reference
	if s.Rank() == 0 {
		return t.Check() == nil
	}
	least := minSingularValue
	if s.Rank() == faintRank {
		least = minFaint
	}
	return minSingularValue <= s[0] && s[0] <= maxSingularValue && s.Least() >= least
}

// How long a teacher may make its counterexamples. Weights that are not all 0 or ±1 make the
// rows of long words vanish, explode or become parallel, and no learner can help that. Nor can it
// help that a wrong hypothesis magnifies rounding for as long as it follows the target.
const (
	maxSteadyLength = 16
	maxOtherLength  = 4
)

// MaxLength returns the length to which the target's counterexamples may be drawn out.
func (f Function) MaxLength(style learners.Style) int {
	if style == learners.Late {
		return maxOtherLength
	}
	for _, m := range f.weights.Matrices {
		for i := range f.weights.Initial {
			row := m.RawRowView(i)
			if sum := floats.Norm(row, 1); sum != 0 && (sum != 1 || floats.Norm(row, math.Inf(1)) != 1) {
				return maxOtherLength
			}
		}
	}
	return maxSteadyLength
}

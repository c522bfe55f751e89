package hankel

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/internal/reals"
)

// A side is the rows of H, or its columns. The code here speaks of rows, and transposes columns.
type side struct {
	isColumns bool
	basis     []automata.Word
	// frontier is ε, and then for each symbol the basis words extended by it.
	frontier []automata.Word
	// coefficients has a row for each word of the frontier, which writes its row of the Hankel
	// matrix as a combination of the basis's.
	coefficients *mat.Dense
}

func indexOf(words []automata.Word, w automata.Word) int {
	return slices.IndexFunc(words, func(x automata.Word) bool { return slices.Equal(w, x) })
}

func (s *side) extend(symbols int) {
	s.frontier = []automata.Word{{}}
	for symbol := range symbols {
		for _, w := range s.basis {
			if s.isColumns {
				s.frontier = append(s.frontier, slices.Concat(automata.Word{symbol}, w))
			} else {
				s.frontier = append(s.frontier, slices.Concat(w, automata.Word{symbol}))
			}
		}
	}
}

const (
	// minGain is the factor by which an exchange must raise the volume of H, and so the bound on
	// the scaled coefficients. A lower one costs more queries, since each exchange has a new frontier.
	minGain = 2
	// maxPasses ends the exchanges even if the changing scales lead them in a circle.
	maxPasses = 16
	// roundoff is a few roundings of a float64.
	roundoff = 0x1p-50
)

// condition exchanges rows and columns of H for words of their frontiers, until H has nearly the
// greatest volume there. That bounds the coefficients, and so the growth of errors in a hypothesis.
// Columns come first, because those from counterexamples are the long words.
func (t *realTable) condition(ctx context.Context) error {
	for pass := 1; ; pass++ {
		exchanged := false
		for _, pair := range [][2]*side{{&t.columns, &t.rows}, {&t.rows, &t.columns}} {
			s := pair[0]
			sizes, err := t.solve(ctx, s, pair[1].basis)
			if err != nil {
				return err
			}
			if pass < maxPasses && s.exchange(ctx, sizes) {
				exchanged = true
			}
		}
		if !exchanged {
			return ctx.Err()
		}
	}
}

// solve finds the coefficients of a side's frontier. It returns the sizes of the rows of its basis,
// followed by those of its frontier.
func (t *realTable) solve(ctx context.Context, s *side, across []automata.Word) (sizes []float64, err error) {
	s.extend(t.Alphabet.Len())
	words := slices.Concat(s.basis, s.frontier)
	all, err := t.sideBlock(ctx, s, words, across)
	if err != nil {
		return nil, err
	}
	rank := len(s.basis)
	h := all.Slice(0, rank, 0, rank).(*mat.Dense)
	frontier := all.Slice(rank, len(words), 0, rank).(*mat.Dense)
	columns := columnSizes(h)
	sizes = trustedSizes(all, columns, across, t.unit())

	divideColumns(all, columns)
	rows := rowSizes(h)
	divideRows(h, rows)
	s.coefficients, err = express(frontier, h)
	if err != nil {
		return nil, fmt.Errorf("%w of %g: at rank %d, %v", learners.ErrPrecision, t.tolerance, rank, err)
	}
	divideColumns(s.coefficients, rows)
	for i, w := range s.frontier {
		if j := indexOf(s.basis, w); j >= 0 { // its rounding, scaled back, could pass for a gain
			clear(s.coefficients.RawRowView(i))
			s.coefficients.Set(i, j, 1)
		}
	}
	return sizes, nil
}

// sideBlock returns the weights with a row for each of a side's words, even if those are columns.
func (t *realTable) sideBlock(ctx context.Context, s *side, words, across []automata.Word) (*mat.Dense, error) {
	if !s.isColumns {
		return t.block(ctx, words, across)
	}
	block, err := t.block(ctx, across, words)
	if err != nil {
		return nil, err
	}
	return mat.DenseCopyOf(block.T()), nil
}

// trustedSizes returns the size of each row, once the columns are scaled alike. A large row has
// large errors, but a small one may be all error. So no row counts as smaller than that of the
// empty word, which follows the basis, nor than the unit, and no column as smaller than that of the
// shortest suffix.
func trustedSizes(m *mat.Dense, columns []float64, suffixes []automata.Word, unit float64) []float64 {
	shortest := 0
	for j, y := range suffixes {
		if len(y) < len(suffixes[shortest]) {
			shortest = j
		}
	}
	scaled := mat.DenseCopyOf(m)
	divideColumns(scaled, atLeast(columns, columns[shortest]))
	sizes := largestInRows(scaled)
	return atLeast(sizes, max(sizes[len(suffixes)], unit/slices.Max(columns)))
}

func atLeast(sizes []float64, floor float64) []float64 {
	raised := make([]float64, len(sizes))
	for i, size := range sizes {
		raised[i] = max(size, floor)
	}
	return raised
}

var errSingular = errors.New("the basis is singular to working precision")

// express solves c·h = rows, with one step of iterative refinement. It clears the coefficients
// that are mere rounding, so that a sparse target gives a sparse hypothesis.
func express(rows, h *mat.Dense) (*mat.Dense, error) {
	var (
		lu                      mat.LU
		c, residual, correction mat.Dense
	)
	lu.Factorize(h.T())
	if math.IsInf(lu.Cond(), 0) || math.IsNaN(lu.Cond()) {
		return nil, errSingular
	}
	// The errors of SolveTo are then only warnings of a large condition number, which a sparse H
	// can owe to its scaling alone. The teacher judges whether the solution serves.
	_ = lu.SolveTo(&c, false, rows.T())
	residual.Mul(mat.DenseCopyOf(h.T()), &c)
	residual.Sub(rows.T(), &residual)
	_ = lu.SolveTo(&correction, false, &residual)
	c.Add(&c, &correction)
	coefficients := mat.DenseCopyOf(c.T())
	for i := range coefficients.RawMatrix().Rows {
		row := coefficients.RawRowView(i)
		rounding := roundoff * reals.Largest(row)
		for j := range row {
			if math.Abs(row[j]) <= rounding {
				row[j] = 0
			}
		}
	}
	return coefficients, nil
}

// exchange is Goreinov and others' maxvol. To put a row in the place of basis row j multiplies the
// volume of H by the row's coefficient j, once all rows have size 1. It reports whether it has
// changed the basis, which must then be solved again.
func (s *side) exchange(ctx context.Context, sizes []float64) (changed bool) {
	rank := len(s.basis)
	gains := mat.DenseCopyOf(s.coefficients)
	for i := range s.frontier {
		floats.Mul(gains.RawRowView(i), sizes[:rank])
	}
	divideRows(gains, sizes[rank:])
	for range rank {
		i, j := largestEntry(gains)
		if !(math.Abs(gains.At(i, j)) > minGain) || ctx.Err() != nil {
			break
		}
		s.basis[j] = s.frontier[i]
		changed = true
		step := slices.Clone(gains.RawRowView(i))
		step[j]--
		eliminate(gains, j, gains.At(i, j), step)
	}
	return changed
}

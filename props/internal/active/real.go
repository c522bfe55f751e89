package active

import (
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/props/internal/engine"
	"github.com/nerode/nerode/props/internal/numeric"
	"github.com/nerode/nerode/props/internal/report"
	"github.com/nerode/nerode/props/page"
)

// RoundingError is the name of the bound on a result over R.
const RoundingError = "rounding-error"

// errNoGap is the error for a basis whose rank depends on the choice of a threshold.
var errNoGap = errors.New("the singular values have no clear gap")

// spectrum returns the singular values of a basis's matrix, rebuilt from the target.
func (r Run) spectrum(b learners.Basis) (numeric.Spectrum, error) {
	if err := learners.Grid(b.Rows, b.Columns).Check(r.Target.Alphabet()); err != nil {
		return nil, fmt.Errorf("the basis matrix cannot be rebuilt: %w", err)
	}
	return r.real.Spectrum(b.Rows, b.Columns), nil
}

func (r Run) numericalRank(b learners.Basis) (int, error) {
	s, err := r.spectrum(b)
	if err == nil && !s.IsClear(r.Tolerance) {
		return 0, errNoGap
	}
	return s.Rank(), err
}

// To first order, solving on the reference block errs by ε·κ. A learner's own block, which it
// need not show, can be worse by a factor that is exponential in the rank. At rank 1 the bound is
// a 4,000th of a float32's ε.
const (
	slack        = 1 << 14
	slackPerRank = 8
)

// condition returns κ of the reference block, or of the result's basis if that is worse.
func (r Run) condition() float64 {
	condition := r.real.Reference.Condition()
	rounds := r.withResult()
	if last := len(rounds) - 1; last >= 0 && rounds[last].Basis != nil {
		s, _ := r.spectrum(*rounds[last].Basis) // basis-rank judges a malformed one
		condition = max(condition, s.Condition())
	}
	return condition
}

// checkRounding holds a result that the teacher would accept to what float64 can achieve. A case
// is outside its premise if that is no tighter than the tolerance.
func checkRounding(r Run) error {
	if r.real == nil {
		return engine.ErrOutside
	}
	condition := r.condition()
	bound := slack * math.Pow(slackPerRank, float64(r.Minimal)) * numeric.Epsilon * condition
	worst := r.real.WorstOnReference(r.Result.(*automata.Real))
	switch {
	case bound >= r.Tolerance || worst.Size > r.Tolerance:
		return engine.ErrOutside
	case worst.Size > bound:
		const format = "the result is less accurate than float64 allows: it is off by %.2g of the scale, " +
			"and at a condition number of %.2g rounding explains at most %.2g"
		return report.OnWord(fmt.Errorf(format, worst.Size, condition, bound), worst.Word, r.Result)
	}
	return nil
}

// conditioning says what a reader needs to judge a failure over R.
func (r Run) conditioning() page.Facts {
	if r.real == nil {
		return nil
	}
	s := r.real.Reference
	const format = "%g; the target has rank %d, and its reference block has the singular values %.3g"
	return page.Facts{{Name: "tolerance", Value: fmt.Sprintf(format, r.Tolerance, s.Rank(), s[:s.Rank()])}}
}

// spectra shows the singular values of each basis, with any in red that make its rank other
// than the dimension of its hypothesis.
func (r Run) spectra() []page.Section {
	if r.real == nil {
		return nil
	}
	table := page.Table{Title: "The singular values of each basis, rebuilt from the target", Corner: "hypothesis"}
	var cells [][]page.Cell
	for i, round := range r.withResult() {
		if round.Basis == nil {
			continue
		}
		s, _ := r.spectrum(*round.Basis) // a malformed one has an empty row
		dimension := round.Hypothesis.Size()
		table.Rows = append(table.Rows, page.Cell{Text: fmt.Sprintf("%d, of dimension %d", i+1, dimension)})
		cells = append(cells, spectrumCells(s, dimension))
		for len(table.Columns) < len(s) {
			table.Columns = append(table.Columns, page.Cell{Text: "σ" + strconv.Itoa(len(table.Columns)+1)})
		}
	}
	table.At = func(i, j int) page.Cell {
		if j >= len(cells[i]) {
			return page.Cell{}
		}
		return cells[i][j]
	}
	return []page.Section{{Heading: "Conditioning", Blocks: []page.Block{r.conditioning(), table}}}
}

func spectrumCells(s numeric.Spectrum, dimension int) []page.Cell {
	cells := make([]page.Cell, len(s))
	for j, value := range s {
		cells[j].Text = fmt.Sprintf("%.3g", value)
		if isKept := j < dimension; isKept != (j < s.Rank()) {
			cells[j].Mark = page.Wrong
		}
	}
	return cells
}

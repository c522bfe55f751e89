package page

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/props/internal/truth"
)

const (
	// maxSystemEntries is the largest P̂ that is rebuilt: its SVD takes some seconds. It
	// allows the paper's suffixes for 512 states and two symbols.
	maxSystemEntries = 1 << 19
	// maxSymbols limits the symbols that get a section, each of which fills a screen.
	maxSymbols = 6
	// breachDigits show an error of a millionth of a small bound.
	breachDigits = 12
)

// leastSquares shows the working of a fit: P̂, and then a section for each symbol.
func leastSquares(ctx context.Context, t *truth.Truth, oracle learners.Oracle, fit *learners.Fit) []Section {
	system := Section{Heading: "The system P̂·Z = B̂"}
	add := func(blocks ...Block) { system.Blocks = append(system.Blocks, blocks...) }
	if err := t.WellFormed(fit); err != nil {
		add(sayf("The fit is malformed: %v.", err))
	}
	claims := Facts{
		{"P̂", count(len(fit.Suffixes), "row") + " and " + count(len(fit.States), "column")},
		{"full rank, by the learner", yesOrNo(fit.FullRank)},
		{"the learner's own bound", significant(fit.ErrorBound)},
		{"‖P̂†‖∞, by the learner", significant(fit.InverseNorm)},
	}
	a, err := analyse(ctx, t, oracle, fit)
	if err != nil {
		add(claims, sayf("The matrices are not shown: %v.", err))
		return []Section{system}
	}
	w := working{a, t.Machine}
	add(Text("The row p_y is the distribution of the state after a long uniform word that ends in y. A symbol σ "+
		"has a transition matrix M_σ, here Z, and p_y·Z = p_yσ. P̂ holds the oracle's estimates of p_y, and B̂ "+
		"those of p_yσ, each within τ. The learner solves for Ẑ by least squares, and rounds it at ½."),
		append(claims, Fact{"‖P̂†‖∞, from the oracle's answers", significant(a.InverseNorm)}),
		w.premise(),
		w.probabilities("P̂: the estimate of p_y", a.P),
	)
	if !a.Solved {
		add(Text("The fit has no solution Ẑ to show."))
	}

	symbols := symbolHeadings(t.Machine.Alphabet())
	for symbol := range symbols {
		if a.Solved {
			symbols[symbol].Mark = w.solution(symbol).mark()
		}
	}
	shown := choose(symbols, maxSymbols)
	if len(shown) < len(symbols) {
		add(sayf("The page leaves out %d of the %d symbols. It keeps first those with an entry in red.",
			len(symbols)-len(shown), len(symbols)))
	}
	sections := []Section{system}
	for _, symbol := range shown {
		sections = append(sections, Section{"The symbol " + symbols[symbol].Text, w.symbol(ctx, symbol)})
	}
	return sections
}

func analyse(
	ctx context.Context, t *truth.Truth, oracle learners.Oracle, fit *learners.Fit,
) (*truth.Analysis, error) {
	if oracle == nil {
		return nil, errors.New("there is no oracle to rebuild them from")
	}
	if len(fit.Suffixes)*len(fit.States) > maxSystemEntries {
		return nil, fmt.Errorf("at most %d entries of P̂ are rebuilt", maxSystemEntries)
	}
	return t.Analyse(ctx, oracle, fit)
}

// A working is a fit that has been rebuilt.
type working struct {
	*truth.Analysis
	target *automata.Machine
}

func (w working) premise() Text {
	if w.Outside != "" {
		return sayf("The bound τ·(1 + ‖z‖₁)·‖P̂†‖∞ does not apply, because %s.", w.Outside)
	}
	return "The columns of P̂ are the whole closed component, and independent. So each column ẑ of Ẑ must be " +
		"within τ·(1 + ‖z‖₁)·‖P̂†‖∞ of the true column z."
}

func (w working) states() []Cell {
	headings := make([]Cell, len(w.Fit.States))
	for i, q := range w.Fit.States {
		headings[i].Text = w.target.Name(q)
	}
	return headings
}

// probabilities shows P̂ or B̂.
func (w working) probabilities(title string, rows [][]float64) Table {
	return Table{
		Title:   title,
		Corner:  `y \ state`,
		Rows:    wordHeadings(w.target.Alphabet(), w.Fit.Suffixes),
		Columns: w.states(),
		At:      func(y, j int) Cell { return Cell{Text: decimal(rows[y][j], w.Tolerance)} },
	}
}

// symbol shows B̂ for one symbol and, if there is one, the solution.
func (w working) symbol(ctx context.Context, symbol int) []Block {
	var blocks []Block
	b, err := w.B(ctx, symbol)
	if err != nil {
		blocks = append(blocks, sayf("B̂ is not shown: %v.", err))
	} else {
		blocks = append(blocks, w.probabilities("B̂: the estimate of p_yσ", b))
	}
	if !w.Solved {
		return blocks
	}
	s := w.solution(symbol)
	return append(blocks,
		s.summary(),
		Tables{
			s.table("Ẑ: the learner's solution", s.estimate),
			s.table("Ẑ rounded at ½", s.rounded),
			s.table("Z: the truth", s.truth),
		},
		s.bounds(),
	)
}

// A solution is Ẑ for one symbol, judged entry by entry.
type solution struct {
	working
	symbol  int
	columns []truth.Column
	// from and to head the rows and columns. Those with an entry at fault are marked.
	from, to           []Cell
	broken, misrounded int // counts of entries
}

func (w working) solution(symbol int) solution {
	s := solution{working: w, symbol: symbol, from: w.states(), to: w.states()}
	for j := range s.to {
		s.columns = append(s.columns, w.Column(symbol, j))
		for i := range s.from {
			broken := s.breaksBound(i, j)
			if broken {
				s.broken++
			}
			misrounded := s.round(i, j) != s.Z(symbol, i, j)
			if misrounded {
				s.misrounded++
			}
			if broken || misrounded {
				s.from[i].Mark = Wrong
				s.to[j].Mark = Wrong
			}
		}
	}
	return s
}

func (s solution) mark() Mark { return wrongIf(s.broken+s.misrounded > 0) }

// breaksTheory reports whether an error in column j breaks τ·(1 + ‖z‖₁)·‖P̂†‖∞.
func (s solution) breaksTheory(err float64, j int) bool {
	return s.Outside == "" && truth.Exceeds(err, s.columns[j].Bound)
}

func (s solution) breaksBound(i, j int) bool {
	err := s.Error(s.symbol, i, j)
	return s.breaksTheory(err, j) || truth.Exceeds(err, s.Fit.ErrorBound)
}

func (s solution) round(i, j int) int {
	if s.Estimate(s.symbol, i, j) > 0.5 {
		return 1
	}
	return 0
}

func (s solution) summary() Facts {
	entries := len(s.from) * len(s.to)
	describe := func(faulty int) string {
		if faulty == 0 {
			return "none"
		}
		return fmt.Sprintf("%d of %d, in red", faulty, entries)
	}
	return Facts{
		{"entries of Ẑ that break a bound", describe(s.broken)},
		{"entries that round wrongly", describe(s.misrounded)},
	}
}

func (s solution) table(title string, at func(i, j int) Cell) Table {
	return Table{Title: title, Corner: `from \ to`, Rows: s.from, Columns: s.to, At: at}
}

func (s solution) estimate(i, j int) Cell {
	z := s.Estimate(s.symbol, i, j)
	if s.breaksBound(i, j) { // perhaps by too little for four decimals to show
		return Cell{strconv.FormatFloat(z, 'g', breachDigits, 64), Wrong}
	}
	return Cell{Text: decimal(z, math.Inf(1))}
}

func (s solution) rounded(i, j int) Cell {
	return Cell{strconv.Itoa(s.round(i, j)), wrongIf(s.round(i, j) != s.Z(s.symbol, i, j))}
}

func (s solution) truth(i, j int) Cell { return Cell{Text: strconv.Itoa(s.Z(s.symbol, i, j))} }

// bounds sets each column's error against both bounds.
func (s solution) bounds() Table {
	return Table{
		Title:   "The error of each column, and its bounds",
		Corner:  "column",
		Rows:    Headings("‖z‖₁", "error ‖ẑ − z‖∞", "τ·(1 + ‖z‖₁)·‖P̂†‖∞", "the learner's own bound"),
		Columns: s.to,
		At: func(row, j int) Cell {
			c := s.columns[j]
			theory := wrongIf(s.breaksTheory(c.Error, j))
			own := wrongIf(truth.Exceeds(c.Error, s.Fit.ErrorBound))
			column := [...]Cell{
				{Text: strconv.Itoa(c.Sources)},
				{significant(c.Error), max(theory, own)},
				{significant(c.Bound), theory},
				{significant(s.Fit.ErrorBound), own},
			}
			return column[row]
		},
	}
}

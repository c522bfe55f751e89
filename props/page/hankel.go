package page

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
	"github.com/nerode/nerode/learners"
)

const (
	// maxHankelEntries keeps the answers for one matrix within about 100 MB.
	maxHankelEntries = 1 << 20
	// hankelTime limits the work on one basis. Size alone does not, because over Q the
	// numbers grow to hundreds of digits.
	hankelTime = 2 * time.Second
)

func hankelLegend() Section {
	return Section{"How to read the rounds", []Block{
		Text("The learner's basis is a list of rows x and a list of columns y. The matrix H has the " +
			"target's weight f(xy) in row x and column y, and is rebuilt here from the target's answers. " +
			"Rows and columns that are new since the basis before are blue. Those that make H singular are red."),
		Text("Bshouty and Kushilevitz's hypothesis has a state for each row of H, in order. Its weights from " +
			"the state of x on a symbol σ are the coefficients that write the row of xσ as a combination of the " +
			"rows of H. Each counterexample must raise the rank of H."),
	}}
}

// basis shows the Hankel matrix of a basis, which may be nil, against the one before.
func (r run) basis(ctx context.Context, b, previous *learners.Basis) []Block {
	if b == nil {
		return nil
	}
	size := fmt.Sprintf("%d×%d", len(b.Rows), len(b.Columns))
	if len(b.Rows) == 0 || len(b.Columns) == 0 {
		return []Block{sayf("H is %s, so it is empty and has rank 0.", size)}
	}
	if previous == nil {
		previous = &learners.Basis{}
	}
	ctx, cancel := context.WithTimeout(ctx, hankelTime)
	defer cancel()
	matrix, err := r.matrix(ctx, *b)
	if err != nil {
		return []Block{sayf("H is %s, and is not shown: %v.", size, err)}
	}
	alphabet := r.teacher.Problem().Alphabet
	h := Table{
		Title:   "H: the weight f(xy)",
		Corner:  `x \ y`,
		Rows:    wordHeadings(alphabet, b.Rows),
		Columns: wordHeadings(alphabet, b.Columns),
	}
	markNew(h.Rows, b.Rows, previous.Rows)
	markNew(h.Columns, b.Columns, previous.Columns)
	h.At = func(i, j int) Cell {
		return Cell{matrix.text(i, j), max(h.Rows[i].Mark, h.Columns[j].Mark)}
	}
	rank := sayf("H is %s. %s", size, matrix.describeRank(ctx, h))

	successors, err := r.successors(ctx, *b, h.Columns)
	if err != nil {
		return []Block{rank, h, sayf("The rows xσ are not shown: %v.", err)}
	}
	return []Block{rank, Tables{h, successors}}
}

// A hankelBlock is a part of the Hankel matrix, in an exact field or over R.
type hankelBlock interface {
	text(row, column int) string
	// describeRank may mark the headings of the block's table.
	describeRank(context.Context, Table) string
}

type exactBlock struct {
	field field.Field
	rows  []field.Vector
}

func (b exactBlock) text(row, column int) string { return b.rows[row].At(column).String() }

func (r run) matrix(ctx context.Context, b learners.Basis) (hankelBlock, error) {
	if len(b.Rows)*len(b.Columns) > maxHankelEntries {
		return nil, fmt.Errorf("at most %d entries are rebuilt", maxHankelEntries)
	}
	if r.teacher.Problem().Real {
		return newRealBlock(ctx, r.teacher, b)
	}
	rows, err := b.Matrix(ctx, r.teacher)
	return exactBlock{r.teacher.Problem().Field, rows}, err
}

// successors returns the rows xσ, from which the paper solves for its hypothesis.
func (r run) successors(ctx context.Context, b learners.Basis, columns []Cell) (Table, error) {
	alphabet := r.teacher.Problem().Alphabet
	t := Table{Title: "The rows xσ: the weight f(xσy)", Corner: `x · σ \ y`, Columns: columns}
	var words []automata.Word
	for _, x := range b.Rows {
		for symbol := range alphabet.Len() {
			words = append(words, append(slices.Clip(x), symbol))
			heading := alphabet.Format(x) + " · " + alphabet.Format(automata.Word{symbol})
			t.Rows = append(t.Rows, Cell{Text: heading})
		}
	}
	matrix, err := r.matrix(ctx, learners.Basis{Rows: words, Columns: b.Columns})
	t.At = func(i, j int) Cell { return Cell{Text: matrix.text(i, j)} }
	return t, err
}

func wordHeadings(alphabet automata.Alphabet, words []automata.Word) []Cell {
	headings := make([]Cell, len(words))
	for i, w := range words {
		headings[i].Text = alphabet.Format(w)
	}
	return headings
}

// markNew marks the headings of the words that were not there before. A word that was
// there once and is now there twice is new the second time.
func markNew(headings []Cell, words, before []automata.Word) {
	unmatched := map[string]int{}
	for _, w := range before {
		unmatched[fmt.Sprint(w)]++
	}
	for i, w := range words {
		key := fmt.Sprint(w)
		if unmatched[key] == 0 {
			headings[i].Mark = New
		} else {
			unmatched[key]--
		}
	}
}

// describeRank says what the rank of H is. If that is not full, it also marks and names
// the rows and columns that add nothing to those before them.
func (b exactBlock) describeRank(ctx context.Context, h Table) string {
	const late = "The time for finding its rank ran out."
	f := b.field
	rows, err := dependent(ctx, f, b.rows)
	if err != nil {
		return late
	}
	rank := len(h.Rows) - len(rows)
	if rank == min(len(h.Rows), len(h.Columns)) {
		return fmt.Sprintf("It has rank %d over %s, which is full.", rank, f)
	}
	columns, err := dependent(ctx, f, f.Transpose(b.rows, len(h.Columns)))
	if err != nil {
		return late
	}
	return fmt.Sprintf("It has rank %d over %s, so it is singular. %s %s",
		rank, f, blame("row", h.Rows, rows), blame("column", h.Columns, columns))
}

// dependent lists the vectors that are combinations of those before them.
func dependent(ctx context.Context, f field.Field, vectors []field.Vector) ([]int, error) {
	var indices []int
	span := field.NewSpan(f)
	for i, v := range vectors {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		independent := span.Add(v)
		if !independent {
			indices = append(indices, i)
		}
	}
	return indices, nil
}

// blame marks the headings of dependent rows or columns, and names them in a sentence.
func blame(line string, headings []Cell, indices []int) string {
	names := make([]string, len(indices))
	for k, i := range indices {
		headings[i].Mark = Wrong
		names[k] = fmt.Sprintf("%d (%s)", i+1, headings[i].Text)
	}
	list := strings.Join(names, ", ")
	if len(names) == 1 {
		return fmt.Sprintf("Its %s %s is zero or a combination of the %[1]ss before it.", line, list)
	}
	return fmt.Sprintf("Its %ss %s are each zero or a combination of the %[1]ss before.", line, list)
}

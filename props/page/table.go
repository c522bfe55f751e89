package page

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A table is cut to about what one screen can show.
const (
	maxRows    = 40
	maxColumns = 12
)

// A Table is a grid with a heading for each row and column. Of a large one the page shows
// a part, and says so. It keeps first the rows and columns whose headings are marked.
type Table struct {
	Title string
	// Corner is the heading above the headings of the rows.
	Corner        string
	Rows, Columns []Cell
	// At returns an entry. It is called only for those that are shown.
	At func(row, column int) Cell
}

// Tables stand side by side.
type Tables []Table

// A Cell is an entry or a heading of a [Table].
type Cell struct {
	Text string
	Mark Mark
}

// A Mark draws the eye to a cell.
type Mark uint8

// The marks, from the weakest to the strongest.
const (
	Plain Mark = iota
	New        // in blue: it was not there before
	Wrong      // in red: it is at fault
)

// String returns the mark's name, which is also its class in the page's style sheet.
func (m Mark) String() string {
	switch m {
	case New:
		return "new"
	case Wrong:
		return "wrong"
	}
	return "plain"
}

func wrongIf(wrong bool) Mark {
	if wrong {
		return Wrong
	}
	return Plain
}

// Headings returns an unmarked heading for each name.
func Headings(names ...string) []Cell {
	cells := make([]Cell, len(names))
	for i, name := range names {
		cells[i].Text = name
	}
	return cells
}

type tableView struct {
	Title, Corner string
	Columns       []Cell
	Rows          []rowView
	Note          string // on what is left out
}

type rowView struct {
	Heading Cell
	Cells   []Cell
}

func (t Table) view(g *gallery) blockView { return Tables{t}.view(g) }

func (tables Tables) view(*gallery) blockView {
	var v blockView
	for _, t := range tables {
		if len(t.Rows) > 0 && t.At != nil {
			v.Tables = append(v.Tables, t.cut())
		}
	}
	return v
}

// cut lays out the part of a table that is shown.
func (t Table) cut() tableView {
	rows := choose(t.Rows, maxRows)
	columns := choose(t.Columns, maxColumns)
	v := tableView{Title: t.Title, Corner: t.Corner}
	for _, j := range columns {
		v.Columns = append(v.Columns, t.Columns[j])
	}
	for _, i := range rows {
		row := rowView{Heading: t.Rows[i]}
		for _, j := range columns {
			row.Cells = append(row.Cells, t.At(i, j))
		}
		v.Rows = append(v.Rows, row)
	}
	var omitted []string
	if len(rows) < len(t.Rows) {
		omitted = append(omitted, fmt.Sprintf("%d of its %d rows", len(t.Rows)-len(rows), len(t.Rows)))
	}
	if len(columns) < len(t.Columns) {
		omitted = append(omitted, fmt.Sprintf("%d of its %d columns", len(t.Columns)-len(columns), len(t.Columns)))
	}
	if len(omitted) > 0 {
		v.Note = "This table leaves out " + strings.Join(omitted, " and ") + "."
	}
	return v
}

// choose returns, in order, the indices of at most limit headings: those with the
// strongest marks, and among equals the first.
func choose(headings []Cell, limit int) []int {
	chosen := make([]int, len(headings))
	for i := range chosen {
		chosen[i] = i
	}
	slices.SortStableFunc(chosen, func(i, j int) int { return cmp.Compare(headings[j].Mark, headings[i].Mark) })
	chosen = chosen[:min(len(chosen), limit)]
	slices.Sort(chosen)
	return chosen
}

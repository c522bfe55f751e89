package formats

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/nerode/nerode/automata"
)

// A sheet is the top of a table that has no header with known names, so that its cells must
// tell the columns apart.
type sheet struct {
	separator rune
	width     int
	rows      []sheetRow // none is empty
}

type sheetRow struct {
	line  int
	cells []string
}

// findSheet looks for a separator under which most rows have the same number of cells.
func findSheet(head string) (best sheet, found bool) {
	bestRows := 0
	for _, separator := range cellSeparators {
		s := readSheet(head, separator)
		full := countFunc(s.rows, s.isFull)
		if s.width > 1 && mostPass(s.rows, s.isFull) && full > bestRows {
			best = s
			bestRows = full
		}
	}
	return best, bestRows > 0
}

func readSheet(head string, separator rune) sheet {
	s := sheet{separator: separator}
	table := newTableReader(strings.NewReader(head), separator)
	table.LazyQuotes = true // faults are reported when the rows are read in earnest
	rowsOfWidth := map[int]int{}
	for len(s.rows) < linesToJudge {
		cells, err := table.Read()
		if err != nil {
			break
		}
		if !slices.ContainsFunc(cells, isFilled) {
			continue
		}
		line, _ := table.FieldPos(0)
		s.rows = append(s.rows, sheetRow{line, cells})
		rowsOfWidth[len(cells)]++
		if rowsOfWidth[len(cells)] >= rowsOfWidth[s.width] {
			s.width = len(cells)
		}
	}
	return s
}

func (s sheet) isFull(row sheetRow) bool { return len(row.cells) == s.width }

// column returns the cells of a column that are not blank.
func (s sheet) column(i int) (cells []string) {
	for _, row := range s.rows {
		if s.isFull(row) && isFilled(row.cells[i]) {
			cells = append(cells, strings.TrimSpace(row.cells[i]))
		}
	}
	return cells
}

// maxSheetWidth bounds the work of guessing. A wider table needs a header with known names.
const maxSheetWidth = 64

// table finds the header, if there is one, and the columns.
func (s sheet) table(o SampleOptions) (sampleTable, error) {
	t := sampleTable{separator: s.separator, width: s.width}
	if s.width > maxSheetWidth {
		return t, errUnknownColumns(s.rows[0].cells)
	}
	s.dropTitles()
	top := s.rows[0]
	t.above = top.line - 1
	below := sheet{s.separator, s.width, s.rows[1:]}
	if below.hasHeader(top) {
		t.header = top.cells
		t.above = top.line
		s = below
	}
	t.columns = namedColumns(t.header, o)
	if !s.guessColumns(&t, o) {
		return t, errUnknownColumns(top.cells)
	}
	if t.header != nil && t.value != automata.None {
		o.note(fmt.Sprintf("took line %d for a header, with the words under %.40q and their values under %.40q",
			top.line, t.header[t.word], t.header[t.value]))
	}
	return t, nil
}

// dropTitles drops the first rows while they have text in their first cell alone, unless most rows do.
func (s *sheet) dropTitles() {
	labelsFirst := allPass(s.column(0), isLabel) // then such a row has the empty word
	isTitle := func(row sheetRow) bool {
		return !slices.ContainsFunc(row.cells[1:], isFilled) && !(labelsFirst && s.isFull(row))
	}
	if mostPass(s.rows, isTitle) {
		return
	}
	for isTitle(s.rows[0]) {
		s.rows = s.rows[1:]
	}
}

// minRowsToJudge is how many rows it takes before a symbol that none of them has is a surprise.
const minRowsToJudge = 5

// hasHeader reports whether a row above the sheet is its header: it has a known name, or each of
// its cells is unlike the column below.
func (s sheet) hasHeader(top sheetRow) bool {
	if !s.isFull(top) {
		return false
	}
	for i, text := range top.cells {
		if isColumnName(text) && !isOneOfTheLabels(text, s.column(i)) {
			return true
		}
	}
	unlike := 0
	isSure := len(s.rows) >= minRowsToJudge
	for i, text := range top.cells {
		if isBlank(text) {
			continue
		}
		column := s.column(i)
		if !isUnlike(strings.TrimSpace(text), column) {
			return false
		}
		unlike++
		isSure = isSure || allPass(column, isLabel)
	}
	return unlike > 1 && isSure
}

// isOneOfTheLabels tells the label "accept" in a column of such labels from the name of a column.
func isOneOfTheLabels(text string, column []string) bool {
	opposites := []string{"reject", "rejected", "rejecting", "invalid", "negative"}
	return isLabel(text) && slices.ContainsFunc(column, func(label string) bool {
		return slices.Contains(opposites, plainName(label)) || strings.EqualFold(label, text)
	})
}

// isUnlike reports whether a cell has a symbol that no cell of a column has.
func isUnlike(text string, column []string) bool {
	if isLabel(text) && mostPass(column, isLabel) || slices.Contains(emptyWords, text) {
		return false
	}
	all := strings.Join(column, " ")
	if allPass(column, isLabel) || slices.ContainsFunc(column, hasSpace) {
		return !slices.Contains(strings.Fields(all), strings.Fields(text)[0])
	}
	return strings.Trim(text, distinctCharacters(all)) != ""
}

func distinctCharacters(text string) string {
	characters := []rune(text)
	slices.Sort(characters)
	return string(slices.Compact(characters))
}

// guessColumns fills in the columns that no name has told, and reports whether it could.
func (s sheet) guessColumns(t *sampleTable, o SampleOptions) bool {
	open := s.openColumns(t)
	labelled := slices.DeleteFunc(slices.Clone(open), func(i int) bool { return !allPass(s.column(i), isLabel) })
	switch {
	case t.value != automata.None && len(open) == 1:
		t.word = open[0]
	case t.word != automata.None && (len(open) == 0 || o.Kind == automata.Multiplicity): // words alone
	case t.word != automata.None && len(labelled) == 1:
		t.columns = columns{t.word, labelled[0], unnamedRole}
	case t.word != automata.None && len(open) == 1 && o.Kind != 0:
		t.columns = columns{t.word, open[0], unnamedRole}
	case t.word != automata.None || t.value != automata.None:
		return false
	case len(open) == 1 && open[0] > 0 && len(labelled) == 1: // every word is empty
		t.columns = columns{0, open[0], unnamedRole}
	case len(open) == 1:
		t.word = open[0]
	case len(open) == 2 && slices.Equal(labelled, open[:1]):
		t.columns = columns{open[1], open[0], unnamedRole}
	case len(open) == 2:
		t.columns = columns{open[0], open[1], unnamedRole}
	default:
		return false
	}
	return true
}

// openColumns lists the columns that have no role yet, are not empty and do not number the rows.
func (s sheet) openColumns(t *sampleTable) (open []int) {
	for i := range s.width {
		if i != t.word && i != t.value && len(s.column(i)) > 0 {
			open = append(open, i)
		}
	}
	if t.header != nil {
		return slices.DeleteFunc(open, func(i int) bool { return isRowNumberName(t.header[i]) })
	}
	if len(open) > 2 && countsUp(s.column(open[0])) {
		return open[1:]
	}
	return open
}

func countsUp(column []string) bool {
	first, _ := strconv.Atoi(column[0])
	for i, text := range column {
		if text != strconv.Itoa(first+i) {
			return false
		}
	}
	return true
}

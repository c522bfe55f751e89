package formats

import (
	"bufio"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/nerode/nerode/automata"
)

// A sampleTable is a file of rows and columns.
type sampleTable struct {
	columns
	separator rune
	above     int      // the lines before the first row of words
	header    []string // nil if there is none
	width     int
}

// cellSeparators has the comma late, since it may also stand within the cells of the others.
const cellSeparators = "\t;,|"

// maxTitleLines is how far down a header is looked for.
const maxTitleLines = 100

func titleLines(lines []string) []string { return lines[:min(len(lines), maxTitleLines)] }

func newTableReader(r io.Reader, separator rune) *csv.Reader {
	table := csv.NewReader(r)
	table.Comma = separator
	table.FieldsPerRecord = -1
	table.TrimLeadingSpace = separator != '\t'
	return table
}

// findNamedTable looks for a header that names both the words and their values.
func findNamedTable(head string, o SampleOptions) (t sampleTable, found bool) {
	number := 0
	for line := range strings.Lines(head) {
		number++
		if number > maxTitleLines {
			break
		}
		for _, separator := range cellSeparators {
			names, _ := newTableReader(strings.NewReader(line), separator).Read()
			if c := namedColumns(names, o); c.areBothKnown() {
				c.noteRivals(names, o)
				t = sampleTable{columns: c, separator: separator, above: number, header: names, width: len(names)}
				return t, true
			}
		}
	}
	return sampleTable{}, false
}

func (t sampleTable) layout() fileLayout { return fileLayout{read: t.read, role: t.role} }

func (t sampleTable) read(in io.Reader, add func(*record) error) error {
	// Without a limit on each row, a quote that is never closed would take in the whole file.
	const maxRow = 2 * preview
	row := &io.LimitedReader{R: in, N: maxRow}
	lines := bufio.NewReaderSize(row, streamBuffer)
	for range t.above {
		if _, err := lines.ReadString('\n'); err != nil && !errors.Is(err, io.EOF) {
			return err
		}
	}
	table := newTableReader(lines, t.separator)
	table.ReuseRecord = true
	var r record
	for {
		row.N = maxRow
		cells, err := table.Read()
		if bad, ok := errors.AsType[*csv.ParseError](err); ok {
			return atLine(t.above+bad.StartLine, bad.Err)
		}
		switch {
		case row.N <= 0:
			return fmt.Errorf("after line %d: %w", r.line, errLongLine)
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		case t.passesOver(cells):
			continue
		}
		line, _ := table.FieldPos(0)
		r.line = t.above + line
		if err := t.fill(&r, cells); err != nil {
			return atLine(r.line, err)
		}
		if err := add(&r); err != nil {
			return atLine(r.line, err)
		}
	}
}

// passesOver reports whether a row is empty, or is the header again, as in files that were joined.
func (t sampleTable) passesOver(cells []string) bool {
	return !slices.ContainsFunc(cells, isFilled) || slices.EqualFunc(cells, t.header, strings.EqualFold)
}

func (t sampleTable) fill(r *record, cells []string) error {
	switch {
	case len(cells) <= max(t.word, t.value):
		return fmt.Errorf("the row has %d cells, and so no word or no value", len(cells))
	case t.role != stateRole && len(cells) > t.width && slices.ContainsFunc(cells[t.width:], isFilled):
		return fmt.Errorf("the row has %d cells, not %d: put a cell with %q in it between double quotes",
			len(cells), t.width, t.separator)
	}
	r.word.text = cells[t.word]
	if t.value != automata.None {
		r.value.text = strings.TrimSpace(cells[t.value])
		r.value.missing = r.value.text == ""
	}
	return nil
}

package formats

import (
	"bufio"
	"encoding/csv"
	"fmt"
	"io"
	"iter"
	"strconv"
	"strings"
	"unicode"

	"github.com/nerode/nerode/automata"
)

// A SampleLayout is a format of (word, state) pairs.
type SampleLayout uint8

// The layouts that [WriteSamples] writes and [ReadSamples] reads.
const (
	CSV SampleLayout = iota
	TSV
	JSONLines
)

// WriteSamples writes words of a machine with its states. A table has spaces between
// symbols, so that a spreadsheet takes no word for a number. It refuses names that
// a table would change, or a spreadsheet run as formulas: JSON Lines holds any.
func WriteSamples(out io.Writer, layout SampleLayout, m *automata.Machine, pairs iter.Seq2[automata.Word, int]) error {
	buffer, names := bufio.NewWriterSize(out, 1<<16), m.Alphabet().Names()
	if layout == JSONLines {
		w := jsonWriter{buffer}
		for word, q := range pairs {
			w.WriteString(`{"word": `)
			w.list(len(word), func(i int) { w.text(names[word[i]]) })
			w.WriteString(`, "state": `)
			w.text(m.Name(q))
			if _, err := w.WriteString("}\n"); err != nil {
				return err
			}
		}
		return w.Flush()
	}
	if err := checkCells(m); err != nil {
		return err
	}
	table := csv.NewWriter(buffer)
	if layout == TSV {
		table.Comma = '\t'
	}
	row := []string{"word", "state"}
	if err := table.Write(row); err != nil {
		return err
	}
	var text []byte
	for word, q := range pairs {
		text = text[:0]
		for _, symbol := range word {
			text = append(append(text, ' '), names[symbol]...)
		}
		row[0], row[1] = string(text[min(1, len(text)):]), m.Name(q)
		if err := table.Write(row); err != nil {
			return err
		}
	}
	table.Flush()
	return table.Error()
}

func checkCells(m *automata.Machine) error {
	names := m.Alphabet().Names()
	for q := range m.Size() {
		names = append(names, m.Name(q))
	}
	for i, name := range names {
		_, notNumber := strconv.Atoi(name)
		if name == "" || name != strings.TrimSpace(name) || strings.ContainsFunc(name, unicode.IsControl) ||
			notNumber != nil && strings.ContainsAny(name[:1], "=+-@") || i < m.Alphabet().Len() && strings.ContainsFunc(name, unicode.IsSpace) {
			return fmt.Errorf("the name %q is not safe in a table, where spaces divide symbols and spreadsheets run formulas: write JSON Lines (--to jsonl)", name)
		}
	}
	return nil
}

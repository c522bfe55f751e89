package formats

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
)

// almaContent returns a line without its margins, or nothing if it is a comment.
func almaContent(line string) string {
	line = strings.TrimSpace(line)
	if strings.HasPrefix(line, "//") {
		return ""
	}
	return line
}

// isALMA reports whether, comments aside, the second line is a number and the last
// one a row of numbers. No whole file of another format ends so.
func isALMA(source string) bool {
	const digits = "0123456789"
	var head []string
	for line := range strings.FieldsFuncSeq(source, func(r rune) bool { return r == '\n' || r == '\r' }) {
		if text := almaContent(line); text != "" {
			head = append(head, text)
		}
		if len(head) == 2 {
			break
		}
	}
	if len(head) < 2 || strings.Trim(head[1], digits) != "" {
		return false
	}
	last := ""
	for rest := source; last == ""; { // the head ends the search
		start := strings.LastIndexAny(rest, "\r\n") + 1
		last = almaContent(rest[start:])
		rest = rest[:max(start-1, 0)]
	}
	return strings.Trim(last, digits+" \t") == ""
}

// readALMA reads the alphabet, the dimension, the final vector and a matrix for
// each symbol, a row to a line.
func readALMA(source string) (automata.Automaton, error) {
	type line struct {
		number int
		text   string
	}
	var lines []line
	source = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(source)
	for i, text := range strings.Split(source, "\n") {
		text = almaContent(text)
		if text != "" {
			lines = append(lines, line{i + 1, text})
		}
	}
	n := 0
	if len(lines) >= 2 {
		n, _ = strconv.Atoi(lines[1].text)
	}
	if n < 1 {
		return nil, errors.New(`line 1: unknown format: DOT starts with "digraph", JSON with "{", and ALMA's text with a line of symbols and then a dimension`)
	}
	alphabet, err := automata.NewAlphabet(strings.Fields(lines[0].text)...)
	if err != nil {
		return nil, fmt.Errorf("line %d: %w", lines[0].number, err)
	}
	if err := automata.CheckDimension(n, alphabet.Len()); err != nil {
		return nil, fmt.Errorf("line %d: %w", lines[1].number, err)
	}
	if got, want := len(lines)-2, 1+alphabet.Len()*n; got != want {
		return nil, fmt.Errorf("line %d: %d symbols and dimension %d need %d rows, but there are %d", lines[len(lines)-1].number, alphabet.Len(), n, want, got)
	}
	f := field.GF2()
	var rows []field.Vector
	for _, l := range lines[2:] {
		entries := strings.Fields(l.text)
		if len(entries) != n {
			return nil, wrongLength(fmt.Sprint("line ", l.number), len(entries), n, "dimension")
		}
		row := make([]int64, n)
		for j, entry := range entries {
			if entry != "0" && entry != "1" {
				return nil, fmt.Errorf("line %d: %.20q is neither 0 nor 1", l.number, entry)
			}
			row[j] = int64(entry[0] - '0')
		}
		rows = append(rows, f.Ints(row...))
	}
	return automata.NewWeighted(automata.Weights{
		Field: f, Alphabet: alphabet, Dimension: n,
		Initial: f.Unit(0), Final: rows[0], Matrices: slices.Collect(slices.Chunk(rows[1:], n)),
	})
}

// WriteALMA writes a DFA, or a multiplicity automaton over GF(2), in ALMA's text
// format. That has no state names, and its initial vector is (1, 0, ..., 0): an
// automaton with another one is written in its minimal form.
func WriteALMA(ctx context.Context, out io.Writer, a automata.Automaton) (err error) {
	f := field.GF2()
	if m, ok := a.(*automata.Machine); ok {
		if a, err = m.Weighted(f); err != nil {
			return err
		}
	}
	weighted, ok := a.(*automata.Weighted)
	if !ok || weighted.Field() != f {
		return errors.New("ALMA's format holds only automata over GF(2)")
	}
	symbols := strings.Join(a.Alphabet().Names(), " ")
	if !slices.Equal(strings.Fields(symbols), a.Alphabet().Names()) || symbols == "" || strings.ContainsFunc(symbols, unicode.IsControl) || strings.HasPrefix(symbols, "//") {
		return errors.New("ALMA's format needs at least one symbol, and symbols that are words without spaces")
	}
	w := weighted.Weights()
	if w.Initial.Len() != 1 {
		minimal, err := automata.Minimize(ctx, weighted)
		if err != nil {
			return err
		}
		w = minimal.(*automata.Weighted).Weights()
	}
	buffer, n := bufio.NewWriter(out), max(w.Dimension, 1)
	row := func(v field.Vector) {
		fmt.Fprintln(buffer, strings.Trim(fmt.Sprint(v.Elements(n)), "[]"))
	}
	fmt.Fprintf(buffer, "// alphabet\n%s\n// dimension\n%d\n// final vector\n", symbols, n)
	row(w.Final)
	for symbol, rows := range w.Matrices {
		fmt.Fprintf(buffer, "// matrix of %s\n", w.Alphabet.Name(symbol))
		for _, v := range append(rows, field.Vector{})[:n] {
			row(v)
		}
	}
	return buffer.Flush()
}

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
	return isDigits(secondContent(source)) && strings.Trim(lastContent(source), decimalDigits+" \t") == ""
}

// secondContent returns the second line that is neither blank nor a comment, if there is one.
func secondContent(source string) string {
	isLineBreak := func(r rune) bool { return r == '\n' || r == '\r' }
	hasFirst := false
	for line := range strings.FieldsFuncSeq(source, isLineBreak) {
		text := almaContent(line)
		if text == "" {
			continue
		}
		if hasFirst {
			return text
		}
		hasFirst = true
	}
	return ""
}

// lastContent returns the last line that is neither blank nor a comment, if there is one.
func lastContent(source string) string {
	for source != "" {
		lineBreak := strings.LastIndexAny(source, "\r\n")
		if text := almaContent(source[lineBreak+1:]); text != "" {
			return text
		}
		source = source[:max(lineBreak, 0)]
	}
	return ""
}

// An almaLine is a line that is neither blank nor a comment.
type almaLine struct {
	number int
	text   string
}

func almaLines(source string) (lines []almaLine) {
	source = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(source)
	for i, line := range strings.Split(source, "\n") {
		if text := almaContent(line); text != "" {
			lines = append(lines, almaLine{number: i + 1, text: text})
		}
	}
	return lines
}

// errUnknownFormat is ALMA's error, since a file that looks like nothing else is tried as that.
var errUnknownFormat = errors.New(`line 1: unknown format: DOT starts with "digraph", JSON with "{", ` +
	"and ALMA's text with a line of symbols and then a dimension")

// almaHeaderLines counts the line of symbols and the line of the dimension.
const almaHeaderLines = 2

// readALMA reads the alphabet, the dimension, the final vector and a matrix for
// each symbol, a row to a line.
func readALMA(source string) (automata.Automaton, error) {
	lines := almaLines(source)
	if len(lines) < almaHeaderLines {
		return nil, errUnknownFormat
	}
	alphabet, dimension, err := readALMAHeader(lines[0], lines[1])
	if err != nil {
		return nil, err
	}
	body := lines[almaHeaderLines:]
	if want := 1 + alphabet.Len()*dimension; len(body) != want {
		const format = "%d symbols and dimension %d need %d rows, but there are %d"
		last := lines[len(lines)-1]
		return nil, atLine(last.number, fmt.Errorf(format, alphabet.Len(), dimension, want, len(body)))
	}
	rows := make([]field.Vector, len(body))
	for i, line := range body {
		rows[i], err = line.bits(dimension)
		if err != nil {
			return nil, err
		}
	}
	return automata.NewWeighted(automata.Weights{
		Field:     field.GF2(),
		Alphabet:  alphabet,
		Dimension: dimension,
		Initial:   field.GF2().Unit(0),
		Final:     rows[0],
		Matrices:  slices.Collect(slices.Chunk(rows[1:], dimension)),
	})
}

func readALMAHeader(symbols, size almaLine) (alphabet automata.Alphabet, dimension int, err error) {
	dimension, _ = strconv.Atoi(size.text) // 0 for what is no number, and the largest int for a larger one
	if dimension < 1 {
		return alphabet, 0, errUnknownFormat
	}
	alphabet, err = automata.NewAlphabet(strings.Fields(symbols.text)...)
	if err != nil {
		return alphabet, 0, atLine(symbols.number, err)
	}
	if err := automata.CheckDimension(dimension, alphabet.Len()); err != nil {
		return alphabet, 0, atLine(size.number, err)
	}
	return alphabet, dimension, nil
}

// bits reads a row over GF(2).
func (l almaLine) bits(dimension int) (field.Vector, error) {
	entries := strings.Fields(l.text)
	if len(entries) != dimension {
		return field.Vector{}, wrongLength(fmt.Sprint("line ", l.number), len(entries), dimension, "dimension")
	}
	row := make([]int64, dimension)
	for j, entry := range entries {
		switch entry {
		case "0":
		case "1":
			row[j] = 1
		default:
			return field.Vector{}, atLine(l.number, fmt.Errorf("%.20q is neither 0 nor 1", entry))
		}
	}
	return field.GF2().Ints(row...), nil
}

// WriteALMA writes a DFA, or a multiplicity automaton over GF(2), in ALMA's text
// format. That has no state names, and its initial vector is (1, 0, ..., 0): an
// automaton with another one is written in its minimal form.
func WriteALMA(ctx context.Context, out io.Writer, a automata.Automaton) error {
	weighted, err := overGF2(a)
	if err != nil {
		return err
	}
	if !fitsALMA(a.Alphabet()) {
		return errors.New("ALMA's format needs at least one symbol, and symbols that are words without spaces")
	}
	w := weighted.Weights()
	startsInFirstState := w.Initial.Len() == 1 // a vector's length leaves out its last zeros
	if !startsInFirstState {
		minimal, err := automata.Minimize(ctx, weighted)
		if err != nil {
			return err
		}
		w = minimal.(*automata.Weighted).Weights()
	}
	return writeALMAWeights(out, w)
}

func overGF2(a automata.Automaton) (*automata.Weighted, error) {
	switch a := a.(type) {
	case *automata.Machine:
		return a.Weighted(field.GF2())
	case *automata.Weighted:
		if a.Field() == field.GF2() {
			return a, nil
		}
	}
	return nil, errors.New("ALMA's format holds only automata over GF(2)")
}

// fitsALMA reports whether a line of the symbols, with spaces between them, reads back as they are.
func fitsALMA(alphabet automata.Alphabet) bool {
	line := strings.Join(alphabet.Names(), " ")
	if almaContent(line) == "" || strings.ContainsFunc(line, unicode.IsControl) {
		return false
	}
	return slices.Equal(strings.Fields(line), alphabet.Names())
}

// writeALMAWeights writes all but the initial vector. ALMA has no dimension 0, so the zero
// function gets one state whose weights are zero.
func writeALMAWeights(out io.Writer, w automata.Weights) error {
	buffer := bufio.NewWriter(out)
	dimension := max(w.Dimension, 1)
	writeRow := func(row field.Vector) {
		inBrackets := fmt.Sprint(row.Elements(dimension))
		fmt.Fprintln(buffer, strings.Trim(inBrackets, "[]"))
	}
	fmt.Fprintf(buffer, "// alphabet\n%s\n", strings.Join(w.Alphabet.Names(), " "))
	fmt.Fprintf(buffer, "// dimension\n%d\n", dimension)
	fmt.Fprintln(buffer, "// final vector")
	writeRow(w.Final)
	for symbol, rows := range w.Matrices {
		fmt.Fprintf(buffer, "// matrix of %s\n", w.Alphabet.Name(symbol))
		if w.Dimension == 0 {
			writeRow(field.Vector{})
		}
		for _, row := range rows {
			writeRow(row)
		}
	}
	return buffer.Flush()
}

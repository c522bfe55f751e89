package formats

import (
	"bufio"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/nerode/nerode/automata"
)

// A SampleLayout is a format of samples.
type SampleLayout uint8

// The layouts that [WriteSamples] writes. The first three hold any values.
const (
	CSV SampleLayout = iota
	TSV
	JSONLines
	Abbadingo // labels, or a Moore machine's last outputs
	StaMinA   // labels
	PAutomaC  // words alone
	WordList  // words alone, one on each line
)

// SampleValues says what is written beside each word.
type SampleValues uint8

// The values of a sample.
const (
	// WithStates gives the state that the word reaches.
	WithStates SampleValues = iota
	// WithLabels gives the machine's value: a DFA's label, a Moore machine's last output, or a
	// Mealy machine's output for each symbol.
	WithLabels
	// WithTraces gives every output of a Moore or Mealy machine on the way.
	WithTraces
	// WordsAlone gives nothing.
	WordsAlone
)

// A SampleFormat says how to write a sample.
type SampleFormat struct {
	Layout SampleLayout
	Values SampleValues
	// Count is the number of words, which Abbadingo and PAutomaC files state first.
	Count int
}

// WriteSamples writes words with what a complete machine does on them. A semiautomaton starts
// in its first state. A multiplicity automaton gives only its alphabet, to words alone.
//
// A table has spaces between symbols, so that a spreadsheet takes no word for a number. Names
// that a layout would change, or a spreadsheet run as formulas, are refused: JSON Lines holds any.
func WriteSamples(out io.Writer, f SampleFormat, a automata.Automaton, words iter.Seq[automata.Word]) error {
	w := &sampleWriter{jsonWriter: jsonWriter{bufio.NewWriterSize(out, streamBuffer)}, SampleFormat: f, source: a}
	w.m, _ = a.(*automata.Machine)
	if err := w.checkValues(); err != nil {
		return err
	}
	if err := w.checkNames(); err != nil {
		return err
	}
	if err := w.header(); err != nil {
		return err
	}
	for word := range words {
		if err := a.Alphabet().Check(word); err != nil {
			return err
		}
		w.run(word)
		if err := w.line(); err != nil {
			return err
		}
	}
	return w.Flush()
}

type sampleWriter struct {
	jsonWriter
	SampleFormat
	source automata.Automaton
	m      *automata.Machine // the source, if it is a machine
	table  *csv.Writer
	// The current word, and its state, label or outputs.
	symbols, values []string
}

func (w *sampleWriter) checkValues() error {
	kind := w.source.Kind()
	hasOutputs := kind == automata.Moore || kind == automata.Mealy
	switch {
	case w.m == nil && w.Values != WordsAlone:
		return errors.New("a multiplicity automaton gives words alone")
	case w.m != nil && (w.m.Size() == 0 || !w.m.IsComplete()):
		return errors.New("sampling needs a complete machine")
	case w.Values == WithLabels && kind == automata.Semiautomaton:
		return errors.New("a semiautomaton gives no labels")
	case w.Values == WithTraces && !hasOutputs:
		return fmt.Errorf("only Moore and Mealy machines have traces, and this has the kind %s", kind)
	case w.Layout == Abbadingo && (w.Values != WithLabels || kind == automata.Mealy):
		return errors.New("an Abbadingo file holds only the labels of a DFA or a Moore machine")
	case w.Layout == StaMinA && (w.Values != WithLabels || kind != automata.DFA):
		return errors.New("a StaMinA file holds only the labels of a DFA")
	case (w.Layout == PAutomaC || w.Layout == WordList) && w.Values != WordsAlone:
		return errors.New("this format holds words alone")
	}
	return nil
}

// hasLists reports whether a word's value is a list of outputs.
func (w *sampleWriter) hasLists() bool {
	return w.Values == WithTraces || w.Values == WithLabels && w.source.Kind() == automata.Mealy
}

func (w *sampleWriter) isTable() bool { return w.Layout == CSV || w.Layout == TSV }

// valueNames returns the states or the outputs that may be written.
func (w *sampleWriter) valueNames() (names []string) {
	for q := range w.source.Size() {
		switch {
		case w.Values == WithStates:
			names = append(names, w.m.Name(q))
		case w.Values == WordsAlone:
		case w.source.Kind() == automata.Moore:
			names = append(names, w.m.StateOutput(q))
		case w.source.Kind() == automata.Mealy:
			for symbol := range w.source.Alphabet().Len() {
				names = append(names, w.m.EdgeOutput(q, symbol))
			}
		}
	}
	return names
}

func (w *sampleWriter) checkNames() error {
	if w.Layout == JSONLines {
		return nil
	}
	for _, name := range w.source.Alphabet().Names() {
		readsAsEmpty := w.Values != WithStates && slices.Contains(emptyWords, name)
		readsAsOtherLayout := w.Layout == WordList && strings.ContainsAny(name, cellSeparators+`"+-?/`)
		if !w.isSafe(name) || hasSpace(name) || readsAsEmpty || readsAsOtherLayout {
			return w.errUnsafe(name)
		}
	}
	for _, name := range w.valueNames() {
		isAmongOthers := w.hasLists() || w.Layout == Abbadingo
		readsAsNone := w.hasLists() && slices.Contains(emptyWords, name) || w.Layout == Abbadingo && name == "-1"
		if !w.isSafe(name) || isAmongOthers && hasSpace(name) || readsAsNone {
			return w.errUnsafe(name)
		}
	}
	return nil
}

func (w *sampleWriter) isSafe(name string) bool {
	if name == "" || name != strings.TrimSpace(name) || strings.ContainsFunc(name, unicode.IsControl) {
		return false
	}
	_, notNumber := strconv.Atoi(name)
	isFormula := notNumber != nil && strings.ContainsAny(name[:1], "=+-@")
	return !isFormula || !w.isTable()
}

func (w *sampleWriter) errUnsafe(name string) error {
	where := "in this format, which has no quotes"
	if w.isTable() {
		where = "in a table, where spaces divide symbols and spreadsheets run formulas"
	}
	return fmt.Errorf("the name %q is not safe %s: write JSON Lines (--to jsonl)", name, where)
}

// columns returns the names of the word and of its value, if it has one.
func (w *sampleWriter) columns() []string {
	switch {
	case w.Values == WordsAlone:
		return []string{"word"}
	case w.Values == WithStates:
		return []string{"word", "state"}
	case w.hasLists():
		return []string{"word", "outputs"}
	case w.source.Kind() == automata.Moore:
		return []string{"word", "output"}
	}
	return []string{"word", "label"}
}

func (w *sampleWriter) header() error {
	switch w.Layout {
	case CSV, TSV:
		w.table = csv.NewWriter(w.Writer) // which it takes for its own buffer
		if w.Layout == TSV {
			w.table.Comma = '\t'
		}
		return w.table.Write(w.columns())
	case Abbadingo, PAutomaC:
		_, err := fmt.Fprintln(w, w.Count, w.source.Alphabet().Len())
		return err
	}
	return nil
}

// run sets the symbols and the values of a word.
func (w *sampleWriter) run(word automata.Word) {
	m := w.m
	w.symbols = w.symbols[:0]
	w.values = w.values[:0]
	for _, symbol := range word {
		w.symbols = append(w.symbols, w.source.Alphabet().Name(symbol))
	}
	if w.Values == WordsAlone {
		return
	}
	isMooreTrace := w.hasLists() && m.Kind() == automata.Moore
	isMealyTrace := w.hasLists() && m.Kind() == automata.Mealy
	q := max(m.Start(), 0)
	for _, symbol := range word {
		if isMooreTrace {
			w.values = append(w.values, m.StateOutput(q))
		}
		if isMealyTrace {
			w.values = append(w.values, m.EdgeOutput(q, symbol))
		}
		q = m.Next(q, symbol)
	}
	switch {
	case w.Values == WithStates:
		w.values = append(w.values, m.Name(q))
	case m.Kind() == automata.Moore:
		w.values = append(w.values, m.StateOutput(q))
	case m.Kind() == automata.DFA:
		w.values = append(w.values, w.label(m.Accepts(q)))
	}
}

func (w *sampleWriter) label(accepted bool) string {
	switch {
	case w.Layout == JSONLines:
		return strconv.FormatBool(accepted)
	case w.Layout == StaMinA && accepted:
		return "+"
	case w.Layout == StaMinA:
		return "-"
	case accepted:
		return "1"
	}
	return "0"
}

// spaced writes the empty word as ε, which unlike a blank is not lost among empty rows.
func (w *sampleWriter) spaced(names []string) string {
	if len(names) == 0 && w.Values != WithStates {
		return "ε"
	}
	return strings.Join(names, " ")
}

func (w *sampleWriter) line() error {
	length := []string{strconv.Itoa(len(w.symbols))}
	switch w.Layout {
	case CSV, TSV:
		row := []string{w.spaced(w.symbols), w.spaced(w.values)}
		return w.table.Write(row[:len(w.columns())])
	case JSONLines:
		w.object()
	case Abbadingo, PAutomaC:
		w.WriteString(strings.Join(slices.Concat(w.values, length, w.symbols), " "))
	case StaMinA:
		w.WriteString(strings.Join(slices.Concat(w.values, w.symbols), " "))
	default:
		w.WriteString(w.spaced(w.symbols))
	}
	return w.WriteByte('\n')
}

func (w *sampleWriter) object() {
	w.WriteString(`{"word": `)
	w.list(len(w.symbols), func(i int) { w.text(w.symbols[i]) })
	if w.Values != WordsAlone {
		w.WriteString(`, "` + w.columns()[1] + `": `)
	}
	switch {
	case w.Values == WordsAlone:
	case w.hasLists():
		w.list(len(w.values), func(i int) { w.text(w.values[i]) })
	case w.Values == WithLabels && w.source.Kind() == automata.DFA:
		w.WriteString(w.values[0])
	default:
		w.text(w.values[0])
	}
	w.WriteByte('}')
}

package formats

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/nerode/nerode/automata"
)

// A valueReader reads what one file says of each word.
type valueReader struct {
	kind automata.Kind
	// isTrace says that a text holds several outputs, which the splitter divides.
	isTrace bool
	outputs splitter
	// extra is 1 if a Moore machine's traces start with the output of the empty word.
	extra int
	// hasSteps says that each symbol comes with its output, as in coin/click.
	hasSteps bool
	// The labels 0 and -1 both reject, so a file that has both means something else by one.
	sawZero, sawMinusOne bool
	buffer               []string
}

// labels maps the spellings of a label, in lower case, to whether they accept.
var labels = map[string]bool{
	"1": true, "+1": true, "1.0": true, "1,0": true, "1.00": true, "1,00": true,
	"0": false, "-1": false, "−1": false, "0.0": false, "0,0": false, "0.00": false, "0,00": false, "-1.0": false,
	"+": true, "-": false, "−": false, "–": false,
	"true": true, "false": false, "t": true, "f": false,
	"yes": true, "no": false, "y": true, "n": false,
	"accept": true, "reject": false, "accepted": true, "rejected": false, "accepting": true, "rejecting": false,
	"positive": true, "negative": false, "pos": true, "neg": false,
	"valid": true, "invalid": false, "pass": true, "fail": false,
	// A spreadsheet saves true and false in its own language.
	"wahr": true, "falsch": false, "vrai": true, "faux": false, "verdadero": true, "verdadeiro": true,
	"vero": true, "falso": false, "waar": true, "onwaar": false,
}

const unknownLabel = "?"

func isLabel(text string) bool {
	_, found := labels[strings.ToLower(text)]
	return found || text == unknownLabel
}

// findValues settles the kind of a sample, and how its values are written, from its first records.
func findValues(first []record, values columnRole, words splitter, o SampleOptions) (valueReader, error) {
	kind := o.Kind
	if kind == 0 && values == stateRole {
		kind = automata.Semiautomaton
	}
	if kind == 0 && o.Model != nil && values != noRole {
		kind = o.Model.Kind()
		if kind == automata.Multiplicity {
			kind = automata.DFA
		}
	}
	switch {
	case values == noRole:
		return findWordsAlone(first, words, kind)
	case kind == automata.Multiplicity:
		o.note("took the words alone, and passed over their values")
		return valueReader{kind: kind}, nil
	case kind == automata.DFA || kind == automata.Semiautomaton:
		return valueReader{kind: kind}, nil
	}
	c := newValueColumn(first, words)
	mayBeLabels := kind == 0 && (values == labelRole || values == unnamedRole)
	if mayBeLabels && countFunc(c.texts, isLabel) == len(c.rows) {
		return valueReader{kind: automata.DFA}, nil
	}
	if v, found, err := c.findTraces(kind, values); found {
		return v, err
	}
	switch {
	case kind == automata.Mealy:
		return valueReader{kind: kind, isTrace: true, outputs: c.spaced}, nil
	case mayBeLabels && c.hasMistypedLabels():
		return valueReader{kind: automata.DFA}, nil
	case mayBeLabels:
		o.note("took the values for the outputs of a Moore machine: if they are states, pass --kind semiautomaton")
	}
	return valueReader{kind: automata.Moore}, nil
}

// findWordsAlone settles a file that has no column of values.
func findWordsAlone(first []record, words splitter, kind automata.Kind) (valueReader, error) {
	var symbols []string
	if words.division == byCharacter {
		words.division = bySpaces
	}
	for _, r := range first {
		word, _ := words.split(r.word)
		symbols = append(symbols, word...)
	}
	isStep := func(symbol string) bool {
		input, output, _ := strings.Cut(symbol, "/")
		return input != "" && output != ""
	}
	hasLongWords := len(symbols) > countFunc(first, hasWord)
	mayBeMealy := kind == automata.Mealy || kind == 0 && hasLongWords
	switch {
	case kind == automata.Multiplicity:
	case mayBeMealy && allPass(symbols, isStep):
		return valueReader{kind: automata.Mealy, hasSteps: true}, nil
	case kind != 0:
		return valueReader{}, fmt.Errorf("found words alone, and the kind %s needs a value for each: "+
			`write a table with the columns "word", and "label", "output", "outputs" or "state"`, kind)
	}
	return valueReader{kind: automata.Multiplicity}, nil
}

func hasWord(r record) bool { return len(r.word.list) > 0 || isFilled(r.word.text) }

// A valueColumn holds the values of the first records, but for those that are missing.
type valueColumn struct {
	rows   []valueRow
	texts  []string // of those that are not lists
	spaced splitter // for outputs with something between them
}

type valueRow struct {
	symbols int // in the word
	value   cell
}

func newValueColumn(first []record, words splitter) valueColumn {
	var c valueColumn
	for _, r := range first {
		word, err := words.split(r.word)
		if err != nil || r.value.missing {
			continue
		}
		c.rows = append(c.rows, valueRow{len(word), r.value})
		if !r.value.isList {
			c.texts = append(c.texts, r.value.text)
		}
	}
	c.spaced = splitterFor(c.texts, "", nil)
	if words.division == bySeparator && c.spaced.division == byCharacter {
		c.spaced = splitterFor(c.texts, words.separator, nil)
	}
	if c.spaced.division == byCharacter {
		c.spaced.division = bySpaces
	}
	return c
}

// hasMistypedLabels reports whether most values are labels, and the rest are not further classes like 2.
func (c valueColumn) hasMistypedLabels() bool {
	return mostPass(c.texts, isLabel) && !allPass(c.texts, isDigits)
}

// findTraces reports whether the values have an output for each symbol, or for each prefix.
func (c valueColumn) findTraces(kind automata.Kind, values columnRole) (v valueReader, found bool, err error) {
	joined := c.spaced
	joined.division = byCharacter
	for _, outputs := range []splitter{c.spaced, joined} {
		v = valueReader{isTrace: true, outputs: outputs}
		switch {
		case kind != automata.Mealy && c.fits(outputs, 1):
			v.kind = automata.Moore
			v.extra = 1
		case c.fits(outputs, 0):
			v.kind = cmp.Or(kind, automata.Mealy)
		default:
			continue
		}
		isOneLength := allPass(c.rows, func(r valueRow) bool { return r.symbols == c.rows[0].symbols })
		if outputs.division != byCharacter || !isOneLength || values == traceRole || kind == automata.Mealy {
			return v, true, nil
		}
		if kind == 0 {
			return v, true, fmt.Errorf("%.40q may be one output, or one for each character: "+
				`pass --kind moore for the first, or name the column "outputs"`, c.rows[0].value.text)
		}
	}
	if values != traceRole && !slices.ContainsFunc(c.rows, func(r valueRow) bool { return r.value.isList }) {
		return valueReader{}, false, nil
	}
	v, found = c.presumedTraces(kind)
	return v, found, nil
}

// presumedTraces reads values that are named or written as traces, and fit neither count. The words
// are too short to tell, or the counts are wrong, which reading will report.
func (c valueColumn) presumedTraces(kind automata.Kind) (v valueReader, found bool) {
	v = valueReader{kind: cmp.Or(kind, automata.Mealy), isTrace: true, outputs: c.spaced}
	hasStartOutput := func(r valueRow) bool {
		list, _ := c.spaced.split(r.value)
		return len(list) == r.symbols+1
	}
	if kind == 0 && mostPass(c.rows, hasStartOutput) {
		v.kind = automata.Moore
	}
	if v.kind == automata.Moore {
		v.extra = 1
	}
	hasOneOutput := func(r valueRow) bool { return !r.value.isList && !hasSpace(r.value.text) }
	isLong := func(r valueRow) bool { return r.symbols > 1 }
	if allPass(c.rows, hasOneOutput) && slices.ContainsFunc(c.rows, isLong) {
		return valueReader{}, false
	}
	return v, true
}

// fits reports whether most rows have so many more outputs than symbols. Rows that would have one
// output do not count, as they also fit a file of last outputs.
func (c valueColumn) fits(outputs splitter, extra int) bool {
	var telling, fitting int
	lengths := map[int]bool{}
	for _, r := range c.rows {
		if r.symbols+extra < 2 {
			continue
		}
		telling++
		if list, err := outputs.split(r.value); err == nil && len(list) == r.symbols+extra {
			fitting++
			lengths[r.symbols] = true
		}
	}
	// Names of one length fit all the words of that length by chance.
	if len(lengths) == 1 && fitting < telling {
		return fitting > fittingByChance*telling/100
	}
	return 2*fitting > telling
}

// fittingByChance is the percentage of rows that one length may have in a sample of mixed lengths.
const fittingByChance = 90

// read puts a value in an example, which has its word, and reports whether the value is known.
func (v *valueReader) read(value cell, e *Example) (known bool, err error) {
	switch {
	case v.hasSteps:
		return true, v.readSteps(e)
	case v.kind == automata.Multiplicity:
		return true, nil
	case !utf8.ValidString(value.text):
		return false, errNotUTF8
	case v.kind == automata.Moore || v.kind == automata.Mealy:
		return v.readOutputs(value, e)
	case value.isList:
		return false, errors.New("want one label or state, not a list")
	case v.kind == automata.DFA:
		return v.readLabel(value, e)
	case value.missing || value.text == "":
		return false, errors.New("the state is empty")
	}
	e.State = value.text
	return true, nil
}

func (v *valueReader) readLabel(value cell, e *Example) (known bool, err error) {
	if value.missing || value.text == unknownLabel {
		return false, nil
	}
	e.Accepted, known = labels[strings.ToLower(value.text)]
	if !known {
		return false, fmt.Errorf("%.40q is not a label such as 1 or 0, true or false, accept or reject, + or -: "+
			"if the values are outputs, pass --kind moore", value.text)
	}
	v.sawZero = v.sawZero || value.text[0] == '0'
	v.sawMinusOne = v.sawMinusOne || !e.Accepted && strings.Contains(value.text, "1")
	if v.sawZero && v.sawMinusOne {
		return false, errors.New("the labels 0 and -1 both occur: " +
			"write ? for an unknown label, or pass --kind moore if they are different outputs")
	}
	return true, nil
}

func (v *valueReader) readOutputs(value cell, e *Example) (known bool, err error) {
	if value.missing {
		e.Outputs = nil
		return v.kind == automata.Mealy && len(e.Word) == 0, nil
	}
	if !v.isTrace && !value.isList {
		v.buffer = append(v.buffer[:0], value.text)
		e.Outputs = v.buffer
		return true, nil
	}
	e.Outputs, err = v.outputs.split(value)
	if err != nil {
		return false, err
	}
	extra := len(e.Outputs) - len(e.Word)
	if v.kind == automata.Moore && extra != v.extra {
		return false, fmt.Errorf("the word has %d symbols, and so needs %d outputs, not %d",
			len(e.Word), len(e.Word)+v.extra, len(e.Outputs))
	}
	if v.kind == automata.Mealy && extra != 0 {
		return false, errOutputCount(len(e.Word), len(e.Outputs))
	}
	return v.kind == automata.Mealy || len(e.Outputs) > 0, nil
}

func errOutputCount(symbols, outputs int) error {
	return fmt.Errorf("the word has %d symbols and %d outputs, and a Mealy machine gives one for each symbol",
		symbols, outputs)
}

func (v *valueReader) readSteps(e *Example) error {
	v.buffer = v.buffer[:0]
	for i, step := range e.Word {
		input, output, found := strings.Cut(step, "/")
		if !found {
			return fmt.Errorf("want an input and its output, such as a/x, not %.40q", step)
		}
		e.Word[i] = input
		v.buffer = append(v.buffer, output)
	}
	e.Outputs = v.buffer
	return nil
}

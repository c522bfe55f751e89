package formats

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/nerode/nerode/automata"
)

// A columnRole is what a column holds, as far as its name tells.
type columnRole uint8

const (
	noRole columnRole = iota // of the values: there are none
	wordRole
	stateRole
	labelRole
	outputRole
	traceRole
	unnamedRole // of the values: only they can tell
)

// columnNames has the names of columns and of JSON's keys. The earlier of two is preferred.
var columnNames = [...][]string{
	wordRole: {
		"word", "words", "inputs", "input", "string", "strings", "sequence", "sequences", "inputword",
		"inputstring", "inputsequence", "seq", "symbols", "events", "actions", "trace", "traces", "text", "example",
	},
	stateRole: {"state"},
	labelRole: {
		"label", "labels", "accepted", "accept", "accepts", "accepting", "isaccepted", "class", "valid", "isvalid",
		"verdict", "member", "match", "matches", "positive", "expected", "result", "target", "value",
	},
	outputRole: {"output", "response", "out"},
	traceRole:  {"outputs", "responses", "outputword", "outputstring", "outputsequence"},
}

// plainName drops the letter case, spaces and punctuation of a column's name.
func plainName(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// columnOf returns the index of the name that best suits a role, or None.
func columnOf(names []string, r columnRole) int {
	plain := make([]string, len(names))
	for i, name := range names {
		plain[i] = plainName(name)
	}
	for _, known := range columnNames[r] {
		if i := slices.Index(plain, known); i >= 0 {
			return i
		}
	}
	return automata.None
}

// columns says where a row has its word and its value. Either may be None.
type columns struct {
	word, value int
	role        columnRole // of the value
}

func (c columns) areBothKnown() bool { return c.word != automata.None && c.value != automata.None }

// namedColumns finds the columns that names tell.
func namedColumns(names []string, o SampleOptions) columns {
	c := columns{word: columnOf(names, wordRole), value: automata.None}
	for _, r := range rolesByPreference(o) {
		if c.value = columnOf(names, r); c.value != automata.None {
			c.role = r
			break
		}
	}
	return c
}

func rolesByPreference(o SampleOptions) []columnRole {
	kind := o.Kind
	if kind == 0 && o.Model != nil {
		kind = o.Model.Kind()
	}
	switch kind {
	case automata.DFA, automata.Multiplicity:
		return []columnRole{labelRole, outputRole, traceRole, stateRole}
	case automata.Moore, automata.Mealy:
		return []columnRole{traceRole, outputRole, labelRole, stateRole}
	}
	return []columnRole{stateRole, traceRole, outputRole, labelRole}
}

// noteRivals says which column was taken for the values, if another could have been.
func (c columns) noteRivals(names []string, o SampleOptions) {
	others := slices.Delete(slices.Clone(names), c.value, c.value+1)
	if rival := namedColumns(others, o).value; rival != automata.None && o.Kind == 0 {
		o.note(fmt.Sprintf("took the values from %.40q, not from %.40q", names[c.value], others[rival]))
	}
}

func isColumnName(name string) bool {
	c := namedColumns([]string{name}, SampleOptions{})
	return c.word != automata.None || c.value != automata.None
}

// isRowNumberName reports whether a column of this name only numbers the rows.
func isRowNumberName(name string) bool {
	return slices.Contains([]string{"", "id", "index", "no", "nr", "row", "line", "unnamed0"}, plainName(name))
}

func errUnknownColumns(names []string) error {
	return fmt.Errorf(`cannot tell the words and their values among %.200q: `+
		`name them "word", and "label", "output", "outputs" or "state"`, names)
}

package formats

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"encoding/json/jsontext"
	"encoding/json/v2"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
)

const (
	jsonFormat = "nerode/1"
	caseFormat = "nerode-case/1"
)

// JSON lets an automaton be part of a larger JSON value.
type JSON struct{ automata.Automaton }

// UnmarshalJSON reads an automaton in Nerode's JSON format.
func (j *JSON) UnmarshalJSON(data []byte) (err error) {
	j.Automaton, err = readJSON(string(data))
	return err
}

// A document has the keys of all kinds. Keys that are absent or null stay nil.
type document struct {
	Format      string                `json:"format"`
	Kind        automata.Kind         `json:"kind"`
	Alphabet    []text                `json:"alphabet"`
	States      []text                `json:"states"`
	Start       *target               `json:"start"`
	Transitions [][]target            `json:"transitions"`
	Accepting   []target              `json:"accepting"`
	Outputs     *jsontext.Value       `json:"outputs"`
	Field       *string               `json:"field"`
	Initial     []number              `json:"initial"`
	Matrices    map[string][][]number `json:"matrices"`
	Final       []number              `json:"final"`
}

// A text is a string that may not be null.
type text string

func (t *text) UnmarshalJSONFrom(in *jsontext.Decoder) error {
	token, err := in.ReadToken()
	if err == nil && token.Kind() != '"' {
		return errors.New("want a string")
	}
	*t = text(token.String())
	return err
}

// A target is a state's index, or null for None.
type target int

func (t *target) UnmarshalJSONFrom(in *jsontext.Decoder) error {
	value, err := in.ReadValue()
	if err != nil || value.Kind() == 'n' {
		*t = automata.None
		return err
	}
	index, err := parseIndex(string(value))
	if err != nil {
		return fmt.Errorf("want the index of a state, not %.30s", value)
	}
	*t = target(index)
	return nil
}

// parseIndex reads a whole number in any of JSON's spellings, such as 1.0 or 1e2.
func parseIndex(text string) (uint64, error) {
	const bits = 31 // an index fits an int on every platform
	if index, err := strconv.ParseUint(text, 10, bits); err == nil {
		return index, nil
	}
	exact, err := field.Q().Parse(text)
	if err != nil {
		return 0, err
	}
	return strconv.ParseUint(exact.String(), 10, bits)
}

// A number is the text of a weight, which is read once the field is known.
type number string

func (n *number) UnmarshalJSONFrom(in *jsontext.Decoder) error {
	token, err := in.ReadToken()
	if err == nil && token.Kind() != '"' && token.Kind() != '0' {
		return errors.New("want a number, or a string that holds one")
	}
	*n = number(token.String())
	return err
}

// strs keeps an empty list apart from a missing one.
func strs(texts []text) (plain []string) {
	if texts != nil {
		plain = make([]string, 0, len(texts))
	}
	for _, t := range texts {
		plain = append(plain, string(t))
	}
	return plain
}

// formatOf returns the format that a file declares, wherever in it that key is.
func formatOf(source string) string {
	var heading struct {
		Format string `json:"format"`
	}
	_ = json.Unmarshal([]byte(source), &heading) // what is wrong is reported by the full reading
	return heading.Format
}

func unknownVersion(format string) error {
	return fmt.Errorf("format: unknown version %.40q: this program reads %q", format, jsonFormat)
}

// readJSONOrCase reads an automaton, or the target of a saved case.
func readJSONOrCase(source string) (automata.Automaton, error) {
	a, err := readJSON(source)
	if err == nil || formatOf(source) != caseFormat {
		return a, err
	}
	var saved struct {
		Target *document `json:"target"`
		// The other keys say how the case ran, which is not the concern of this package.
		Rest jsontext.Value `json:",embed"`
	}
	if err := json.Unmarshal([]byte(source), &saved, json.RejectUnknownMembers(true)); err != nil {
		return nil, explain(source, err)
	}
	if saved.Target == nil {
		return nil, errors.New(`the case has no "target"`)
	}
	a, err = saved.Target.automaton()
	if err != nil {
		return nil, fmt.Errorf("target: %w", err)
	}
	return a, nil
}

func readJSON(source string) (automata.Automaton, error) {
	var d document
	if err := json.Unmarshal([]byte(source), &d, json.RejectUnknownMembers(true)); err != nil {
		if format := formatOf(source); format != "" && format != jsonFormat {
			return nil, unknownVersion(format)
		}
		return nil, explain(source, err)
	}
	return d.automaton()
}

func (d *document) automaton() (automata.Automaton, error) {
	if d.Format != "" && d.Format != jsonFormat {
		return nil, unknownVersion(d.Format)
	}
	if err := d.checkKeys(); err != nil {
		return nil, err
	}
	alphabet, err := automata.NewAlphabet(strs(d.Alphabet)...)
	if err != nil {
		return nil, fmt.Errorf("alphabet: %w", err)
	}
	if d.Kind == automata.Multiplicity {
		return d.weighted(alphabet)
	}
	return d.machine(alphabet)
}

// explain gives the place and the path of an error, without the names of Go types.
func explain(source string, err error) error {
	if e, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return located(source, int(e.ByteOffset), fmt.Errorf("not valid JSON: %w", e.Err))
	}
	e, ok := errors.AsType[*json.SemanticError](err)
	if !ok {
		return err
	}
	cause := e.Err
	if errors.Is(cause, json.ErrUnknownName) {
		cause = errors.New("unknown key")
	} else if cause == nil {
		cause = errors.New("the value has the wrong type")
	}
	return located(source, int(e.ByteOffset), fmt.Errorf("at %q: %w", e.JSONPointer, cause))
}

// checkKeys requires exactly the keys of the document's kind.
func (d *document) checkKeys() error {
	kind := d.Kind
	weighted := kind == automata.Multiplicity
	for _, key := range []struct {
		name            string
		present, wanted bool
	}{
		{"format", d.Format != "", true},
		{"kind", kind != 0, true},
		{"alphabet", d.Alphabet != nil, true},
		{"transitions", d.Transitions != nil, !weighted},
		{"start", d.Start != nil, !weighted && kind != automata.Semiautomaton},
		{"accepting", d.Accepting != nil, kind == automata.DFA},
		{"outputs", d.Outputs != nil, kind == automata.Moore || kind == automata.Mealy},
		{"field", d.Field != nil, weighted},
		{"initial", d.Initial != nil, weighted},
		{"matrices", d.Matrices != nil, weighted},
		{"final", d.Final != nil, weighted},
	} {
		if key.wanted && !key.present {
			return fmt.Errorf("the key %q is missing", key.name)
		}
		if key.present && !key.wanted {
			return fmt.Errorf("the kind %s has no key %q", kind, key.name)
		}
	}
	return nil
}

func wrongLength(path string, got, want int, per string) error {
	return fmt.Errorf("%s: has %d entries, but needs %d, one for each %s", path, got, want, per)
}

// checkRow requires a list with an entry for each of some things.
func checkRow[T any](row []T, want int, per, path string, indices ...int) error {
	if row != nil && len(row) == want {
		return nil
	}
	for _, i := range indices {
		path += fmt.Sprintf("[%d]", i)
	}
	if row == nil {
		return fmt.Errorf("%s: want a list, with an entry for each %s", path, per)
	}
	return wrongLength(path, len(row), want, per)
}

func (d *document) machine(alphabet automata.Alphabet) (*automata.Machine, error) {
	n, s := len(d.Transitions), alphabet.Len()
	t := automata.Table{Alphabet: alphabet, States: n, Names: strs(d.States)}
	if d.States != nil && len(d.States) != n {
		return nil, wrongLength("states", len(d.States), n, "row of transitions")
	}
	for q, row := range d.Transitions {
		if err := checkRow(row, s, "symbol", "transitions", q); err != nil {
			return nil, err
		}
		for a, to := range row {
			if int(to) >= n {
				return nil, fmt.Errorf("transitions[%d][%d]: %d is out of range for %d states", q, a, to, n)
			}
			t.Next = append(t.Next, int(to))
		}
	}
	if d.Kind == automata.Semiautomaton {
		return automata.NewSemiautomaton(t)
	}
	t.Start = int(*d.Start)
	if t.Start >= n {
		return nil, fmt.Errorf("start: %d is out of range for %d states", t.Start, n)
	}
	switch d.Kind {
	case automata.Moore:
		var outputs []text
		if err := json.Unmarshal(*d.Outputs, &outputs); err != nil || len(outputs) != n {
			return nil, fmt.Errorf("outputs: want a list of %d strings, one for each state", n)
		}
		return automata.NewMoore(t, strs(outputs))
	case automata.Mealy:
		return d.mealy(t)
	}
	accepting := make([]bool, n)
	for i, q := range d.Accepting {
		if q < 0 || int(q) >= n {
			return nil, fmt.Errorf("accepting[%d]: the index is out of range for %d states", i, n)
		}
		accepting[q] = true
	}
	return automata.NewDFA(t, accepting)
}

func (d *document) mealy(t automata.Table) (*automata.Machine, error) {
	var rows [][]*string
	if err := json.Unmarshal(*d.Outputs, &rows); err != nil || len(rows) != t.States {
		return nil, fmt.Errorf("outputs: want %d lists of strings, one for each state", t.States)
	}
	outputs, s := make([]string, len(t.Next)), t.Alphabet.Len()
	for q, row := range rows {
		if err := checkRow(row, s, "symbol", "outputs", q); err != nil {
			return nil, err
		}
		for a, output := range row {
			if output != nil {
				outputs[q*s+a] = *output
			} else if t.Next[q*s+a] != automata.None {
				return nil, fmt.Errorf("outputs[%d][%d]: is null, but the transition exists", q, a)
			}
		}
	}
	return automata.NewMealy(t, outputs)
}

func (d *document) weighted(alphabet automata.Alphabet) (automata.Automaton, error) {
	n := len(d.Initial)
	grid, err := newWeightGrid("field", *d.Field, alphabet, n)
	if err != nil {
		return nil, err
	}
	if _, err := alphabet.Word(slices.Sorted(maps.Keys(d.Matrices))...); err != nil {
		return nil, fmt.Errorf("matrices: %w", err)
	}
	readRow := func(row int, path string, numbers []number) error {
		if err := checkRow(numbers, n, "dimension", path); err != nil {
			return err
		}
		for j, number := range numbers {
			if err := grid.add(row, j, string(number)); err != nil {
				return fmt.Errorf("%s[%d]: %w", path, j, err)
			}
		}
		return nil
	}
	if err := cmp.Or(readRow(initialRow, "initial", d.Initial), readRow(finalRow, "final", d.Final)); err != nil {
		return nil, err
	}
	for symbol, name := range alphabet.Names() {
		path := fmt.Sprintf("matrices[%q]", name)
		matrix, given := d.Matrices[name]
		if !given && n == 0 { // the zero function needs no matrices
			continue
		}
		if err := checkRow(matrix, n, "dimension", path); err != nil {
			return nil, err
		}
		for i, numbers := range matrix {
			if err := readRow(matrixRow(symbol, i, n), fmt.Sprintf("%s[%d]", path, i), numbers); err != nil {
				return nil, err
			}
		}
	}
	return grid.automaton(strs(d.States))
}

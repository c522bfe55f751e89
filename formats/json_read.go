package formats

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
)

const jsonFormat = "nerode/1"

// JSON lets an automaton be part of a larger JSON value.
type JSON struct{ automata.Automaton }

// UnmarshalJSON reads an automaton in Nerode's JSON format.
func (j *JSON) UnmarshalJSON(data []byte) (err error) {
	j.Automaton, err = readJSON(string(data))
	return err
}

// A document has the keys of all kinds. Keys that are absent stay nil.
type document struct {
	Format      string                `json:"format"`
	Kind        automata.Kind         `json:"kind"`
	Alphabet    []text                `json:"alphabet"`
	States      []text                `json:"states"`
	Start       *int                  `json:"start"`
	Transitions [][]target            `json:"transitions"`
	Accepting   []target              `json:"accepting"`
	Outputs     jsontext.Value        `json:"outputs"`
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
	if *t = automata.None; err != nil || value.Kind() == 'n' {
		return err
	}
	index, err := strconv.ParseUint(string(value), 10, 31)
	if *t = target(index); err != nil {
		return fmt.Errorf("want the index of a state, not %.30s", value)
	}
	return nil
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

func strs(texts []text) (plain []string) {
	for _, t := range texts {
		plain = append(plain, string(t))
	}
	return plain
}

func readJSON(source string) (automata.Automaton, error) {
	var d document
	err := json.Unmarshal([]byte(source), &d, json.RejectUnknownMembers(true))
	switch {
	case d.Format != "" && d.Format != jsonFormat:
		return nil, fmt.Errorf("format: unknown version %.40q: this program reads %q", d.Format, jsonFormat)
	case err != nil:
		return nil, explain(source, err)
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

func (d *document) machine(alphabet automata.Alphabet) (*automata.Machine, error) {
	n, s := len(d.Transitions), alphabet.Len()
	t := automata.Table{Alphabet: alphabet, States: n, Names: strs(d.States)}
	if d.States != nil && len(d.States) != n {
		return nil, wrongLength("states", len(d.States), n, "row of transitions")
	}
	for q, row := range d.Transitions {
		if len(row) != s {
			return nil, wrongLength(fmt.Sprintf("transitions[%d]", q), len(row), s, "symbol")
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
	if t.Start = *d.Start; t.Start < 0 || t.Start >= n {
		return nil, fmt.Errorf("start: %d is out of range for %d states", t.Start, n)
	}
	switch d.Kind {
	case automata.Moore:
		var outputs []text
		if err := json.Unmarshal(d.Outputs, &outputs); err != nil || len(outputs) != n {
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
	if err := json.Unmarshal(d.Outputs, &rows); err != nil || len(rows) != t.States {
		return nil, fmt.Errorf("outputs: want %d lists of strings, one for each state", t.States)
	}
	outputs, s := make([]string, len(t.Next)), t.Alphabet.Len()
	for q, row := range rows {
		if len(row) != s {
			return nil, wrongLength(fmt.Sprintf("outputs[%d]", q), len(row), s, "symbol")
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

func (d *document) weighted(alphabet automata.Alphabet) (*automata.Weighted, error) {
	f, err := field.Parse(*d.Field)
	if err != nil {
		return nil, fmt.Errorf("field: %w", err)
	}
	n := len(d.Initial)
	if err := automata.CheckDimension(n, alphabet.Len()); err != nil {
		return nil, err
	}
	if _, err := alphabet.Word(slices.Sorted(maps.Keys(d.Matrices))...); err != nil {
		return nil, fmt.Errorf("matrices: %w", err)
	}
	w := automata.Weights{Field: f, Alphabet: alphabet, Dimension: n, Names: strs(d.States)}
	if w.Initial, err = parseRow(f, "initial", d.Initial, n); err != nil {
		return nil, err
	}
	if w.Final, err = parseRow(f, "final", d.Final, n); err != nil {
		return nil, err
	}
	for _, symbol := range alphabet.Names() {
		path, matrix := fmt.Sprintf("matrices[%q]", symbol), d.Matrices[symbol]
		if len(matrix) != n {
			return nil, wrongLength(path, len(matrix), n, "dimension")
		}
		rows := make([]field.Vector, n)
		for i := range rows {
			if rows[i], err = parseRow(f, fmt.Sprintf("%s[%d]", path, i), matrix[i], n); err != nil {
				return nil, err
			}
		}
		w.Matrices = append(w.Matrices, rows)
	}
	return automata.NewWeighted(w)
}

func parseRow(f field.Field, path string, numbers []number, n int) (_ field.Vector, err error) {
	if len(numbers) != n {
		return field.Vector{}, wrongLength(path, len(numbers), n, "dimension")
	}
	row := make([]field.Element, n)
	for j, number := range numbers {
		if row[j], err = f.Parse(string(number)); err != nil {
			return field.Vector{}, fmt.Errorf("%s[%d]: %w", path, j, err)
		}
	}
	return f.Vector(row...), nil
}

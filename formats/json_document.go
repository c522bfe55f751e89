package formats

import (
	"fmt"
	"maps"
	"slices"

	"encoding/json/jsontext"
	"encoding/json/v2"

	"github.com/nerode/nerode/automata"
)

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

func (d *document) automaton() (automata.Automaton, error) {
	if d.Format != "" && d.Format != jsonFormat {
		return nil, unknownVersion(d.Format)
	}
	if err := d.checkKeys(); err != nil {
		return nil, err
	}
	alphabet, err := automata.NewAlphabet(plainStrings(d.Alphabet)...)
	if err != nil {
		return nil, fmt.Errorf("alphabet: %w", err)
	}
	if d.Kind == automata.Multiplicity {
		return d.weighted(alphabet)
	}
	return d.machine(alphabet)
}

// checkKeys requires exactly the keys of the document's kind.
func (d *document) checkKeys() error {
	kind := d.Kind
	weighted := kind == automata.Multiplicity
	keys := []struct {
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
	}
	for _, key := range keys {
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

// checkRow requires a list with an entry for each of some things, which per names. The path and
// the indices say where the list is, and are joined only for an error.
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
	t, err := d.table(alphabet)
	if err != nil {
		return nil, err
	}
	switch d.Kind {
	case automata.Semiautomaton:
		return automata.NewSemiautomaton(t)
	case automata.Moore:
		return d.moore(t)
	case automata.Mealy:
		return d.mealy(t)
	}
	return d.dfa(t)
}

// table returns the states, the transitions and the start, if there is one.
func (d *document) table(alphabet automata.Alphabet) (automata.Table, error) {
	states := len(d.Transitions)
	t := automata.Table{Alphabet: alphabet, States: states, Names: plainStrings(d.States)}
	if d.States != nil && len(d.States) != states {
		return t, wrongLength("states", len(d.States), states, "row of transitions")
	}
	for q, row := range d.Transitions {
		if err := checkRow(row, alphabet.Len(), "symbol", "transitions", q); err != nil {
			return t, err
		}
		for symbol, to := range row {
			if int(to) >= states {
				return t, fmt.Errorf("transitions[%d][%d]: %d is out of range for %d states", q, symbol, to, states)
			}
			t.Next = append(t.Next, int(to))
		}
	}
	if d.Start == nil {
		return t, nil
	}
	t.Start = int(*d.Start)
	if t.Start >= states {
		return t, fmt.Errorf("start: %d is out of range for %d states", t.Start, states)
	}
	return t, nil
}

func (d *document) dfa(t automata.Table) (*automata.Machine, error) {
	accepting := make([]bool, t.States)
	for i, q := range d.Accepting {
		if q < 0 || int(q) >= t.States {
			return nil, fmt.Errorf("accepting[%d]: the index is out of range for %d states", i, t.States)
		}
		accepting[q] = true
	}
	return automata.NewDFA(t, accepting)
}

func (d *document) moore(t automata.Table) (*automata.Machine, error) {
	var outputs []text
	if err := json.Unmarshal(*d.Outputs, &outputs); err != nil || len(outputs) != t.States {
		return nil, fmt.Errorf("outputs: want a list of %d strings, one for each state", t.States)
	}
	return automata.NewMoore(t, plainStrings(outputs))
}

func (d *document) mealy(t automata.Table) (*automata.Machine, error) {
	var rows [][]*string
	if err := json.Unmarshal(*d.Outputs, &rows); err != nil || len(rows) != t.States {
		return nil, fmt.Errorf("outputs: want %d lists of strings, one for each state", t.States)
	}
	symbols := t.Alphabet.Len()
	outputs := make([]string, len(t.Next))
	for q, row := range rows {
		if err := checkRow(row, symbols, "symbol", "outputs", q); err != nil {
			return nil, err
		}
		for symbol, output := range row {
			i := q*symbols + symbol
			switch {
			case output != nil:
				outputs[i] = *output
			case t.Next[i] != automata.None:
				return nil, fmt.Errorf("outputs[%d][%d]: is null, but the transition exists", q, symbol)
			}
		}
	}
	return automata.NewMealy(t, outputs)
}

func (d *document) weighted(alphabet automata.Alphabet) (automata.Automaton, error) {
	dimension := len(d.Initial)
	grid, err := newWeightGrid("field", *d.Field, alphabet, dimension)
	if err != nil {
		return nil, err
	}
	if _, err := alphabet.Word(slices.Sorted(maps.Keys(d.Matrices))...); err != nil {
		return nil, fmt.Errorf("matrices: %w", err)
	}
	r := weightReader{grid, dimension}
	if err := r.vector(initialRow, "initial", d.Initial); err != nil {
		return nil, err
	}
	if err := r.vector(finalRow, "final", d.Final); err != nil {
		return nil, err
	}
	for symbol, name := range alphabet.Names() {
		matrix, given := d.Matrices[name]
		if !given && dimension == 0 { // the zero function needs no matrices
			continue
		}
		if err := r.matrix(symbol, fmt.Sprintf("matrices[%q]", name), matrix); err != nil {
			return nil, err
		}
	}
	return grid.automaton(plainStrings(d.States))
}

// A weightReader puts lists of numbers in a grid. Its errors begin with the path of the list.
type weightReader struct {
	grid      weightGrid
	dimension int
}

func (r weightReader) vector(row int, path string, numbers []number) error {
	if err := checkRow(numbers, r.dimension, "dimension", path); err != nil {
		return err
	}
	for j, weight := range numbers {
		if err := r.grid.add(row, j, string(weight)); err != nil {
			return fmt.Errorf("%s[%d]: %w", path, j, err)
		}
	}
	return nil
}

func (r weightReader) matrix(symbol int, path string, rows [][]number) error {
	if err := checkRow(rows, r.dimension, "dimension", path); err != nil {
		return err
	}
	for i, numbers := range rows {
		row := matrixRow(symbol, i, r.dimension)
		if err := r.vector(row, fmt.Sprintf("%s[%d]", path, i), numbers); err != nil {
			return err
		}
	}
	return nil
}

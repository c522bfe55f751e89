package formats

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"strings"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/formats/internal/dot"
)

// The attributes and nodes by which Nerode's own DOT says what a picture cannot.
// A node or an edge has them only where its label could be misread.
const (
	keyKind     = "nerode_kind"
	keyAlphabet = "nerode_alphabet"
	keyField    = "nerode_field"
	keyName     = "nerode_name"
	keyInput    = "nerode_input"
	keyOutput   = "nerode_output"

	pictureKind  = "picture"
	startPrefix  = "__start"
	unresolvedID = "__unresolved"
)

// learnLibDivider stands between a Moore state's name and output in the dialect [LearnLib].
const learnLibDivider = "/"

// encode makes any text one safe word. It also hides the words that AALpy looks for anywhere in a line.
func encode(text string) string {
	word := url.PathEscape(text)
	word = strings.ReplaceAll(word, "label", "%6Cabel")
	word = strings.ReplaceAll(word, acceptingShape, "%64oublecircle")
	word = strings.ReplaceAll(word, startPrefix, "%5F_start")
	return cmp.Or(word, encodedEmpty)
}

// encodedEmpty stands for the empty text. No other text is encoded so.
const encodedEmpty = "%"

func decode(word string) string {
	if word == encodedEmpty {
		return ""
	}
	text, err := url.PathUnescape(word)
	if err != nil {
		return word // typed by hand
	}
	return text
}

// halves returns the two parts of a label: from the attributes if they are there,
// and otherwise from either side of the divider.
func halves(a dot.Attributes, key, label, divider string) (first, second string, divided bool) {
	if exact, set := a.Lookup(key); set {
		second, divided := a.Lookup(keyOutput)
		return decode(exact.Value), decode(second.Value), divided
	}
	if divider == "" {
		return label, "", false
	}
	first, second, divided = strings.Cut(label, divider)
	return strings.TrimSpace(first), strings.TrimSpace(second), divided
}

// dividers returns what stands between the two parts of a node's label and of an
// edge's, or "" where there is one part.
func dividers(kind automata.Kind) (node, edge string) {
	switch kind {
	case automata.Moore:
		return "|", ""
	case automata.Mealy:
		return "", "/"
	case automata.Multiplicity:
		return "\n", ":"
	}
	return "", ""
}

var errTidy = errors.New(
	"this is a tidy picture, which leaves transitions out: read the file that it was drawn from")

// declared reads DOT that [WriteDOT] wrote.
func (d *drawing) declared(graph dot.Attributes) (automata.Automaton, error) {
	if graph.Get(keyKind) == pictureKind {
		return nil, errTidy
	}
	kind, err := automata.ParseKind(graph.Get(keyKind))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", keyKind, err)
	}
	d.Kind = kind
	s := &sketch{moves: make([]move, 0, len(d.edges))}
	for word := range strings.FieldsSeq(graph.Get(keyAlphabet)) {
		s.symbol(decode(word))
	}
	if err := d.addDeclaredStates(s); err != nil {
		return nil, err
	}
	if err := d.addDeclaredMoves(s); err != nil {
		return nil, err
	}
	if kind == automata.Multiplicity {
		return d.weighted(s, graph.Get(keyField))
	}
	starts, err := d.starts()
	if err != nil {
		return nil, err
	}
	d.complete(s, starts, d.acceptingStates())
	return s.machine()
}

func (d *drawing) addDeclaredStates(s *sketch) error {
	divider, _ := dividers(d.Kind)
	for _, n := range d.states {
		label := strings.ReplaceAll(nodeLabel(n), dot.Divider, "|")
		name, output, divided := halves(n.Attributes, keyName, label, divider)
		if d.Kind == automata.Moore && !divided {
			name, output, divided = halves(n.Attributes, keyName, label, learnLibDivider)
		}
		if d.Kind == automata.Moore && !divided {
			return problemAt(n.Offset, "the state %q needs a label of the form name|output or name / output", n.ID)
		}
		s.names = append(s.names, strings.Clone(name))
		s.outputs = append(s.outputs, output)
	}
	return nil
}

func (d *drawing) addDeclaredMoves(s *sketch) error {
	_, divider := dividers(d.Kind)
	for _, e := range d.edges {
		input, output, divided := halves(e.Attributes, keyInput, edgeLabel(e), divider)
		if d.Kind == automata.Mealy && !divided {
			return problemAt(e.Offset, "the edge needs a label of the form input/output")
		}
		if symbol, known := s.index[input]; known {
			s.add(e, symbol, output)
			continue
		}
		for _, name := range splitSymbols(input, d.Separator) { // added by hand
			if name == "" {
				return problemAt(e.Offset, "the edge has an empty symbol")
			}
			s.add(e, s.symbol(name), output)
		}
	}
	return nil
}

// weighted adds up parallel edges. A weight that is not written is 1.
func (d *drawing) weighted(s *sketch, fieldName string) (automata.Automaton, error) {
	alphabet, err := automata.NewAlphabet(s.symbols...)
	if err != nil {
		return nil, err
	}
	n := len(d.states)
	grid, err := newWeightGrid(keyField, fieldName, alphabet, n)
	if err != nil {
		return nil, err
	}
	add := func(row, column int, text string, offset int) {
		if bad := grid.add(row, column, cmp.Or(text, "1")); bad != nil && err == nil {
			err = problemAt(offset, "%v", bad)
		}
	}
	for _, arrow := range d.arrows {
		weight := edgeLabel(arrow)
		if exact, set := arrow.Lookup(keyOutput); set {
			weight = decode(exact.Value)
		}
		add(initialRow, arrow.To, weight, arrow.Offset)
	}
	for q, node := range d.states {
		if s.outputs[q] != "" || accepting(node) {
			add(finalRow, q, s.outputs[q], node.Offset)
		}
	}
	for _, m := range s.moves {
		add(matrixRow(m.Symbol, m.From, n), m.To, m.output, m.offset)
	}
	if err != nil {
		return nil, err
	}
	return grid.automaton(s.names)
}

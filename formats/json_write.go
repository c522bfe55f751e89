package formats

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"strconv"
	"strings"

	"encoding/json/jsontext"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
)

// MarshalJSON writes the automaton in Nerode's JSON format.
func (j JSON) MarshalJSON() ([]byte, error) {
	var data bytes.Buffer
	err := WriteJSON(&data, j.Automaton)
	return data.Bytes(), err
}

// WriteJSON writes an automaton with a row of a table on each line.
func WriteJSON(out io.Writer, a automata.Automaton) error {
	w := jsonWriter{bufio.NewWriter(out)}
	switch a := a.(type) {
	case *automata.Machine:
		w.header(a, a.Name)
		w.machine(a)
	case *automata.Weighted:
		w.header(a, a.Name)
		w.exact(a.Weights())
	case *automata.Real:
		w.header(a, a.Name)
		w.real(a.Weights())
	default:
		return fmt.Errorf("cannot write a %T", a)
	}
	w.WriteString("\n}\n")
	return w.Flush()
}

// A jsonWriter leaves errors to Flush.
type jsonWriter struct{ *bufio.Writer }

func (w jsonWriter) key(name string) { w.WriteString(",\n  \"" + name + "\": ") }

func (w jsonWriter) text(s string) {
	quoted, _ := jsontext.AppendQuote(w.AvailableBuffer(), s) // names are valid UTF-8
	w.Write(quoted)
}

func (w jsonWriter) index(q int) {
	if q == automata.None {
		w.WriteString("null")
		return
	}
	w.Write(strconv.AppendInt(w.AvailableBuffer(), int64(q), 10))
}

func (w jsonWriter) list(n int, item func(int)) { w.sequence("[", ", ", "]", n, item) }

func (w jsonWriter) table(indent string, rows int, row func(int)) {
	w.sequence("[\n  "+indent, ",\n  "+indent, "\n"+indent+"]", rows, row)
}

// sequence writes n items between brackets. If there are none, the brackets have no space in them.
func (w jsonWriter) sequence(open, between, end string, n int, item func(int)) {
	if n == 0 {
		open = strings.TrimSpace(open)
		end = strings.TrimSpace(end)
	}
	w.WriteString(open)
	for i := range n {
		if i > 0 {
			w.WriteString(between)
		}
		item(i)
	}
	w.WriteString(end)
}

func (w jsonWriter) header(a automata.Automaton, name func(int) string) {
	fmt.Fprintf(w, "{\n  \"format\": %q,\n  \"kind\": %q", jsonFormat, a.Kind())
	w.key("alphabet")
	w.list(a.Alphabet().Len(), func(i int) { w.text(a.Alphabet().Name(i)) })
	named := a.Kind() == automata.Semiautomaton
	for q := 0; q < a.Size() && !named; q++ {
		named = name(q) != strconv.Itoa(q)
	}
	if named {
		w.key("states")
		w.list(a.Size(), func(q int) { w.text(name(q)) })
	}
}

func (w jsonWriter) machine(m *automata.Machine) {
	n := m.Size()
	symbols := m.Alphabet().Len()
	if m.Kind() != automata.Semiautomaton {
		w.key("start")
		w.index(m.Start())
	}
	w.key("transitions")
	w.table("  ", n, func(q int) {
		w.list(symbols, func(a int) { w.index(m.Next(q, a)) })
	})
	switch m.Kind() {
	case automata.DFA:
		var accepting []int
		for q := range n {
			if m.Accepts(q) {
				accepting = append(accepting, q)
			}
		}
		w.key("accepting")
		w.list(len(accepting), func(i int) { w.index(accepting[i]) })
	case automata.Moore:
		w.key("outputs")
		w.list(n, func(q int) { w.text(m.StateOutput(q)) })
	case automata.Mealy:
		w.key("outputs")
		w.table("  ", n, func(q int) {
			w.list(symbols, func(a int) {
				if m.Next(q, a) == automata.None {
					w.index(automata.None)
				} else {
					w.text(m.EdgeOutput(q, a))
				}
			})
		})
	}
}

func (w jsonWriter) exact(a automata.Weights) {
	// Other programs read numbers as float64, so a whole number of more bits is a string, as a fraction is.
	const exactBits = 53
	row := func(v field.Vector) {
		weights := v.Elements(a.Dimension)
		w.list(a.Dimension, func(j int) {
			weight := weights[j].String()
			if _, err := strconv.ParseInt(weight, 10, exactBits); err != nil {
				weight = `"` + weight + `"`
			}
			w.WriteString(weight)
		})
	}
	w.weights(a.Field.String(), a.Alphabet, a.Dimension,
		func() { row(a.Initial) },
		func(symbol, i int) { row(a.Matrices[symbol][i]) },
		func() { row(a.Final) })
}

func (w jsonWriter) real(a automata.RealWeights) {
	row := func(v []float64) { w.list(len(v), func(j int) { w.WriteString(formatReal(v[j])) }) }
	w.weights(automata.RealField, a.Alphabet, len(a.Initial),
		func() { row(a.Initial) },
		func(symbol, i int) { row(a.Matrices[symbol].RawRowView(i)) },
		func() { row(a.Final) })
}

// weights writes the keys of a multiplicity automaton, given what writes each of its rows.
func (w jsonWriter) weights(fieldName string, alphabet automata.Alphabet, dimension int,
	initial func(), row func(symbol, i int), final func(),
) {
	w.key("field")
	w.text(fieldName)
	w.key("initial")
	initial()
	w.key("matrices")
	w.sequence("{\n    ", ",\n    ", "\n  }", alphabet.Len(), func(symbol int) {
		w.text(alphabet.Name(symbol))
		w.WriteString(": ")
		w.table("    ", dimension, func(i int) { row(symbol, i) })
	})
	w.key("final")
	final()
}

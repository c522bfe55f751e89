package automata

import (
	"slices"
	"strconv"

	"github.com/nerode/nerode/automata/field"
)

// A Value is what an automaton gives for a word: a verdict, an output, a list
// of outputs or a weight, according to its kind. Compare values with Equal.
type Value struct {
	weight  field.Element
	outputs []string
	real    float64
	kind    Kind
	isReal  bool
	// partial marks a run that met a missing transition.
	partial bool
}

// DFAValue returns a DFA's verdict on a word.
func DFAValue(accepted bool) Value {
	if accepted {
		return Value{kind: DFA, weight: field.Q().Int(1)}
	}
	return Value{kind: DFA}
}

// MooreValue returns a Moore machine's last output on a word.
func MooreValue(output string) Value { return Value{kind: Moore, outputs: []string{output}} }

// MealyValue returns a Mealy machine's outputs on a word, one for each symbol.
// It keeps the slice, which must not change afterwards.
func MealyValue(outputs []string) Value { return Value{kind: Mealy, outputs: outputs} }

// WeightValue returns a multiplicity automaton's weight of a word.
func WeightValue(weight field.Element) Value { return Value{kind: Multiplicity, weight: weight} }

// RealValue returns a [Real] automaton's weight of a word.
func RealValue(weight float64) Value { return Value{kind: Multiplicity, real: weight, isReal: true} }

// Real returns the weight of a word over R, and whether v is one.
func (v Value) Real() (weight float64, isReal bool) { return v.real, v.isReal }

// Kind returns the kind of automaton that gives such values.
func (v Value) Kind() Kind { return v.kind }

// Accepted returns a DFA's verdict, or whether a weight is non-zero.
func (v Value) Accepted() bool { return !v.weight.IsZero() || v.real != 0 }

// Weight returns a word's weight in an exact field. A DFA's verdict counts as 1 or 0.
func (v Value) Weight() field.Element { return v.weight }

// Output returns the last output of a Moore or Mealy machine, or "" if there
// is none.
func (v Value) Output() string {
	if len(v.outputs) == 0 {
		return ""
	}
	return v.outputs[len(v.outputs)-1]
}

// Outputs returns a Mealy machine's outputs. The caller must not change them.
func (v Value) Outputs() []string { return slices.Clip(v.outputs) }

// Defined is false if a Moore or Mealy machine met a missing transition.
// Outputs then holds a Mealy machine's outputs before it.
func (v Value) Defined() bool { return !v.partial }

// Equal reports whether v and other are the same value of the same kind.
func (v Value) Equal(other Value) bool {
	return v.kind == other.kind && v.partial == other.partial && v.isReal == other.isReal && v.real == other.real &&
		v.weight.Equal(other.weight) && slices.Equal(v.outputs, other.outputs)
}

// String writes v for people.
func (v Value) String() string {
	switch {
	case v.kind == DFA && v.Accepted():
		return "accept"
	case v.kind == DFA:
		return "reject"
	case v.isReal:
		return strconv.FormatFloat(v.real, 'g', -1, 64)
	case v.kind == Multiplicity:
		return v.weight.String()
	case v.partial && len(v.outputs) == 0:
		return "(undefined)"
	case v.partial:
		return formatNames(v.outputs) + " (undefined)"
	}
	return formatNames(v.outputs)
}

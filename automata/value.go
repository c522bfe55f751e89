package automata

import (
	"slices"
	"strconv"

	"github.com/nerode/nerode/automata/field"
)

// A Value is what an automaton gives for a word: a verdict, an output, a list
// of outputs or a weight, according to its kind. Compare values with Equal.
type Value struct {
	weight field.Element
	real   float64
	// The outputs are those of the prefix, if there is one, and then these.
	prefix  *Value
	outputs []string
	kind    Kind
	isReal  bool
	// accepted says that the weight is not zero. A learner asks that of millions of values, at
	// random, and reading it takes no branch.
	accepted bool
	// partial marks a run that met a missing transition.
	partial bool
}

// DFAValue returns a DFA's verdict on a word.
func DFAValue(accepted bool) Value {
	if accepted {
		return Value{kind: DFA, weight: field.Q().Int(1), accepted: true}
	}
	return Value{kind: DFA}
}

// MooreValue returns a Moore machine's last output on a word.
func MooreValue(output string) Value { return Value{kind: Moore, outputs: []string{output}} }

// MealyValue returns a Mealy machine's outputs on a word, one for each symbol.
// It keeps the slice, which must not change afterwards.
func MealyValue(outputs []string) Value { return Value{kind: Mealy, outputs: outputs} }

// Followed returns the value of a longer word, from a Mealy machine's value on its prefix and the
// further outputs. It keeps both, so that the values of many words can share one prefix.
func (v *Value) Followed(outputs []string) Value {
	if len(outputs) == 0 {
		return *v
	}
	return Value{kind: Mealy, prefix: v, outputs: outputs}
}

// WeightValue returns a multiplicity automaton's weight of a word.
func WeightValue(weight field.Element) Value {
	return Value{kind: Multiplicity, weight: weight, accepted: !weight.IsZero()}
}

// RealValue returns a [Real] automaton's weight of a word.
func RealValue(weight float64) Value {
	return Value{kind: Multiplicity, real: weight, isReal: true, accepted: weight != 0}
}

// Real returns the weight of a word over R, and whether v is one.
func (v Value) Real() (weight float64, isReal bool) { return v.real, v.isReal }

// Kind returns the kind of automaton that gives such values.
func (v Value) Kind() Kind { return v.kind }

// Accepted returns a DFA's verdict, or whether a weight is non-zero.
func (v Value) Accepted() bool { return v.accepted }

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
func (v Value) Outputs() []string {
	if v.prefix != nil {
		return slices.Concat(v.prefix.Outputs(), v.outputs)
	}
	return slices.Clip(v.outputs)
}

// Len returns the number of [Value.Outputs].
func (v Value) Len() int {
	length := len(v.outputs)
	for before := v.prefix; before != nil; before = before.prefix {
		length += len(before.outputs)
	}
	return length
}

// LastOutputs returns the last n of [Value.Outputs]. It copies nothing for those on the suffix
// of a query.
func (v Value) LastOutputs(n int) []string {
	outputs := v.outputs
	if n > len(outputs) {
		outputs = v.Outputs()
	}
	return outputs[len(outputs)-n:]
}

// Defined is false if a Moore or Mealy machine met a missing transition.
// Outputs then holds a Mealy machine's outputs before it.
func (v Value) Defined() bool { return !v.partial }

// Equal reports whether v and other are the same value of the same kind.
func (v Value) Equal(other Value) bool {
	return v.kind == other.kind && v.partial == other.partial &&
		v.isReal == other.isReal && v.real == other.real &&
		v.weight.Equal(other.weight) && slices.Equal(v.Outputs(), other.Outputs())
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
		return formatNames(v.Outputs()) + " (undefined)"
	}
	return formatNames(v.Outputs())
}

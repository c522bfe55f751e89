package learners

import (
	"errors"
	"fmt"

	"github.com/nerode/nerode/automata"
)

// ErrOutsideField is wrapped by the error for a weight that is no element of the problem's field.
var ErrOutsideField = errors.New("is not an element of the field")

// CheckAnswers returns an error, which wraps [ErrTeacher], unless the values can be the
// answers to a batch.
func (p Problem) CheckAnswers(b Batch, values []automata.Value) error {
	if len(values) != len(b.Queries) {
		return fmt.Errorf("%w: it gave %d answers to %d words", ErrTeacher, len(values), len(b.Queries))
	}
	for i, q := range b.Queries {
		length := len(b.Prefixes[q.Prefix]) + len(b.Suffixes[q.Suffix])
		if err := p.checkValue(&values[i], length); err != nil {
			return fmt.Errorf("%w: on the word %.200s, %w", ErrTeacher, p.Alphabet.Format(b.Word(i)), err)
		}
	}
	return nil
}

// checkValue returns an error unless v can be the value of a word of this length.
func (p *Problem) checkValue(v *automata.Value, length int) error {
	_, isReal := v.Real()
	switch {
	case v.Kind() != p.Kind:
		return fmt.Errorf("the answer is a %s value, not a %s value", v.Kind(), p.Kind)
	case !v.Defined():
		return errors.New("the answer is undefined")
	case p.Kind == automata.Mealy && v.Len() != length:
		return fmt.Errorf("the answer has %d outputs for %d symbols", v.Len(), length)
	case p.Kind == automata.Multiplicity && p.Real:
		return checkReal(v)
	case isReal:
		return fmt.Errorf("the floating-point answer %s %w %s: set the problem's Real", v, ErrOutsideField, p.Field)
	case p.Kind == automata.Multiplicity && !p.Field.Contains(v.Weight()):
		return fmt.Errorf("the answer %.200s %w %s", v, ErrOutsideField, p.Field)
	}
	return nil
}

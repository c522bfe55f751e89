// Package population says which targets a subject gets, and draws them from the
// generators of package gen.
package population

import (
	"errors"
	"fmt"
	"slices"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
	"github.com/nerode/nerode/props/gen"
)

// A Population is the targets of one subject.
type Population struct {
	Kinds []automata.Kind
	// Fields, if any, are the only ones of multiplicity automata.
	Fields []field.Field
	// Real adds R to the Fields. Reals says what the subject can take, whether or not that is asked.
	Real  bool
	Reals Reals
	Limits
	// Partial allows missing transitions.
	Partial bool
	// Naming says what may get awkward names.
	Naming Naming
	// RandomDFAs marks the population of a learner of random DFAs. Most large targets
	// are then uniform, and any complete machine will do as a given one.
	RandomDFAs bool

	// Given, if not empty, replaces the generated targets.
	Given []automata.Automaton
	// Custom, if not nil, replaces the usual generators.
	Custom *Custom
}

// Limits bound the targets, where they are not zero.
type Limits struct {
	// MaxStates and MaxDimension bound generated machines and multiplicity automata.
	MaxStates, MaxDimension int
	// MinSymbols and MaxSymbols bound their alphabets.
	MinSymbols, MaxSymbols int
	// MaxTransitions bounds states × symbols of a given target. A subject skips a
	// larger one, and the report says so.
	MaxTransitions int
}

// Within returns the limits that are within both l and other. The other's MinSymbols
// replaces l's, which is only a default.
func (l Limits) Within(other Limits) Limits {
	if other.MinSymbols > 0 {
		l.MinSymbols = other.MinSymbols
	}
	l.MaxStates = lower(l.MaxStates, other.MaxStates)
	l.MaxDimension = lower(l.MaxDimension, other.MaxDimension)
	l.MaxSymbols = lower(l.MaxSymbols, other.MaxSymbols)
	l.MaxTransitions = lower(l.MaxTransitions, other.MaxTransitions)
	return l
}

// lower returns the lower of two limits, of which zero is none.
func lower(a, b int) int {
	if a == 0 || b == 0 {
		return a + b
	}
	return min(a, b)
}

func (l Limits) maxSize(kind automata.Kind) int {
	if kind == automata.Multiplicity {
		return l.MaxDimension
	}
	return l.MaxStates
}

// Fit reports whether an automaton is within the limits on generated ones.
func (l Limits) Fit(a automata.Automaton) bool {
	symbols := a.Alphabet().Len()
	return lower(a.Size(), l.maxSize(a.Kind())) >= a.Size() && lower(symbols, l.MaxSymbols) >= symbols
}

// A Naming says what may get awkward names.
type Naming uint8

// Each naming includes those before it.
const (
	SymbolsAndOutputs Naming = iota
	States
	EmptySymbol
)

// A small case is one that every right subject finishes, however slow it is.
const (
	smallStates    = 8
	smallDimension = 4
	smallSymbols   = 4
)

// IsSmall reports whether a is small enough for a case that must finish.
func IsSmall(a automata.Automaton) bool {
	return Limits{MaxStates: smallStates, MaxDimension: smallDimension, MaxSymbols: smallSymbols}.Fit(a)
}

// UsableFields returns the fields in which weights are generated.
func (p Population) UsableFields() []field.Field {
	if len(p.Fields) == 0 {
		return gen.UsualFields()
	}
	return p.Fields
}

// Check returns an error unless the population has targets.
func (p Population) Check() error {
	l := p.Limits
	switch {
	case len(p.Kinds) == 0:
		return errors.New("it needs a kind of automaton")
	case slices.Min(p.Kinds) < automata.DFA || slices.Max(p.Kinds) > automata.Semiautomaton:
		return fmt.Errorf("%v has a kind that is unknown", p.Kinds)
	case min(l.MaxStates, l.MaxDimension, l.MinSymbols, l.MaxSymbols, l.MaxTransitions) < 0:
		return errors.New("limits cannot be negative")
	case p.Real && p.Reals == NoReals && len(p.Fields) == 0 && slices.Contains(p.Kinds, automata.Multiplicity):
		return errors.New("it cannot be checked over R: only a learner can")
	case l.MaxSymbols > 0 && l.MaxSymbols < l.MinSymbols:
		return fmt.Errorf("its targets have at least %d symbols, and the limit is %d", l.MinSymbols, l.MaxSymbols)
	}
	return nil
}

// Refuses says why the subject cannot be run on a as it is, or returns nil.
func (p Population) Refuses(a automata.Automaton) error {
	switch a := a.(type) {
	case *automata.Machine:
		if err := p.refusesMachine(a); err != nil {
			return err
		}
	case *automata.Weighted:
		if !slices.Contains(p.Kinds, automata.Multiplicity) {
			return fmt.Errorf("it does not take the kind %s", a.Kind())
		}
		if !p.takesField(a.Field()) {
			return fmt.Errorf("it does not take the field %s", a.Field())
		}
	case *automata.Real:
		if err := p.refusesReal(a); err != nil {
			return err
		}
	default:
		return fmt.Errorf("it does not take a %T", a)
	}
	if p.Custom != nil && !p.Custom.Class(a) {
		return errors.New("the automaton is outside its class")
	}
	return nil
}

func (p Population) takesField(f field.Field) bool {
	if len(p.Fields) == 0 || p.Reals == Probabilistic {
		return !p.isOnlyReal()
	}
	return slices.Contains(p.Fields, f)
}

func (p Population) refusesMachine(m *automata.Machine) error {
	isEmpty := m.Size() == 0 || m.Alphabet().Len() == 0
	switch {
	case p.RandomDFAs && isEmpty:
		return errors.New("it needs a state and a symbol")
	case !p.RandomDFAs && !slices.Contains(p.Kinds, m.Kind()):
		return fmt.Errorf("it does not take the kind %s", m.Kind())
	case p.Partial:
		return nil
	}
	_, err := m.Complete()
	return err
}

// servesAsWeighted reports whether a is a DFA that the subject gets as a multiplicity automaton.
func (p Population) servesAsWeighted(a automata.Automaton) bool {
	return a.Kind() == automata.DFA && !slices.Contains(p.Kinds, automata.DFA) &&
		slices.Contains(p.Kinds, automata.Multiplicity) && p.Reals != Probabilistic
}

// ErrTooLarge is wrapped by the error for a given target that a subject skips.
var ErrTooLarge = errors.New("the target is too large to check this subject on")

// maxAsWeighted limits the transitions of a DFA that serves over any field. Over Q a
// larger one takes a Hankel learner many seconds.
const maxAsWeighted = 128

// RefusesGiven says why a target that the user gives is of no use, or returns nil.
func (p Population) RefusesGiven(a automata.Automaton) error {
	limit := p.MaxTransitions
	if p.servesAsWeighted(a) && p.Custom == nil {
		limit = lower(limit, maxAsWeighted)
	} else if err := p.Refuses(a); err != nil {
		return err
	}
	if size := a.Size() * a.Alphabet().Len(); limit > 0 && size > limit {
		return fmt.Errorf("%w: states × symbols is %d, and its limit is %d", ErrTooLarge, size, limit)
	}
	return nil
}

package population

import (
	"errors"
	"fmt"
	"slices"

	"pgregory.net/rapid"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
	"github.com/nerode/nerode/props/gen"
	"github.com/nerode/nerode/props/internal/model"
	"github.com/nerode/nerode/props/internal/numeric"
)

// Reals says which automata over R a subject can be checked on.
type Reals uint8

// The classes of automata over R.
const (
	NoReals         Reals = iota
	WellConditioned       // if they are asked for
	Probabilistic         // and no other targets
)

// isOnlyReal reports whether the population has no exact field.
func (p Population) isOnlyReal() bool {
	return p.Reals == Probabilistic || p.Real && len(p.Fields) == 0
}

// drawsReal decides whether a slot's target is over R. It draws nothing unless R was asked for
// beside exact fields.
func (p Population) drawsReal(t *rapid.T, slot Slot) bool {
	if slot.Kind != automata.Multiplicity || p.Reals == NoReals {
		return false
	}
	return p.isOnlyReal() || p.Real && oneIn(t, len(p.Fields)+1)
}

func (p Population) drawReal(t *rapid.T, slot Slot) (a automata.Automaton, shape string) {
	shapes := gen.RealShapes()
	if p.Reals == Probabilistic {
		shapes = gen.DistributionShapes()
	}
	drawn := shapes.Draw(t, "shape")
	return p.name(t, drawn.Automata(p.drawRealSize(t, slot)).Draw(t, "target")), drawn.Name
}

// Targets over R stay small, since the condition of a Hankel block grows exponentially with its
// rank, and so does the sample that shows a distribution. With one symbol a block holds powers
// of one matrix, and that growth is the fastest.
const (
	maxUnaryDimension        = 4
	maxRealDimension         = 12
	maxRealSymbols           = 33
	maxDistributionDimension = 6
	maxDistributionSymbols   = 9
)

func (p Population) drawRealSize(t *rapid.T, slot Slot) gen.Size {
	limits := Limits{MaxDimension: maxRealDimension, MaxSymbols: maxRealSymbols}
	if p.Reals == Probabilistic {
		limits = Limits{MaxDimension: maxDistributionDimension, MaxSymbols: maxDistributionSymbols}
	}
	p.Limits = p.Within(limits)
	switch slot.Tier {
	case PastStates, Huge:
		slot.Tier = Large
	case PastSymbols:
		slot.Tier = Wide
	case PastLength:
		slot.Tier = Lengthy
	}
	size := p.drawSize(t, slot, false)
	if size.MaxSymbols == 1 {
		size.MaxStates = min(size.MaxStates, maxUnaryDimension)
	}
	size.MinStates = min(max(size.MinStates, 1), size.MaxStates)
	return size
}

func (p Population) refusesReal(a *automata.Real) error {
	switch {
	case p.Reals == Probabilistic:
		if err := a.Probabilistic(); err != nil {
			return fmt.Errorf("it takes only probabilistic automata: %w", err)
		}
		return nil
	case p.Reals == NoReals || !slices.Contains(p.Kinds, automata.Multiplicity):
		return errors.New("it does not take the field R")
	case !p.Real:
		return errors.New("it takes the field R only if that is asked for, with --field R (in Go, Options.Real)")
	}
	if err := numeric.TargetOf(a).Check(); err != nil {
		return fmt.Errorf("the target cannot be used: %w", err)
	}
	return nil
}

// MayShrinkTo keeps a generated target over R within the class that is generated while it is shrunk.
// Outside that, a right learner might fail too.
func (p Population) MayShrinkTo(a automata.Automaton) bool {
	target, isReal := a.(*automata.Real)
	isGenerated := len(p.Given) == 0 && p.Custom == nil
	if !isReal || p.Reals != WellConditioned || !isGenerated {
		return true
	}
	isLargeUnary := target.Alphabet().Len() == 1 && target.Size() > maxUnaryDimension
	return !isLargeUnary && numeric.TargetOf(target).IsWellConditioned()
}

// FieldOf names the field of a multiplicity automaton, and returns "" for a machine.
func FieldOf(a automata.Automaton) string {
	switch a := a.(type) {
	case *automata.Weighted:
		return a.Field().String()
	case *automata.Real:
		return automata.RealField
	}
	return ""
}

// asReal returns a DFA as an automaton over R.
func asReal(dfa *automata.Machine) (automata.Automaton, error) {
	exact, err := dfa.Weighted(field.Q())
	if err != nil {
		return nil, err
	}
	m := model.Of(exact)
	m.Real = true
	return m.Build()
}

package engine

import (
	"errors"
	"fmt"
)

// The properties of conduct, which a [Guard] decides.
const (
	NoCrash    = "no-crash"
	WellFormed = "well-formed"
	Terminates = "terminates"
)

// The properties that several families of subject have, each in its own sense.
const (
	RightResult   = "right-result"
	MinimalResult = "minimal-result"
	Repeatable    = "repeatable"
)

// ErrOutside is the verdict on a case that does not meet a property's premise.
var ErrOutside = errors.New("the case is outside the property's premise")

// ErrNotShown is wrapped by the verdict on a subject that keeps to itself what a
// property would judge. That is a failure only if the property is required.
var ErrNotShown = errors.New("it showed nothing to judge")

// A Level says when a property is asked.
type Level uint8

// The levels.
const (
	Always       Level = iota // every right subject has it
	UnlessWaived              // most have it
	OnRequest                 // some promise it
)

// A Claim is all that is known of a property but its check.
type Claim struct {
	Name  string
	Level Level
	// Optional marks a premise that a right subject need never meet.
	Optional bool
	// OnUnfinished marks a property that also judges runs that ended without a result.
	OnUnfinished bool
	// Explains marks a property whose failure is the reason for any others on the
	// same case, so that it is the one reported.
	Explains bool

	// Required says that the user has asked for the property by name.
	Required bool
	// MustMeet says that the run is incomplete unless some case meets the premise.
	MustMeet bool
}

// A Property is a claim about every case within its premise.
type Property[E any] struct {
	Claim
	// Check returns nil if the claim holds, [ErrOutside], or why it fails. It is nil
	// for a property of conduct.
	Check func(E) error
}

// Conduct returns these properties of conduct.
func Conduct[E any](names ...string) []Property[E] {
	properties := make([]Property[E], len(names))
	for i, name := range names {
		properties[i].Name = name
	}
	return properties
}

// judge returns the property's verdict on a trial that has ended.
func (p Property[E]) judge(t *Trial, evidence E) (verdict error) {
	end := t.end()
	switch {
	case p.Check == nil && end.property == p.Name:
		return end.cause
	case end.how != finished && !p.OnUnfinished:
		return ErrOutside
	case p.Check == nil:
		return nil
	}
	defer func() {
		if value := recover(); value != nil {
			verdict = fmt.Errorf("the property panicked: %v", value)
		}
	}()
	verdict = p.Check(evidence)
	if errors.Is(verdict, ErrNotShown) && !p.Required {
		return ErrOutside
	}
	return verdict
}

// rank is lowest for the property to report when several fail for one cause.
func (c Claim) rank() int {
	if c.Explains {
		return -1
	}
	return int(c.Level)
}

func isFailure(verdict error) bool {
	return verdict != nil && !errors.Is(verdict, ErrOutside)
}

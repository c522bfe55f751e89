package engine

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"time"
)

// The properties of conduct say how a subject runs, whatever it computes. A [Guard] decides them.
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

	// Added marks a property that a user wrote.
	Added bool
	// Required says that the user has asked for the property by name.
	Required bool
	// MeetWithin, unless it is zero, is a number of cases. A run of so many is incomplete
	// unless one of them meets the premise.
	MeetWithin int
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

// judge returns the property's verdict on a run that has ended. That is ErrOutside
// itself, nil, or a failure. The error says that there is no verdict.
func (p Property[E]) judge(ctx context.Context, end ending, evidence E) (verdict, err error) {
	switch {
	case p.Check == nil && end.property == p.Name:
		return fmt.Errorf("%w", end.cause), nil // never ErrOutside itself, whatever the subject returned
	case end.status != finished && !p.OnUnfinished:
		return ErrOutside, nil
	case p.Check == nil:
		return nil, nil
	case p.Added:
		verdict, err = p.checkApart(ctx, evidence)
	default:
		verdict = p.Check(evidence)
	}
	if wrapsOnly(verdict, ErrOutside) || errors.Is(verdict, ErrNotShown) && !p.Required {
		return ErrOutside, err
	}
	return verdict, err
}

// checkApart calls a user's check in a goroutine of its own, since it may panic, hang
// or end its goroutine.
func (p Property[E]) checkApart(ctx context.Context, evidence E) (verdict, err error) {
	done := make(chan error, 1)
	go func() {
		const exited = "the property ended its goroutine, as t.Skip and t.Fatal do: return props.ErrOutside or an error"
		verdict := errors.New(exited)
		defer func() {
			if value := recover(); value != nil {
				verdict = fmt.Errorf("the property panicked: %v, at %s", value, PanicPlace(string(debug.Stack())))
			}
			done <- verdict
		}()
		verdict = p.Check(evidence)
	}()
	select {
	case verdict := <-done:
		return verdict, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-time.After(maxCaseTime):
		return nil, fmt.Errorf("the property %s did not return within %s", p.Name, maxCaseTime)
	}
}

// wrapsOnly is errors.Is, but false if the target is joined with other errors.
func wrapsOnly(err, target error) bool {
	for err != nil && err != target {
		err = errors.Unwrap(err)
	}
	return err == target
}

// rank is lowest for the property to report when several fail for one cause.
func (c Claim) rank() int {
	if c.Explains {
		return -1
	}
	return int(c.Level)
}

func isFailure(verdict error) bool {
	return verdict != nil && verdict != ErrOutside
}

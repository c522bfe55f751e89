package engine

import (
	"slices"
	"time"
)

// A Failure is a property, and the smallest case found on which it fails.
type Failure[C, E any] struct {
	Claim
	Cause    error
	Case     C
	Evidence E
	Record
	// Also names the other properties that fail for the same cause.
	Also []string
	// Breach is the failure of conduct that ended the case, if that is one of the others.
	Breach error
	// Waivable says that all the properties that fail can be waived.
	Waivable bool
	// Repeatable is false if the case has also been seen to pass.
	Repeatable bool
	// Index is the number of the case that failed first, OriginalSize its size, and
	// Calls the number of runs that shrinking took.
	Index, OriginalSize, Calls int
	// Elapsed is how long the run took to find the first.
	Elapsed time.Duration
	// Cases counts those that failed for this cause.
	Cases int

	outcome  *outcome[C, E]
	property int
}

// Signature is the same for failures that have the same cause.
func (f Failure[C, E]) Signature() string { return f.Name + ": " + signature(f.Cause) }

func (s *Session[C, E]) failure(o *outcome[C, E], property int) Failure[C, E] {
	f := Failure[C, E]{
		Claim: s.subject.Properties[property].Claim, Cause: o.verdicts[property],
		Case: o.c, Evidence: o.evidence, Record: o.record,
		Repeatable: !o.unrepeated, OriginalSize: s.subject.Cases.Profile(o.c).Size,
		Waivable: true, outcome: o, property: property,
	}
	for _, p := range s.failed(o) {
		f.include(s.wanted[p])
		f.Waivable = f.Waivable && s.subject.Properties[p].Level != Always
	}
	if o.property != f.Name {
		f.Breach = o.cause
	}
	return f
}

func (f *Failure[C, E]) include(properties ...string) {
	for _, name := range properties {
		if name != f.Name && !slices.Contains(f.Also, name) {
			f.Also = append(f.Also, name)
		}
	}
}

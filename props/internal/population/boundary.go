package population

import (
	"slices"

	"pgregory.net/rapid"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
	"github.com/nerode/nerode/props/gen"
)

// Faults gather just past the sizes that fill a byte, a word or a buffer. So every run has
// cheap cases just past each of these, in states, in symbols and in counterexamples.
var boundaries = [...]int{8, 16, 32, 64, 128, 256}

var boundaryTiers = [...]Tier{PastStates, PastSymbols, PastLength}

// A Variant is one of the ways to pass a boundary. The schedule goes through all the
// boundaries once for each.
type Variant uint8

// The variants.
const (
	Plain  Variant = iota // the cheapest that is sure to pass it
	Varied                // the same with other draws
	Deep                  // a counter with that many states, or a counterexample of another style
	variants
)

// From this case on, every so many is a boundary case, until all have run.
const (
	firstBoundary    = 11
	boundaryInterval = 3
	boundaryCases    = len(boundaries) * len(boundaryTiers) * int(variants)
)

// boundarySlot returns boundary case number i. Lower boundaries come first, so that a slow
// subject reaches as many as it can.
func (p Population) boundarySlot(kind automata.Kind, i int) Slot {
	slot := Slot{
		Kind:     kind,
		Tier:     boundaryTiers[i%len(boundaryTiers)],
		Boundary: boundaries[i/len(boundaryTiers)%len(boundaries)],
		Variant:  Variant(i / len(boundaryTiers) / len(boundaries)),
	}
	if !p.affords(slot) {
		return Slot{Kind: kind, Tier: Small}
	}
	return slot
}

// maxRepeatedBoundary is the highest boundary of states that is passed more than once. A
// higher one costs a process as much as a thousand small cases.
const maxRepeatedBoundary = 64

// affords reports whether a boundary case is within the limits.
func (p Population) affords(slot Slot) bool {
	within := func(need, limit int) bool { return lower(need, limit) == need }
	switch {
	case slot.Tier == PastSymbols:
		return within(slot.Boundary+1, p.MaxSymbols) && within(2, p.maxSize(slot.Kind))
	case !within(2, p.MaxSymbols):
		return false
	case slot.Tier == PastLength:
		return within(maxIdlingStates, p.maxSize(slot.Kind))
	case slot.Variant != Plain && slot.Boundary > maxRepeatedBoundary:
		return false
	case slot.Kind == automata.Multiplicity && len(p.fieldsFor(slot)) == 0:
		return false
	}
	return within(slot.Boundary+1, p.maxSize(slot.Kind))
}

// The highest boundaries of dimension that a plain Hankel learner passes in about a second.
const (
	maxRationalBoundary = 16
	maxPrimeBoundary    = 32
	maxBinaryBoundary   = 64
)

// fieldsFor returns the fields in which a boundary of dimension is affordable.
func (p Population) fieldsFor(slot Slot) []field.Field {
	return slices.DeleteFunc(slices.Clone(p.UsableFields()), func(f field.Field) bool {
		switch {
		case slot.Tier != PastStates:
			return false
		case f == field.Q():
			return slot.Boundary > maxRationalBoundary
		case f == field.GF2() && slot.Variant != Deep:
			return slot.Boundary > maxBinaryBoundary
		}
		return slot.Boundary > maxPrimeBoundary
	})
}

// A counter of 3 to 5 states needs a counterexample, and little else.
const (
	minIdlingStates = 3
	maxIdlingStates = 5
)

func (p Population) drawBoundary(t *rapid.T, slot Slot) automata.Automaton {
	f := field.Q()
	if slot.Kind == automata.Multiplicity {
		f = gen.Among(p.fieldsFor(slot)...).Draw(t, "field")
	}
	symbols := max(2, p.MinSymbols)
	past := slot.Boundary + 1
	exactly := func(states, symbols int) gen.Size {
		return gen.Size{MinStates: states, MaxStates: states, MinSymbols: symbols, MaxSymbols: symbols}
	}
	switch {
	case slot.Tier == PastSymbols:
		return drawMinimal(t, slot.Kind, f, exactly(2, past))
	case slot.Tier == PastLength && slot.Variant == Varied:
		return drawMinimal(t, slot.Kind, f, exactly(maxIdlingStates-1, symbols))
	case slot.Tier == PastLength:
		size := exactly(maxIdlingStates, symbols)
		size.MinStates = minIdlingStates
		return gen.IdlingCounters(slot.Kind, f, size).Draw(t, "target")
	case slot.Variant == Deep:
		return gen.IdlingCounters(slot.Kind, f, exactly(past, symbols)).Draw(t, "target")
	}
	return drawMinimal(t, slot.Kind, f, exactly(past, symbols))
}

// minimalTries is ample: even over GF(2), one dense automaton in five is minimal.
const minimalTries = 100

// drawMinimal draws a uniform automaton that needs all its states.
func drawMinimal(t *rapid.T, kind automata.Kind, f field.Field, size gen.Size) (a automata.Automaton) {
	for range minimalTries {
		if kind == automata.Multiplicity {
			a = gen.Dense(f, size).Draw(t, "target")
		} else {
			a = gen.Connected(kind, size).Draw(t, "target")
		}
		if minimalSize(a) == a.Size() {
			break
		}
	}
	return a
}

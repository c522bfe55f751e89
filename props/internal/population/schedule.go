package population

import (
	"pgregory.net/rapid"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/props/gen"
	"github.com/nerode/nerode/props/internal/model"
)

// A Tier is a class of cases that cost about the same.
type Tier uint8

// The tiers.
const (
	Tiny Tier = iota
	Small
	Narrow // more states, but one symbol
	Wide   // few states, but many symbols
	Medium
	Lengthy // small, with counterexamples of hundreds of symbols
	Large
	Huge
	// The boundary cases, which are just past a power of two in one respect.
	PastStates
	PastSymbols
	PastLength
)

// IsCheap reports whether the cases of t cost little for any subject.
func (t Tier) IsCheap() bool { return t <= Narrow }

// IsBoundary reports whether t is that of boundary cases.
func (t Tier) IsBoundary() bool { return t >= PastStates }

// A span is the least and the most of something.
type span struct{ low, high int }

// sizes returns the states, or the dimensions, of a tier's targets.
func (t Tier) sizes(kind automata.Kind) span {
	if kind == automata.Multiplicity {
		return [...]span{
			Tiny: {0, 2}, Small: {1, 4}, Narrow: {5, 8}, Wide: {1, 4}, Medium: {5, 9},
			Lengthy: {1, 3}, Large: {10, 19}, Huge: {20, 40},
		}[t]
	}
	return [...]span{
		Tiny: {1, 3}, Small: {2, 6}, Narrow: {7, 16}, Wide: {2, 12}, Medium: {7, 24},
		Lengthy: {2, 5}, Large: {25, 80}, Huge: {100, 300},
	}[t]
}

// A Slot is the place of a case in a run.
type Slot struct {
	Kind automata.Kind
	Tier Tier
	// Index picks the tiny automaton, or the given target. It is negative if that is
	// left to chance.
	Index int
	// Boundary and Variant describe a boundary case.
	Boundary int
	Variant  Variant
}

// The schedule repeats a round of five cases: two tiny, one small, one small or narrow in
// turn, and one that is dearer once the run is under way.
const (
	roundLength = 5
	tinyInRound = 2
)

// dearTiers says from which round on, and in which of every so many, the last case is
// of a dear tier. The first that applies wins.
var dearTiers = [...]struct {
	tier               Tier
	from, every, phase int
}{
	{Huge, 30, 10, 9},
	{Large, 15, 5, 2},
	{Lengthy, 10, 10, 4},
	{Wide, 3, 5, 3},
	{Medium, 3, 1, 0},
}

// Slot returns the slot of case i. The kinds take turns.
func (p Population) Slot(i int) Slot {
	if len(p.Given) > 0 {
		return Slot{Tier: Small, Index: i % len(p.Given)}
	}
	kind, position := p.Kinds[i%len(p.Kinds)], i/len(p.Kinds)
	if since := position - firstBoundary; since >= 0 && p.Custom == nil {
		done := (since + boundaryInterval - 1) / boundaryInterval
		if since%boundaryInterval == 0 && done < boundaryCases {
			return p.boundarySlot(kind, done)
		}
		position -= min(done, boundaryCases)
	}
	round, place := position/roundLength, position%roundLength
	slot := Slot{Kind: kind, Tier: Small}
	switch {
	case place < tinyInRound:
		slot.Tier = Tiny
		slot.Index = round*tinyInRound + place
	case place == roundLength-2 && round%2 == 1 && p.MinSymbols <= 1:
		slot.Tier = Narrow
	case place == roundLength-1:
		slot.Tier = dearTier(round)
	}
	return slot
}

func dearTier(round int) Tier {
	for _, dear := range dearTiers {
		if round >= dear.from && round%dear.every == dear.phase {
			return dear.tier
		}
	}
	return Small
}

// DrawSlot draws a slot, for a runner that does not number its cases.
func (p Population) DrawSlot(t *rapid.T) Slot {
	if len(p.Given) > 0 {
		return Slot{Tier: Small, Index: rapid.IntRange(0, len(p.Given)-1).Draw(t, "target")}
	}
	kind := gen.Among(p.Kinds...).Draw(t, "kind")
	tier := gen.Among(
		Tiny, Tiny, Tiny, Small, Small, Small, Small, Small, Small, Narrow,
		Wide, Medium, Medium, Lengthy, Large, PastStates,
	).Draw(t, "tier")
	if tier == PastStates && p.Custom == nil { // it stands for all the boundary cases
		return p.boundarySlot(kind, gen.Among(model.UpTo(boundaryCases)...).Draw(t, "boundary"))
	}
	return Slot{Kind: kind, Tier: tier, Index: -1}
}

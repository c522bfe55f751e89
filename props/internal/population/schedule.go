package population

import (
	"pgregory.net/rapid"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/props/gen"
)

// A Tier is a class of cases that cost about the same.
type Tier uint8

// The tiers.
const (
	Tiny Tier = iota
	Small
	Medium
	Lengthy // small, with counterexamples of hundreds of symbols
	Large
	Huge
)

// A span is the least and the most of something.
type span struct{ low, high int }

// sizes returns the states, or the dimensions, of a tier's targets.
func (t Tier) sizes(kind automata.Kind) span {
	if kind == automata.Multiplicity {
		return [...]span{Tiny: {0, 2}, Small: {1, 4}, Medium: {5, 9}, Lengthy: {1, 3}, Large: {10, 19}, Huge: {20, 40}}[t]
	}
	return [...]span{Tiny: {1, 3}, Small: {2, 6}, Medium: {7, 24}, Lengthy: {2, 5}, Large: {25, 80}, Huge: {100, 300}}[t]
}

// A Slot is the place of a case in a run.
type Slot struct {
	Kind automata.Kind
	Tier Tier
	// Index picks the tiny automaton, or the given target. It is negative if that is
	// left to chance.
	Index int
}

// The schedule repeats a round of five cases: two tiny, two small, and one that is
// dearer once the run is under way.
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
	{Medium, 3, 1, 0},
}

// Slot returns the slot of case i. The kinds take turns.
func (p Population) Slot(i int) Slot {
	if len(p.Given) > 0 {
		return Slot{Tier: Small, Index: i % len(p.Given)}
	}
	position := i / len(p.Kinds)
	round, place := position/roundLength, position%roundLength
	slot := Slot{Kind: p.Kinds[i%len(p.Kinds)], Tier: Small}
	switch {
	case place < tinyInRound:
		slot.Tier = Tiny
		slot.Index = round*tinyInRound + place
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
	tiers := gen.Among(Tiny, Tiny, Tiny, Small, Small, Small, Small, Small, Small, Small, Small, Medium, Medium, Medium, Lengthy, Large)
	return Slot{Kind: gen.Among(p.Kinds...).Draw(t, "kind"), Tier: tiers.Draw(t, "tier"), Index: -1}
}

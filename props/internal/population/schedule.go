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
	Modest // enough states for several rounds, and few symbols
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

// Real faults have mostly shown on 5 to 15 states, so those get the most time.
const (
	modestShare = 0.4
	mediumShare = 0.15
	otherShare  = 0.05
)

// Share returns the part of a slow subject's time that t may have, or zero if its cases cost
// little for any subject.
func (t Tier) Share() float64 {
	switch {
	case t <= Narrow:
		return 0
	case t == Modest:
		return modestShare
	case t == Medium:
		return mediumShare
	}
	return otherShare
}

// IsBoundary reports whether t is that of boundary cases.
func (t Tier) IsBoundary() bool { return t >= PastStates }

// A span is the least and the most of something.
type span struct{ low, high int }

// sizes returns the states, or the dimensions, of a tier's targets.
func (t Tier) sizes(kind automata.Kind) span {
	if kind == automata.Multiplicity {
		return [...]span{
			Tiny: {0, 2}, Small: {1, 4}, Narrow: {5, 8}, Modest: {3, 6}, Wide: {1, 4},
			Medium: {5, 9}, Lengthy: {1, 3}, Large: {10, 19}, Huge: {20, 40},
		}[t]
	}
	return [...]span{
		Tiny: {1, 3}, Small: {2, 6}, Narrow: {7, 16}, Modest: {5, 14}, Wide: {2, 12},
		Medium: {7, 24}, Lengthy: {2, 5}, Large: {25, 80}, Huge: {100, 300},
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

// costly stands in a round for one of the [costlyTiers].
const costly = Huge

// The schedule repeats a round of cases. Tiny targets show the plainest faults at once, but
// few of them need a counterexample, so after the opening modest ones take their place.
var (
	openingRound = [...]Tier{Tiny, Tiny, Small, Small, costly, Tiny, Small, Narrow, Modest, costly}
	laterRound   = [...]Tier{Tiny, Modest, Small, Modest, costly, Modest, Small, Narrow, Modest, costly}
)

const (
	roundLength   = len(openingRound)
	openingRounds = 30
)

// costlyTiers says from which costly case on, and in which of every so many, each tier has its
// turn. The first that applies wins.
var costlyTiers = [...]struct {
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
	kind := p.Kinds[i%len(p.Kinds)]
	position := i / len(p.Kinds)
	if since := position - firstBoundary; since >= 0 && p.Custom == nil {
		done := (since + boundaryInterval - 1) / boundaryInterval
		if since%boundaryInterval == 0 && done < boundaryCases {
			return p.boundarySlot(kind, done)
		}
		position -= min(done, boundaryCases)
	}
	return p.roundSlot(kind, position)
}

// roundSlot returns the slot of a case that is not a boundary case, by its position among those.
func (p Population) roundSlot(kind automata.Kind, position int) Slot {
	tier := roundAt(position / roundLength)[position%roundLength]
	switch {
	case tier == Tiny:
		return Slot{Kind: kind, Tier: Tiny, Index: countBefore(Tiny, position)}
	case tier == costly:
		tier = costlyTier(countBefore(costly, position))
	case tier == Narrow && p.MinSymbols > 1:
		tier = Small
	}
	return Slot{Kind: kind, Tier: tier}
}

func roundAt(round int) []Tier {
	if round < openingRounds {
		return openingRound[:]
	}
	return laterRound[:]
}

// countBefore returns how often the schedule has a tier before a position.
func countBefore(tier Tier, position int) int {
	count := func(tiers []Tier) (n int) {
		for _, t := range tiers {
			if t == tier {
				n++
			}
		}
		return n
	}
	round := position / roundLength
	opening := min(round, openingRounds)
	return opening*count(openingRound[:]) + (round-opening)*count(laterRound[:]) +
		count(roundAt(round)[:position%roundLength])
}

func costlyTier(turn int) Tier {
	for _, d := range costlyTiers {
		if turn >= d.from && turn%d.every == d.phase {
			return d.tier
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
		Tiny, Tiny, Small, Small, Small, Small, Narrow, Modest, Modest, Modest,
		Wide, Medium, Medium, Lengthy, Large, PastStates,
	).Draw(t, "tier")
	if tier == PastStates && p.Custom == nil { // it stands for all the boundary cases
		return p.boundarySlot(kind, gen.Among(model.UpTo(boundaryCases)...).Draw(t, "boundary"))
	}
	return Slot{Kind: kind, Tier: tier, Index: -1}
}

package population

import (
	"context"
	"errors"
	"fmt"

	"pgregory.net/rapid"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
	"github.com/nerode/nerode/props/gen"
)

// A Custom is a user's generator of targets.
type Custom struct {
	Targets *rapid.Generator[automata.Automaton]
	// Class reports whether the subject may be run on an automaton.
	Class func(automata.Automaton) bool
}

// A Draft is a target, with what is known of its origin.
type Draft struct {
	Target automata.Automaton
	Shape  string
	Slot
}

// Draw draws the target for a slot.
func (p Population) Draw(t *rapid.T, slot Slot) (Draft, error) {
	d := Draft{Slot: slot}
	var err error
	switch {
	case len(p.Given) > 0:
		d.Shape = "given"
		d.Target, err = p.adapt(t, p.Given[slot.Index])
	case p.Custom != nil:
		d.Shape = "custom"
		d.Target, err = p.drawCustom(t)
	case p.drawsReal(t, slot):
		d.Target, d.Shape = p.drawReal(t, slot)
	case slot.Tier.IsBoundary():
		d.Shape = "boundary"
		d.Target = p.drawBoundary(t, slot)
	default:
		d.Target, d.Shape = p.drawUsual(t, slot)
	}
	return d, err
}

// adapt turns a given DFA into a multiplicity automaton or a complete DFA, for a subject
// that takes only those.
func (p Population) adapt(t *rapid.T, a automata.Automaton) (automata.Automaton, error) {
	m, isMachine := a.(*automata.Machine)
	switch {
	case p.servesAsWeighted(a) && p.drawsReal(t, Slot{Kind: automata.Multiplicity}):
		return asReal(m)
	case p.servesAsWeighted(a):
		return m.Weighted(p.drawField(t))
	case isMachine && !p.Partial:
		return m.Complete()
	}
	return a, nil
}

func (p Population) drawField(t *rapid.T) field.Field {
	return gen.Among(p.UsableFields()...).Draw(t, "field")
}

// maxRejected is how many draws in a row may fall outside a class before the generator
// counts as one that misses it. A class of one draw in 50 is then never missed.
const maxRejected = 1000

func (p Population) drawCustom(t *rapid.T) (automata.Automaton, error) {
	for range maxRejected {
		drawn := p.Custom.Targets.Draw(t, "target")
		if drawn == nil {
			return nil, errors.New("its generator gave a nil automaton")
		}
		if !p.Custom.Class(drawn) || !p.Fit(drawn) {
			continue
		}
		if err := p.Refuses(drawn); err != nil {
			return nil, fmt.Errorf("its generator gave an automaton of no use: %w", err)
		}
		return drawn, nil
	}
	return nil, fmt.Errorf("its generator gave no automaton within its class and limits in %d draws", maxRejected)
}

func (p Population) drawUsual(t *rapid.T, slot Slot) (a automata.Automaton, shape string) {
	f := field.Q()
	if slot.Kind == automata.Multiplicity {
		f = p.drawField(t)
	}
	if slot.Tier == Tiny && slot.Index >= 0 {
		if tiny := gen.Tiny(slot.Kind, f, p.tinySize(slot.Kind), slot.Index); tiny != nil {
			return tiny, "every tiny one"
		}
		slot.Tier = Small
	}
	size := p.drawSize(t, slot, slot.Kind == automata.Multiplicity && f == field.Q())
	tries := collapseTries
	if p.RandomDFAs || oneIn(t, keepCollapsed) { // a statistical learner sees every state
		tries = 1
	}
	for range tries {
		a, shape = p.drawShaped(t, slot, f, size)
		if 2*minimalSize(a) > a.Size() {
			break
		}
	}
	return p.name(t, a), shape
}

// Many shapes collapse to a state or two when they are minimised, and then check little.
// Such a draw is kept in one case of eight, and otherwise repeated a few times.
const (
	keepCollapsed = 8
	collapseTries = 4
)

// minimalSize takes at most milliseconds on a generated automaton.
func minimalSize(a automata.Automaton) int {
	minimal, err := automata.Minimize(context.Background(), a)
	if err != nil { // as for a semiautomaton, which has nothing to minimise
		return a.Size()
	}
	return minimal.Size()
}

func (p Population) drawShaped(t *rapid.T, slot Slot, f field.Field, size gen.Size) (automata.Automaton, string) {
	if slot.Kind == automata.Multiplicity {
		weighted := gen.WeightedShapes().Draw(t, "shape")
		return weighted.Automata(f, size).Draw(t, "target"), weighted.Name
	}
	return p.drawMachine(t, slot, size)
}

func (p Population) tinySize(kind automata.Kind) gen.Size {
	const symbols = 2
	return gen.Size{
		MaxStates:  lower(Tiny.sizes(kind).high, p.maxSize(kind)),
		MinSymbols: p.MinSymbols,
		MaxSymbols: lower(symbols, p.MaxSymbols),
	}
}

// oneIn is true once in n times, and shrinks to false.
func oneIn(t *rapid.T, n int) bool {
	chances := make([]bool, n)
	chances[n-1] = true
	return gen.Among(chances...).Draw(t, "chance")
}

// One draw in so many gets each of these. They are common enough to come early in every run, and
// leave most cases plain.
const (
	shapedAmongRandom = 3 // a shape other than uniform, for a learner of random DFAs
	anyShapeIfNarrow  = 4
	partialMachines   = 4
	awkwardNames      = 5
	joinableOutputs   = 4 // among the targets without awkward names
)

// maxCostlySymbols is the alphabet of the tiers whose states or counterexamples are already costly.
const maxCostlySymbols = 3

// wideTransitions is about the most that a case with a wide alphabet has.
const wideTransitions = 200

// drawSize keeps states × symbols within what the tier can afford.
func (p Population) drawSize(t *rapid.T, slot Slot, isRational bool) gen.Size {
	states := slot.Tier.sizes(slot.Kind)
	if isRational && slot.Tier >= Large {
		states = span{states.low * 2 / 3, states.high / 2} // its numbers grow to hundreds of digits
	}
	symbols := gen.Among(1, 2, 2, 2, 2, 3, 3, 4, 5).Draw(t, "symbols")
	switch {
	case slot.Tier == Huge || slot.Tier == Lengthy:
		symbols = min(symbols, maxCostlySymbols)
	case slot.Tier == Narrow:
		symbols = 1
	case slot.Tier == Modest:
		symbols = min(max(symbols, 2), maxCostlySymbols)
	case slot.Tier == Wide:
		symbols = gen.Among(6, 7, 8, 9, 10, 11, 12, 17, 20, 26, 27, 33, 40, 53, 65, 70).Draw(t, "symbols")
		states.high = min(states.high, 2+wideTransitions/symbols)
	}
	symbols = max(lower(symbols, p.MaxSymbols), p.MinSymbols)
	states.high = lower(states.high, p.maxSize(slot.Kind))
	if states.low > states.high {
		states.low = (states.high + 1) / 2
	}
	return gen.Size{MinStates: states.low, MaxStates: states.high, MinSymbols: symbols, MaxSymbols: symbols}
}

func (p Population) drawMachine(t *rapid.T, slot Slot, size gen.Size) (m *automata.Machine, name string) {
	if p.RandomDFAs && slot.Tier >= Large && !oneIn(t, shapedAmongRandom) {
		return gen.Uniform(slot.Kind, size).Draw(t, "target"), "uniform"
	}
	shape := gen.MachineShapes().Draw(t, "shape")
	if slot.Tier == Narrow && !oneIn(t, anyShapeIfNarrow) { // with one symbol, most shapes collapse to a few states
		shape = gen.Among(
			gen.MachineShape{Name: "connected", Machines: gen.Connected},
			gen.MachineShape{Name: "counter", Machines: gen.Counters},
		).Draw(t, "shape")
	}
	m = shape.Machines(slot.Kind, size).Draw(t, "target")
	spare := min(size.MaxStates-m.Size(), m.Size())
	m = gen.Disguised(m, spare).Draw(t, "disguised")
	if p.Partial && oneIn(t, partialMachines) {
		return gen.Partial(m).Draw(t, "partial"), "partial"
	}
	return m, shape.Name
}

// name gives some targets awkward names, and some of the others outputs that run together.
func (p Population) name(t *rapid.T, a automata.Automaton) automata.Automaton {
	hasOutputs := a.Kind() == automata.Moore || a.Kind() == automata.Mealy
	if !oneIn(t, awkwardNames) {
		if hasOutputs && oneIn(t, joinableOutputs) {
			return gen.WithOutputs(a, gen.RunTogetherNames()).Draw(t, "renamed")
		}
		return a
	}
	names := func(others ...string) *rapid.Generator[gen.Names] {
		return gen.Among(gen.CollidingNames(), gen.AwkwardNames(others...)).Draw(t, "names")
	}
	var otherSymbols []string
	if p.Naming >= EmptySymbol {
		otherSymbols = []string{""}
	}
	a = gen.WithSymbols(a, names(otherSymbols...)).Draw(t, "renamed")
	if hasOutputs {
		a = gen.WithOutputs(a, names("")).Draw(t, "renamed")
	}
	if p.Naming >= States {
		a = gen.WithStates(a, names("")).Draw(t, "renamed")
	}
	return a
}

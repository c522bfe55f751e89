package props

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"pgregory.net/rapid"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
	"github.com/nerode/nerode/learners"
)

// A population describes the cases of a subject.
type population struct {
	kinds  []automata.Kind
	fields []field.Field
	// taught cases vary the teacher, and estimated ones the oracle. Paired cases
	// have a second automaton, close to the first.
	taught, estimated, paired bool
	// partial allows missing transitions, and named varies the names of states.
	partial, named bool
	// The limits, where they are not zero.
	maxStates, maxDimension, minSymbols, maxSymbols int
	// maxGiven limits states × symbols of a target that the user gives.
	maxGiven int
}

// A tier is a class of cases of about the same cost.
type tier uint8

const (
	tiny tier = iota // all of them, in order
	small
	medium
	lengthy // small, with counterexamples of hundreds of symbols
	large
	huge
	tiers
)

// schedule returns the tier of case i, and how many tiny cases come before it.
// Dear tiers start late and stay rare.
func schedule(i int) (t tier, tinyBefore int) {
	tinyBefore = i/5*2 + min(i%5, 2)
	switch {
	case i%5 < 2:
		return tiny, tinyBefore
	case i%50 == 49 && i > 150:
		return huge, 0
	case i%25 == 14 && i > 75:
		return large, 0
	case i%50 == 24 && i > 50:
		return lengthy, 0
	case i%5 == 4 && i > 15:
		return medium, 0
	}
	return small, 0
}

// A draft is a case, with what the report says of its origin.
type draft struct {
	Case
	tier  tier
	shape string
}

// generate returns case i of a run. It depends on nothing else, so a run is the
// same on any number of cores.
func (p population) generate(ctx context.Context, seed uint64, i int) (d draft, err error) {
	kind, position := p.kinds[i%len(p.kinds)], i/len(p.kinds)
	p.through(seed, i, func(t *rapid.T, caseSeed uint64) {
		tier, rank := schedule(position)
		d, err = p.draw(ctx, t, caseSeed, kind, tier, rank)
	})
	return d, err
}

// through gives draw a source from rapid that the seed and the index determine.
func (p population) through(seed uint64, i int, draw func(t *rapid.T, caseSeed uint64)) {
	rapid.Custom(func(t *rapid.T) bool {
		draw(t, drawSeed(t))
		return true
	}).Example(int(mix(mix(0, seed), uint64(i)) >> 1))
}

func (p population) draw(ctx context.Context, t *rapid.T, seed uint64, kind automata.Kind, tier tier, rank int) (d draft, err error) {
	rng := rand.New(rand.NewPCG(seed, 0))
	d = draft{Case: Case{Seed: seed}, tier: tier, shape: "every tiny one"}
	m, enumerated := model{}, false
	if tier == tiny {
		if m, enumerated = p.enumerate(kind, rank, pick(rng, p.fields...)); !enumerated {
			d.tier = small
		}
	}
	if !enumerated {
		m, d.shape = p.drawModel(t, rng, kind, d.tier)
	}
	models := []model{m}
	if p.paired {
		models = append(models, p.neighbour(rng, m))
	}
	if !enumerated && rng.IntN(5) == 0 { // awkward names, or else outputs that run together when joined
		p.rename(rng, models)
	} else if (kind == automata.Moore || kind == automata.Mealy) && !p.paired && rng.IntN(4) == 0 {
		m.renameOutputs(map[string]int{}, func(i int) string { return strings.Repeat("o", (i+1)%8) + strings.Repeat("x", (i+1)/8) })
	}
	if d.Case, err = d.with(models); err != nil {
		return d, err
	}
	if p.estimated && tier >= large && rng.IntN(3) > 0 {
		d.shape = "uniform"
		if d.Target, err = uniformDFA(seed, len(m.states), max(len(m.symbols), 2)); err != nil {
			return d, err
		}
	}
	d.Case, err = p.vary(ctx, rng, d.Case, tier)
	return d, err
}

// with returns the case with these models as its target and, if any, its other.
func (c Case) with(models []model) (_ Case, err error) {
	if c.Target, err = models[0].build(); err == nil && len(models) > 1 {
		c.Other, err = models[1].build()
	}
	return c, err
}

// vary draws the teacher or the oracle of a case.
func (p population) vary(ctx context.Context, rng *rand.Rand, c Case, tier tier) (Case, error) {
	if p.estimated {
		return withOracle(ctx, rng, c)
	}
	if !p.taught {
		return c, nil
	}
	c.Spare = pick(rng, 0, 0, 1, maxSpare) // a tight bound leaves a conformance test no slack
	c.Examples.Style = pick(rng, learners.Shortest, learners.Shortest, learners.Random, learners.Long, learners.Padded)
	c.Examples.Length = pick(rng, 3, 4, 6, 9, 16, 33)
	if tier == lengthy {
		c.Examples = learners.Examples{Style: pick(rng, learners.Long, learners.Padded), Length: pick(rng, 70, 128, 256, 300, 1024)}
	}
	if w, ok := c.Target.(*automata.Weighted); ok && w.Field() == field.Q() { // whose numbers grow with the word
		c.Examples.Length = min(c.Examples.Length, max(4, 400/(1+w.Size()*w.Size())))
	}
	if c.Examples.Style == learners.Shortest {
		c.Examples.Length = 0
	}
	return c, nil
}

// enumerate returns the tiny automaton of this rank, if there is one. Weights are 0
// and 1. Within a size it takes long strides, so that a short run sees variety.
func (p population) enumerate(kind automata.Kind, rank int, f field.Field) (model, bool) {
	sizes := [][2]int{{1, 1}, {2, 1}, {1, 2}, {3, 1}, {2, 2}, {3, 2}}
	if kind == automata.Multiplicity {
		sizes = [][2]int{{0, 1}, {1, 1}, {1, 2}, {2, 1}, {2, 2}}
	}
	for _, size := range sizes {
		m := blankModel(kind, size[0], size[1])
		m.field = f
		targets, labels, weights := m.targets(), m.labels(), m.weights()
		if p.estimated {
			labels = nil
		}
		count := 1 << (len(labels) + len(weights))
		for range targets {
			count *= size[0]
		}
		if size[1] < p.minSymbols {
			continue
		}
		if rank >= count {
			rank -= count
			continue
		}
		code := rank * 7919 % count
		digit := func(base int) (d int) {
			d, code = code%base, code/base
			return d
		}
		for _, label := range labels {
			*label = strconv.Itoa(digit(2))
		}
		for _, to := range targets {
			*to = digit(size[0])
		}
		for _, weight := range weights {
			*weight = f.Int(int64(digit(2)))
		}
		return m, true
	}
	return model{}, false
}

// drawSize keeps states × symbols within what the tier can afford.
func (p population) drawSize(rng *rand.Rand, kind automata.Kind, f field.Field, t tier) (n, s int) {
	low, high, limit := [tiers]int{1, 2, 7, 2, 25, 100}[t], [tiers]int{3, 6, 24, 5, 80, 300}[t], p.maxStates
	if kind == automata.Multiplicity {
		low, high, limit = [tiers]int{1, 1, 5, 1, 10, 20}[t], [tiers]int{2, 4, 9, 3, 19, 40}[t], p.maxDimension
		if f == field.Q() && t >= large {
			low, high = low*2/3, high/2
		}
	}
	n = low + rng.IntN(high-low+1)
	if limit > 0 && n > limit {
		n = limit - rng.IntN(limit/2+1)
	}
	if s = pick(rng, 1, 2, 2, 2, 2, 3, 3, 4, 5); t < large && t != lengthy && rng.IntN(12) == 0 {
		s = 6 + rng.IntN(pick(rng, 6, 35, 65))
		n = min(n, 2+200/s)
	} else if t == huge || t == lengthy {
		s = min(s, 3)
	}
	return n, max(min(s, cmp.Or(p.maxSymbols, s)), p.minSymbols)
}

func (p population) drawModel(t *rapid.T, rng *rand.Rand, kind automata.Kind, tier tier) (m model, name string) {
	f := pick(rng, p.fields...)
	n, s := p.drawSize(rng, kind, f, tier)
	switch native := tier == small && rng.IntN(8) == 0; {
	case native && kind == automata.Multiplicity:
		return drawWeighted(t, f, n, s), "rapid's own"
	case native:
		return drawMachine(t, kind, n, s), "rapid's own"
	case kind == automata.Multiplicity:
		shape := pick(rng, weightedShapes()...)
		m = blankModel(kind, n, s)
		m.field = f
		shape.fill(rng, m)
		return m, shape.name
	}
	shape, twins := pick(rng, machineShapes()...), 0
	if rng.IntN(4) == 0 {
		twins = rng.IntN(n/2 + 1)
	}
	m, name = blankModel(kind, n-twins, s), shape.name
	shape.fill(rng, m)
	if paint(rng, m); twins > 0 {
		if m, name = withTwins(rng, m, twins), "equivalent states"; rng.IntN(2) == 0 {
			mutate(rng, m)
			name = "nearly equivalent states"
		}
	}
	if p.partial && rng.IntN(4) == 0 {
		for range 1 + rng.IntN(n) {
			*pick(rng, m.targets()...), name = automata.None, "partial"
		}
	}
	if rng.IntN(3) == 0 { // so that the start is not always state 0
		m = m.withStates(rng.Perm(n), nil)
	}
	return m, name
}

// neighbour returns an automaton that is equivalent to m, nearly so, or alike on short words.
func (p population) neighbour(rng *rand.Rand, m model) model {
	if !m.weighted() && rng.IntN(3) == 0 {
		return imitation(rng, m)
	}
	m = m.withStates(rng.Perm(len(m.states)), nil)
	for range rng.IntN(3) {
		switch n, change := len(m.states), rng.IntN(4); {
		case change == 0 && n > 0 && !m.weighted():
			m = withTwins(rng, m, 1+rng.IntN(2))
		case change <= 2 && n > 1:
			q := rng.IntN(n)
			m = m.merged(q, (q+1+rng.IntN(n-1))%n)
		default:
			mutate(rng, m)
		}
	}
	return m
}

func (p population) rename(rng *rand.Rand, models []model) {
	symbol, output, state, numbers := drawNames(rng), drawNames(rng, ""), drawNames(rng, ""), map[string]int{}
	if p.named {
		symbol = drawNames(rng, "")
	}
	for i := range models {
		m := &models[i]
		m.symbols = slices.Clone(m.symbols)
		for a := range m.symbols {
			m.symbols[a] = symbol(a)
		}
		m.renameOutputs(numbers, output)
		for q := 0; q < len(m.states) && (p.named || p.estimated); q++ {
			m.names = append(m.names, state(q))
		}
	}
}

// around returns case i on a given target, which it adapts to the population if
// it can.
func (p population) around(ctx context.Context, target automata.Automaton, seed uint64, i int) (d draft, err error) {
	p.through(seed, i, func(_ *rapid.T, caseSeed uint64) {
		rng := rand.New(rand.NewPCG(caseSeed, 0))
		d = draft{Case: Case{Target: target, Seed: caseSeed}, tier: small, shape: "given"}
		if m, ok := target.(*automata.Machine); ok && !slices.Contains(p.kinds, m.Kind()) && !p.estimated {
			d.Target, err = m.Weighted(pick(rng, p.fields...))
		}
		if err == nil {
			d.Case, err = p.vary(ctx, rng, d.Case, small)
		}
	})
	return d, err
}

var errTooLarge = errors.New("the target is too large to check this learner on")

// maxAsWeighted limits a DFA that serves as a multiplicity automaton over any field.
const maxAsWeighted = 128

// admits returns an error unless a target can be the subject of these cases.
func (p population) admits(target automata.Automaton) error {
	kind := target.Kind()
	fits := slices.Contains(p.kinds, kind) || kind == automata.DFA && slices.Contains(p.kinds, automata.Multiplicity)
	m, isMachine := target.(*automata.Machine)
	if p.estimated {
		fits = isMachine && target.Size() > 0 && target.Alphabet().Len() > 0
	}
	if !fits {
		return fmt.Errorf("it does not take the kind %s", kind)
	}
	limit := p.maxGiven
	if !p.estimated && !slices.Contains(p.kinds, kind) {
		limit = maxAsWeighted
	}
	if size := target.Size() * target.Alphabet().Len(); limit > 0 && size > limit {
		return fmt.Errorf("%w: states × symbols is %d, and its limit is %d", errTooLarge, size, limit)
	}
	if isMachine && !p.partial {
		_, err := m.Complete()
		return err
	}
	return nil
}

// holds reports whether a saved case is one that the subject can run.
func (p population) holds(c Case) bool {
	w, weighted := c.Target.(*automata.Weighted)
	p.maxGiven = 0
	return p.admits(c.Target) == nil && (p.estimated || slices.Contains(p.kinds, c.Target.Kind())) &&
		(c.Oracle != nil) == p.estimated && (c.Other != nil) == p.paired && (!weighted || p.fields == nil || slices.Contains(p.fields, w.Field()))
}

package family

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"pgregory.net/rapid"

	"github.com/nerode/nerode/props/internal/engine"
	"github.com/nerode/nerode/props/internal/population"
	"github.com/nerode/nerode/props/internal/smaller"
	"github.com/nerode/nerode/props/internal/stored"
)

// Cases is the [engine.Cases] of a family.
type Cases[C Case[C], E any] struct {
	family  Family[C, E]
	drawing sync.Mutex
}

// Cases returns the source of f's cases.
func (f Family[C, E]) Cases() *Cases[C, E] { return &Cases[C, E]{family: f} }

// Tier puts all the cases that cost little into the zero tier.
func (s *Cases[C, E]) Tier(i int) engine.Tier {
	p := s.family.Population
	slot := p.Slot(i)
	if slot.Tier.Share() == 0 || p.Custom != nil && slot.Tier != population.Lengthy {
		return engine.Tier{}
	}
	return engine.Tier{Class: int(slot.Tier), Share: slot.Tier.Share(), Boundary: slot.Boundary}
}

// Draw depends on nothing but the seed and i, so a run is the same on any number of cores.
func (s *Cases[C, E]) Draw(_ context.Context, seed uint64, i int) (c C, shape string, err error) {
	p := s.family.Population
	return s.example(p, p.Slot(i), engine.Mix(engine.Mix(0, seed), uint64(i)))
}

// example draws a case from the source of rapid's that a seed determines.
func (s *Cases[C, E]) example(
	p population.Population,
	slot population.Slot,
	seed uint64,
) (c C, shape string, err error) {
	if s.family.SharesGenerators {
		s.drawing.Lock()
		defer s.drawing.Unlock()
	}
	defer func() {
		if value := recover(); value != nil {
			err = fmt.Errorf("a generator failed: %v", value)
		}
	}()
	const dropped = 64 - 31 // an int holds 31 bits everywhere
	rapid.Custom(func(t *rapid.T) bool {
		c, shape, err = s.draw(t, p, slot)
		return rapid.Bool().Draw(t, "drawn") // an error may come before any other draw
	}).Example(int(seed >> dropped))
	return c, shape, err
}

func (s *Cases[C, E]) draw(t *rapid.T, p population.Population, slot population.Slot) (c C, shape string, err error) {
	draft, err := p.Draw(t, slot)
	if err != nil {
		return c, "", err
	}
	return s.family.Complete(t, p, draft), draft.Shape, nil
}

// DrawFrom draws a case for rapid's own runner.
func (s *Cases[C, E]) DrawFrom(t *rapid.T) (C, error) {
	p := s.family.Population
	c, _, err := s.draw(t, p, p.DrawSlot(t))
	return c, err
}

// Refuses says why the subject cannot be run on a case, or returns nil.
func (s *Cases[C, E]) Refuses(c C) error {
	for _, a := range c.Automata() {
		if err := s.family.Population.Refuses(a); err != nil {
			return err
		}
	}
	if s.family.Admits != nil && !s.family.Admits(c) {
		return errors.New("the case is outside what it promises")
	}
	return nil
}

// Admits also keeps the shrinker to the alphabets and the conditioning that the population has.
func (s *Cases[C, E]) Admits(c C) bool {
	p := s.family.Population
	target := c.Automata()[0]
	return target.Alphabet().Len() >= max(p.MinSymbols, 1) && s.Refuses(c) == nil && p.MayShrinkTo(target)
}

// Profile describes a case by its target.
func (*Cases[C, E]) Profile(c C) engine.Profile {
	all := c.Automata()
	rest := c.Rest()
	profile := engine.Profile{
		Size:    all[0].Size(),
		Symbols: all[0].Alphabet().Len(),
		Teacher: rest.Name,
		Sample:  rest.Sample,
		Field:   population.FieldOf(all[0]),
		Small:   !rest.Large,
	}
	for _, a := range all {
		profile.Small = profile.Small && population.IsSmall(a)
	}
	return profile
}

// Cost orders cases by states, symbols, the rest of the case, field, names and entries.
func (*Cases[C, E]) Cost(c C) []int {
	cost := smaller.CostOf(c.Automata())
	return []int{cost.States, cost.Symbols, c.Rest().Cost, cost.Field, cost.Names, cost.Entries}
}

// Key is the case as it would be saved.
func (*Cases[C, E]) Key(c C) string {
	data, _ := stored.Marshal(stored.Heading{}, c.Store()) // its automata were built by package automata
	return string(data)
}

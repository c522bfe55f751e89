package family

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"sync"

	"pgregory.net/rapid"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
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

// Tier puts all the cases that cost little into tier 0.
func (s *Cases[C, E]) Tier(i int) engine.Tier {
	p := s.family.Population
	tier := p.Slot(i).Tier
	if tier <= population.Small || p.Custom != nil && tier != population.Lengthy {
		return 0
	}
	return engine.Tier(tier)
}

// Draw depends on nothing but the seed and i, so a run is the same on any number of cores.
func (s *Cases[C, E]) Draw(_ context.Context, seed uint64, i int) (c C, shape string, err error) {
	p := s.family.Population
	return s.example(p, p.Slot(i), engine.Mix(engine.Mix(0, seed), uint64(i)))
}

// example draws a case from the source of rapid's that a seed determines.
func (s *Cases[C, E]) example(p population.Population, slot population.Slot, seed uint64) (c C, shape string, err error) {
	if s.family.SharesGenerators {
		s.drawing.Lock()
		defer s.drawing.Unlock()
	}
	defer func() {
		if value := recover(); value != nil {
			err = fmt.Errorf("a generator failed: %v", value)
		}
	}()
	// The seed is cut to 31 bits, which an int holds everywhere.
	rapid.Custom(func(t *rapid.T) bool {
		c, shape, err = s.draw(t, p, slot)
		return rapid.Bool().Draw(t, "drawn") // an error may come before any other draw
	}).Example(int(seed >> 33))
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

// Admits also keeps the shrinker to alphabets that the population has.
func (s *Cases[C, E]) Admits(c C) bool {
	symbols := c.Automata()[0].Alphabet().Len()
	return symbols >= max(s.family.Population.MinSymbols, 1) && s.Refuses(c) == nil
}

// Profile describes a case by its target.
func (*Cases[C, E]) Profile(c C) engine.Profile {
	all, rest := c.Automata(), c.Rest()
	profile := engine.Profile{Size: all[0].Size(), Symbols: all[0].Alphabet().Len(), Teacher: rest.Name, Small: !rest.Large}
	for _, a := range all {
		profile.Small = profile.Small && population.IsSmall(a)
	}
	if w, ok := all[0].(*automata.Weighted); ok {
		profile.Field = w.Field().String()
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

// Stages cuts the automata down, looks for smaller ones where cutting is stuck, and
// then polishes what is left.
func (s *Cases[C, E]) Stages() [][]engine.Step[C, E] {
	f := s.family
	cutting := slices.Concat(
		Edits[C, E](smaller.Minimal),
		f.Plainer,
		Edits[C, E](smaller.FewerStates, smaller.MergedStates, smaller.FewerSymbols, smaller.PlainNames),
	)
	if f.Population.Custom == nil { // a user's generator says which fields the subject has
		cutting = append(cutting, Edits[C, E](smaller.OtherField(f.Population.UsableFields()))...)
	}
	return [][]engine.Step[C, E]{
		cutting,
		slices.Concat(cutting, f.Trades),
		slices.Concat(cutting, []engine.Step[C, E]{s.redraw()}),
		slices.Concat(cutting, f.Polish, Edits[C, E](smaller.LowerEntries)),
	}
}

// Edits returns the steps that edit only the automata of a case.
func Edits[C Case[C], E any](edits ...smaller.Step) (steps []engine.Step[C, E]) {
	for _, edit := range edits {
		steps = append(steps, func(ctx context.Context, c C, _ E) iter.Seq[C] {
			return func(yield func(C) bool) {
				for e := range edit(ctx, c.Automata()) {
					if !yield(c.Edited(e)) {
						return
					}
				}
			}
		})
	}
	return steps
}

// redraws is how many fresh cases the shrinker draws. It runs only the smaller ones.
const redraws = 600

// redraw returns the step that yields fresh cases, smallest first. Edits can get stuck
// where a small case of another shape also fails, and seldom stay within a narrow class.
func (s *Cases[C, E]) redraw() engine.Step[C, E] {
	var fresh []C
	return func(_ context.Context, failing C, _ E) iter.Seq[C] {
		if fresh == nil {
			fresh = s.drawSmaller(failing)
		}
		return slices.Values(fresh)
	}
}

// drawSmaller gives half of its cases the rest of the failing one, such as its teacher.
func (s *Cases[C, E]) drawSmaller(failing C) []C {
	p, target := s.family.Population, failing.Automata()[0]
	fresh := []C{}
	if len(p.Given) > 0 || target.Size() < 2 {
		return fresh
	}
	if p.Custom == nil {
		p.Limits = p.Within(population.Limits{MaxStates: target.Size(), MaxDimension: target.Size()})
		if w, ok := target.(*automata.Weighted); ok {
			p.Fields = []field.Field{w.Field()}
		}
	}
	tiers := []population.Tier{population.Tiny, population.Small, population.Small}
	for i := range redraws {
		slot := population.Slot{Kind: target.Kind(), Tier: tiers[i%len(tiers)], Index: i / len(tiers)}
		c, _, err := s.example(p, slot, engine.Mix(0, uint64(i)))
		if err != nil {
			break
		}
		if i%2 == 0 {
			c = failing.Edited(smaller.Edit{Automata: c.Automata()})
		}
		fresh = append(fresh, c)
	}
	slices.SortStableFunc(fresh, func(a, b C) int {
		first, second := s.Profile(a), s.Profile(b)
		return cmp.Or(cmp.Compare(first.Size, second.Size), cmp.Compare(first.Symbols, second.Symbols))
	})
	return fresh
}

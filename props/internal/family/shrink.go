package family

import (
	"cmp"
	"context"
	"iter"
	"slices"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
	"github.com/nerode/nerode/props/internal/engine"
	"github.com/nerode/nerode/props/internal/population"
	"github.com/nerode/nerode/props/internal/smaller"
)

// Stages cuts the automata down, trades for smaller ones, looks for fresh ones where all
// that is stuck, and then polishes what is left.
func (s *Cases[C, E]) Stages() [][]engine.Step[C, E] {
	f := s.family
	cutting := slices.Concat(
		edits[C, E](smaller.Minimal),
		f.Plainer,
		edits[C, E](smaller.FewerStates, smaller.FewerSymbols, smaller.PlainNames),
	)
	if f.Population.Custom == nil { // a user's generator says which fields the subject has
		cutting = append(cutting, edits[C, E](smaller.OtherField(f.Population.UsableFields()))...)
	}
	thorough := slices.Concat(cutting, edits[C, E](smaller.MergedStates))
	pin := func(_ context.Context, c C, evidence E) iter.Seq[C] { return slices.Values([]C{s.Pin(c, evidence)}) }
	return [][]engine.Step[C, E]{
		{s.redraw(quickRedraws), s.trade}, // a trade may need a symbol that cutting would drop
		cutting,
		slices.Concat([]engine.Step[C, E]{s.trade}, thorough),
		slices.Concat(thorough, []engine.Step[C, E]{s.redraw(redraws)}),
		slices.Concat(thorough, []engine.Step[C, E]{pin}, f.Polish, edits[C, E](smaller.LowerEntries)),
	}
}

// Pin returns the case with all that its run was told written into it.
func (s *Cases[C, E]) Pin(c C, evidence E) C {
	if s.family.Pin == nil {
		return c
	}
	return s.family.Pin(c, evidence)
}

// Tidy numbers the states as most learners do, so that target and hypothesis look alike.
func (s *Cases[C, E]) Tidy(c C) C { return c.Edited(smaller.Renumbered(c.Automata())) }

// edits returns the steps that edit only the automata of a case.
func edits[C Case[C], E any](all ...smaller.Step) (steps []engine.Step[C, E]) {
	for _, edit := range all {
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

func (s *Cases[C, E]) trades(c C, evidence E) []C {
	if s.family.Trades == nil {
		return nil
	}
	return s.family.Trades(c, evidence)
}

// maxTraded is how many cuts are tried with each trade. The large ones come first, and a
// trade that helps at all allows a large one.
const maxTraded = 45

// trade drops states from each of the family's trades.
func (s *Cases[C, E]) trade(ctx context.Context, c C, evidence E) iter.Seq[C] {
	return func(yield func(C) bool) {
		for _, traded := range s.trades(c, evidence) {
			tried := 0
			for e := range smaller.FewerStates(ctx, c.Automata()) {
				if !yield(traded.Edited(e)) {
					return
				}
				tried++
				if tried == maxTraded {
					break
				}
			}
		}
	}
}

// How many fresh cases the shrinker draws: a few before it cuts, since they cost little
// and may save a long descent, and many once cutting is stuck.
const (
	quickRedraws = 90
	redraws      = 600
)

// redraw returns the step that yields fresh cases, smallest first. Edits can get stuck
// where a small case of another shape also fails, and seldom stay within a narrow class.
func (s *Cases[C, E]) redraw(count int) engine.Step[C, E] {
	var fresh []C
	return func(_ context.Context, failing C, evidence E) iter.Seq[C] {
		if fresh == nil {
			fresh = s.drawSmaller(failing, evidence, count)
		}
		return slices.Values(fresh)
	}
}

// drawSmaller leaves some cases as they are drawn. The others get the rest of the failing
// case, such as its teacher, or that of one of its trades.
func (s *Cases[C, E]) drawSmaller(failing C, evidence E, count int) []C {
	p := s.family.Population
	target := failing.Automata()[0]
	fresh := []C{}
	if len(p.Given) > 0 || target.Size() < 2 {
		return fresh
	}
	if p.Custom == nil {
		p.Limits = p.Within(population.Limits{MaxStates: target.Size(), MaxDimension: target.Size()})
		p.Fields = nil
		_, p.Real = target.(*automata.Real)
		if w, ok := target.(*automata.Weighted); ok {
			p.Fields = []field.Field{w.Field()}
		}
	}
	templates := append(s.trades(failing, evidence), failing)
	tiers := []population.Tier{population.Tiny, population.Small, population.Small}
	for i := range count {
		round := i / len(tiers)
		slot := population.Slot{Kind: target.Kind(), Tier: tiers[i%len(tiers)], Index: round}
		c, _, err := s.example(p, slot, engine.Mix(0, uint64(i)))
		if err != nil {
			break
		}
		if template := round % (len(templates) + 1); template < len(templates) {
			c = templates[template].Edited(smaller.Edit{Automata: c.Automata()})
		}
		fresh = append(fresh, c)
	}
	slices.SortStableFunc(fresh, func(a, b C) int {
		first, second := s.Profile(a), s.Profile(b)
		return cmp.Or(cmp.Compare(first.Size, second.Size), cmp.Compare(first.Symbols, second.Symbols))
	})
	return fresh
}

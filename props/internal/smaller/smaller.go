// Package smaller has the steps that make automata smaller or plainer.
package smaller

import (
	"context"
	"iter"
	"slices"
	"strconv"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
	"github.com/nerode/nerode/props/internal/model"
)

// A Step proposes edits of the automata of one case, which share their alphabet.
type Step func(context.Context, []automata.Automaton) iter.Seq[Edit]

// An Edit is a new version of the automata.
type Edit struct {
	Automata []automata.Automaton
	// symbols lists those that are left, unless all are.
	symbols []int
}

// Word returns a word over the old alphabet as one over the new, without the symbols
// that are gone.
func (e Edit) Word(w automata.Word) automata.Word {
	if e.symbols == nil {
		return w
	}
	edited := automata.Word{}
	for _, symbol := range w {
		if i, kept := slices.BinarySearch(e.symbols, symbol); kept {
			edited = append(edited, i)
		}
	}
	return edited
}

// Cuts yields the indices below n without a run of them, long runs first.
func Cuts(n int) iter.Seq[[]int] {
	return func(yield func([]int) bool) {
		for run := (n + 1) / 2; run > 0; run /= 2 {
			for end := n; end > 0; end -= run {
				if !yield(slices.Delete(model.UpTo(n), max(end-run, 0), end)) {
					return
				}
			}
		}
	}
}

// oneAtATime yields each variant of each automaton, beside the others as they are.
func oneAtATime(all []automata.Automaton, variants func(model.Model) iter.Seq[model.Model]) iter.Seq[Edit] {
	return func(yield func(Edit) bool) {
		for i, a := range all {
			for variant := range variants(model.Of(a)) {
				built, err := variant.Build()
				if err != nil {
					continue
				}
				edited := slices.Clone(all)
				edited[i] = built
				if !yield(Edit{Automata: edited}) {
					return
				}
			}
		}
	}
}

// A change edits the models of all the automata alike. If it drops symbols, it returns
// those that are left.
type change func([]model.Model) (symbols []int)

// together yields the result of each change.
func together(all []automata.Automaton, changes ...change) iter.Seq[Edit] {
	return func(yield func(Edit) bool) {
		for _, change := range changes {
			var models []model.Model
			for _, a := range all {
				models = append(models, model.Of(a))
			}
			edit := Edit{symbols: change(models)}
			for _, m := range models {
				if built, err := m.Build(); err == nil {
					edit.Automata = append(edit.Automata, built)
				}
			}
			if len(edit.Automata) == len(all) && !yield(edit) {
				return
			}
		}
	}
}

// Minimal drops unreachable states, and then equivalent ones.
func Minimal(ctx context.Context, all []automata.Automaton) iter.Seq[Edit] {
	return oneAtATime(all, func(m model.Model) iter.Seq[model.Model] {
		var variants []model.Model
		if m.Real { // a change of basis would round its weights, and make them harder to read
			return slices.Values(variants)
		}
		if !m.IsWeighted() && len(m.States) > 0 {
			variants = append(variants, m.WithStates(m.Reachable(), nil))
		}
		a, _ := m.Build() // it is the model of an automaton
		if minimal, err := automata.Minimize(ctx, a); err == nil {
			variants = append(variants, model.Of(minimal))
		}
		return slices.Values(variants)
	})
}

// Renumbered numbers the states of each machine breadth first, unless some are unreachable.
func Renumbered(all []automata.Automaton) Edit {
	edit := Edit{Automata: slices.Clone(all)}
	for i, a := range all {
		m := model.Of(a)
		if m.IsWeighted() || len(m.States) == 0 {
			continue
		}
		renumbered, err := m.WithStates(m.Reachable(), nil).Build()
		if err == nil && renumbered.Size() == a.Size() {
			edit.Automata[i] = renumbered
		}
	}
	return edit
}

// FewerStates drops runs of states, far ones first.
func FewerStates(_ context.Context, all []automata.Automaton) iter.Seq[Edit] {
	return oneAtATime(all, func(m model.Model) iter.Seq[model.Model] {
		return func(yield func(model.Model) bool) {
			for kept := range Cuts(len(m.States)) {
				if len(kept) == 0 && !m.IsWeighted() {
					continue
				}
				for _, redirect := range redirections(kept) {
					if !yield(m.WithStates(kept, redirect)) {
						return
					}
				}
			}
		}
	})
}

// redirections send a transition into a dropped state on past the gap, back to the
// first state, or round to where it came from.
func redirections(kept []int) []func(from, to int) int {
	past := func(_, to int) int {
		i, _ := slices.BinarySearch(kept, to)
		return kept[min(i, len(kept)-1)]
	}
	first := func(_, _ int) int { return kept[0] }
	round := func(from, _ int) int { return from }
	return []func(from, to int) int{past, first, round}
}

// maxAllPairs is the most states of which every pair is tried. Past it a state is
// merged only into its successors.
const maxAllPairs = 8

// MergedStates puts one state of a machine in the place of another.
func MergedStates(_ context.Context, all []automata.Automaton) iter.Seq[Edit] {
	return oneAtATime(all, func(m model.Model) iter.Seq[model.Model] {
		return func(yield func(model.Model) bool) {
			for q, state := range slices.Backward(m.States) {
				partners := state.Next
				if len(m.States) <= maxAllPairs && !m.IsWeighted() {
					partners = model.UpTo(len(m.States))
				}
				for _, p := range partners {
					if p != q && p != automata.None && !yield(m.Merged(q, p)) {
						return
					}
				}
			}
		}
	})
}

// FewerSymbols drops runs of symbols.
func FewerSymbols(_ context.Context, all []automata.Automaton) iter.Seq[Edit] {
	var changes []change
	for kept := range Cuts(all[0].Alphabet().Len()) {
		changes = append(changes, func(models []model.Model) []int {
			for i, m := range models {
				models[i] = m.WithSymbols(kept)
			}
			return kept
		})
	}
	return together(all, changes...)
}

// each returns the change that does the same to each model, and drops no symbol.
func each(edit func(*model.Model)) change {
	return func(models []model.Model) []int {
		for i := range models {
			edit(&models[i])
		}
		return nil
	}
}

// PlainNames names symbols by letters, and states and outputs by numbers.
func PlainNames(_ context.Context, all []automata.Automaton) iter.Seq[Edit] {
	letters := automata.Letters(all[0].Alphabet().Len()).Names()
	changes := []change{
		each(func(m *model.Model) { m.Symbols = letters }),
		each(func(m *model.Model) { m.Names = nil }),
		func(models []model.Model) []int {
			model.RenameOutputs(strconv.Itoa, models...)
			return nil
		},
	}
	for symbol, letter := range letters {
		changes = append(changes, each(func(m *model.Model) { m.Symbols[symbol] = letter }))
	}
	return together(all, changes...)
}

// OtherField returns the step that moves multiplicity automata to each of these fields.
func OtherField(fields []field.Field) Step {
	return func(_ context.Context, all []automata.Automaton) iter.Seq[Edit] {
		if _, isExact := all[0].(*automata.Weighted); !isExact {
			return together(all)
		}
		var changes []change
		for _, f := range fields {
			changes = append(changes, each(func(m *model.Model) {
				m.Field = f
				for _, weight := range m.Weights() {
					*weight, _ = f.Rat(weight.Rat()) // zero, if it has no value there
				}
			}))
		}
		return together(all, changes...)
	}
}

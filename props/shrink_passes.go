package props

import (
	"context"
	"iter"
	"slices"
	"strconv"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/statistical"
)

func (c Case) models() []model {
	if c.Other != nil {
		return []model{modelOf(c.Target), modelOf(c.Other)}
	}
	return []model{modelOf(c.Target)}
}

// measure orders cases: by states, symbols, teacher, field, names and entries.
func measure(c Case) []int {
	teacher, fieldRank, names, entries := c.Spare, 0, 0, 0
	if c.Examples.Style != learners.Shortest {
		teacher += 1<<20 + c.Examples.Length
	}
	for _, w := range c.Examples.Words {
		teacher += 1 + len(w)
	}
	if c.Oracle != nil {
		teacher += c.Oracle.Length + [...]int{statistical.Uniform: 2, statistical.Extreme: 1, statistical.Exact: 0}[c.Oracle.Noise]
	}
	for _, m := range c.models() {
		if fieldRank = int(m.field.Characteristic()); fieldRank == 0 {
			fieldRank = 4 // Q is easier to read than any field past GF(3)
		}
		for a, letter := range automata.Letters(len(m.symbols)).Names() {
			if m.symbols[a] != letter {
				names++
			}
		}
		names, entries = names+len(m.names), entries+m.start
		for _, label := range m.labels() {
			if number, err := strconv.Atoi(*label); err == nil && number >= 0 && *label == strconv.Itoa(number) {
				entries += number
			} else {
				names++
			}
		}
		for _, to := range m.targets() {
			entries += max(*to, -*to)
		}
		for _, weight := range m.weights() {
			r := weight.Rat()
			entries += 2*(r.Num().BitLen()+r.Denom().BitLen()-1) + max(-r.Sign(), 0)
		}
	}
	return []int{c.size(), c.Target.Alphabet().Len(), teacher, fieldRank, names, entries}
}

// edits yields c with each edit of one of its automata at a time.
func edits(c Case, edit func(m model, offer func(model) bool)) iter.Seq[Case] {
	return func(yield func(Case) bool) {
		more, models := true, c.models()
		for i := 0; i < len(models) && more; i++ {
			edit(models[i], func(edited model) bool {
				if candidate, err := c.with(slices.Replace(slices.Clone(models), i, i+1, edited)); more && err == nil {
					more = yield(candidate)
				}
				return more
			})
		}
	}
}

// editAll returns c with the same edit of all its automata.
func editAll(c Case, edit func(model) model) (Case, bool) {
	models := c.models()
	for i, m := range models {
		models[i] = edit(m)
	}
	c, err := c.with(models)
	return c, err == nil
}

func minimised(ctx context.Context, c Case) iter.Seq[Case] {
	return edits(c, func(m model, offer func(model) bool) {
		if !m.weighted() && len(m.states) > 0 {
			offer(m.withStates(m.reachable(), nil))
		}
		a, _ := m.build()
		if minimal, err := automata.Minimize(ctx, a); err == nil {
			offer(modelOf(minimal))
		}
	})
}

// cuts yields the indices below n without a run of them, long runs first.
func cuts(n int) iter.Seq[[]int] {
	return func(yield func([]int) bool) {
		for run := (n + 1) / 2; run > 0; run /= 2 {
			for end := n; end > 0; end -= run {
				if !yield(slices.Delete(upTo(n), max(end-run, 0), end)) {
					return
				}
			}
		}
	}
}

// fewerStates drops runs of states, far ones first, and then merges single ones.
func fewerStates(c Case) iter.Seq[Case] {
	return edits(c, func(m model, offer func(model) bool) {
		n := len(m.states)
		for kept := range cuts(n) {
			if len(kept) == 0 && !m.weighted() {
				continue
			}
			// A transition into the gap goes on past it, back to the start, or nowhere.
			for _, redirect := range []func(from, to int) int{
				func(_, to int) int { i, _ := slices.BinarySearch(kept, to); return kept[min(i, len(kept)-1)] },
				func(int, int) int { return kept[0] },
				func(from, _ int) int { return from },
			} {
				if !offer(m.withStates(kept, redirect)) {
					return
				}
			}
		}
		for q := n - 1; q >= 0 && !m.weighted(); q-- {
			partners := m.states[q].next
			if n <= 8 {
				partners = upTo(n)
			}
			for _, p := range partners {
				if p != q && p != automata.None && !offer(m.merged(q, p)) {
					return
				}
			}
		}
	})
}

// statesForLength drops states while the teacher makes up for them, since a fault
// may need a deep machine only for its long words.
func statesForLength(c Case) iter.Seq[Case] {
	c.Examples = learners.Examples{Style: learners.Long, Length: max(c.Examples.Length, 32)}
	return fewerStates(c)
}

func fewerSymbols(c Case) iter.Seq[Case] {
	return func(yield func(Case) bool) {
		for kept := range cuts(c.Target.Alphabet().Len()) {
			smaller, ok := editAll(c, func(m model) model { return m.withSymbols(kept) })
			smaller.Examples.Words = nil
			for _, w := range c.Examples.Words {
				renumbered := automata.Word{}
				for _, symbol := range w {
					if i, found := slices.BinarySearch(kept, symbol); found {
						renumbered = append(renumbered, i)
					}
				}
				smaller.Examples.Words = append(smaller.Examples.Words, renumbered)
			}
			if ok && !yield(smaller) {
				return
			}
		}
	}
}

func plainerNames(c Case) iter.Seq[Case] {
	return func(yield func(Case) bool) {
		numbers := map[string]int{}
		changes := []func(model) model{
			func(m model) model { m.symbols = automata.Letters(len(m.symbols)).Names(); return m },
			func(m model) model { m.names = nil; return m },
			func(m model) model { m.renameOutputs(numbers, strconv.Itoa); return m },
		}
		for a, letter := range automata.Letters(c.Target.Alphabet().Len()).Names() {
			changes = append(changes, func(m model) model { m.symbols[a] = letter; return m })
		}
		for _, change := range changes {
			if plainer, ok := editAll(c, change); ok && !yield(plainer) {
				return
			}
		}
	}
}

func smallerField(fields []field.Field) func(Case) iter.Seq[Case] {
	return func(c Case) iter.Seq[Case] {
		return func(yield func(Case) bool) {
			for i := 0; i < len(fields) && c.Target.Kind() == automata.Multiplicity; i++ {
				moved, ok := editAll(c, func(m model) model {
					m.field = fields[i]
					for _, weight := range m.weights() {
						*weight, _ = m.field.Rat(weight.Rat()) // zero if it has no value there
					}
					return m
				})
				if ok && !yield(moved) {
					return
				}
			}
		}
	}
}

// plainerEntries lowers one target, label or weight.
func plainerEntries(c Case) iter.Seq[Case] {
	return edits(c, func(m model, offer func(model) bool) {
		_ = lowered(m, m.labels(), offer, "0", "1") && lowered(m, m.targets(), offer, 0, 1) &&
			lowered(m, m.weights(), offer, field.Element{}, m.field.Int(1), m.field.Int(-1), m.field.Int(2))
	})
}

func lowered[T any](m model, places []*T, offer func(model) bool, values ...T) bool {
	for _, place := range places[:min(len(places), 300)] {
		old := *place
		for _, *place = range values {
			if !offer(m) {
				return false
			}
		}
		*place = old
	}
	return true
}

func plainerTeacher(c Case) iter.Seq[Case] {
	candidates := slices.Repeat([]Case{c}, 5)
	candidates[0].Examples = learners.Examples{}
	candidates[1].Spare = 0
	candidates[2].Examples.Length = (c.Examples.Length + 1) / 2
	if o := c.Oracle; o != nil {
		candidates[3].Oracle = &statistical.Settings{Tolerance: o.Tolerance, Noise: o.Noise}
		candidates[4].Oracle = &statistical.Settings{Tolerance: o.Tolerance, Noise: statistical.Exact, Length: o.Length}
	}
	return slices.Values(candidates)
}

// shorterScript drops counterexamples, and symbols of them.
func shorterScript(c Case) iter.Seq[Case] {
	return func(yield func(Case) bool) {
		words := c.Examples.Words
		for kept := range cuts(len(words)) {
			if c.Examples.Words = pickAll(words, kept); !yield(c) {
				return
			}
		}
		for i, w := range words {
			for kept := range cuts(len(w)) {
				if c.Examples.Words = slices.Replace(slices.Clone(words), i, i+1, pickAll(w, kept)); !yield(c) {
					return
				}
			}
		}
	}
}

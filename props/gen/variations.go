package gen

import (
	"slices"

	"pgregory.net/rapid"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/props/internal/model"
)

// varied generates edits of one automaton.
func varied[A automata.Automaton](a A, edit func(source, model.Model) model.Model) *rapid.Generator[A] {
	return custom(func(s source) A { return build[A](s.t, edit(s, model.Of(a))) })
}

// Twins generates machines with m's values and up to this many more states: copies,
// which take over some of the transitions into their originals. States lose their names.
func Twins(m *automata.Machine, most int) *rapid.Generator[*automata.Machine] {
	return varied(m, func(s source, m model.Model) model.Model { return addTwins(s, m, s.between(1, most)) })
}

func addTwins(s source, m model.Model, twins int) model.Model {
	s = s.forTable(len(m.States) * len(m.Symbols))
	n := len(m.States)
	originals := model.UpTo(n)
	for range twins {
		originals = append(originals, s.below(n))
	}
	m.Names = nil
	m = m.WithStates(originals, nil)
	targets := m.Targets()
	for twin := n; twin < len(originals); twin++ {
		for _, to := range targets {
			if *to == originals[twin] && s.oneIn(2) {
				*to = twin
			}
		}
	}
	return m
}

// Mutants generates automata in which one transition, label or weight of a is changed.
// Most often that is a late one.
func Mutants[A automata.Automaton](a A) *rapid.Generator[A] { return varied(a, mutate) }

func mutate(s source, m model.Model) model.Model {
	late := func(n int) int { return max(s.below(n), s.below(n)) }
	labels, targets, weights := m.Labels(), m.Targets(), m.Weights()
	switch {
	case len(weights) > 0:
		weight := weights[late(len(weights))]
		*weight = m.Field.Add(*weight, m.Field.Int(1))
	case len(labels) > 0 && s.oneIn(2):
		label := labels[late(len(labels))]
		*label = otherLabel(labels, *label)
	case len(targets) > 0:
		*targets[late(len(targets))] = s.below(len(m.States))
	}
	return m
}

// otherLabel returns one that differs from label, and that is in use if any is.
func otherLabel(labels []*string, label string) string {
	for _, other := range labels {
		if *other != label {
			return *other
		}
	}
	if label == model.Reject {
		return model.Accept
	}
	return model.Reject
}

// Partial generates machines that lack some of m's transitions.
func Partial(m *automata.Machine) *rapid.Generator[*automata.Machine] {
	return varied(m, func(s source, m model.Model) model.Model {
		targets := m.Targets()
		if len(targets) == 0 {
			return m
		}
		table := s.forTable(len(targets))
		for range s.between(1, len(m.States)) {
			*pick(table, targets...) = automata.None
		}
		return m
	})
}

// Renumbered generates a with its states in other orders, so that the start is not
// always the first.
func Renumbered[A automata.Automaton](a A) *rapid.Generator[A] { return varied(a, renumber) }

func renumber(s source, m model.Model) model.Model {
	n := len(m.States)
	return m.WithStates(s.forTable(n*len(m.Symbols)).permutation(n), nil)
}

// Disguised generates m as it is, or renumbered, or with up to this many more states
// that are equivalent to others or nearly so.
func Disguised(m *automata.Machine, spare int) *rapid.Generator[*automata.Machine] {
	return varied(m, func(s source, m model.Model) model.Model {
		if spare > 0 && s.oneIn(4) {
			m = addTwins(s, m, s.between(1, spare))
			if s.oneIn(2) {
				m = mutate(s, m)
			}
		}
		if s.oneIn(3) {
			m = renumber(s, m)
		}
		return m
	})
}

// Neighbours generates automata that are hard to tell from a: equivalent to it, nearly
// so, alike on short words, or different only at the start.
func Neighbours[A automata.Automaton](a A) *rapid.Generator[A] {
	return varied(a, func(s source, m model.Model) model.Model {
		switch {
		case s.oneIn(5):
			return mutateStart(s, m)
		case !m.IsWeighted() && s.oneIn(3):
			return imitate(s, m)
		}
		m = renumber(s, m)
		for range s.below(3) {
			m = pick(s, mutate, mergeTwo, mergeTwo, twinOrMerge)(s, m)
		}
		return m
	})
}

// mutateStart changes only what happens at the start. In half of the machines it first
// gives that a state of its own, which no word comes back to, so that only tests that
// begin with the difference can see it.
func mutateStart(s source, m model.Model) model.Model {
	if m.IsWeighted() {
		if len(m.States) > 0 {
			initial := &m.States[s.below(len(m.States))].Initial
			*initial = m.Field.Add(*initial, m.Field.Int(1))
		}
		return m
	}
	if s.oneIn(2) {
		n := len(m.States)
		m.Names = nil
		m = m.WithStates(append(model.UpTo(n), m.Start), nil)
		m.Start = n
	}
	start := m
	start.States = m.States[m.Start:][:1]
	labels, targets := start.Labels(), start.Targets()
	switch {
	case len(labels) > 0 && s.oneIn(2):
		label := pick(s, labels...)
		*label = otherLabel(m.Labels(), *label)
	case len(targets) > 0:
		*pick(s, targets...) = s.below(len(m.States))
	}
	return m
}

func mergeTwo(s source, m model.Model) model.Model {
	n := len(m.States)
	if n < 2 {
		return mutate(s, m)
	}
	q := s.below(n)
	return m.Merged(q, (q+s.between(1, n-1))%n)
}

func twinOrMerge(s source, m model.Model) model.Model {
	if m.IsWeighted() {
		return mergeTwo(s, m)
	}
	return addTwins(s, m, s.between(1, 2))
}

// imitate returns a machine of another size and shape, each state of which takes its
// labels from where its first word leads in m. The two agree on short words, and their
// product is far larger than either.
func imitate(s source, m model.Model) model.Model {
	size := Size{MaxStates: 2*len(m.States) + 2, MinSymbols: len(m.Symbols), MaxSymbols: len(m.Symbols)}
	other := model.Of(Machines(m.Kind, size).Draw(s.t, "imitation"))
	other.Symbols = m.Symbols
	mirrors := map[int]int{other.Start: m.Start}
	for _, q := range other.Reachable() {
		original := m.States[mirrors[q]]
		other.States[q].Label = original.Label
		other.States[q].Outputs = slices.Clone(original.Outputs)
		for symbol, to := range other.States[q].Next {
			if _, met := mirrors[to]; !met {
				mirrors[to] = max(original.Next[symbol], 0)
			}
		}
	}
	return other
}

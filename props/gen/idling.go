package gen

import (
	"pgregory.net/rapid"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
	"github.com/nerode/nerode/props/internal/model"
)

// IdlingCounters generates minimal automata of any kind that count one symbol round a
// cycle, and ignore the others. A hypothesis can follow the ignored symbols for any time
// before it goes wrong, so these targets always have late counterexamples. Only a
// multiplicity automaton uses the field.
func IdlingCounters(kind automata.Kind, f field.Field, size Size) *rapid.Generator[automata.Automaton] {
	return custom(func(s source) automata.Automaton {
		m := s.blank(kind, size)
		m.Field = f
		n := len(m.States)
		counted := s.below(len(m.Symbols))
		next := func(q, symbol int) int {
			if symbol == counted {
				return (q + 1) % n
			}
			return q
		}
		for q, state := range m.States {
			for symbol := range m.Symbols {
				if m.IsWeighted() {
					state.Rows[symbol][next(q, symbol)] = f.Int(1)
				} else {
					state.Next[symbol] = next(q, symbol)
				}
			}
		}
		if m.IsWeighted() {
			m.States[0].Initial = f.Int(1)
			m.States[0].Final = f.Int(1)
		} else {
			m.States[n-1].Label = model.Accept
			m.States[n-1].Outputs[counted] = model.Accept
		}
		return build[automata.Automaton](s.t, m)
	})
}

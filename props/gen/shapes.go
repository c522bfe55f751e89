package gen

import (
	"slices"
	"strconv"

	"pgregory.net/rapid"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/props/internal/model"
)

// A MachineShape is a named family of complete machines.
type MachineShape struct {
	Name     string
	Machines func(automata.Kind, Size) *rapid.Generator[*automata.Machine]
}

// MachineShapes generates the shapes on which learners are known to differ.
func MachineShapes() *rapid.Generator[MachineShape] {
	return Among(
		MachineShape{"connected", Connected},
		MachineShape{"uniform", Uniform},
		MachineShape{"uniform", Uniform},
		MachineShape{"sink", Sinks},
		MachineShape{"lock", Locks},
		MachineShape{"counter", Counters},
		MachineShape{"permutation", Permutations},
		MachineShape{"periodic", Periodic},
		MachineShape{"components", Components},
		MachineShape{"acyclic", Acyclic},
		MachineShape{"register", Registers},
		MachineShape{"self-loops", SelfLoops},
	)
}

// Machines generates complete machines of every shape.
func Machines(kind automata.Kind, size Size) *rapid.Generator[*automata.Machine] {
	return rapid.Custom(func(t *rapid.T) *automata.Machine {
		return MachineShapes().Draw(t, "shape").Machines(kind, size).Draw(t, "machine")
	})
}

// A wiring returns the target of each transition. It is called state by state, and
// for each in the order of the symbols.
type wiring func(q, symbol int) int

// shaped generates machines with n states and k symbols, wired as the shape says. The
// shape makes its few choices from s, and those for single entries from table.
func shaped(
	kind automata.Kind,
	size Size,
	shape func(s, table source, n, k int) wiring,
) *rapid.Generator[*automata.Machine] {
	return custom(func(s source) *automata.Machine {
		m := s.blank(kind, size)
		n, k := len(m.States), len(m.Symbols)
		table := s.forTable(n * k)
		target := shape(s, table, n, k)
		for q, state := range m.States {
			for symbol := range state.Next {
				state.Next[symbol] = target(q, symbol)
			}
		}
		label(s, table, m)
		return build[*automata.Machine](s.t, m)
	})
}

// Uniform generates machines whose transitions are uniform and independent.
func Uniform(kind automata.Kind, size Size) *rapid.Generator[*automata.Machine] {
	return shaped(kind, size, func(_, table source, n, _ int) wiring {
		return func(_, _ int) int { return table.below(n) }
	})
}

// Sinks generates machines in which a third of the transitions lead to a state that
// nothing leaves.
func Sinks(kind automata.Kind, size Size) *rapid.Generator[*automata.Machine] {
	return shaped(kind, size, func(_, table source, n, _ int) wiring {
		sink := n - 1
		return func(q, _ int) int {
			if q == sink || table.oneIn(3) {
				return sink
			}
			return pick(table, table.below(n), q+1)
		}
	})
}

// Locks generates chains in which one symbol of each state, its key, leads on. Any
// other goes back to the start, stays, or jumps to the end.
func Locks(kind automata.Kind, size Size) *rapid.Generator[*automata.Machine] {
	return shaped(kind, size, func(s, table source, n, k int) wiring {
		slip := pick(s,
			func(int) int { return 0 },
			func(q int) int { return q },
			func(int) int { return n - 1 },
		)
		differentKeys := pick(s, 1, k)
		keys := make([]int, n)
		for q := range keys {
			keys[q] = k - 1 - table.below(differentKeys)
		}
		return func(q, symbol int) int {
			if symbol == keys[q] {
				return min(q+1, n-1)
			}
			return slip(q)
		}
	})
}

// Counters generates cycles, some after a tail, on which each symbol has its own stride.
// That of the first symbol is 1.
func Counters(kind automata.Kind, size Size) *rapid.Generator[*automata.Machine] {
	return shaped(kind, size, func(s, table source, n, k int) wiring {
		tail := pick(s, 0, s.below(n))
		strides := table.permutation(max(k, 3))
		return func(q, symbol int) int {
			q += (strides[symbol] - strides[0] + len(strides) + 1) % len(strides)
			if q < n {
				return q
			}
			return tail + (q-tail)%(n-tail)
		}
	})
}

// Permutations generates machines in which each symbol permutes the states.
func Permutations(kind automata.Kind, size Size) *rapid.Generator[*automata.Machine] {
	return shaped(kind, size, func(_, table source, n, k int) wiring {
		permutations := make([][]int, k)
		for symbol := range permutations {
			permutations[symbol] = table.permutation(n)
		}
		return func(q, symbol int) int { return permutations[symbol][q] }
	})
}

// Periodic generates machines whose states fall into two to four phases, which every
// word passes through in turn.
func Periodic(kind automata.Kind, size Size) *rapid.Generator[*automata.Machine] {
	return shaped(kind, size, func(s, table source, n, _ int) wiring {
		period := min(n, s.between(2, 4))
		return func(q, _ int) int {
			phase := (q + 1) % period
			statesInPhase := (n - phase + period - 1) / period
			return phase + period*table.below(statesInPhase)
		}
	})
}

// Components generates machines in three or four parts. The first leads into the
// others, which are closed.
func Components(kind automata.Kind, size Size) *rapid.Generator[*automata.Machine] {
	return shaped(kind, size, func(s, table source, n, _ int) wiring {
		part := 1 + n/s.between(3, 4)
		return func(q, _ int) int {
			first := q / part * part
			if first == 0 {
				return table.below(n)
			}
			return first + table.below(min(part, n-first))
		}
	})
}

// Acyclic generates machines whose only cycle is at their last state.
func Acyclic(kind automata.Kind, size Size) *rapid.Generator[*automata.Machine] {
	return shaped(kind, size, func(_, table source, n, _ int) wiring {
		return func(q, _ int) int { return min(q+table.between(1, 3), n-1) }
	})
}

// Registers generates shift registers, which remember the last symbols read.
func Registers(kind automata.Kind, size Size) *rapid.Generator[*automata.Machine] {
	return shaped(kind, size, func(_, _ source, n, k int) wiring {
		return func(q, symbol int) int { return (q*k + symbol) % n }
	})
}

// SelfLoops generates machines in the manner of protocols: one symbol leads on from
// each state, most stay, and a few go back.
func SelfLoops(kind automata.Kind, size Size) *rapid.Generator[*automata.Machine] {
	return shaped(kind, size, func(_, table source, n, k int) wiring {
		return func(q, symbol int) int {
			switch {
			case symbol == q%k:
				return (q + 1) % n
			case table.oneIn(4):
				return table.below(q + 1)
			}
			return q
		}
	})
}

// A labelling says how a machine's verdicts or outputs vary.
type labelling struct {
	// One label in every so many is drawn, and the others are all the same. Zero means none.
	every int
	// outlier says that one more label differs from the usual one.
	outlier bool
}

// label gives a machine its verdicts or outputs. Of 16 machines, 5 have one that stands out,
// 3 have a few, 7 have an even mix, and in one they are all alike.
func label(s, table source, m model.Model) {
	labels := m.Labels()
	if len(labels) == 0 {
		return
	}
	outputs := 2
	if m.Kind != automata.DFA {
		outputs = pick(s, 2, 2, 3, 5, len(labels)+1)
	}
	style := pick(s, slices.Concat(
		slices.Repeat([]labelling{{outlier: true}}, 5),
		slices.Repeat([]labelling{{every: 6, outlier: true}}, 3),
		slices.Repeat([]labelling{{every: 1, outlier: true}}, 7),
		[]labelling{{}},
	)...)
	usual := s.below(2)
	for _, label := range labels {
		*label = strconv.Itoa(usual)
		if style.every > 0 && table.oneIn(style.every) {
			*label = strconv.Itoa(table.below(outputs))
		}
	}
	if style.outlier { // often far from the start
		last := len(labels) - 1
		beforeLastState := max(0, last-len(labels)/len(m.States))
		*labels[pick(s, s.below(len(labels)), last, beforeLastState)] = strconv.Itoa(1 - usual)
	}
}

package gen

import (
	"slices"
	"strconv"

	"pgregory.net/rapid"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
	"github.com/nerode/nerode/props/internal/model"
)

// drawStates draws a list of states from which rapid can drop any one, and leave the
// others as they are. Unlike rapid.SliceOfN it is often long: it ends after each
// state with a chance of about one in the number that it may still add at the start.
func drawStates(t *rapid.T, least, most int, state func(*rapid.T) model.State) (states []model.State) {
	if most < least {
		t.Fatalf("gen: no number of states is at least %d and at most %d", least, most)
	}
	next := rapid.Custom(func(t *rapid.T) *model.State {
		ends := newSource(t).below(max(most-least, 2)) == 0
		if len(states) == most || ends && len(states) >= least {
			return nil
		}
		return new(state(t))
	})
	for drawn := next.Draw(t, "state"); drawn != nil; drawn = next.Draw(t, "state") {
		states = append(states, *drawn)
	}
	return states
}

// Connected generates the machines that rapid shrinks best: it can drop a state, or
// lower a transition, without disturbing the others. In seven of eight the start
// reaches every state, so that few of them collapse when they are minimised.
func Connected(kind automata.Kind, size Size) *rapid.Generator[*automata.Machine] {
	if size.MaxStates*size.MaxSymbols > maxShrinkable {
		return connectedInBulk(kind, size)
	}
	const outputs = 3
	labels := outputs
	if kind == automata.DFA {
		labels = 2
	}
	// A state has room for the most symbols, so that their number can shrink too.
	state := func(t *rapid.T) model.State {
		s := newSource(t)
		drawn := model.State{Label: strconv.Itoa(s.below(labels)), Outputs: make([]string, size.MaxSymbols)}
		for symbol := range size.MaxSymbols {
			drawn.Next = append(drawn.Next, rapid.IntRange(0, size.MaxStates-1).Draw(t, "next"))
			if kind == automata.Mealy {
				drawn.Outputs[symbol] = strconv.Itoa(s.below(outputs))
			}
		}
		return drawn
	}
	return custom(func(s source) *automata.Machine {
		symbols := s.symbols(size)
		connected := s.below(8) > 0
		m := model.Blank(kind, 0, size.MaxSymbols)
		m.States = drawStates(s.t, max(size.MinStates, 1), size.MaxStates, state)
		for _, to := range m.Targets() {
			*to %= len(m.States)
		}
		m = m.WithSymbols(model.UpTo(symbols))
		m.Symbols = automata.Letters(symbols).Names()
		if connected {
			connect(m)
		}
		return build[*automata.Machine](s.t, m)
	})
}

// maxShrinkable is the most transitions or weights that are drawn state by state. More
// would cost more to draw than to learn.
const maxShrinkable = 1 << 14

func connectedInBulk(kind automata.Kind, size Size) *rapid.Generator[*automata.Machine] {
	return rapid.Custom(func(t *rapid.T) *automata.Machine {
		m := model.Of(Uniform(kind, size).Draw(t, "machine"))
		connect(m)
		return build[*automata.Machine](t, m)
	})
}

// connect makes every state reachable. It searches breadth first, and whenever that
// comes to an end it redirects the last transition that found nothing new.
func connect(m model.Model) {
	order := []int{m.Start}
	met := make([]bool, len(m.States))
	met[m.Start] = true
	var idle []*int
	for i := 0; i < len(m.States); i++ {
		if i == len(order) {
			q := slices.Index(met, false)
			*idle[len(idle)-1] = q
			idle = idle[:len(idle)-1]
			met[q] = true
			order = append(order, q)
		}
		next := m.States[order[i]].Next
		for symbol, to := range next {
			if met[to] {
				idle = append(idle, &next[symbol])
				continue
			}
			met[to] = true
			order = append(order, to)
		}
	}
}

// SmallWeights generates the multiplicity automata that rapid shrinks best, with
// weights from −3 to 3. The zero function and automata that are not minimal are among
// them, and so is dimension 0 unless the size rules it out.
func SmallWeights(f field.Field, size Size) *rapid.Generator[*automata.Weighted] {
	if size.MaxStates*size.MaxStates*size.MaxSymbols > maxShrinkable {
		return Dense(f, size)
	}
	weight := rapid.Map(rapid.Int64Range(-3, 3), f.Int)
	// A state has room for the most symbols and dimensions, so that both can shrink.
	state := func(t *rapid.T) model.State {
		row := rapid.SliceOfN(weight, size.MaxStates, size.MaxStates)
		return model.State{
			Initial: weight.Draw(t, "initial"),
			Final:   weight.Draw(t, "final"),
			Rows:    rapid.SliceOfN(row, size.MaxSymbols, size.MaxSymbols).Draw(t, "rows"),
		}
	}
	return custom(func(s source) *automata.Weighted {
		symbols := s.symbols(size)
		m := model.Blank(automata.Multiplicity, 0, size.MaxSymbols)
		m.Field = f
		m.States = drawStates(s.t, size.MinStates, size.MaxStates, state)
		m = m.WithSymbols(model.UpTo(symbols)) // which also cuts the rows to the dimension
		m.Symbols = automata.Letters(symbols).Names()
		return build[*automata.Weighted](s.t, m)
	})
}

package props

import (
	"math/rand/v2"
	"strconv"

	"pgregory.net/rapid"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
)

// built ends a generator, which cannot return an error, on arguments that allow no
// automaton.
func built[A automata.Automaton](t *rapid.T, m model) A {
	a, err := m.build()
	if err != nil {
		t.Fatalf("props: %v", err)
	}
	return a.(A)
}

// Machines generates complete DFA, Moore or Mealy machines that shrink well: rapid
// can drop a state without disturbing the others. They lean to small sizes and to
// low targets, so they are not the uniform model.
func Machines(kind automata.Kind, maxStates, maxSymbols int) *rapid.Generator[*automata.Machine] {
	return rapid.Custom(func(t *rapid.T) *automata.Machine {
		return built[*automata.Machine](t, drawMachine(t, kind, maxStates, rapid.IntRange(1, maxSymbols).Draw(t, "symbols")))
	})
}

func drawMachine(t *rapid.T, kind automata.Kind, maxStates, symbols int) model {
	output := rapid.Map(rapid.IntRange(0, 2), strconv.Itoa)
	state := rapid.Custom(func(t *rapid.T) modelState {
		return modelState{
			next:    rapid.SliceOfN(rapid.IntRange(0, maxStates-1), symbols, symbols).Draw(t, "next"),
			outputs: rapid.SliceOfN(output, symbols, symbols).Draw(t, "outputs"),
			label:   output.Draw(t, "label"),
		}
	})
	m := blankModel(kind, 0, symbols)
	m.states = rapid.SliceOfN(state, 1, maxStates).Draw(t, "states")
	for _, to := range m.targets() {
		*to %= len(m.states)
	}
	return m
}

// UniformDFAs generates DFAs of Angluin and Chen's model, in which every transition
// and verdict is uniform and independent. They do not shrink.
func UniformDFAs(states, symbols int) *rapid.Generator[*automata.Machine] {
	return rapid.Custom(func(t *rapid.T) *automata.Machine {
		m, err := uniformDFA(drawSeed(t), states, symbols)
		if err != nil {
			t.Fatalf("props: %v", err)
		}
		return m
	})
}

func uniformDFA(seed uint64, states, symbols int) (*automata.Machine, error) {
	return automata.RandomMachine(rand.New(rand.NewPCG(seed, 1)), automata.DFA, automata.Letters(symbols), states, 0)
}

// drawSeed takes a coin for each bit, since rapid's integers favour small values.
// Seeds have 53 bits, so that any JSON reader keeps them whole.
func drawSeed(t *rapid.T) (seed uint64) {
	coin := rapid.Bool()
	for range 53 {
		if seed <<= 1; coin.Draw(t, "bit") {
			seed |= 1
		}
	}
	return seed
}

// WeightedAutomata generates multiplicity automata that shrink well. The zero
// function and automata that are not minimal are among them.
func WeightedAutomata(f field.Field, maxDimension, maxSymbols int) *rapid.Generator[*automata.Weighted] {
	return rapid.Custom(func(t *rapid.T) *automata.Weighted {
		return built[*automata.Weighted](t, drawWeighted(t, f, maxDimension, rapid.IntRange(1, maxSymbols).Draw(t, "symbols")))
	})
}

func drawWeighted(t *rapid.T, f field.Field, maxDimension, symbols int) model {
	weight := rapid.Map(rapid.Int64Range(-3, 3), f.Int)
	state := rapid.Custom(func(t *rapid.T) modelState {
		return modelState{
			rows:    rapid.SliceOfN(rapid.SliceOfN(weight, maxDimension, maxDimension), symbols, symbols).Draw(t, "rows"),
			initial: weight.Draw(t, "initial"), final: weight.Draw(t, "final"),
		}
	})
	m := blankModel(automata.Multiplicity, 0, symbols)
	m.field, m.states = f, rapid.SliceOfN(state, 0, maxDimension).Draw(t, "states")
	return m.clone() // which cuts the rows to the dimension
}

package props

import (
	"math/rand/v2"

	"pgregory.net/rapid"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
	"github.com/nerode/nerode/props/gen"
)

// Machines generates complete DFA, Moore or Mealy machines that shrink well: rapid can
// drop a state without disturbing the others. All sizes are common, and most machines
// are nearly minimal. They lean to low targets, so they are not the uniform model.
func Machines(kind automata.Kind, maxStates, maxSymbols int) *rapid.Generator[*automata.Machine] {
	return gen.Connected(kind, gen.Size{MaxStates: maxStates, MaxSymbols: maxSymbols})
}

// uniformSeedBits is enough that no two draws of a run are the same.
const uniformSeedBits = 53

// UniformDFAs generates DFAs of Angluin and Chen's model, in which every transition
// and verdict is uniform and independent. They do not shrink.
func UniformDFAs(states, symbols int) *rapid.Generator[*automata.Machine] {
	return rapid.Custom(func(t *rapid.T) *automata.Machine {
		rng := rand.New(rand.NewPCG(gen.Seeds(uniformSeedBits).Draw(t, "seed"), 1))
		m, err := automata.RandomMachine(rng, automata.DFA, automata.Letters(symbols), states, 0)
		if err != nil {
			t.Fatalf("props: %v", err)
		}
		return m
	})
}

// WeightedAutomata generates multiplicity automata that shrink well. The zero
// function and automata that are not minimal are among them.
func WeightedAutomata(f field.Field, maxDimension, maxSymbols int) *rapid.Generator[*automata.Weighted] {
	return gen.SmallWeights(f, gen.Size{MaxStates: maxDimension, MaxSymbols: maxSymbols})
}

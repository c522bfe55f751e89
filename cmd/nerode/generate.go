package main

import (
	"cmp"
	"fmt"
	"math/rand/v2"

	"github.com/spf13/cobra"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
)

// The limits keep an automaton within what can be read back.
const (
	maxGeneratedSymbols     = 1 << 20
	maxGeneratedTransitions = 1 << 24
)

// generating holds the flags of generate.
type generating struct {
	cmd  *cobra.Command
	out  *output
	seed func() uint64

	kind          automata.Kind
	field         fieldValue
	probabilistic bool
	states        int
	symbols       int
	outputs       int
}

func generateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "generate",
		Short: "Write a uniform random automaton",
		Long: `Write a uniform random automaton.

Over R the matrices are nearly orthogonal, so that the automaton is well conditioned.
A probabilistic one is sparse, and the mean length of its words is 4 to 19.`,
		Example: `  nerode generate --states 100 --symbols 2 --seed 1 -o dfa.json
  nerode generate --kind mealy --states 8 --outputs 3 --to dot
  nerode generate --kind multiplicity --field 'GF(7)' --states 20
  nerode generate --field R --states 5
  nerode generate --probabilistic --states 8 --symbols 4`,
		Args: cobra.NoArgs,
	}
	g := &generating{cmd: cmd, out: outputFlags(cmd), seed: seedFlag(cmd), field: fieldValue{Field: field.GF2()}}
	flags := cmd.Flags()
	flags.TextVar(&g.kind, "kind", automata.DFA, "the `kind`: dfa, moore, mealy, multiplicity or semiautomaton")
	flags.Var(&g.field, "field", "the field of a multiplicity automaton: Q, R, GF(2) or GF(p)")
	flags.BoolVar(&g.probabilistic, "probabilistic", false, "write a probabilistic automaton, whose field is R")
	flags.IntVarP(&g.states, "states", "n", 10, "number of states, or dimension")
	flags.IntVarP(&g.symbols, "symbols", "s", 2, "number of symbols")
	flags.IntVar(&g.outputs, "outputs", 2, "number of outputs of a Moore or Mealy machine")
	cmd.RunE = func(*cobra.Command, []string) error { return g.run() }
	return cmd
}

func (g *generating) run() error {
	given := g.cmd.Flags().Changed
	if g.probabilistic && !given("field") {
		g.field = fieldValue{isReal: true}
	}
	if g.field.isReal && !given("kind") {
		g.kind = automata.Multiplicity
	}
	if err := g.check(); err != nil {
		return err
	}
	a, err := g.draw()
	if err != nil {
		return err
	}
	return g.out.write(a)
}

func (g *generating) check() error {
	hasOutputs := g.kind == automata.Moore || g.kind == automata.Mealy
	err := cmp.Or(
		onlyWith(g.cmd, g.kind == automata.Multiplicity, "to --kind multiplicity", "field", "probabilistic"),
		onlyWith(g.cmd, g.field.isReal, "to --field R", "probabilistic"),
		onlyWith(g.cmd, hasOutputs, "to Moore and Mealy machines", "outputs"),
	)
	if err != nil {
		return err
	}
	if g.symbols < 1 || g.symbols > maxGeneratedSymbols || g.states > maxGeneratedTransitions/g.symbols {
		return fmt.Errorf("%d states and %d symbols are outside the limits: 1 to 2^20 symbols, and %d transitions",
			g.states, g.symbols, maxGeneratedTransitions)
	}
	return g.out.checkHolds(g.kind, g.field.Field, automata.Letters(1))
}

func (g *generating) draw() (automata.Automaton, error) {
	rng := rand.New(rand.NewPCG(g.seed(), 0))
	alphabet := automata.Letters(g.symbols)
	switch {
	case g.probabilistic:
		return automata.RandomProbabilistic(rng, alphabet, g.states)
	case g.field.isReal:
		return automata.RandomReal(rng, alphabet, g.states)
	case g.kind == automata.Multiplicity:
		return automata.RandomWeighted(rng, g.field.Field, alphabet, g.states)
	}
	return automata.RandomMachine(rng, g.kind, alphabet, g.states, g.outputs)
}

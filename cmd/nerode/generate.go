package main

import (
	"cmp"
	"fmt"
	"math/rand/v2"

	"github.com/spf13/cobra"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
)

// maxGenerated bounds states × symbols by what can be read back.
const maxGenerated = 1 << 24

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
	out, seed, flags := outputFlags(cmd), seedFlag(cmd), cmd.Flags()
	var kind automata.Kind
	f := fieldValue{Field: field.GF2()}
	flags.TextVar(&kind, "kind", automata.DFA, "the `kind`: dfa, moore, mealy, multiplicity or semiautomaton")
	flags.Var(&f, "field", "the field of a multiplicity automaton: Q, R, GF(2) or GF(p)")
	probabilistic := flags.Bool("probabilistic", false, "write a probabilistic automaton, whose field is R")
	states := flags.IntP("states", "n", 10, "number of states, or dimension")
	symbols := flags.IntP("symbols", "s", 2, "number of symbols")
	outputs := flags.Int("outputs", 2, "number of outputs of a Moore or Mealy machine")
	cmd.RunE = func(*cobra.Command, []string) (err error) {
		if *probabilistic && !flags.Changed("field") {
			f = fieldValue{isReal: true}
		}
		if f.isReal && !flags.Changed("kind") {
			kind = automata.Multiplicity
		}
		err = cmp.Or(
			onlyWith(cmd, kind == automata.Multiplicity, "to --kind multiplicity", "field", "probabilistic"),
			onlyWith(cmd, f.isReal, "to --field R", "probabilistic"),
			onlyWith(cmd, kind == automata.Moore || kind == automata.Mealy, "to Moore and Mealy machines", "outputs"),
		)
		if err != nil {
			return err
		}
		if *symbols < 1 || *symbols > 1<<20 || *states > maxGenerated / *symbols {
			return fmt.Errorf("%d states and %d symbols are outside the limits: 1 to 2^20 symbols, and %d transitions", *states, *symbols, maxGenerated)
		}
		if err := out.checkHolds(kind, f.Field, automata.Letters(1)); err != nil {
			return err
		}
		var a automata.Automaton
		rng := rand.New(rand.NewPCG(seed(), 0))
		alphabet := automata.Letters(*symbols)
		switch {
		case *probabilistic:
			a, err = automata.RandomProbabilistic(rng, alphabet, *states)
		case f.isReal:
			a, err = automata.RandomReal(rng, alphabet, *states)
		case kind == automata.Multiplicity:
			a, err = automata.RandomWeighted(rng, f.Field, alphabet, *states)
		default:
			a, err = automata.RandomMachine(rng, kind, alphabet, *states, *outputs)
		}
		if err != nil {
			return err
		}
		return out.write(a)
	}
	return cmd
}

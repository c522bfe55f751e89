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
		Example: `  nerode generate --states 100 --symbols 2 --seed 1 -o dfa.json
  nerode generate --kind mealy --states 8 --outputs 3 --to dot
  nerode generate --kind multiplicity --field 'GF(7)' --states 20`,
		Args: cobra.NoArgs,
	}
	out, seed, flags := outputFlags(cmd), seedFlag(cmd), cmd.Flags()
	var kind automata.Kind
	f := fieldValue{Field: field.GF2()}
	flags.TextVar(&kind, "kind", automata.DFA, "the `kind`: dfa, moore, mealy, multiplicity or semiautomaton")
	flags.Var(&f, "field", "the field of a multiplicity automaton: Q, GF(2) or GF(p)")
	states := flags.IntP("states", "n", 10, "number of states, or dimension")
	symbols := flags.IntP("symbols", "s", 2, "number of symbols")
	outputs := flags.Int("outputs", 2, "number of outputs of a Moore or Mealy machine")
	cmd.RunE = func(*cobra.Command, []string) (err error) {
		if err := cmp.Or(onlyWith(cmd, kind == automata.Multiplicity, "to --kind multiplicity", "field"),
			onlyWith(cmd, kind == automata.Moore || kind == automata.Mealy, "to Moore and Mealy machines", "outputs")); err != nil {
			return err
		}
		if *symbols < 1 || *symbols > 1<<20 || *states > maxGenerated / *symbols {
			return fmt.Errorf("%d states and %d symbols are outside the limits: 1 to 2^20 symbols, and %d transitions", *states, *symbols, maxGenerated)
		}
		if err := out.checkHolds(kind, f.Field, automata.Letters(1)); err != nil {
			return err
		}
		var a automata.Automaton
		if rng := rand.New(rand.NewPCG(seed(), 0)); kind == automata.Multiplicity {
			a, err = automata.RandomWeighted(rng, f.Field, automata.Letters(*symbols), *states)
		} else {
			a, err = automata.RandomMachine(rng, kind, automata.Letters(*symbols), *states, *outputs)
		}
		if err != nil {
			return err
		}
		return out.write(a)
	}
	return cmd
}

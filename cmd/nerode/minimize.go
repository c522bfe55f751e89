package main

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/cmd/internal/supervisor"
)

func minimizeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "minimize {FILE | --regex PATTERN}",
		Aliases: []string{"minimise"},
		Short:   "Write the smallest equivalent automaton",
		Long: `Write the smallest equivalent automaton, in a canonical form: symbols are sorted
and states are numbered breadth first, so equal behaviour gives equal bytes.

Over R the dimension is lowered by an SVD, as far as diff at the same tolerance
finds no difference. That result is not canonical.`,
		Example: `  nerode minimize model.dot -o testdata/model.json`,
		Args:    cobra.ExactArgs(1),
	}
	in := inputFlags(cmd)
	out := outputFlags(cmd)
	tolerance := cmd.Flags().Float64("tolerance", automata.DefaultTolerance, "over R: the relative difference to allow")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		a, err := in.read(in.operands(args)[0])
		if err != nil {
			return err
		}
		if err := onlyWith(cmd, isOverR(a), "over R: see convert --field R", "tolerance"); err != nil {
			return err
		}
		a, err = withSortedSymbols(a)
		if err != nil {
			return err
		}
		a, err = minimize(cmd, a, *tolerance)
		if err != nil {
			return err
		}
		return out.write(a)
	}
	return cmd
}

func withSortedSymbols(a automata.Automaton) (automata.Automaton, error) {
	sorted, err := automata.NewAlphabet(slices.Sorted(slices.Values(a.Alphabet().Names()))...)
	if err != nil {
		return nil, err
	}
	return automata.Over(a, sorted)
}

// minimize says on standard error how far a result over R can be trusted.
func minimize(cmd *cobra.Command, a automata.Automaton, tolerance float64) (automata.Automaton, error) {
	defer supervisor.ShowStep(cmd.Context(), "minimising")()
	original, isReal := a.(*automata.Real)
	if !isReal {
		return automata.Minimize(cmd.Context(), a)
	}
	reduced, err := original.Reduce(cmd.Context(), tolerance)
	if err != nil {
		return nil, err
	}
	cmd.PrintErrf("nerode: dimension %d of %d, within a relative tolerance of %g\n",
		reduced.Size(), a.Size(), tolerance)
	if original.Probabilistic() == nil && reduced.Probabilistic() != nil {
		cmd.PrintErrln("nerode: the result's own weights are no longer probabilities, so sample needs the original")
	}
	return reduced, nil
}

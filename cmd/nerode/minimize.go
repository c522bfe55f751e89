package main

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/nerode/nerode/automata"
)

func minimizeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "minimize {FILE | --regex PATTERN}",
		Aliases: []string{"minimise"},
		Short:   "Write the smallest equivalent automaton",
		Long: `Write the smallest equivalent automaton, in a canonical form: symbols are sorted
and states are numbered breadth first, so equal behaviour gives equal bytes.`,
		Example: `  nerode minimize model.dot -o testdata/model.json`,
		Args:    cobra.ExactArgs(1),
	}
	in, out := inputFlags(cmd), outputFlags(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		a, err := in.read(in.operands(args)[0])
		if err != nil {
			return err
		}
		sorted, err := automata.NewAlphabet(slices.Sorted(slices.Values(a.Alphabet().Names()))...)
		if err == nil {
			a, err = automata.Over(a, sorted)
		}
		if err == nil {
			a, err = automata.Minimize(cmd.Context(), a)
		}
		if err != nil {
			return err
		}
		return out.write(a)
	}
	return cmd
}

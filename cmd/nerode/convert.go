package main

import "github.com/spf13/cobra"

func convertCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "convert {FILE | --regex PATTERN}",
		Short: "Write an automaton in another format, or draw it",
		Example: `  nerode convert model.dot -o model.json
  nerode convert model.json --to dot
  nerode convert model.dot --tidy -o model.svg
  nerode convert nfa.gv --determinize -o dfa.dot
  nerode convert --regex '(ab)*c' -o model.json
  nerode convert --regex '.*abb' --alphabet a,b -o model.dot`,
		Args: cobra.ExactArgs(1),
	}
	in, out := inputFlags(cmd), outputFlags(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		in.needsOnlyTransitions = out.isOnlyForLooking()
		a, err := in.read(in.operands(args)[0])
		if err != nil {
			return err
		}
		return out.write(a)
	}
	return cmd
}

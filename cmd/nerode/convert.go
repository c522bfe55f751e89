package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
)

func convertCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "convert {FILE | --regex PATTERN}",
		Short: "Write an automaton in another format, or draw it",
		Example: `  nerode convert model.dot -o model.json
  nerode convert model.json --to dot
  nerode convert model.dot --tidy -o model.svg
  nerode convert nfa.gv --determinize -o dfa.dot
  nerode convert rational.json --field R -o real.json
  nerode convert --regex '(ab)*c' -o model.json
  nerode convert --regex '.*abb' --alphabet a,b -o model.dot`,
		Args: cobra.ExactArgs(1),
	}
	in := inputFlags(cmd)
	out := outputFlags(cmd)
	var f fieldValue
	cmd.Flags().Var(&f, "field", "write a multiplicity automaton over this field: a DFA over any, Q as R, or R as Q")
	cmd.Flags().Lookup("field").DefValue = ""
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		changesField := cmd.Flags().Changed("field")
		in.needsOnlyTransitions = out.isOnlyForLooking() && !changesField
		a, err := in.read(in.operands(args)[0])
		if err == nil && changesField {
			a, err = overField(a, f)
		}
		if err != nil {
			return err
		}
		return out.write(a)
	}
	return cmd
}

// overField returns a multiplicity automaton over f that has a's values, rounded if f is R.
func overField(a automata.Automaton, f fieldValue) (automata.Automaton, error) {
	if f.isReal {
		return automata.AsReal(a)
	}
	from := automata.RealField
	switch a := a.(type) {
	case *automata.Machine:
		return a.Weighted(f.Field)
	case *automata.Real:
		if f.Field == field.Q() {
			return a.Weighted(), nil
		}
	case *automata.Weighted:
		if f.Field == a.Field() {
			return a, nil
		}
		from = a.Field().String()
	}
	return nil, fmt.Errorf("weights over %s cannot be converted to %s", from, f)
}

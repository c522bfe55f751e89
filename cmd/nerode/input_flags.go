package main

import (
	"github.com/spf13/cobra"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/formats"
)

// readOptionFlags adds the flags that settle what a file leaves open.
func readOptionFlags(cmd *cobra.Command, o *formats.ReadOptions) {
	flags := cmd.Flags()
	flags.TextVar(&o.Kind, "kind", automata.Kind(0), "the `kind` of automaton: dfa, moore, mealy, multiplicity or semiautomaton")
	flags.Lookup("kind").DefValue = ""
	flags.StringVar(&o.Start, "start", "", "node `id` of the start, where a DOT file leaves it open")
	flags.StringVar(&o.Separator, "separator", "", "`text` between the symbols of one DOT edge, or none (default: a comma)")
	flags.BoolVar(&o.Determinize, "determinize", false, "turn an NFA into a DFA of at most a million states")
}

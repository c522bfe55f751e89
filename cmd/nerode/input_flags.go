package main

import (
	"cmp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/formats"
)

// readOptionFlags adds the flags that settle what a file leaves open.
func readOptionFlags(cmd *cobra.Command, o *formats.ReadOptions) {
	flags := cmd.Flags()
	flags.TextVar(&o.Kind, "kind", automata.Kind(0),
		"the `kind` of automaton: dfa, moore, mealy, multiplicity or semiautomaton")
	flags.Lookup("kind").DefValue = ""
	flags.StringVar(&o.Start, "start", "", "node `id` of the start, where a DOT file leaves it open")
	flags.StringVar(&o.Separator, "separator", "",
		"`text` between the symbols of one DOT edge, or none (default: a comma)")
	flags.StringSliceVar(&o.Accepting, "accepting", nil,
		"node `ids` of the accepting states, or all or none, where a DOT file leaves them open")
	flags.StringVar(&o.Epsilon, "epsilon", "",
		"the `label` of an empty move in a drawing, or none (default: ε, λ, eps and the like)")
	flags.StringVar(&o.Wildcard, "wildcard", "",
		"the `label` that stands for every symbol on which a state has no other edge")
	flags.BoolVar(&o.Literal, "literal", false, "take a drawing's symbols as written: no ranges, wildcards or guards")
	flags.BoolVar(&o.Determinize, "determinize", false, "turn an NFA into a DFA of at most a million states")
}

// parseAlphabet reads the cells of --alphabet. A single cell may list symbols between spaces.
func parseAlphabet(cells []string) (automata.Alphabet, error) {
	if len(cells) == 1 {
		return automata.NewAlphabet(strings.Fields(cells[0])...)
	}
	var names []string
	for _, cell := range cells {
		names = append(names, cmp.Or(strings.TrimSpace(cell), cell))
	}
	return automata.NewAlphabet(names...)
}

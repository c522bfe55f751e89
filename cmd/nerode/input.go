package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/formats"
)

// An input reads automata under the flags that settle an ambiguous DOT file.
type input struct {
	cmd *cobra.Command
	formats.ReadOptions
}

func inputFlags(cmd *cobra.Command) *input {
	in := &input{cmd: cmd}
	readOptionFlags(cmd, &in.ReadOptions)
	return in
}

func (in *input) read(path string) (automata.Automaton, error) {
	o := in.ReadOptions
	o.Note = func(note string) { in.cmd.PrintErrf("nerode: %s: %s\n", path, note) }
	if path != "-" {
		return formats.ReadFile(in.cmd.Context(), path, o)
	}
	a, err := formats.Read(in.cmd.Context(), in.cmd.InOrStdin(), o)
	if err != nil {
		return nil, fmt.Errorf("standard input: %w", err)
	}
	return a, nil
}

func (in *input) readMachine(path string) (*automata.Machine, error) {
	a, err := in.read(path)
	if err != nil {
		return nil, err
	}
	return asMachine(path, a)
}

// asMachine refuses the automaton of a file unless it is deterministic.
func asMachine(path string, a automata.Automaton) (*automata.Machine, error) {
	m, ok := a.(*automata.Machine)
	if !ok {
		return nil, fmt.Errorf("%s: this needs a deterministic machine, not a multiplicity automaton", path)
	}
	return m, nil
}

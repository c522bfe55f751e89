package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/cmd/internal/supervisor"
	"github.com/nerode/nerode/formats"
)

// An input reads automata from files, under the flags that settle an ambiguous one, and from patterns.
type input struct {
	cmd *cobra.Command
	formats.ReadOptions
	patterns []pattern
	alphabet []string

	argsAreWords     bool // all arguments but the automaton are words, so a pattern comes first
	boxTakesAlphabet bool // --alphabet also serves a black box, and the command checks its use
	// needsOnlyTransitions lets a drawing pass that marks no accepting state, and
	// lacksAcceptance says that one has.
	needsOnlyTransitions, lacksAcceptance bool
}

func inputFlags(cmd *cobra.Command) *input {
	in := &input{cmd: cmd}
	readOptionFlags(cmd, &in.ReadOptions)
	in.regexFlags()
	return in
}

// read returns the automaton of one of [input.operands].
func (in *input) read(operand string) (automata.Automaton, error) {
	text, isPattern := in.pattern(operand)
	if !isPattern {
		return in.readFile(operand)
	}
	return in.readPattern(operand, text, nil)
}

// readPair returns two automata that are to be compared. A pattern takes the symbols of a file.
func (in *input) readPair(operandA, operandB string) (a, b automata.Automaton, err error) {
	_, aIsPattern := in.pattern(operandA)
	text, bIsPattern := in.pattern(operandB)
	if aIsPattern && !bIsPattern {
		b, a, err = in.readPair(operandB, operandA)
		return a, b, err
	}
	a, err = in.read(operandA)
	if err != nil {
		return nil, nil, err
	}
	if aIsPattern || !bIsPattern {
		b, err = in.read(operandB)
		return a, b, err
	}
	if a.Kind() != automata.DFA && a.Kind() != automata.Multiplicity {
		return nil, nil, fmt.Errorf("%s has the kind %s, and a pattern can only accept or reject", operandA, a.Kind())
	}
	b, err = in.readPattern(operandB, text, a)
	return a, b, err
}

func (in *input) noteOn(operand string) func(string) {
	return func(note string) { in.cmd.PrintErrf("nerode: %s: %s\n", operand, note) }
}

func (in *input) readFile(path string) (automata.Automaton, error) {
	a, err := in.readAsDrawn(path)
	if in.needsOnlyTransitions && errors.Is(err, formats.ErrNoAccepting) {
		in.lacksAcceptance = true
		return a, nil
	}
	return a, err
}

func (in *input) readAsDrawn(path string) (automata.Automaton, error) {
	defer supervisor.ShowStep(in.cmd.Context(), "reading "+path)()
	o := in.ReadOptions
	o.Note = in.noteOn(path)
	if path != "-" {
		return formats.ReadFile(in.cmd.Context(), path, o)
	}
	a, err := formats.Read(in.cmd.Context(), in.cmd.InOrStdin(), o)
	if err != nil {
		err = fmt.Errorf("standard input: %w", err)
	}
	return a, err
}

// asMachine refuses the automaton of a file unless it is deterministic.
func asMachine(path string, a automata.Automaton) (*automata.Machine, error) {
	m, ok := a.(*automata.Machine)
	if !ok {
		return nil, fmt.Errorf("%s: this needs a deterministic machine, not a multiplicity automaton", path)
	}
	return m, nil
}

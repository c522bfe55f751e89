package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/cmd/internal/supervisor"
	"github.com/nerode/nerode/formats"
)

// A pattern is one use of --regex, which stands in place of a file.
type pattern struct {
	text  string
	after int // the number of arguments before it
}

// regexFlags adds --regex and --alphabet, and makes a pattern count as an argument.
func (in *input) regexFlags() {
	flags := in.cmd.Flags()
	flags.Func("regex", "in place of a file, the DFA of the words that this `pattern` (Go's syntax) matches whole",
		func(text string) error {
			in.patterns = append(in.patterns, pattern{text, flags.NArg()})
			return nil
		})
	flags.StringSliceVar(&in.alphabet, "alphabet", nil,
		"the `symbols` of --regex, as a line of CSV (default: the characters that it names)")
	count := in.cmd.Args
	if count == nil {
		count = cobra.ArbitraryArgs
	}
	in.cmd.Args = func(cmd *cobra.Command, args []string) error {
		err := count(cmd, in.operands(args))
		if err != nil && len(in.patterns) > 0 {
			return fmt.Errorf("--regex stands in place of a file: %w", err)
		}
		return cmp.Or(err, in.refuseUnused(args))
	}
}

// operands returns the arguments, with the name of each pattern at its place among them.
// [input.read] takes such a name as it does a path.
func (in *input) operands(args []string) []string {
	all := slices.Clone(args)
	for i, p := range in.patterns {
		if in.argsAreWords {
			p.after = 0
		}
		all = slices.Insert(all, min(p.after+i, len(all)), in.patternName(i))
	}
	return all
}

func (in *input) patternName(i int) string {
	if len(in.patterns) == 1 {
		return "--regex"
	}
	return "--regex " + strconv.Itoa(i+1)
}

// pattern returns the pattern that an operand names, if it is not a path.
func (in *input) pattern(operand string) (text string, ok bool) {
	for i, p := range in.patterns {
		if operand == in.patternName(i) {
			return p.text, true
		}
	}
	return "", false
}

// readPattern returns the DFA of a pattern. Unless --alphabet gives its symbols, they are
// those of the automaton that it will be compared with, if any, and those that it needs.
func (in *input) readPattern(name, text string, other automata.Automaton) (automata.Automaton, error) {
	o := formats.RegexOptions{Note: in.noteOn(name)}
	var err error
	switch {
	case in.Kind != 0 && in.Kind != automata.DFA && other == nil:
		return nil, fmt.Errorf("%s: a pattern has the kind dfa, not %s", name, in.Kind)
	case in.cmd.Flags().Changed("alphabet"):
		o.Alphabet, err = in.patternAlphabet()
	case other != nil:
		o.Alphabet = other.Alphabet()
		o.Extend = true
	}
	if err != nil {
		return nil, fmt.Errorf("--alphabet: %w", err)
	}
	defer supervisor.ShowStep(in.cmd.Context(), "making the DFA of "+name)()
	m, err := formats.Regex(in.cmd.Context(), text, o)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return m, nil
}

func (in *input) patternAlphabet() (automata.Alphabet, error) {
	alphabet, err := parseAlphabet(in.alphabet)
	switch {
	case err != nil:
		return alphabet, err
	case alphabet.Len() == 0:
		return alphabet, errors.New("the list is empty")
	case alphabet.Len() == 1 && utf8.RuneCountInString(alphabet.Name(0)) > 1:
		return alphabet, fmt.Errorf("%.40q would be one symbol: put commas between symbols", alphabet.Name(0))
	}
	return alphabet, nil
}

// refuseUnused refuses --alphabet where nothing takes it, and the flags of files without a file.
func (in *input) refuseUnused(args []string) error {
	if len(in.patterns) == 0 {
		return onlyWith(in.cmd, in.boxTakesAlphabet, "to --regex", "alphabet")
	}
	var ofFiles cobra.Command
	readOptionFlags(&ofFiles, new(formats.ReadOptions))
	var names []string
	ofFiles.Flags().VisitAll(func(f *pflag.Flag) {
		if f.Name != "kind" {
			names = append(names, f.Name)
		}
	})
	return onlyWith(in.cmd, len(args) > 0 && !in.argsAreWords, "to a file, not to --regex", names...)
}

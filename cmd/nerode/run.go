package main

import (
	"bufio"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/nerode/nerode/automata"
)

func runCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run {FILE | --regex PATTERN} [WORD... | --samples FILE]",
		Short: "Evaluate words, or score a model on a sample",
		Long: `Print an automaton's value on each word, or on each line of standard input.

Spaces divide the symbols of a word, and a symbol with spaces goes in double
quotes. Symbols of one character need no spaces. The empty word is '' or ε.

With --samples, list the words of a file that the automaton gets wrong, and exit
with 1 if there are any. If the file has words alone and the automaton has weights,
print each word's line and log-probability, and then the likelihood.`,
		Example: `  nerode run parity.dot abba '' 'a b'
  nerode run tcp.dot 'CONNECT SYN+ACK(V,V,0)'
  nerode run learned.dot --samples test.csv
  nerode run distribution.json --samples traces.txt`,
		Args: cobra.MinimumNArgs(1),
	}
	in, asJSON := inputFlags(cmd), jsonFlag(cmd)
	in.argsAreWords = true
	samples := cmd.Flags().String("samples", "",
		"score the automaton on the words, labels, outputs or states in this `file`")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if len(in.patterns) > 1 {
			return errors.New("give one --regex")
		}
		args = in.operands(args)
		switch {
		case !cmd.Flags().Changed("samples"):
		case len(args) > 1 || *samples == "":
			return errors.New("give either words or --samples FILE")
		case args[0] == "-" && *samples == "-":
			return errors.New("standard input cannot hold both the automaton and the sample")
		default:
			return scoreModel(in, args[0], *samples, *asJSON)
		}
		a, err := in.read(args[0])
		if err != nil {
			return err
		}
		texts := args[1:]
		if len(texts) == 0 {
			if texts, err = readLines(cmd, args[0]); err != nil {
				return err
			}
		}
		type result struct {
			Word  []string   `json:"word"`
			Value shownValue `json:"value"`
		}
		results := []result{}
		for _, text := range texts {
			w, err := parseWord(a.Alphabet(), text)
			if err != nil {
				return fmt.Errorf("the word %.60q: %w", text, err)
			}
			v, err := showValue(a, w)
			if err != nil {
				return err
			}
			results = append(results, result{a.Alphabet().Spell(w), v})
		}
		if *asJSON {
			return printJSON(cmd, map[string][]result{"results": results})
		}
		out := bufio.NewWriter(cmd.OutOrStdout())
		for _, r := range results {
			fmt.Fprintln(out, r.Value)
		}
		return out.Flush()
	}
	return cmd
}

func readLines(cmd *cobra.Command, file string) (lines []string, err error) {
	if file == "-" {
		return nil, errors.New("standard input holds the automaton, so give the words as arguments")
	}
	in := bufio.NewScanner(cmd.InOrStdin())
	for in.Buffer(nil, 1<<26); in.Scan(); {
		lines = append(lines, in.Text())
	}
	return lines, in.Err()
}

// parseWord reads what [automata.Alphabet.Format] writes, and run-together letters.
func parseWord(alphabet automata.Alphabet, text string) (automata.Word, error) {
	if symbol, whole := alphabet.Symbol(text); whole && text != "" {
		return automata.Word{symbol}, nil
	}
	var names []string
	for text = strings.TrimSpace(text); text != ""; text = strings.TrimSpace(text) {
		name, err := strconv.QuotedPrefix(text)
		if err == nil && text[0] == '"' {
			text = text[len(name):]
			name, _ = strconv.Unquote(name)
			names = append(names, name)
			continue
		}
		name, text, _ = strings.Cut(text, " ")
		_, known := alphabet.Symbol(name)
		if _, err := alphabet.Word(strings.Split(name, "")...); !known && err == nil {
			names = append(names, strings.Split(name, "")...)
		} else if known || name != "ε" {
			names = append(names, name)
		}
	}
	return alphabet.Word(names...)
}

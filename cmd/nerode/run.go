package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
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
	in := inputFlags(cmd)
	asJSON := jsonFlag(cmd)
	in.argsAreWords = true
	samples := cmd.Flags().String("samples", "",
		"score the automaton on the words, labels, outputs or states in this `file`")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if len(in.patterns) > 1 {
			return errors.New("give one --regex")
		}
		args = in.operands(args)
		model := args[0]
		words := args[1:]
		switch {
		case !cmd.Flags().Changed("samples"):
			return evaluateWords(in, model, words, *asJSON)
		case len(words) > 0 || *samples == "":
			return errors.New("give either words or --samples FILE")
		case model == "-" && *samples == "-":
			return errors.New("standard input cannot hold both the automaton and the sample")
		}
		return scoreModel(in, model, *samples, *asJSON)
	}
	return cmd
}

// An evaluation is a word with its value.
type evaluation struct {
	Word  []string   `json:"word"`
	Value shownValue `json:"value"`
}

// evaluateWords prints a model's value on each word, or without any on each line of standard input.
// It prints nothing unless all of them are words.
func evaluateWords(in *input, operand string, texts []string, asJSON bool) error {
	a, err := in.read(operand)
	if err != nil {
		return err
	}
	if len(texts) == 0 {
		if operand == "-" {
			return errors.New("standard input holds the automaton, so give the words as arguments")
		}
		texts, err = readLines(in.cmd.InOrStdin())
		if err != nil {
			return err
		}
	}
	results := make([]evaluation, len(texts))
	for i, text := range texts {
		w, err := parseWord(a.Alphabet(), text)
		if err != nil {
			return fmt.Errorf("the word %.60q: %w", text, err)
		}
		results[i].Value, err = showValue(a, w)
		if err != nil {
			return err
		}
		if asJSON {
			results[i].Word = a.Alphabet().Spell(w)
		}
	}
	if asJSON {
		return printJSON(in.cmd, map[string][]evaluation{"results": results})
	}
	out := bufio.NewWriter(in.cmd.OutOrStdout())
	for _, r := range results {
		fmt.Fprintln(out, r.Value)
	}
	return out.Flush()
}

// maxLineBytes holds a word of millions of symbols, and stops a stream without line breaks.
const maxLineBytes = 1 << 26

func readLines(r io.Reader) (lines []string, err error) {
	scanner := bufio.NewScanner(r)
	scanner.Buffer(nil, maxLineBytes)
	for scanner.Scan() {
		lines = append(lines, scanner.Text())
	}
	return lines, scanner.Err()
}

// parseWord reads what [automata.Alphabet.Format] writes, and run-together letters.
func parseWord(alphabet automata.Alphabet, text string) (automata.Word, error) {
	if symbol, whole := alphabet.Symbol(text); whole && text != "" {
		return automata.Word{symbol}, nil
	}
	var names []string
	for text = strings.TrimSpace(text); text != ""; text = strings.TrimSpace(text) {
		if name, rest, isQuoted := cutQuoted(text); isQuoted {
			names = append(names, name)
			text = rest
			continue
		}
		var piece string
		piece, text, _ = strings.Cut(text, " ")
		names = append(names, symbolsIn(alphabet, piece)...)
	}
	return alphabet.Word(names...)
}

// cutQuoted takes a name in double quotes off the front of a text.
func cutQuoted(text string) (name, rest string, isQuoted bool) {
	if !strings.HasPrefix(text, `"`) {
		return "", text, false
	}
	quoted, err := strconv.QuotedPrefix(text)
	if err != nil {
		return "", text, false
	}
	name, _ = strconv.Unquote(quoted) // QuotedPrefix has checked it
	return name, text[len(quoted):], true
}

// symbolsIn reads a text without spaces as one symbol, or else as letters, or else as the empty word.
// A text that is none of these is returned as it is, for the alphabet to refuse.
func symbolsIn(alphabet automata.Alphabet, text string) []string {
	if _, known := alphabet.Symbol(text); known {
		return []string{text}
	}
	letters := strings.Split(text, "")
	if _, err := alphabet.Word(letters...); err == nil {
		return letters
	}
	if text == "ε" {
		return nil
	}
	return []string{text}
}

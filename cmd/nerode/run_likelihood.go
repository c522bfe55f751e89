package main

import (
	"bufio"
	"fmt"
	"io"
	"math"

	"github.com/spf13/cobra"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/formats"
)

// A likelihood says how probable a model finds a sample of words alone. Logarithms are natural.
type likelihood struct {
	Words int `json:"words"`
	// Impossible counts the words that have no positive weight. Foreign counts those of them that
	// have a symbol which the model lacks.
	Impossible int `json:"impossible"`
	Foreign    int `json:"with_unknown_symbols"`
	// LogLikelihood is nil, for −∞, if any word is impossible.
	LogLikelihood *float64 `json:"log_likelihood"`
	// Possible is nil if no word is.
	Possible         *averages   `json:"possible_words"`
	NotProbabilistic string      `json:"not_probabilistic,omitempty"`
	Results          []wordScore `json:"results"`

	sum   float64 // of the possible words' log-probabilities
	steps int     // their symbols, and one for each end
}

type averages struct {
	LogLikelihood float64 `json:"log_likelihood"`
	PerWord       float64 `json:"per_word"`
	PerSymbol     float64 `json:"per_symbol"`
}

// A wordScore has either a word's log-probability or the reason that it has none.
type wordScore struct {
	Line           int      `json:"line"`
	Word           []string `json:"word"`
	LogProbability *float64 `json:"log_probability"`
	Reason         string   `json:"reason,omitempty"`
}

// printLikelihood prints the log-probability of each word of a sample, and then of them all.
func printLikelihood(cmd *cobra.Command, a automata.Automaton, file *sampleFile, asJSON bool) error {
	model, err := automata.AsReal(a)
	if err != nil {
		return fmt.Errorf("%s holds words alone, which need a model of their probabilities, but %w", file.name, err)
	}
	var l likelihood
	if err := model.Probabilistic(); err != nil {
		l.NotProbabilistic = err.Error()
		cmd.PrintErrf("nerode: the model is not probabilistic, so its weights need not sum to 1: %v\n", err)
	}
	out := bufio.NewWriter(cmd.OutOrStdout())
	if !asJSON {
		fmt.Fprintln(out, "line\tlog probability\tper symbol\tword")
	}
	err = file.Each(cmd.Context(), func(e *formats.Example) error {
		s, err := l.add(model, e)
		if err != nil {
			return err
		}
		if asJSON {
			l.Results = append(l.Results, s)
			return nil
		}
		_, err = fmt.Fprintln(out, s)
		return err
	})
	if err != nil {
		out.Flush() // the words before the faulty line stand
		return fmt.Errorf("%s: %w", file.name, err)
	}
	l.total()
	if asJSON {
		return printJSON(cmd, l)
	}
	l.print(out)
	return out.Flush()
}

// add scores a word and counts it.
func (l *likelihood) add(model *automata.Real, e *formats.Example) (wordScore, error) {
	s := wordScore{Line: e.Line, Word: append([]string{}, e.Word...)}
	l.Words++
	word := make(automata.Word, len(e.Word))
	for i, name := range e.Word {
		symbol, known := model.Alphabet().Symbol(name)
		if !known {
			l.Foreign++
			l.Impossible++
			s.Reason = "unknown symbol " + quoteName(name)
			return s, nil
		}
		word[i] = symbol
	}
	log, sign, err := model.LogWeight(word)
	switch {
	case sign > 0:
		s.LogProbability = &log
		l.sum += log
		l.steps += len(word) + 1
	case sign == 0:
		l.Impossible++
		s.Reason = "weight 0"
	default:
		l.Impossible++
		s.Reason = "negative weight"
	}
	return s, err
}

func (l *likelihood) total() {
	if l.Impossible == 0 {
		l.LogLikelihood = &l.sum
	}
	if possible := l.Words - l.Impossible; possible > 0 {
		l.Possible = &averages{l.sum, l.sum / float64(possible), l.sum / float64(l.steps)}
	}
}

// String divides the columns by tabs, so that sort and cut can take them.
func (s wordScore) String() string {
	if s.LogProbability == nil {
		return fmt.Sprintf("%d\t%v\t%[2]v\t%s\t%s", s.Line, math.Inf(-1), formatWord(s.Word), s.Reason)
	}
	log := *s.LogProbability
	return fmt.Sprintf("%d\t%.4f\t%.4f\t%s", s.Line, log, log/float64(len(s.Word)+1), formatWord(s.Word))
}

// print leaves errors to the caller's Flush.
func (l *likelihood) print(out io.Writer) {
	table := newTable(out)
	defer table.Flush()
	fmt.Fprintf(table, "\nwords\t%d\n", l.Words)
	title := "log likelihood"
	if l.Impossible > 0 {
		fmt.Fprintf(table, "impossible\t%d\nwith unknown symbols\t%d\n", l.Impossible, l.Foreign)
		fmt.Fprintf(table, "%s\t%v\n", title, math.Inf(-1))
		title = "of the possible words"
	}
	if p := l.Possible; p != nil {
		fmt.Fprintf(table, "%s\t%.4f\n", title, p.LogLikelihood)
		fmt.Fprintf(table, "per word\t%.6f\n", p.PerWord)
		fmt.Fprintf(table, "per symbol\t%.6f\n", p.PerSymbol)
	}
}

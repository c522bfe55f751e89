package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"math/bits"
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/walk"
	"github.com/nerode/nerode/cmd/internal/supervisor"
	"github.com/nerode/nerode/formats"
)

const (
	// pairLength is long enough for a walk on a random DFA of any practical size to forget its start.
	pairLength = 40
	// maxMixedLengths keeps the words of a large machine from growing with its size.
	maxMixedLengths = 128
	// maxSampleLength keeps a line of short symbols within what the reader takes.
	maxSampleLength = 100_000
)

// sampling holds the flags of sample.
type sampling struct {
	cmd  *cobra.Command
	in   *input
	seed func() uint64

	count, length        int
	minLength, maxLength int
	distinct             bool
	path, to, values     string
}

func sampleCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "sample {FILE | --regex PATTERN}",
		Short: "Write random words with their states, labels or outputs",
		Long: `Write random words with the states that they reach, or with their labels or outputs.

Words of one length cannot show a period, so by default the lengths are mixed: as
many in a row as the machine has states, up to 128. They start at 40 for states,
and otherwise at 0.

A probabilistic automaton gives words alone, drawn from its own distribution.`,
		Example: `  nerode sample dfa.json --count 100000 -o pairs.csv
  nerode sample dfa.json --count 100000 | nerode learn --samples -
  nerode sample mealy.dot --values traces -o traces.jsonl
  nerode sample dfa.json --distinct --count 4456 --max-length 15 --to abbadingo
  nerode sample distribution.json --count 20000 --to pautomac`,
		Args: cobra.ExactArgs(1),
	}
	s := &sampling{cmd: cmd, in: inputFlags(cmd), seed: seedFlag(cmd)}
	flags := cmd.Flags()
	flags.IntVarP(&s.count, "count", "n", 10000, "number of words")
	flags.IntVar(&s.length, "length", 0, "give every word this many symbols (default: mixed lengths)")
	flags.IntVar(&s.minLength, "min-length", 0, "the fewest symbols in a word")
	flags.IntVar(&s.maxLength, "max-length", 0, "the most symbols in a word")
	flags.BoolVar(&s.distinct, "distinct", false,
		"draw distinct words uniformly from all up to --max-length (default: 2⌈log₂ states⌉ + 3)")
	flags.StringVar(&s.values, "values", "",
		"`what` goes with each word: states, labels, traces or none (default: states, if the format holds them)")
	flags.StringVarP(&s.path, "output", "o", "", "write to this `file`, in the format of its extension")
	flags.StringVar(&s.to, "to", "", "`format` to write: "+sampleLayoutNames+" (default: by extension, else csv)")
	cmd.RunE = func(_ *cobra.Command, args []string) error { return s.run(args) }
	return cmd
}

func (s *sampling) run(args []string) error {
	format, err := s.format()
	err = cmp.Or(err, s.checkNumbers(), refuseBlank(s.cmd, "output"), checkOutput("-o", s.path, args...))
	if err != nil {
		return err
	}
	s.in.needsOnlyTransitions = format.Values == formats.WithStates || format.Values == formats.WordsAlone
	operand := s.in.operands(args)[0]
	a, err := s.in.read(operand)
	if err != nil {
		return err
	}
	m, isMachine := a.(*automata.Machine)
	if !isMachine {
		return s.writeDrawn(operand, a, format)
	}
	m, err = m.Complete()
	if err != nil {
		return err
	}
	if m.Size() == 0 || m.Alphabet().Len() == 0 {
		return errors.New("sampling needs a state and a symbol")
	}
	words, err := s.draw(m, format.Values)
	if err != nil {
		return err
	}
	return s.write(format, m, func(yield func(automata.Word, error) bool) {
		words(func(w automata.Word) bool { return yield(w, nil) })
	})
}

// write writes words with the values that an automaton gives them, until the command is interrupted.
func (s *sampling) write(
	format formats.SampleFormat, a automata.Automaton, words iter.Seq2[automata.Word, error],
) error {
	ctx := s.cmd.Context()
	var written atomic.Int64
	defer supervisor.Show(ctx, func() string { return fmt.Sprintf("%d of %d words", written.Load(), s.count) })()
	var stop error
	untilStopped := func(yield func(automata.Word) bool) {
		for w, err := range words {
			stop = cmp.Or(err, ctx.Err())
			if stop != nil || !yield(w) {
				return
			}
			written.Add(1)
		}
	}
	format.Count = s.count
	return writeOutput(ctx, s.path, func(out io.Writer) error {
		err := formats.WriteSamples(out, format, a, untilStopped)
		return cmp.Or(err, stop)
	})
}

func (s *sampling) checkNumbers() error {
	lengths := []int{s.length, s.minLength, s.maxLength}
	if s.count < 0 || slices.Min(lengths) < 0 || slices.Max(lengths) > maxSampleLength {
		return errors.New("--count cannot be negative, and a length is from 0 to 100,000")
	}
	return onlyWith(s.cmd, !s.cmd.Flags().Changed("length"), "without --length", "min-length", "max-length")
}

func (s *sampling) draw(m *automata.Machine, values formats.SampleValues) (iter.Seq[automata.Word], error) {
	set, err := s.wordSet(m, values)
	if err != nil {
		return nil, err
	}
	rng := rand.New(rand.NewPCG(s.seed(), 0))
	if !s.distinct {
		return set.Mixed(rng, s.count)
	}
	if !s.cmd.Flags().Changed("count") {
		s.count = min(s.count, set.Count())
	}
	return set.Distinct(rng, s.count)
}

// wordSet settles the lengths that the flags leave open.
func (s *sampling) wordSet(m *automata.Machine, values formats.SampleValues) (walk.Words, error) {
	given := s.cmd.Flags().Changed
	set := walk.Words{Symbols: m.Alphabet().Len(), MinLength: s.minLength, MaxLength: s.maxLength}
	if given("length") {
		set.MinLength = s.length
		set.MaxLength = s.length
		return set, nil
	}
	lengths, err := lengthsToMix(m)
	if err != nil {
		return set, err
	}
	areLong := values == formats.WithStates && !s.distinct
	switch {
	case given("min-length") || !areLong:
	case given("max-length"):
		set.MinLength = min(pairLength, max(s.maxLength-lengths+1, s.maxLength/2))
	default:
		set.MinLength = pairLength
	}
	abbadingoLength := 2*bits.Len(uint(m.Size()-1)) + 3 // that competition's: 2⌈log₂ states⌉ + 3
	switch {
	case given("max-length"):
	case s.distinct:
		set.MaxLength = max(set.MinLength, abbadingoLength)
	default:
		set.MaxLength = min(max(set.MinLength+lengths-1, abbadingoLength), maxSampleLength)
	}
	return set, nil
}

// lengthsToMix returns how many consecutive lengths rule out every period that a machine of this
// size could have. For a large machine it returns fewer, but enough to show its own periods.
func lengthsToMix(m *automata.Machine) (int, error) {
	components, err := walk.Components(m)
	lengths := min(max(m.Size(), 2), maxMixedLengths)
	for _, c := range components {
		lengths = max(lengths, c.Period()+1)
	}
	return lengths, err
}

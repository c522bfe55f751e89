package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/formats"
)

func sampleCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "sample {FILE | --regex PATTERN}",
		Short: "Write uniform random words with the states that they reach",
		Example: `  nerode sample dfa.json --count 100000 --length 40 -o pairs.csv
  nerode sample dfa.json --count 100000 | nerode learn --samples -`,
		Args: cobra.ExactArgs(1),
	}
	in, seed, flags := inputFlags(cmd), seedFlag(cmd), cmd.Flags()
	count := flags.IntP("count", "n", 10000, "number of pairs")
	length := flags.Int("length", 40, "symbols in each word")
	path := flags.StringP("output", "o", "", "write to this `file`, in the format of its extension")
	to := flags.String("to", "", "`format` to write: csv, tsv or jsonl (default: by extension, else csv)")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		name := strings.ToLower(cmp.Or(*to, strings.TrimPrefix(filepath.Ext(*path), "."), "csv"))
		layout, known := map[string]formats.SampleLayout{"csv": formats.CSV, "txt": formats.CSV, "tsv": formats.TSV, "jsonl": formats.JSONLines, "ndjson": formats.JSONLines}[name]
		if !known {
			return fmt.Errorf("unknown format %q: choose csv, tsv or jsonl with --to", name)
		}
		if *count < 0 || *length < 0 || *length > 100_000 {
			return errors.New("--count cannot be negative, and --length is from 0 to 100,000")
		}
		if err := cmp.Or(refuseBlank(cmd, "output"), checkOutput("-o", *path, args...)); err != nil {
			return err
		}
		in.needsOnlyTransitions = true
		m, err := in.readMachine(in.operands(args)[0])
		if err == nil {
			m, err = m.Complete()
		}
		if err != nil {
			return err
		}
		if m.Size() == 0 || m.Alphabet().Len() == 0 {
			return errors.New("sampling needs a state and a symbol")
		}
		rng, w, ctx := rand.New(rand.NewPCG(seed(), 0)), make(automata.Word, *length), cmd.Context()
		pairs := func(yield func(automata.Word, int) bool) {
			for i := 0; i < *count && (i%1024 != 0 || ctx.Err() == nil); i++ {
				for j := range w {
					w[j] = rng.IntN(m.Alphabet().Len())
				}
				if !yield(w, m.Reach(max(m.Start(), 0), w)) {
					return
				}
			}
		}
		return writeOutput(*path, func(out io.Writer) error {
			return cmp.Or(formats.WriteSamples(out, layout, m, pairs), ctx.Err())
		})
	}
	return cmd
}

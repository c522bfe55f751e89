// Nerode-experiments repeats the experiments of Angluin and Chen's paper, and writes
// each figure as a CSV file and a plot. It is a command of its own so that nerode
// does not link the plotting.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"

	"github.com/spf13/cobra"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	if err := command().ExecuteContext(ctx); err != nil {
		fmt.Fprintln(os.Stderr, "nerode-experiments:", err)
		os.Exit(2)
	}
}

func command() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "nerode-experiments",
		Short: "Repeat the experiments of Angluin and Chen's paper",
		Example: `  nerode-experiments --out figures
  nerode-experiments --full --runs 1`,
		Args: cobra.NoArgs, SilenceErrors: true, SilenceUsage: true,
	}
	e, flags := experiment{log: func(line string) { cmd.PrintErrln(line) }}, cmd.Flags()
	out := flags.String("out", "figures", "`folder` for the CSV files and plots")
	full := flags.Bool("full", false, "go on to the paper's 4,300 states and 75 symbols, which takes minutes for each run")
	flags.IntVar(&e.runs, "runs", 20, "runs for each point, of which the median is taken")
	flags.Uint64Var(&e.seed, "seed", 1, "seed of all random choices")
	flags.IntSliceVar(&e.states, "states", []int{32, 48, 64, 65, 96, 128, 129, 192, 256, 257, 384, 512, 513, 768, 1024}, "`sizes` at two symbols")
	flags.IntSliceVar(&e.symbols, "symbols", []int{2, 3, 4, 5, 6, 7, 10, 15, 16, 17, 24, 32}, "alphabet `sizes` at --fixed states")
	flags.IntVar(&e.fixed, "fixed", 256, "states where the alphabet or the noise varies")
	cmd.RunE = func(*cobra.Command, []string) error {
		if e.runs < 1 || e.fixed < 2 || len(e.states) == 0 || len(e.symbols) == 0 || min(slices.Min(e.states), slices.Min(e.symbols)) < 2 {
			return errors.New("the experiments need a run, and at least two states and two symbols")
		}
		if *full {
			e.states, e.symbols = append(e.states, 1025, 1500, 2048, 2049, 3000, 4096, 4300), append(e.symbols, 50, 75)
		}
		if err := prepareFolder(*out); err != nil {
			return err
		}
		for _, measure := range []func(context.Context) ([]figure, error){e.againstStates, e.againstSymbols, e.againstNoise, e.walks} {
			figures, err := measure(cmd.Context())
			for _, f := range figures {
				err = errors.Join(err, f.save(*out))
			}
			if err != nil {
				return err
			}
		}
		return nil
	}
	return cmd
}

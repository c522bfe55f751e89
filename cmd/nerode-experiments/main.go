// Nerode-experiments repeats the experiments of Angluin and Chen's paper, and writes
// each figure as a CSV file and a plot. It is a command of its own so that nerode
// does not link the plotting.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/nerode/nerode/cmd/internal/supervisor"
)

func main() {
	ctx, stop := supervisor.Interruptible()
	defer stop()
	cmd := command()
	supervisor.Attach(cmd)
	if err := cmd.ExecuteContext(ctx); err != nil {
		fmt.Fprintln(os.Stderr, "nerode-experiments:", err)
		os.Exit(2)
	}
}

// The sizes include the powers of s, where the error peaks, and their successors, where it drops.
var (
	usualStates  = []int{32, 48, 64, 65, 96, 128, 129, 192, 256, 257, 384, 512, 513, 768, 1024}
	usualSymbols = []int{2, 3, 4, 5, 6, 7, 10, 15, 16, 17, 24, 32}
	fullStates   = []int{1025, 1500, 2048, 2049, 3000, 4096, 4300}
	fullSymbols  = []int{50, 75}
)

// A part is a group of figures that --only can name.
type part struct {
	name    string
	measure func(context.Context) ([]figure, error)
}

func (e *experiment) parts() []part {
	return []part{
		{"paper", func(ctx context.Context) ([]figure, error) { return e.alongSweeps(ctx, e.paperFigures) }},
		{"rank", func(ctx context.Context) ([]figure, error) { return e.alongSweeps(ctx, e.rankFigure) }},
		{"corollary", func(ctx context.Context) ([]figure, error) { return e.alongSweeps(ctx, e.corollaryFigure) }},
		{"recovery", e.recoveryFigure},
		{"walks", e.walksFigure},
	}
}

func (e *experiment) partNames() (names []string) {
	for _, p := range e.parts() {
		names = append(names, p.name)
	}
	return names
}

func command() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "nerode-experiments",
		Short: "Repeat the experiments of Angluin and Chen's paper",
		Example: `  nerode-experiments --out figures
  nerode-experiments --only rank,corollary
  nerode-experiments --full --runs 1`,
		Args:          cobra.NoArgs,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	e := &experiment{log: func(line string) { cmd.PrintErrln(line) }}
	flags := cmd.Flags()
	out := flags.String("out", "figures", "`folder` for the CSV files and plots")
	only := flags.StringSlice("only", e.partNames(), "`names` of the experiments to run")
	full := flags.Bool("full", false,
		"go on to the paper's 4,300 states and 75 symbols, which takes minutes for each run")
	flags.IntVar(&e.runs, "runs", 20, "runs for each point, of which the median or a share is taken")
	flags.Uint64Var(&e.seed, "seed", 1, "seed of all random choices")
	flags.IntSliceVar(&e.states, "states", usualStates, "`sizes` at two symbols")
	flags.IntSliceVar(&e.symbols, "symbols", usualSymbols, "alphabet `sizes` at --fixed states")
	flags.IntVar(&e.fixed, "fixed", 256, "states where the alphabet or the noise varies")
	cmd.RunE = func(*cobra.Command, []string) error {
		if err := e.validate(*only); err != nil {
			return err
		}
		if *full {
			e.states = slices.Concat(e.states, fullStates)
			e.symbols = slices.Concat(e.symbols, fullSymbols)
		}
		return e.run(cmd.Context(), *only, *out)
	}
	return cmd
}

func (e *experiment) validate(names []string) error {
	hasSizes := len(e.states) > 0 && len(e.symbols) > 0
	if e.runs < 1 || !hasSizes || min(e.fixed, slices.Min(e.states), slices.Min(e.symbols)) < 2 {
		return errors.New("the experiments need a run, and at least two states and two symbols")
	}
	known := e.partNames()
	isUnknown := func(name string) bool { return !slices.Contains(known, name) }
	if len(names) == 0 || slices.ContainsFunc(names, isUnknown) {
		return fmt.Errorf("--only takes %s, not %q", strings.Join(known, ", "), strings.Join(names, ","))
	}
	return nil
}

// run measures the parts with these names, and saves the figures of each as it ends.
func (e *experiment) run(ctx context.Context, names []string, folder string) error {
	supervisor.FinishTidily(ctx) // the figures that are finished are saved
	if err := prepareFolder(folder); err != nil {
		return err
	}
	for _, p := range e.parts() {
		if !slices.Contains(names, p.name) {
			continue
		}
		figures, err := p.measure(ctx)
		for _, f := range figures {
			err = errors.Join(err, f.save(folder))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

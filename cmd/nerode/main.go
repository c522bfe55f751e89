// Nerode learns finite automata and checks that learners are right.
//
// Run "nerode help" for its commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/nerode/nerode/cmd/internal/supervisor"
	_ "github.com/nerode/nerode/cmd/nerode/internal/rapidenv"
	"github.com/nerode/nerode/formats/outfile"
)

func main() { os.Exit(run()) }

// A shortfall is an error that exits with status 1: the command did its job,
// and the answer is that a property failed, machines differ or learning stopped
// short. Every other error is bad usage or input, and exits with status 2.
type shortfall struct{ error }

// errReported exits with status 1 after the command has printed why.
var errReported = errors.New("reported")

func run() int {
	ctx, stop := supervisor.Interruptible()
	defer stop()

	root := rootCommand()
	supervisor.Attach(root)
	cmd, err := root.ExecuteContextC(ctx)
	end := endingOf(ctx, err)
	end.print()
	if err := finishJUnit(cmd, os.Args[1:], end); err != nil {
		end = ending{exitBadUsage, err.Error()}
		end.print()
	}
	return end.status
}

// The exit statuses other than success.
const (
	exitShortfall = 1
	exitBadUsage  = 2
)

// An ending is a command's exit status, and what is still to be said of it.
type ending struct {
	status  int
	message string
}

func endingOf(ctx context.Context, err error) ending {
	switch {
	case err == nil:
		return ending{}
	case errors.Is(err, errReported):
		return ending{status: exitShortfall}
	case errors.As(err, new(shortfall)):
		return ending{exitShortfall, err.Error()}
	case ctx.Err() != nil && errors.As(err, new(*outfile.Error)):
		return ending{exitShortfall, "interrupted: " + err.Error()}
	case ctx.Err() != nil:
		return ending{exitShortfall, "interrupted"}
	}
	return ending{exitBadUsage, err.Error()}
}

func (e ending) print() {
	if e.message != "" {
		fmt.Fprintln(os.Stderr, "nerode:", e.message)
	}
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "nerode",
		Short: "Learn finite automata, and check that learners are right",
		Long: `Nerode learns finite automata and checks that learners are right.

Exit status: 0 success; 1 a property failed, machines differ or learning stopped
short, or too little was checked to pass; 2 bad usage or input. A file named - is standard input.`,
		Example: `  nerode check
  nerode check --exec 'python3 learner.py' --kind mealy
  nerode learn target.dot -o learned.dot
  nerode diff target.dot learned.dot`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w (see '%s --help')", err, cmd.CommandPath())
	})
	root.AddCommand(
		checkCommand(), replayCommand(), learnCommand(),
		rewriting(convertCommand()), diffCommand(), infoCommand(), rewriting(minimizeCommand()),
		runCommand(), generateCommand(), sampleCommand(),
	)
	return root
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

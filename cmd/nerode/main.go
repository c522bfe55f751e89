// Nerode learns finite automata and checks that learners are right.
//
// Run "nerode help" for its commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"

	_ "github.com/nerode/nerode/cmd/nerode/internal/rapidenv"
)

func main() { os.Exit(run()) }

// A shortfall is an error that exits with status 1: the command did its job,
// and the answer is that a property failed, machines differ or learning stopped
// short. Every other error is bad usage or input, and exits with status 2.
type shortfall struct{ error }

// errReported exits with status 1 after the command has printed why.
var errReported = errors.New("reported")

func run() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second Ctrl-C kills at once

	err := rootCommand().ExecuteContext(ctx)
	switch {
	case err == nil:
		return 0
	case errors.Is(err, errReported):
		return 1
	case errors.As(err, new(shortfall)):
		fmt.Fprintln(os.Stderr, "nerode:", err)
		return 1
	case ctx.Err() != nil:
		fmt.Fprintln(os.Stderr, "nerode: interrupted")
		return 1
	}
	fmt.Fprintln(os.Stderr, "nerode:", err)
	return 2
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
		convertCommand(), diffCommand(), infoCommand(), minimizeCommand(),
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

package main

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/nerode/nerode/cmd/internal/supervisor"
	"github.com/nerode/nerode/formats/outfile"
)

// The paths by which the standard streams are compared with other files.
const (
	stdinPath  = "/dev/stdin"
	stdoutPath = "/dev/stdout"
	stderrPath = "/dev/stderr"
)

func isFile(path string) bool { return path != "" && path != "-" }

// outputPath returns the path of an output, which is standard output unless a file is named.
func outputPath(path string) string {
	if !isFile(path) {
		return stdoutPath
	}
	return path
}

// checkOutput refuses, before the work, an output that cannot be written or is one of the inputs.
func checkOutput(flag, path string, inputs ...string) error {
	for _, input := range inputs {
		name := input
		if input == "-" {
			name = "the file on standard input"
			input = stdinPath
		}
		// Only a regular file has content to lose. One socket may well be both standard streams.
		info, err := os.Stat(input)
		if err != nil || !info.Mode().IsRegular() || !outfile.Same(outputPath(path), input) {
			continue
		}
		if !isFile(path) {
			return fmt.Errorf("standard output goes to %s, which the run reads", name)
		}
		return fmt.Errorf("%s would replace %s, which the run reads", flag, name)
	}
	if !isFile(path) {
		return nil
	}
	return outfile.Check(path)
}

// yieldStdout sends what a command prints to standard error, if standard output is to hold
// the file at this path.
func yieldStdout(cmd *cobra.Command, path string) {
	if path == "-" || outfile.Same(path, stdoutPath) {
		cmd.SetOut(cmd.ErrOrStderr())
	}
}

// writeOutput writes to a file, or to standard output if none is named.
func writeOutput(ctx context.Context, path string, content outfile.Content) error {
	besideProgress := func(w io.Writer) error { return content(supervisor.Writer(ctx, w)) }
	if !isFile(path) {
		return besideProgress(os.Stdout)
	}
	if !outfile.IsStream(path) {
		supervisor.FinishTidily(ctx) // or its draft would be left behind
	}
	return outfile.Write(path, besideProgress)
}

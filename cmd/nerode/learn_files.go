package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/formats"
	"github.com/nerode/nerode/formats/outfile"
)

// checkFiles refuses, before the work, a file that cannot be written, or that the run
// would use in two ways. The target is empty if there is none.
func (l *learning) checkFiles(target string) error {
	if l.out.to != "" {
		l.out.path = cmp.Or(l.out.path, "-")
	}
	inputs := []string{target, l.samples}
	if l.out.path != "" {
		if err := checkOutput("-o", l.out.path, inputs...); err != nil {
			return err
		}
		yieldStdout(l.cmd, l.out.path)
	}
	return cmp.Or(l.checkReport(inputs), l.checkLog())
}

func (l *learning) checkReport(inputs []string) error {
	switch {
	case !l.cmd.Flags().Changed("report"):
		return nil
	case !isFile(l.reportPath):
		return errors.New("--report needs the name of a file")
	case l.writesResultTo(l.reportPath):
		return fmt.Errorf("the result and --report would both go to %s", l.reportPath)
	}
	yieldStdout(l.cmd, l.reportPath)
	return checkOutput("--report", l.reportPath, inputs...)
}

func (l *learning) checkLog() error {
	switch {
	case !l.cmd.Flags().Changed("log"):
		return nil
	case !isFile(l.log) || outfile.IsStream(l.log):
		return errors.New("--log needs the name of a regular file, which can be read again")
	case l.writesResultTo(l.log):
		return fmt.Errorf("the result would replace the log %s", l.log)
	case outfile.Same(l.log, l.reportPath):
		return fmt.Errorf("--report would replace the log %s", l.log)
	case outfile.Same(l.log, stdoutPath) || outfile.Same(l.log, stderrPath):
		return fmt.Errorf("what the run prints would go into the log %s", l.log)
	}
	if info, err := os.Stat(l.log); err == nil && !info.IsDir() {
		return nil // a log grows in place, so its folder may be read-only
	}
	return outfile.Check(l.log)
}

func (l *learning) writesResultTo(path string) bool {
	return l.out.path != "" && outfile.Same(outputPath(l.out.path), path)
}

// checkFormat refuses, before the work, a format that cannot hold what will be learned
// from a system of this kind.
func (l *learning) checkFormat(kind automata.Kind, alphabet automata.Alphabet, weighted bool) error {
	switch {
	case l.field.isReal && l.out.format == almaFormat:
		return errors.New("ALMA's text cannot hold weights over R: write JSON or DOT")
	case l.toDFA:
		kind = automata.DFA
	case weighted:
		kind = automata.Multiplicity
	}
	return l.out.checkHolds(kind, l.field.Field, alphabet)
}

// checkFormatFor is checkFormat for a target in a file.
func (l *learning) checkFormatFor(target automata.Automaton, weighted bool) error {
	if w, ok := target.(*automata.Weighted); ok && !l.toDFA {
		return l.out.checkHolds(w.Kind(), w.Field(), w.Alphabet())
	}
	return l.checkFormat(target.Kind(), target.Alphabet(), weighted)
}

// surviveClosedPipes makes a write to a pipe without a reader fail as any other does,
// where it would end the process before the result is safe.
func surviveClosedPipes() { signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) }

// lateWritingTime is how long a run that was interrupted may still spend on drawing or
// converting its result. Whoever stops a run expects it to end soon.
const lateWritingTime = 5 * time.Second

// writeResult writes the result where -o says, and otherwise keeps it as JSON.
func (l *learning) writeResult(result automata.Automaton) error {
	if result == nil || l.out.path == "" {
		return nil
	}
	ctx := l.cmd.Context()
	interrupted := ctx.Err() != nil
	keptFirst := interrupted && l.out.format.isPicture() // a second Ctrl-C would kill the drawing
	if keptFirst {
		l.keep(result)
	}
	if interrupted {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(context.WithoutCancel(ctx), lateWritingTime)
		defer cancel()
	}
	err := l.out.writeWithin(ctx, result)
	if err != nil && !keptFirst {
		l.keep(result)
	}
	return err
}

// keep saves a result as JSON, which holds every kind, and says where. If no folder takes
// it, it goes to standard error.
func (l *learning) keep(result automata.Automaton) {
	var content bytes.Buffer
	if err := formats.WriteJSON(&content, result); err != nil {
		l.cmd.PrintErrf("nerode: the result cannot be kept as JSON: %v\n", err)
		return
	}
	path, err := outfile.Keep("result.json", outfile.Bytes(content.Bytes()))
	if err != nil {
		l.cmd.PrintErrf("nerode: %v\nnerode: no folder takes the result, so here it is:\n%s", err, &content)
		return
	}
	l.cmd.PrintErrf("nerode: the result is kept as %s\n", path)
}

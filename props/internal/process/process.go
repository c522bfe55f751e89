// Package process puts a subject in another process under the guard of its case.
package process

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/nerode/nerode/learners/protocol"
	"github.com/nerode/nerode/props/internal/engine"
)

// Call makes one call of a [protocol.Remote]. It tells the guard of ctx when a process
// starts, what that wrote to standard error, and whose fault an error is.
func Call(ctx context.Context, call func(context.Context) error) error {
	g := engine.GuardOf(ctx)
	var stderr string
	keep := func(text string) {
		stderr = text
		g.SetStderr(text)
	}
	err := call(protocol.WithTrace(ctx, protocol.Trace{Launched: g.Launched, Ready: g.Ready, Stderr: keep}))
	g.Record(func() {
		switch {
		case errors.Is(err, protocol.ErrCommand):
			g.Abort(err)
		case errors.Is(err, protocol.ErrMalformed):
			_ = g.Breach(engine.WellFormed, err)
		case errors.Is(err, protocol.ErrExited):
			_ = g.Breach(engine.NoCrash, crash(err, stderr))
		}
	})
	return err
}

var (
	// exceptionLine matches the line on which Python, Java, JavaScript, Go or Rust names
	// what went wrong. The frames of a stack are indented, and so do not match.
	exceptionLine = regexp.MustCompile(
		`^(\S*(Error|Exception)\b|Exception in thread |panic: |fatal error: |thread .* panicked)`,
	)
	// Python lists its frames before that line, innermost last. The others list them
	// after it, innermost first.
	pythonFrame = regexp.MustCompile(`^\s+File ".*", line \d+`)
	laterFrame  = regexp.MustCompile(`^\s+at \S`)
	threadName  = regexp.MustCompile(`^Exception in thread "[^"]*" `)
)

// crash adds to the error of a process that ended the exception that its standard error
// shows, or else its last line.
func crash(err error, stderr string) error {
	lines := strings.Split(strings.TrimSpace(strings.ReplaceAll(stderr, "\r", "")), "\n")
	at := lastMatch(lines, exceptionLine)
	if at < 0 {
		if last := lines[len(lines)-1]; last != "" {
			return fmt.Errorf("%w; its last words were: %.200s", err, last)
		}
		return err
	}
	exception := threadName.ReplaceAllString(lines[at], "")
	place := engine.PanicPlace(strings.Join(lines[at:], "\n"))
	if i := slices.IndexFunc(lines[at:], laterFrame.MatchString); i >= 0 {
		place = lines[at+i]
	} else if i := lastMatch(lines[:at], pythonFrame); i >= 0 {
		place = lines[i]
	}
	place = strings.TrimPrefix(strings.TrimSpace(place), "at ")
	return fmt.Errorf("%w; %w", engine.Crash(fmt.Errorf("it crashed with %.300s", exception), exception, place), err)
}

func lastMatch(lines []string, pattern *regexp.Regexp) int {
	for i, line := range slices.Backward(lines) {
		if pattern.MatchString(line) {
			return i
		}
	}
	return -1
}

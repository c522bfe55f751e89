package protocol_test

import (
	"errors"
	"runtime"
	"strings"
	"testing"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/protocol"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// hear is the step of a scripted child, a shell command, that reads a message.
const hear = "read -r line"

// say returns the step that sends a message.
func say(line string) string { return "printf '%s\\n' '" + strings.ReplaceAll(line, "\n", " ") + "'" }

func needUnixShell(t *testing.T) {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("the commands are for a Unix shell")
	}
}

// scripted returns a learner that takes these steps and then exits.
func scripted(t *testing.T, steps ...string) *protocol.Remote {
	t.Helper()
	needUnixShell(t)
	remote := protocol.NewRemote(strings.Join(steps, "\n"))
	t.Cleanup(remote.Close)
	return remote
}

// eachCase returns the step that takes these steps after every start message.
func eachCase(steps ...string) string {
	return "while " + hear + "; do\n" + strings.Join(steps, "\n") + "\ndone"
}

func expectMalformed(t *testing.T, err error, want string) {
	t.Helper()
	if !errors.Is(err, protocol.ErrMalformed) || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want a malformed message with %q", err, want)
	}
}

func zeroFunction() *automata.Weighted {
	return must(automata.NewWeighted(automata.Weights{Alphabet: automata.Letters(2)}))
}

func zeroTeacher() learners.Teacher { return teacherOf(zeroFunction()) }

// Messages to the zeroTeacher.
const (
	zeroHypothesis = `{"format": "nerode/1", "kind": "multiplicity", "field": "Q", "alphabet": ["a", "b"],
		"initial": [], "final": [], "matrices": {"a": [], "b": []}}`
	zeroResult      = `{"type": "result", "hypothesis": ` + zeroHypothesis + `}`
	zeroEquivalence = `{"type": "equivalence", "hypothesis": ` + zeroHypothesis + `}`
	askEmptyWord    = `{"type": "membership", "words": [[]]}`
)

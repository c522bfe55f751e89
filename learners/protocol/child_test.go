package protocol_test

import (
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

// The steps of a scripted child, which are shell commands.
const hear = "read -r line"

func say(line string) string { return "printf '%s\\n' '" + strings.ReplaceAll(line, "\n", " ") + "'" }

// scripted returns a learner that takes these steps and then exits.
func scripted(t *testing.T, steps ...string) *protocol.Remote {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("the commands are for a Unix shell")
	}
	remote := protocol.NewRemote(strings.Join(steps, "\n"))
	t.Cleanup(remote.Close)
	return remote
}

// eachCase returns the step that takes these steps after every start message.
func eachCase(steps ...string) string {
	return "while " + hear + "; do\n" + strings.Join(steps, "\n") + "\ndone"
}

// zeroTeacher teaches the zero function over a and b.
func zeroTeacher() learners.Teacher {
	zero := must(automata.NewWeighted(automata.Weights{Alphabet: automata.Letters(2)}))
	return must(learners.Simulate(zero, learners.Examples{}))
}

// Messages to the zeroTeacher.
const (
	zeroHypothesis = `{"format": "nerode/1", "kind": "multiplicity", "field": "Q", "alphabet": ["a", "b"],
		"initial": [], "final": [], "matrices": {"a": [], "b": []}}`
	zeroResult      = `{"type": "result", "hypothesis": ` + zeroHypothesis + `}`
	zeroEquivalence = `{"type": "equivalence", "hypothesis": ` + zeroHypothesis + `}`
	askEmptyWord    = `{"type": "membership", "words": [[]]}`
)

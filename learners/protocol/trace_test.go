package protocol_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/nerode/nerode/learners/protocol"
)

// traced runs a case, and returns the hooks that were called, in order.
func traced(ctx context.Context, remote *protocol.Remote) (calls []string, err error) {
	ctx = protocol.WithTrace(ctx, protocol.Trace{
		Launched: func() { calls = append(calls, "launched") },
		Ready:    func() { calls = append(calls, "ready") },
		Stderr:   func(text string) { calls = append(calls, strings.TrimSpace("stderr "+text)) },
	})
	_, err = remote.Learn(ctx, zeroTeacher())
	return calls, err
}

func TestOnlyANewProcessIsLaunchedAndReady(t *testing.T) {
	remote := scripted(t, eachCase(say(askEmptyWord), hear, say(zeroEquivalence), hear))
	expect := func(want ...string) {
		t.Helper()
		calls, err := traced(t.Context(), remote)
		if err != nil || !slices.Equal(calls, want) {
			t.Errorf("got %q and %v, want %q", calls, err, want)
		}
	}
	expect("launched", "ready", "stderr")
	expect("stderr")
	remote.Close()
	expect("launched", "ready", "stderr")
}

func TestTraceOfAProcessThatFails(t *testing.T) {
	for _, c := range []struct {
		step  string
		calls []string
		err   error
	}{
		{"echo why >&2; exit 3", []string{"launched", "stderr why"}, protocol.ErrExited},
		{say("junk"), []string{"launched", "ready", "stderr"}, protocol.ErrMalformed},
		{"exit 127", []string{"launched", "stderr"}, protocol.ErrCommand},
	} {
		calls, err := traced(t.Context(), scripted(t, hear, c.step))
		if !errors.Is(err, c.err) || !slices.Equal(calls, c.calls) {
			t.Errorf("%s: got %q and %v, want %q and %v", c.step, calls, err, c.calls, c.err)
		}
	}
}

func TestSilentProcessIsNeverReady(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	ctx = protocol.WithTrace(ctx, protocol.Trace{
		Launched: cancel,
		Ready:    func() { t.Error("Ready was called") },
	})
	if _, err := scripted(t, "sleep 600").Learn(ctx, zeroTeacher()); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestHooksMayBeNil(t *testing.T) {
	ctx := protocol.WithTrace(t.Context(), protocol.Trace{})
	if _, err := scripted(t, hear, say(zeroResult)).Learn(ctx, zeroTeacher()); err != nil {
		t.Error(err)
	}
}

func TestBlankCommandCannotRun(t *testing.T) {
	for _, command := range []string{"", " \t\n"} {
		_, err := protocol.NewRemote(command).Learn(t.Context(), zeroTeacher())
		if !errors.Is(err, protocol.ErrCommand) {
			t.Errorf("the learner %q: got %v", command, err)
		}
		_, err = protocol.StartBlackBox(command, zeroTeacher().Problem(), protocol.BoxOptions{})
		if !errors.Is(err, protocol.ErrCommand) {
			t.Errorf("the black box %q: got %v", command, err)
		}
	}
}

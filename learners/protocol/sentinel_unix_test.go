//go:build unix

package protocol

import (
	"errors"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"testing"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
)

func TestABoxThatTheTerminalStopsGetsItsHintWithoutSilence(t *testing.T) {
	// A child inherits a signal that is ignored, but gets the default for one that is caught.
	caught := make(chan os.Signal, 1)
	signal.Notify(caught, syscall.SIGTTIN, syscall.SIGTTOU)
	defer signal.Stop(caught)

	// Each signals its whole group, as a terminal does.
	for _, command := range []string{
		"kill -s TTIN 0",
		"kill -s TTOU 0",
		"trap '' TTIN; kill -s TTIN 0; sleep 600",
		"sh -c 'kill -s TTOU 0' | cat",
	} {
		problem := learners.Problem{Kind: automata.DFA, Alphabet: automata.Letters(1)}
		box, err := StartBlackBox(command, problem, BoxOptions{Silence: patience})
		check(t, err)
		_, err = learners.Ask(t.Context(), box, nil)
		box.Close()
		if !errors.Is(err, ErrExited) || !strings.Contains(err.Error(), terminalHint) {
			t.Errorf("%s: got %v", command, err)
		}
	}
}

func TestAChildThatIsPausedGoesOn(t *testing.T) {
	p := start(t, `read -r line; echo '{"type": "answers"}'`)
	group := p.cmd.Process.Pid
	check(t, syscall.Kill(-group, syscall.SIGSTOP))
	_, err := syscall.Wait4(group, nil, syscall.WUNTRACED, nil)
	check(t, err)
	check(t, syscall.Kill(-group, syscall.SIGCONT))
	_, err = p.exchange(t.Context(), message{Type: typeAnswers}, patience)
	check(t, err)
}

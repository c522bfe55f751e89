//go:build unix

package protocol

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"strings"
	"syscall"
	"testing"
	"testing/synctest"
	"time"
)

// patience only keeps a test that fails from hanging.
const patience = 30 * time.Second

// stubborn is a command that ignores its input and every signal that it can, and has a
// grandchild that does too. It has also signalled its own group, as scripts do to tidy up.
// Both hold the witness, a pipe that therefore ends when they do.
const stubborn = `trap '' HUP INT QUIT TERM; kill 0; sleep 600 & echo $$ >&3; exec sleep 600`

// TestParent is the parent in TestNoChildOutlivesItsParent. Its input says how to end.
func TestParent(t *testing.T) {
	if os.Getenv("PROTOCOL_TEST_PARENT") == "" {
		t.Skip("it is run by another test")
	}
	start(t, stubborn)
	order, _ := io.ReadAll(os.Stdin)
	switch string(order) {
	case "panic":
		go panic("as ordered")
	case "exit":
		os.Exit(1)
	}
	time.Sleep(patience)
}

func TestNoChildOutlivesItsParent(t *testing.T) {
	fatal := []syscall.Signal{syscall.SIGHUP, syscall.SIGINT, syscall.SIGQUIT, syscall.SIGTERM, syscall.SIGKILL}
	for _, sig := range fatal {
		t.Run(sig.String(), func(t *testing.T) {
			if signal.Ignored(sig) {
				t.Skip("the parent would ignore the signal, as this test does")
			}
			p := startParent(t)
			// A terminal signals the whole of its foreground group.
			check(t, syscall.Kill(-p.cmd.Process.Pid, sig))
			p.expectNoSurvivor(t, "")
		})
	}
	for order, lastWords := range map[string]string{"panic": "as ordered", "exit": ""} {
		t.Run(order, func(t *testing.T) {
			p := startParent(t)
			fmt.Fprint(p.orders, order)
			p.orders.Close()
			p.expectNoSurvivor(t, lastWords)
		})
	}
	t.Run("test timeout", func(t *testing.T) {
		startParent(t, "-test.timeout=2s").expectNoSurvivor(t, "test timed out")
	})
}

// A parent is a process of this test binary that has started the stubborn command.
type parent struct {
	cmd     *exec.Cmd
	orders  io.WriteCloser
	stderr  strings.Builder
	witness *os.File
	group   int // of the stubborn command
}

func startParent(t *testing.T, flags ...string) *parent {
	t.Helper()
	witness, held, err := os.Pipe()
	check(t, err)
	t.Cleanup(func() { witness.Close() })
	check(t, witness.SetDeadline(time.Now().Add(patience)))

	p := &parent{witness: witness}
	p.cmd = exec.CommandContext(t.Context(), os.Args[0], append(flags, "-test.run=^TestParent$")...)
	p.cmd.Env = append(os.Environ(), "PROTOCOL_TEST_PARENT=1")
	p.cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	p.cmd.Stderr = &p.stderr
	p.cmd.ExtraFiles = []*os.File{held} // descriptor 3, which its children inherit
	p.orders, err = p.cmd.StdinPipe()
	check(t, err)
	check(t, p.cmd.Start())
	held.Close()
	_, err = fmt.Fscanln(bufio.NewReader(witness), &p.group)
	check(t, err)
	return p
}

func (p *parent) expectNoSurvivor(t *testing.T, lastWords string) {
	t.Helper()
	if _, err := io.ReadAll(p.witness); err != nil {
		_ = syscall.Kill(-p.group, syscall.SIGKILL)
		t.Fatalf("a process survived: %v", err)
	}
	err := p.cmd.Wait()
	if err == nil || !strings.Contains(p.stderr.String(), lastWords) {
		t.Errorf("the parent ended with %v, and not as planned:\n%s", err, &p.stderr)
	}
}

func TestEndingAChildLeavesNoProcessBehind(t *testing.T) {
	ends := map[string]func(*process){"kill": (*process).kill, "close": (*process).close}
	for name, end := range ends {
		t.Run(name, func(t *testing.T) {
			p := start(t, "sleep 600 & echo started; read -r line")
			// A second descriptor sees the end of the output after ours is closed.
			descriptor, err := syscall.Dup(int(p.stdout.Fd()))
			check(t, err)
			output := os.NewFile(uintptr(descriptor), "output")
			defer output.Close()
			_, err = fmt.Fscanln(output, new(string))
			check(t, err)

			end(p)
			_, err = io.ReadAll(output)
			check(t, err)
			if pid, err := syscall.Wait4(-1, nil, syscall.WNOHANG, nil); !errors.Is(err, syscall.ECHILD) {
				t.Errorf("a child such as the watchdog is left: wait gave %d, %v", pid, err)
			}
		})
	}
}

// The watchdog and the launch must not show: a command ends as it does under a plain shell.
func TestACommandRunsAsUnderAPlainShell(t *testing.T) {
	commands := []string{
		"exit 3",
		"no-such-command",
		"/dev/null",
		"kill -s SEGV $$",
		`sh -c 'kill -s KILL $$'`,
		"if",
		`echo "$0" $# >&2`,
		"true & wait",
		"echo lifeline >&3",
		"kill -s 0 -- -$$", // it leads its group
		"test -p /dev/stdin && test -p /dev/stdout",
	}
	for _, command := range commands {
		var stderr strings.Builder
		plain := exec.CommandContext(t.Context(), "/bin/sh", "-c", command)
		plain.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
		plain.Dir = t.TempDir()
		plain.Stdin = strings.NewReader("")
		plain.Stdout = io.Discard
		plain.Stderr = &stderr
		_ = plain.Run() // the status is in ProcessState

		t.Chdir(plain.Dir) // for a core file
		p := start(t, command)
		_, err := p.hear(t.Context())
		got := fmt.Sprintf("%v: %s", err, p.stderr.take())
		want := fmt.Sprintf("%v (%s): %s", ErrExited, plain.ProcessState, &stderr)
		if got != want {
			t.Errorf("%s\ngot  %q\nwant %q", command, got, want)
		}
	}
}

func TestACommandDoesNotRunBeforeItIsWatched(t *testing.T) {
	// With no input, the child sees what it would if its parent died just after starting it.
	if output, _ := shell("echo ran").Output(); len(output) > 0 {
		t.Errorf("the command printed %q", output)
	}
}

func TestAChildThatCannotBeKilledIsGivenUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		// This stands for a child that has closed its output, and never exits.
		p := &process{conn: newConn(strings.NewReader(""), io.Discard), killTree: func() {}}
		_, err := p.hear(t.Context())
		if !errors.Is(err, ErrExited) || !strings.Contains(err.Error(), "could not be killed") {
			t.Errorf("got %v", err)
		}
		if p.commandNotRun() {
			t.Error("the command is said not to have run")
		}
	})
}

func start(t *testing.T, command string) *process {
	t.Helper()
	p, err := startProcess(command)
	check(t, err)
	t.Cleanup(p.kill)
	return p
}

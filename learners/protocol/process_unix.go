//go:build unix

package protocol

import (
	"io"
	"os"
	"os/exec"
	"strconv"
	"sync/atomic"
	"syscall"
)

// On Unix the child leads a process group, by which its descendants are found. A signal to
// our own group does not reach that one, and we may die without running any code. So each
// child has a watchdog: a shell that reads a pipe, the lifeline, whose other end only we
// keep open. However we end, the system closes that end, and the watchdog kills the group.
const (
	// watchdogScript waits for the end of its input, and kills the group in its argument.
	watchdogScript = `read -r nothing; kill -s KILL -- "-$1"`

	// launchScript becomes the shell of the command once it has read a line, which says that
	// the watchdog is there. If we die before that, it reads the end of its input and exits.
	launchScript = `read -r nerode_is_watching && exec "$0" -c "$1"`

	shellPath = "/bin/sh"
)

// shell returns the command for [startTree] that runs a command line.
func shell(command string) *exec.Cmd {
	cmd := exec.Command(shellPath, "-c", launchScript, shellPath, command)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	return cmd
}

// startTree starts a child that cannot outlive this process, and returns the function
// that kills it with its descendants. That must be called once. The child reads from stdin.
// If the tree is stopped for using the terminal, usedTerminal is set, and the tree is killed.
func startTree(cmd *exec.Cmd, stdin io.Writer, usedTerminal *atomic.Bool) (kill func(), err error) {
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	group := cmd.Process.Pid
	w, err := startWatchdog(group)
	if err != nil {
		abandon(cmd)
		return nil, err
	}
	awaitSentinel, err := startSentinel(group, usedTerminal)
	if err != nil {
		w.dismiss()
		abandon(cmd)
		return nil, err
	}
	_, _ = io.WriteString(stdin, "\n") // a child that has gone is found out by hear
	return func() {
		_ = syscall.Kill(-group, syscall.SIGKILL) // fails if nobody is left
		w.dismiss()
		awaitSentinel()
	}, nil
}

// A watchdog kills a process group when its lifeline closes.
type watchdog struct {
	cmd      *exec.Cmd
	lifeline *os.File
}

func startWatchdog(group int) (watchdog, error) {
	input, lifeline, err := os.Pipe()
	if err != nil {
		return watchdog{}, err
	}
	defer input.Close()
	cmd := exec.Command(shellPath, "-c", watchdogScript, "watchdog", strconv.Itoa(group))
	cmd.Stdin = input
	// Our environment could change the script, as TMOUT does by limiting the read.
	cmd.Env = []string{}
	// In a group of its own it survives both a Ctrl-C for us and a "kill 0" by the child.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		lifeline.Close()
		return watchdog{}, err
	}
	return watchdog{cmd, lifeline}, nil
}

// dismiss ends the watchdog before it can act, since the number of an empty group may
// be given to another.
func (w watchdog) dismiss() {
	_ = w.cmd.Process.Kill() // fails if it has ended already
	_ = w.cmd.Wait()         // reports that it was killed
	w.lifeline.Close()
}

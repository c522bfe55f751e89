//go:build unix

package protocol

import (
	"errors"
	"os"
	"os/exec"
	"sync/atomic"
	"syscall"
)

// A child's group is not in the foreground, so when one of its processes reads the terminal or
// turns off its echo, the system stops the whole group with SIGTTIN or SIGTTOU. Package os
// does not report that a child has stopped. So each group has a sentinel: an idle shell that
// is stopped with the rest, and that we wait for ourselves.
const sentinelScript = `read -r nothing`

// startSentinel adds a sentinel to a group. If the terminal stops it, usedTerminal is set
// and the group is killed. The caller must call await once it has killed the group itself.
func startSentinel(group int, usedTerminal *atomic.Bool) (await func(), err error) {
	input, held, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer input.Close()
	cmd := exec.Command(shellPath, "-c", sentinelScript, "sentinel")
	cmd.Stdin = input
	cmd.Env = []string{} // as for the watchdog
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: group}
	if err := cmd.Start(); err != nil {
		held.Close()
		return nil, err
	}
	ended := make(chan struct{})
	go func() {
		for awaitTerminalStop(cmd.Process.Pid) {
			usedTerminal.Store(true)
			_ = syscall.Kill(-group, syscall.SIGKILL) // the sentinel keeps the number from being reused
		}
		_ = cmd.Process.Release() // it has been waited for
		close(ended)
	}()
	return func() {
		held.Close()
		<-ended
	}, nil
}

// awaitTerminalStop returns true when the terminal stops a child, and false once the child
// has ended. It passes over other stops, such as a debugger's.
func awaitTerminalStop(pid int) bool {
	for {
		var status syscall.WaitStatus
		_, err := syscall.Wait4(pid, &status, syscall.WUNTRACED, nil)
		switch {
		case errors.Is(err, syscall.EINTR):
		case err != nil || status.Exited() || status.Signaled():
			return false
		case status.StopSignal() == syscall.SIGTTIN || status.StopSignal() == syscall.SIGTTOU:
			return true
		}
	}
}

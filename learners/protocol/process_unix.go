//go:build unix

package protocol

import (
	"os"
	"os/exec"
	"syscall"
)

// shell gives the child a process group, by which its descendants are found.
func shell(command string) *exec.Cmd {
	cmd := exec.Command("/bin/sh", "-c", command)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	return cmd
}

func killTree(p *os.Process) {
	_ = syscall.Kill(-p.Pid, syscall.SIGKILL) // fails if nobody is left
}

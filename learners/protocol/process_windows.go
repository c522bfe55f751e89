package protocol

import (
	"os"
	"os/exec"
	"strconv"
	"syscall"
)

// shell passes the command line as typed, since cmd.exe has its own quoting.
func shell(command string) *exec.Cmd {
	cmd := exec.Command("cmd.exe")
	cmd.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd.exe /S /C "` + command + `"`}
	return cmd
}

func killTree(p *os.Process) {
	// Once the child has been waited for, its number may be another's.
	_ = p.WithHandle(func(uintptr) {
		_ = exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(p.Pid)).Run()
	})
}

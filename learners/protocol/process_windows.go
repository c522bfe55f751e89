package protocol

import (
	"errors"
	"fmt"
	"io"
	"os/exec"
	"runtime"
	"sync/atomic"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// On Windows the child is in a job object, as its descendants then are. Only we hold a
// handle to the job. However we end, the system closes that handle and kills the job.

// killedStatus is the exit status of a process that we kill. It must not look like success.
const killedStatus = 1

// shell returns the command for [startTree] that runs a command line.
func shell(command string) *exec.Cmd {
	cmd := exec.Command("cmd.exe")
	cmd.SysProcAttr = &syscall.SysProcAttr{
		// The line is passed as typed, since cmd.exe has its own quoting.
		CmdLine: `cmd.exe /S /C "` + command + `"`,
		// A suspended child starts nothing before it is in the job. In a group of its own
		// it does not get our Ctrl-C, which would look like a crash.
		CreationFlags: windows.CREATE_SUSPENDED | windows.CREATE_NEW_PROCESS_GROUP,
	}
	return cmd
}

// startTree starts a child that cannot outlive this process, and returns the function
// that kills it with its descendants. That must be called once.
func startTree(cmd *exec.Cmd, _ io.Writer, _ *atomic.Bool) (kill func(), err error) {
	job, err := newJob()
	if err != nil {
		return nil, fmt.Errorf("creating a job object: %w", err)
	}
	kill = func() {
		_ = windows.TerminateJobObject(job, killedStatus) // if this fails, closing kills
		_ = windows.CloseHandle(job)
	}
	if err := cmd.Start(); err != nil {
		kill()
		return nil, err
	}
	if err := runInJob(job, cmd); err != nil {
		abandon(cmd) // it may be outside the job
		kill()
		return nil, err
	}
	return kill, nil
}

// newJob returns a job whose processes are killed when its handle is closed.
func newJob() (windows.Handle, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return 0, err
	}
	// The call takes the address as a number, so the limits must be where Go cannot move them.
	limits := new(windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION)
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	var pinner runtime.Pinner
	pinner.Pin(limits)
	defer pinner.Unpin()
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(limits)), uint32(unsafe.Sizeof(*limits)))
	if err != nil {
		_ = windows.CloseHandle(job)
		return 0, err
	}
	return job, nil
}

// runInJob puts a suspended child in a job, and then lets it run.
func runInJob(job windows.Handle, cmd *exec.Cmd) error {
	var assignErr error
	err := cmd.Process.WithHandle(func(process uintptr) {
		assignErr = windows.AssignProcessToJobObject(job, windows.Handle(process))
	})
	if err := errors.Join(err, assignErr); err != nil {
		return fmt.Errorf("putting it in a job object: %w", err)
	}
	if err := resume(uint32(cmd.Process.Pid)); err != nil {
		return fmt.Errorf("resuming it: %w", err)
	}
	return nil
}

// resume lets a suspended process run. Package os keeps no handle to its first thread,
// so that is looked up among all of the system's.
func resume(pid uint32) error {
	threads, err := windows.CreateToolhelp32Snapshot(windows.TH32CS_SNAPTHREAD, 0)
	if err != nil {
		return err
	}
	defer windows.CloseHandle(threads)
	var entry windows.ThreadEntry32
	entry.Size = uint32(unsafe.Sizeof(entry))
	err = windows.Thread32First(threads, &entry)
	for err == nil && entry.OwnerProcessID != pid {
		err = windows.Thread32Next(threads, &entry)
	}
	if err != nil {
		return err
	}
	thread, err := windows.OpenThread(windows.THREAD_SUSPEND_RESUME, false, entry.ThreadID)
	if err != nil {
		return err
	}
	defer windows.CloseHandle(thread)
	_, err = windows.ResumeThread(thread)
	return err
}

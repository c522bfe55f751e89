package protocol

import (
	"errors"
	"math"
	"os"

	"golang.org/x/sys/windows"
)

// tryLock reports false if another process has locked the file. The lock ends when the file
// is closed. It is on one byte far past the end, so that others can still read the log.
func tryLock(file *os.File) bool {
	const flags = windows.LOCKFILE_EXCLUSIVE_LOCK | windows.LOCKFILE_FAIL_IMMEDIATELY
	farOffset := &windows.Overlapped{OffsetHigh: math.MaxInt32}
	err := windows.LockFileEx(windows.Handle(file.Fd()), flags, 0, 1, 0, farOffset)
	return !errors.Is(err, windows.ERROR_LOCK_VIOLATION)
}

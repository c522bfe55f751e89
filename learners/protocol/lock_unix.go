//go:build unix

package protocol

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// tryLock reports false if another process has locked the file. The lock ends when the file
// is closed. Where the file system has no locks, nothing can be done, and it reports true.
func tryLock(file *os.File) bool {
	return !errors.Is(unix.Flock(int(file.Fd()), unix.LOCK_EX|unix.LOCK_NB), unix.EWOULDBLOCK)
}

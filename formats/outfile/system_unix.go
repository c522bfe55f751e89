//go:build unix

package outfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

func checkAccess(path string) error { return unix.Access(path, unix.W_OK) }

// inherit gives a file the owner and permissions of the one that it replaces. Only root
// may give a file away, and some file systems have neither, so a refusal is no failure.
func inherit(file *os.File, old fs.FileInfo) {
	if stat, ok := old.Sys().(*syscall.Stat_t); ok {
		_ = file.Chown(-1, int(stat.Gid))
		_ = file.Chown(int(stat.Uid), -1)
	}
	_ = file.Chmod(old.Mode().Perm())
}

// openDescriptor returns a copy of the descriptor that a path names. To open the path
// anew would, on Linux, forget the position in the file and the shell's >>.
func openDescriptor(path string) (*os.File, error) {
	if isOfAnotherProcess(path) {
		return os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	}
	fd, err := strconv.Atoi(filepath.Base(path))
	if err != nil {
		return nil, err
	}
	access, errAccess := unix.FcntlInt(uintptr(fd), unix.F_GETFL, 0)
	flags, errFlags := unix.FcntlInt(uintptr(fd), unix.F_GETFD, 0)
	if err := errors.Join(errAccess, errFlags); err != nil {
		return nil, err
	}
	// A descriptor that closes on exec was not inherited: it is the runtime's, or that of another file of ours.
	if access&unix.O_ACCMODE == unix.O_RDONLY || flags&unix.FD_CLOEXEC != 0 {
		return nil, errors.New("the descriptor is not open for writing")
	}
	duplicate, err := unix.FcntlInt(uintptr(fd), unix.F_DUPFD_CLOEXEC, 0)
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(duplicate), path), nil
}

func isOfAnotherProcess(path string) bool {
	self, err := os.Readlink("/proc/self")
	return err == nil && strings.HasPrefix(path, "/proc/") && !strings.HasPrefix(path, "/proc/"+self+"/")
}

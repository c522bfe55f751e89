package outfile

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
)

// A destination is what a path leads to, once its symbolic links are followed.
type destination struct {
	path string
	info fs.FileInfo // nil if the file does not exist
	// isDescriptor marks a path such as /dev/fd/1, which stands for a file that is open already.
	isDescriptor bool
}

// maxLinks is the number of links in a row that Linux follows.
const maxLinks = 40

// descriptorFolder matches where macOS and the BSDs, or Linux, list the open files of a process.
var descriptorFolder = regexp.MustCompile(`^/dev/fd$|^/proc/\d+(/task/\d+)?/fd$`)

// resolve follows links one at a time, since [filepath.EvalSymlinks] fails on one that
// dangles, and goes through a descriptor to the file behind it.
func resolve(path string) (destination, error) {
	if path == "" {
		return destination{}, errors.New("the name is empty")
	}
	for range maxLinks {
		folder, name := filepath.Split(path)
		folder, err := filepath.EvalSymlinks(cmp.Or(folder, "."))
		if err != nil {
			return destination{}, err
		}
		path = filepath.Join(folder, name)
		if absolute, err := filepath.Abs(path); err == nil && descriptorFolder.MatchString(filepath.Dir(absolute)) {
			info, err := os.Stat(absolute)
			return destination{path: absolute, info: info, isDescriptor: true}, err
		}
		info, err := os.Lstat(path)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return destination{path: path}, nil
		case err != nil:
			return destination{}, err
		case info.IsDir():
			return destination{}, errors.New("it is a folder")
		case info.Mode()&fs.ModeSymlink == 0:
			return destination{path: path, info: info}, nil
		}
		path, err = os.Readlink(path)
		if err != nil {
			return destination{}, err
		}
		if !filepath.IsAbs(path) {
			path = folder + string(filepath.Separator) + path // Join would cancel a link against ".."
		}
	}
	return destination{}, errors.New("too many levels of symbolic links")
}

func (d destination) isStream() bool {
	return d.isDescriptor || d.info != nil && d.info.Mode()&(fs.ModeDevice|fs.ModeNamedPipe|fs.ModeSocket) != 0
}

// IsStream reports whether [Write] adds to what is at a path, and does not replace it. That
// is so for a device, a pipe, and a descriptor such as /dev/stdout, whatever that is open on.
func IsStream(path string) bool {
	d, err := resolve(path)
	return err == nil && d.isStream()
}

// Same reports whether two paths lead to one file or pipe, by any spelling or link. The file
// need not exist yet. A terminal or /dev/null holds nothing, and so is the same as no path.
func Same(a, b string) bool {
	first, errA := resolve(a)
	second, errB := resolve(b)
	switch {
	case errA != nil || errB != nil:
		return false
	case first.info != nil && second.info != nil:
		return os.SameFile(first.info, second.info) && first.info.Mode()&fs.ModeCharDevice == 0
	case first.info != nil || second.info != nil:
		return false
	}
	folderA, errA := os.Stat(filepath.Dir(first.path))
	folderB, errB := os.Stat(filepath.Dir(second.path))
	inOneFolder := errA == nil && errB == nil && os.SameFile(folderA, folderB)
	return inOneFolder && sameName(filepath.Base(first.path), filepath.Base(second.path))
}

// sameName compares names as the system's usual file system does.
func sameName(a, b string) bool {
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
		return strings.EqualFold(a, b)
	}
	return a == b
}

// Package outfile writes the files that users name, so that a write which fails loses
// neither the old content nor the new.
//
// [Check] finds a bad path before the work, [Write] writes, and [Keep] finds another
// place for what could not be written.
package outfile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Content writes what a file is to hold.
type Content func(io.Writer) error

// Bytes returns the content that is b.
func Bytes(b []byte) Content {
	return func(w io.Writer) error {
		_, err := w.Write(b)
		return err
	}
}

// An Error says why a file cannot be written.
type Error struct {
	Path string
	Err  error
}

func (e *Error) Error() string { return fmt.Sprintf("cannot write %s: %v", e.Path, e.Err) }

func (e *Error) Unwrap() error { return e.Err }

// errorAt names the path as the user spelled it, in place of a temporary file or a link's target.
func errorAt(path string, err error) error {
	switch cause := err.(type) {
	case nil:
		return nil
	case *fs.PathError:
		err = cause.Err
	case *os.LinkError:
		err = cause.Err
	}
	return &Error{path, err}
}

// Write puts content at a path. Its errors are of type [*Error].
//
// A regular file is replaced in one step, and only if all of the content was written. It
// keeps its permissions and, as far as the system allows, its owner; its other hard links
// keep the old content. A read-only file is refused. A new file gets the permissions that
// the umask leaves. A symbolic link is followed, even to a file that does not exist yet.
//
// A stream (see [IsStream]) takes the content as it comes, after what it has already.
func Write(path string, content Content) error {
	d, err := resolve(path)
	if err != nil {
		return errorAt(path, err)
	}
	if d.isStream() {
		return errorAt(path, d.send(content))
	}
	return errorAt(path, d.replace(content))
}

// Check returns the error that [Write] would, as far as that can be known beforehand.
// It changes no file, and does not wait for the reader of a named pipe.
func Check(path string) error {
	d, err := resolve(path)
	if err != nil {
		return errorAt(path, err)
	}
	return errorAt(path, d.check())
}

// CheckFolder reports whether files can be written in a folder, once [os.MkdirAll] has
// made it. It does not make the folder.
func CheckFolder(path string) error {
	existing := path
	for isMissing(existing) && existing != filepath.Dir(existing) {
		existing = filepath.Dir(existing)
	}
	probe, err := resolve(existing + string(filepath.Separator) + temporaryName())
	if err != nil {
		return errorAt(path, err)
	}
	return errorAt(path, probe.check())
}

func isMissing(path string) bool {
	_, err := os.Lstat(path)
	return errors.Is(err, fs.ErrNotExist)
}

// Keep writes content that could not go where it was meant to, and returns the absolute
// path of the new file. It tries the working folder, the home folder and the temporary
// folder, in that order. The name "result.json" gives a file such as nerode-result-k3x7q2ab.json.
func Keep(name string, content Content) (string, error) {
	extension := filepath.Ext(name)
	name = fmt.Sprintf("nerode-%s-%s%s", strings.TrimSuffix(name, extension), randomLetters(), extension)
	temporary := func() (string, error) { return filepath.Abs(os.TempDir()) }
	var failures []error
	for _, find := range []func() (string, error){os.Getwd, os.UserHomeDir, temporary} {
		folder, err := find()
		if err != nil {
			failures = append(failures, err)
			continue
		}
		path := filepath.Join(folder, name)
		if err := Write(path, content); err != nil {
			failures = append(failures, err)
			continue
		}
		return path, nil
	}
	return "", errors.Join(failures...)
}

// WriteOrKeep is [Write] for content that is costly to make again. If the write fails,
// it calls [Keep], and the error says where the content is.
func WriteOrKeep(path string, content []byte) error {
	unwritten := Write(path, Bytes(content))
	if unwritten == nil {
		return nil
	}
	kept, err := Keep(filepath.Base(path), Bytes(content))
	if err != nil {
		return errors.Join(unwritten, err)
	}
	return fmt.Errorf("%w; it is kept as %s", unwritten, kept)
}

// randomLetters returns 40 bits, so that two runs never choose one name.
func randomLetters() string { return strings.ToLower(rand.Text()[:8]) }

func temporaryName() string { return ".nerode-" + randomLetters() }

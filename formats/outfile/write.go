package outfile

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
)

// check does all of a write that leaves no trace.
func (d destination) check() error {
	if !d.isStream() {
		draft, err := d.draft(Bytes([]byte{0})) // a full disk may still take an empty file
		if err != nil {
			return err
		}
		return os.Remove(draft)
	}
	if !d.isDescriptor && d.info.Mode()&fs.ModeNamedPipe != 0 {
		return checkAccess(d.path) // to open and close a pipe would end its reader's input
	}
	stream, err := d.open()
	if err != nil {
		return err
	}
	return stream.Close()
}

// open opens what is at the destination, and leaves its content alone.
func (d destination) open() (*os.File, error) {
	if d.isDescriptor {
		return openDescriptor(d.path)
	}
	return os.OpenFile(d.path, os.O_WRONLY, 0)
}

func (d destination) send(content Content) error {
	stream, err := d.open()
	if err != nil {
		return err
	}
	return cmp.Or(content(stream), stream.Close())
}

func (d destination) replace(content Content) error {
	draft, err := d.draft(content)
	if err != nil {
		return err
	}
	if err := os.Rename(draft, d.path); err != nil {
		os.Remove(draft)
		return err
	}
	return nil
}

// draft writes content to a new file beside the destination, and returns its path.
func (d destination) draft(content Content) (string, error) {
	mode := fs.FileMode(0o666) // less the umask
	if d.info != nil {
		mode = d.info.Mode().Perm()
		old, err := d.open() // since a rename would replace even a read-only file
		if err != nil {
			return "", err
		}
		old.Close()
	}
	path := filepath.Join(filepath.Dir(d.path), temporaryName())
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return "", err
	}
	if d.info != nil {
		inherit(file, d.info)
	}
	if err := cmp.Or(content(file), file.Sync(), file.Close()); err != nil {
		os.Remove(path)
		return "", err
	}
	return path, nil
}

//go:build !unix

package outfile

import (
	"errors"
	"io/fs"
	"os"
)

// These systems have no descriptors among their paths, and no owners or permission bits to keep.

func checkAccess(string) error { return nil }

func inherit(*os.File, fs.FileInfo) {}

func openDescriptor(string) (*os.File, error) { return nil, errors.ErrUnsupported }

//go:build unix

package outfile_test

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/nerode/nerode/formats/outfile"
)

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func wantContent(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("%s holds %q, want %q: %v", path, got, want, err)
	}
}

// enterLinks moves to a new folder that has a file, and links of every sort.
func enterLinks(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t,
		os.MkdirAll("a/b", 0o777),
		os.WriteFile("file", []byte("old"), 0o666),
		os.Link("file", "hard"),
		os.Symlink("file", "soft"),
		os.Symlink("a/b", "deep"),
		os.Symlink("deep/../new", "dangling"), // which is a/new
		os.Symlink("dangling", "chain"),
		os.Symlink("missing/new", "lost"),
		os.Symlink("loop", "loop"),
	)
}

func TestWriteFollowsLinks(t *testing.T) {
	enterLinks(t)
	for link, target := range map[string]string{"soft": "file", "chain": "a/new", "deep/../other": "a/other"} {
		must(t, outfile.Check(link), outfile.Write(link, outfile.Bytes([]byte(link))))
		wantContent(t, target, link)
		wantContent(t, link, link)
	}
}

func TestCheckRefusesWhatWriteDoes(t *testing.T) {
	enterLinks(t)
	tooLong := strings.Repeat("x", 300)
	for _, path := range []string{"", ".", "a", "deep", "new/", "file/", "file/x", "lost", "loop", tooLong} {
		checked := outfile.Check(path)
		written := outfile.Write(path, outfile.Bytes(nil))
		if !errors.As(checked, new(*outfile.Error)) || written == nil || checked.Error() != written.Error() {
			t.Errorf("%q: Check gives %v, and Write %v", path, checked, written)
		}
	}
}

func TestCheckAndFailedWriteLeaveNoTrace(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("file", []byte("old"), 0o666))
	must(t, outfile.Check("file"), outfile.Check("new"), outfile.CheckFolder("x/y/"))
	torn := func(w io.Writer) error {
		io.WriteString(w, "half")
		return syscall.ENOSPC
	}
	for _, path := range []string{"file", "new"} {
		if err := outfile.Write(path, torn); !errors.Is(err, syscall.ENOSPC) {
			t.Errorf("%s: got %v", path, err)
		}
	}
	wantContent(t, "file", "old")
	if names, _ := filepath.Glob("*"); len(names) != 1 {
		t.Errorf("the folder has %q", names)
	}
}

func TestPermissions(t *testing.T) {
	t.Chdir(t.TempDir())
	defer syscall.Umask(syscall.Umask(0o027))
	must(t, os.WriteFile("shared", nil, 0o600), os.Chmod("shared", 0o664), os.WriteFile("private", nil, 0o600))
	for path, want := range map[string]fs.FileMode{"new": 0o640, "shared": 0o664, "private": 0o600} {
		must(t, outfile.Write(path, outfile.Bytes(nil)))
		info, err := os.Stat(path)
		must(t, err)
		if info.Mode() != want {
			t.Errorf("%s has the mode %v, want %v", path, info.Mode(), want)
		}
	}
}

func TestSame(t *testing.T) {
	enterLinks(t)
	for _, c := range []struct {
		a, b string
		want bool
	}{
		{"file", "./file", true},
		{"file", "hard", true},
		{"soft", "hard", true},
		{"chain", "a/new", true},
		{"deep/x", "a/b/x", true},
		{"chain", "new", false},
		{"file", "new", false},
		{"", "", false},
		{os.DevNull, os.DevNull, false},
	} {
		if got := outfile.Same(c.a, c.b); got != c.want {
			t.Errorf("Same(%q, %q) = %t", c.a, c.b, got)
		}
	}
}

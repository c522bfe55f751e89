package stored

import (
	"bytes"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"strings"

	"encoding/json/jsontext"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ReadText returns the content of a file, as UTF-8 without a byte-order mark.
func ReadText(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(transform.NewReader(file, unicode.BOMOverride(transform.Nop)))
}

// Find returns the path itself if it is a file, and otherwise the files below it that
// are cases or were meant to be. It follows links, and visits each folder once.
func Find(root string) ([]string, error) {
	info, err := os.Stat(root)
	if err != nil {
		return nil, err
	}
	if !info.IsDir() {
		return []string{root}, nil
	}
	s := search{visited: map[string]bool{}}
	err = s.folder(root)
	return s.paths, err
}

type search struct {
	visited map[string]bool
	paths   []string
}

func (s *search) folder(path string) error {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	resolved, err := filepath.EvalSymlinks(absolute)
	if err != nil || s.visited[resolved] {
		return err
	}
	s.visited[resolved] = true
	entries, err := os.ReadDir(path)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if err := s.entry(filepath.Join(path, entry.Name())); err != nil {
			return err
		}
	}
	return nil
}

func (s *search) entry(path string) error {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return err // a broken link may have led to cases
	case info.IsDir():
		return s.folder(path)
	case !info.Mode().IsRegular() || !strings.EqualFold(filepath.Ext(path), ".json"):
		return nil
	}
	data, err := ReadText(path)
	if err == nil && mayBeCase(filepath.Base(path), data) {
		s.paths = append(s.paths, path)
	}
	return err
}

// mayBeCase is false only for a file that is plainly something else, since to pass
// over a damaged case would be to pass its test.
func mayBeCase(name string, data []byte) bool {
	if strings.EqualFold(name, "case.json") || len(bytes.TrimSpace(data)) == 0 {
		return true
	}
	if !jsontext.Value(data).IsValid() {
		// Other tests may keep broken JSON on purpose, but it will not begin as a case does.
		lower := bytes.ToLower(data)
		return bytes.Contains(lower, []byte("nerode")) || bytes.Contains(lower, []byte(`"format"`))
	}
	var top struct {
		Format string
		Target struct{ Kind string }
	}
	// A value of another type leaves its field empty, and that says enough.
	_ = json.Unmarshal(data, &top)
	return strings.HasPrefix(strings.ToLower(top.Format), "nerode-c") || top.Target.Kind != ""
}

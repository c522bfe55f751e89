package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

// TestDocs runs each page's nerode commands in order, as at the top of a clone. They
// are the lines of its sh blocks, and end in "# exits with 1" if they should.
func TestDocs(t *testing.T) {
	pages, err := filepath.Glob("../../docs/*.md")
	if err != nil {
		t.Fatal(err)
	}
	blocks, links, scripts := regexp.MustCompile("(?s)```sh\n(.*?)```"), regexp.MustCompile(`\]\(([\w./-]+)[)#]`), t.TempDir()
	for _, page := range append(pages, "../../README.md") {
		script := "[!unix] skip\n[!exec:python3] skip\n[!exec:dot] skip\nsymlink testdata -> $TESTDATA\n"
		for _, block := range blocks.FindAllStringSubmatch(read(t, page), -1) {
			for line := range strings.Lines(block[1]) {
				if arguments, ok := strings.CutPrefix(line, "nerode "); ok {
					script += fmt.Sprintf("status %d %s", strings.Count(line, "# exits with 1"), arguments)
				}
			}
		}
		if err := os.WriteFile(filepath.Join(scripts, filepath.Base(page)+".txtar"), []byte(script), 0o666); err != nil {
			t.Fatal(err)
		}
		for _, link := range links.FindAllStringSubmatch(read(t, page), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(page), link[1])); err != nil {
				t.Errorf("%s: %v", page, err)
			}
		}
	}
	testscript.Run(t, params(t, scripts))
}

func TestReadmeShowsTheTestThatIsCompiled(t *testing.T) {
	if _, code, _ := strings.Cut(read(t, "../../props/readme_test.go"), "import"); !strings.Contains(read(t, "../../README.md"), code) {
		t.Error("README.md does not show props/readme_test.go")
	}
}

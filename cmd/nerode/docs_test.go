package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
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

// manualPages returns the paths of the pages that a user reads.
func manualPages(t *testing.T) []string {
	t.Helper()
	pages, err := filepath.Glob("../../docs/*.md")
	if err != nil || len(pages) == 0 {
		t.Fatalf("found no page in docs: %v", err)
	}
	return append(pages, "../../README.md", "../../CHANGELOG.md")
}

// TestDocs runs each page's nerode commands in order, as at the top of a clone. They
// are the lines of its sh blocks, and end in "# exits with 1" if they should.
func TestDocs(t *testing.T) {
	scripts := t.TempDir()
	for _, page := range manualPages(t) {
		path := filepath.Join(scripts, filepath.Base(page)+".txtar")
		if err := os.WriteFile(path, []byte(scriptOfPage(read(t, page))), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	testscript.Run(t, params(t, scripts))
}

// scriptOfPage turns a page's commands into a script for testscript.
func scriptOfPage(page string) string {
	var script strings.Builder
	script.WriteString("[!unix] skip\n[!exec:python3] skip\n[!exec:dot] skip\nsymlink testdata -> $TESTDATA\n")
	for _, block := range fencedBlock.FindAllStringSubmatch(page, -1) {
		language, text := block[1], block[2]
		if language != "sh" {
			continue
		}
		for line := range strings.Lines(text) {
			arguments, isCommand := strings.CutPrefix(line, "nerode ")
			if !isCommand {
				continue
			}
			wantStatus := 0
			if strings.Contains(line, "# exits with 1") {
				wantStatus = 1
			}
			fmt.Fprintf(&script, "status %d %s", wantStatus, arguments)
		}
	}
	return script.String()
}

var (
	// localLink matches a link within the clone, as its path and its anchor. Either may be empty.
	localLink       = regexp.MustCompile(`\]\(([\w./-]*)(?:#([^)]+))?\)`)
	markdownHeading = regexp.MustCompile(`(?m)^#+ (.+)$`)
	// notInAnchor matches what GitHub drops from a heading to make its anchor.
	notInAnchor = regexp.MustCompile(`[^\pL\pN _-]`)
)

// TestDocsLinks requires that each link leads to a file, and to a heading if it names one.
func TestDocsLinks(t *testing.T) {
	for _, page := range manualPages(t) {
		for _, link := range localLink.FindAllStringSubmatch(read(t, page), -1) {
			path, anchor := link[1], link[2]
			target := page
			if path != "" {
				target = filepath.Join(filepath.Dir(page), path)
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", page, err)
				continue
			}
			if anchor != "" && !slices.Contains(anchorsOfPage(read(t, target)), anchor) {
				t.Errorf("%s: %s has no heading #%s", page, target, anchor)
			}
		}
	}
}

func anchorsOfPage(page string) []string {
	var anchors []string
	prose := fencedBlock.ReplaceAllString(page, "")
	for _, heading := range markdownHeading.FindAllStringSubmatch(prose, -1) {
		words := notInAnchor.ReplaceAllString(strings.ToLower(heading[1]), "")
		anchors = append(anchors, strings.ReplaceAll(words, " ", "-"))
	}
	return anchors
}

func TestReadmeShowsTheTestThatIsCompiled(t *testing.T) {
	_, code, found := strings.Cut(read(t, "../../props/readme_test.go"), "import")
	if !found || !strings.Contains(read(t, "../../README.md"), code) {
		t.Error("README.md does not show props/readme_test.go")
	}
}

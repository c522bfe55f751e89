package report

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/formats"
	"github.com/nerode/nerode/formats/outfile"
	"github.com/nerode/nerode/props/internal/engine"
	"github.com/nerode/nerode/props/page"
)

// The files of a folder that others refer to.
const (
	CaseFile = "case.json"
	PageFile = "report.html"
)

// A Folder is all that is saved of one failure.
type Folder struct {
	Title string
	Facts page.Facts
	// Case is the content of case.json.
	Case   []byte
	Target automata.Automaton
	// Word, if not nil, has its path drawn in red.
	Word automata.Word
	Exhibit
	engine.Record
}

var unsafeInName = regexp.MustCompile(`[^\w-]+`)

// maxNamePart keeps a name of three parts within what file systems allow.
const maxNamePart = 64

// Name joins any texts into a name for a folder.
func Name(parts ...string) string {
	for i, part := range parts {
		safe := unsafeInName.ReplaceAllString(part, "_")
		parts[i] = safe[:min(len(safe), maxNamePart)]
	}
	return strings.Join(parts, "-")
}

// Write saves the folder's files, in place of any that an earlier failure left there. The
// case comes first, since the rest can be made from it. If the folder cannot take it, it is
// kept elsewhere, and the error says where.
func (f Folder) Write(ctx context.Context, dir string) error {
	unmade := os.MkdirAll(dir, 0o777)
	if err := outfile.WriteOrKeep(filepath.Join(dir, CaseFile), append(f.Case, '\n')); err != nil {
		return errors.Join(unmade, err)
	}
	transcript := f.transcript()
	html, err := f.page(ctx, transcript).HTML(ctx)
	if err != nil {
		return err
	}
	return errors.Join(
		writeFile(filepath.Join(dir, PageFile), html),
		writeFile(filepath.Join(dir, "conversation.txt"), []byte(transcript)),
		writeFile(filepath.Join(dir, "stderr.txt"), []byte(f.Stderr)),
		f.writeDOT(filepath.Join(dir, "target.dot"), f.Target),
		f.writeDOT(filepath.Join(dir, "hypothesis.dot"), f.Hypothesis),
	)
}

// writeFile leaves no file if there is no content.
func writeFile(path string, content []byte) error {
	if len(content) > 0 {
		return outfile.Write(path, outfile.Bytes(content))
	}
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

func (f Folder) writeDOT(path string, a automata.Automaton) error {
	var dot bytes.Buffer
	if a != nil {
		if err := formats.WriteDOT(&dot, a, formats.DOTOptions{Highlight: f.Word}); err != nil {
			return err
		}
	}
	return writeFile(path, dot.Bytes())
}

func (f Folder) transcript() string {
	var text strings.Builder
	for _, line := range f.Transcript {
		text.WriteString(line() + "\n")
	}
	if f.Omitted > 0 {
		fmt.Fprintf(&text, "(%d more lines are left out)\n", f.Omitted)
	}
	return text.String()
}

func (f Folder) page(ctx context.Context, transcript string) page.Page {
	summary := page.Section{Blocks: []page.Block{f.Facts}}
	if !f.DrawsItself {
		summary.Blocks = append(summary.Blocks, page.Figures{
			{Title: "Target", Automaton: f.Target, Word: f.Word},
			{Title: "Hypothesis", Automaton: f.Hypothesis, Word: f.Word},
		})
	}
	sections := []page.Section{summary}
	if f.Sections != nil {
		sections = append(sections, f.Sections(ctx)...)
	}
	sections = append(sections,
		page.Section{Heading: "Standard error", Blocks: []page.Block{page.Code(f.Stderr)}},
		page.Section{Heading: "Conversation", Blocks: []page.Block{page.Code(transcript)}},
	)
	return page.Page{Title: f.Title, Sections: sections}
}

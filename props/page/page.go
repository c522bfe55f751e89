// Package page writes a report as one HTML file, which needs no other file and runs no
// script. All text in it stays text, whatever characters it has.
//
// A [Page] is a list of sections, and a [Section] a list of blocks. [Rounds] and
// [Recovery] make the sections that show a learner's working. Whatever a page leaves out
// for its size, it says so in that place.
package page

import (
	"bytes"
	"context"
	_ "embed"
	"html/template"
	"slices"
)

//go:embed page.html
var layout string

// A Page is a report.
type Page struct {
	Title    string
	Sections []Section
}

// A Section is a part of a page. Its heading may be empty. It is not shown if its blocks
// have nothing to show.
type Section struct {
	Heading string
	Blocks  []Block
}

// A Block is a [Text], [Code], [Facts], [Figures], [Table], [Tables] or [Spectrum].
type Block interface {
	// view lays the block out, and asks the gallery for any pictures.
	view(*gallery) blockView
}

// Text is a paragraph.
type Text string

// Code is preformatted text.
type Code string

// Facts is a list of names and values. A fact whose value is empty is not shown.
type Facts []Fact

// A Fact is one line of [Facts].
type Fact struct{ Name, Value string }

// A blockView is what the layout gets of a block. At most one field is set.
type blockView struct {
	Text     Text
	Code     Code
	Facts    Facts
	Figures  []figureView
	Tables   []tableView
	Spectrum *spectrumView
}

func (v blockView) isEmpty() bool {
	return len(v.Text)+len(v.Code)+len(v.Facts)+len(v.Figures)+len(v.Tables) == 0 && v.Spectrum == nil
}

func (t Text) view(*gallery) blockView { return blockView{Text: t} }

func (c Code) view(*gallery) blockView { return blockView{Code: c} }

func (f Facts) view(*gallery) blockView {
	isEmpty := func(fact Fact) bool { return fact.Value == "" }
	return blockView{Facts: slices.DeleteFunc(slices.Clone(f), isEmpty)}
}

type sectionView struct {
	Heading string
	Blocks  []blockView
}

type pageView struct {
	Title      string
	Sections   []sectionView
	NoGraphviz bool
}

// HTML returns the page. It spends at most ten seconds on pictures, which need Graphviz.
// If that time runs out, or ctx is done, it still returns the page, with a note in place
// of each picture that is missing.
func (p Page) HTML(ctx context.Context) ([]byte, error) {
	view := pageView{Title: p.Title}
	pictures := newGallery()
	for _, section := range p.Sections {
		var blocks []blockView
		for _, block := range section.Blocks {
			if block != nil {
				blocks = append(blocks, block.view(pictures))
			}
		}
		blocks = slices.DeleteFunc(blocks, blockView.isEmpty)
		if len(blocks) > 0 {
			view.Sections = append(view.Sections, sectionView{section.Heading, blocks})
		}
	}
	pictures.draw(ctx)
	view.NoGraphviz = pictures.lacksGraphviz()

	parsed, err := template.New("page").Parse(layout)
	if err != nil {
		return nil, err
	}
	var html bytes.Buffer
	if err := parsed.Execute(&html, view); err != nil {
		return nil, err
	}
	return html.Bytes(), nil
}

package page

import (
	"bytes"
	"context"
	"encoding/base64"
	"errors"
	"html/template"
	"runtime"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/formats"
)

// drawingTime limits the wait for all of a page's pictures. Graphviz usually needs a
// fraction of a second for each, but no size of graph guarantees that.
const drawingTime = 10 * time.Second

// A gallery collects a page's pictures, so that each distinct one is drawn once.
type gallery struct {
	pictures []*picture
	bySource map[string]*picture
}

// A picture is an automaton to draw. Once the gallery has drawn it, it has an image, or
// a note on why not, or neither if Graphviz is missing.
type picture struct {
	Image template.URL
	Note  string

	automaton  automata.Automaton
	options    formats.DOTOptions
	noGraphviz bool
}

func newGallery() *gallery { return &gallery{bySource: map[string]*picture{}} }

// add asks for a picture.
func (g *gallery) add(a automata.Automaton, options formats.DOTOptions) *picture {
	var source strings.Builder
	if err := formats.WriteDOT(&source, a, options); err != nil {
		return noPicture(err.Error())
	}
	p, known := g.bySource[source.String()]
	if !known {
		p = &picture{automaton: a, options: options}
		g.bySource[source.String()] = p
		g.pictures = append(g.pictures, p)
	}
	return p
}

func noPicture(reason string) *picture { return &picture{Note: "There is no picture: " + reason + "."} }

// draw draws the pictures in parallel, from the top of the page down.
func (g *gallery) draw(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, drawingTime)
	defer cancel()
	var drawing errgroup.Group
	drawing.SetLimit(runtime.GOMAXPROCS(0))
	for _, p := range g.pictures {
		drawing.Go(func() error {
			p.draw(ctx)
			return nil
		})
	}
	_ = drawing.Wait() // each picture keeps its own failure
}

func (p *picture) draw(ctx context.Context) {
	var svg bytes.Buffer
	err := formats.Render(ctx, &svg, p.automaton, formats.SVG, p.options)
	switch {
	case err == nil:
		// In an image, unlike in the page itself, an SVG can neither run nor load anything.
		p.Image = template.URL("data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(svg.Bytes()))
	case errors.Is(err, formats.ErrNoGraphviz):
		p.noGraphviz = true
	case ctx.Err() != nil:
		*p = *noPicture("the time for drawing ran out")
	default:
		*p = *noPicture(err.Error())
	}
}

func (g *gallery) lacksGraphviz() bool {
	return slices.ContainsFunc(g.pictures, func(p *picture) bool { return p.noGraphviz })
}

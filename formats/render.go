package formats

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"time"

	"github.com/nerode/nerode/automata"
)

// ErrNoGraphviz is the error of [Render] when it cannot find dot.
var ErrNoGraphviz = errors.New("pictures need Graphviz's dot on the PATH: " +
	"install the package graphviz with apt, brew or winget, or see https://graphviz.org/download")

// An Image is a file format that [Render] writes.
type Image string

// The image formats.
const (
	SVG Image = "svg"
	PNG Image = "png"
)

// The limits of a picture, where parallel edges count as one.
const (
	maxDrawnStates = 3000
	maxDrawnEdges  = 5000
	// maxDrawingTime ends a Graphviz that is stuck. Inside the other limits it needs seconds.
	maxDrawingTime = 2 * time.Minute
)

// Render draws an automaton with Graphviz's dot, with parallel edges merged. A small
// automaton is drawn in layers from left to right. One that would keep dot busy for long
// is laid out by springs, which has straight edges. More than 3,000 states or 5,000
// merged edges are refused.
func Render(ctx context.Context, out io.Writer, a automata.Automaton, image Image, o DOTOptions) error {
	var source bytes.Buffer
	w, err := newDOTWriter(&source, a, o)
	if err != nil {
		return err
	}
	p := newPicture(w)
	if err := p.checkSize(); err != nil {
		return err
	}
	l := chooseLayout(p.successors())
	if err := p.writeIn(l); err != nil {
		return err
	}
	arguments := []string{"-T" + string(image)}
	if image == PNG {
		arguments = append(arguments, "-Gsize="+maxInches(l))
	}
	return runGraphviz(ctx, out, &source, arguments)
}

// checkSize stops at the first state that takes the picture past a limit.
func (p *picture) checkSize() error {
	const advice = "write it as DOT or JSON, or draw it minimised"
	if states := p.figure.Size(); states > maxDrawnStates {
		const format = "a picture is limited to %d states, and the automaton has %d: %s"
		return fmt.Errorf(format, maxDrawnStates, states, advice)
	}
	edges := 0
	for q := range p.figure.Size() {
		edges += len(p.bundles(q))
		if edges > maxDrawnEdges {
			return fmt.Errorf("a picture is limited to %d edges, where parallel ones count as one, "+
				"and the automaton has more: %s", maxDrawnEdges, advice)
		}
	}
	return nil
}

// maxInches returns the size that a larger PNG is scaled down to, at 96 pixels an inch,
// since the time and memory that it takes grow with its area.
func maxInches(l layout) string {
	if l == layered {
		return "160,80"
	}
	return "60"
}

func runGraphviz(ctx context.Context, out io.Writer, source io.Reader, arguments []string) error {
	tooSlow := fmt.Errorf("dot had not finished the picture after %v", maxDrawingTime)
	ctx, cancel := context.WithTimeoutCause(ctx, maxDrawingTime, tooSlow)
	defer cancel()
	var complaint bytes.Buffer
	cmd := exec.CommandContext(ctx, "dot", arguments...)
	cmd.Stdin = source
	cmd.Stdout = out
	cmd.Stderr = &complaint
	switch err := cmd.Run(); {
	case err == nil:
		return nil
	case errors.Is(err, exec.ErrNotFound):
		return ErrNoGraphviz
	case ctx.Err() != nil:
		return context.Cause(ctx)
	default:
		return fmt.Errorf("dot failed: %w: %.300s", err, bytes.TrimSpace(complaint.Bytes()))
	}
}

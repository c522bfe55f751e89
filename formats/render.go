package formats

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"

	"github.com/nerode/nerode/automata"
)

// ErrNoGraphviz is the error of [Render] when it cannot find dot.
var ErrNoGraphviz = errors.New("pictures need Graphviz's dot on the PATH: install the package graphviz with apt, brew or winget, or see https://graphviz.org/download")

// An Image is a file format that [Render] writes.
type Image string

// The image formats.
const (
	SVG Image = "svg"
	PNG Image = "png"
)

// maxDrawn bounds states × symbols, or dimension² × symbols. Past it dot takes
// many minutes over a picture that nobody can read.
const maxDrawn = 20_000

// Render draws an automaton with Graphviz's dot, with parallel edges merged.
func Render(ctx context.Context, out io.Writer, a automata.Automaton, image Image, o DOTOptions) error {
	edges := a.Size() * max(1, a.Alphabet().Len())
	if a.Kind() == automata.Multiplicity {
		edges *= a.Size()
	}
	if edges > maxDrawn {
		return fmt.Errorf("the automaton has room for %d transitions, and a picture is limited to %d", edges, maxDrawn)
	}
	o.merged = true
	var source, complaint bytes.Buffer
	if err := WriteDOT(&source, a, o); err != nil {
		return err
	}
	cmd := exec.CommandContext(ctx, "dot", "-T"+string(image))
	cmd.Stdin, cmd.Stdout, cmd.Stderr = &source, out, &complaint
	switch err := cmd.Run(); {
	case errors.Is(err, exec.ErrNotFound):
		return ErrNoGraphviz
	case err != nil:
		return fmt.Errorf("dot failed: %w: %.300s", err, bytes.TrimSpace(complaint.Bytes()))
	}
	return nil
}

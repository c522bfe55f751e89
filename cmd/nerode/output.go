package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
	"github.com/nerode/nerode/cmd/internal/supervisor"
	"github.com/nerode/nerode/formats"
	"github.com/nerode/nerode/formats/outfile"
)

// A format is what --to names.
type format string

const (
	jsonFormat format = "json"
	dotFormat  format = "dot"
	almaFormat format = "alma"
	svgFormat  format = "svg"
	pngFormat  format = "png"
)

func formatNamed(name string) format {
	return map[string]format{
		"json": jsonFormat, "dot": dotFormat, "gv": dotFormat,
		"alma": almaFormat, "txt": almaFormat,
		"svg": svgFormat, "png": pngFormat,
	}[strings.ToLower(name)]
}

func (f format) isPicture() bool { return f == svgFormat || f == pngFormat }

// An output writes an automaton where and how the flags say.
type output struct {
	cmd    *cobra.Command
	path   string
	to     string
	format format
	formats.DOTOptions
}

// outputFlags also checks the flags before the command runs, so that no long work
// ends in a file that cannot be written.
func outputFlags(cmd *cobra.Command) *output {
	out := &output{cmd: cmd}
	cmd.Flags().StringVarP(&out.path, "output", "o", "",
		"write the automaton to this `file`, in the format of its extension")
	cmd.Flags().StringVar(&out.to, "to", "",
		"`format` to write: json, dot, alma, svg or png (default: by extension, else json)")
	dotFlags(cmd, &out.DOTOptions)
	cmd.PreRunE = func(_ *cobra.Command, inputs []string) error { return out.check(inputs) }
	return out
}

const rewritesInput = "rewrites input"

// rewriting marks a command whose result stands for its input, and so may replace it.
func rewriting(cmd *cobra.Command) *cobra.Command {
	cmd.Annotations = map[string]string{rewritesInput: "true"}
	return cmd
}

// check settles the format, and tries the path and Graphviz.
func (out *output) check(inputs []string) error {
	if err := refuseBlank(out.cmd, "output"); err != nil {
		return err
	}
	name := cmp.Or(out.to, strings.TrimPrefix(filepath.Ext(out.path), "."), "json")
	out.format = formatNamed(name)
	if out.format == "" {
		return fmt.Errorf("unknown format %q: choose json, dot, alma, svg or png with --to", name)
	}
	if out.mayReplaceInput() {
		inputs = nil
	}
	if err := checkOutput("-o", out.path, inputs...); err != nil {
		return err
	}
	yieldStdout(out.cmd, out.path)
	if out.format.isPicture() {
		return out.try(automata.DFA, field.GF2(), automata.Letters(1))
	}
	return nil
}

// mayReplaceInput reports whether the file that is written could be read in place of the input.
func (out *output) mayReplaceInput() bool {
	_, rewrites := out.cmd.Annotations[rewritesInput]
	return rewrites && !out.isOnlyForLooking() && isFile(out.path) && !outfile.IsStream(out.path)
}

// isOnlyForLooking reports whether what is written cannot be read back.
func (out *output) isOnlyForLooking() bool {
	return out.format.isPicture() || out.format == dotFormat && out.Tidy
}

// checkHolds refuses a format that cannot hold automata of this kind, field and alphabet.
func (out *output) checkHolds(kind automata.Kind, f field.Field, alphabet automata.Alphabet) error {
	if out.format == jsonFormat || out.format.isPicture() || alphabet.Len() == 0 {
		return nil
	}
	return out.try(kind, f, alphabet)
}

// try encodes an automaton of one state, so that only the writers know what they can hold.
func (out *output) try(kind automata.Kind, f field.Field, alphabet automata.Alphabet) error {
	var (
		specimen automata.Automaton
		err      error
	)
	rng := rand.New(rand.NewPCG(0, 0))
	if kind == automata.Multiplicity {
		specimen, err = automata.RandomWeighted(rng, f, alphabet, 1)
	} else {
		specimen, err = automata.RandomMachine(rng, kind, alphabet, 1, 1)
	}
	if err != nil {
		return err
	}
	plain := output{path: out.path, format: out.format} // the options of drawing concern the real automaton
	return plain.encode(out.cmd.Context(), io.Discard, specimen)
}

func (out *output) write(a automata.Automaton) error {
	return out.writeWithin(out.cmd.Context(), a)
}

// writeWithin encodes first, so that a stream gets nothing of an automaton that is refused.
func (out *output) writeWithin(ctx context.Context, a automata.Automaton) error {
	defer supervisor.ShowStep(ctx, "writing "+string(out.format))()
	var content bytes.Buffer
	if err := out.encode(ctx, &content, a); err != nil {
		return err
	}
	return writeOutput(ctx, out.path, outfile.Bytes(content.Bytes()))
}

func (out *output) encode(ctx context.Context, w io.Writer, a automata.Automaton) error {
	var err error
	switch out.format {
	case jsonFormat:
		err = formats.WriteJSON(w, a)
	case dotFormat:
		err = formats.WriteDOT(w, a, out.DOTOptions)
	case almaFormat:
		err = formats.WriteALMA(ctx, w, a)
	default:
		err = formats.Render(ctx, w, a, formats.Image(out.format), out.DOTOptions)
	}
	switch {
	case err == nil || !isFile(out.path):
		return err
	case ctx.Err() != nil:
		err = fmt.Errorf("making the %s was stopped", out.format)
	}
	return &outfile.Error{Path: out.path, Err: err}
}

package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/formats"
)

// An input reads automata under the flags that settle an ambiguous DOT file.
type input struct {
	cmd *cobra.Command
	formats.ReadOptions
}

func inputFlags(cmd *cobra.Command) *input {
	in := &input{cmd: cmd}
	flags := cmd.Flags()
	flags.TextVar(&in.Kind, "kind", automata.Kind(0), "the `kind` of automaton: dfa, moore, mealy, multiplicity or semiautomaton")
	flags.Lookup("kind").DefValue = ""
	flags.StringVar(&in.Start, "start", "", "node `id` of the start, where a DOT file leaves it open")
	flags.StringVar(&in.Separator, "separator", "", "`text` between the symbols of one DOT edge, or none (default: a comma)")
	flags.BoolVar(&in.Determinize, "determinize", false, "turn an NFA into a DFA of at most a million states")
	return in
}

func (in *input) read(path string) (automata.Automaton, error) {
	o := in.ReadOptions
	o.Note = func(note string) { in.cmd.PrintErrf("nerode: %s: %s\n", path, note) }
	if path != "-" {
		return formats.ReadFile(in.cmd.Context(), path, o)
	}
	a, err := formats.Read(in.cmd.Context(), in.cmd.InOrStdin(), o)
	if err != nil {
		return nil, fmt.Errorf("standard input: %w", err)
	}
	return a, nil
}

func (in *input) readMachine(path string) (*automata.Machine, error) {
	a, err := in.read(path)
	if err != nil {
		return nil, err
	}
	return asMachine(path, a)
}

// asMachine refuses the automaton of a file unless it is deterministic.
func asMachine(path string, a automata.Automaton) (*automata.Machine, error) {
	m, ok := a.(*automata.Machine)
	if !ok {
		return nil, fmt.Errorf("%s: this needs a deterministic machine, not a multiplicity automaton", path)
	}
	return m, nil
}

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
		"json": jsonFormat, "dot": dotFormat, "gv": dotFormat, "alma": almaFormat, "txt": almaFormat, "svg": svgFormat, "png": pngFormat,
	}[strings.ToLower(name)]
}

// An output writes an automaton where and how the flags say.
type output struct {
	cmd      *cobra.Command
	path, to string
	format   format
	formats.DOTOptions
}

// outputFlags also checks the flags before the command runs, so that no long work
// ends in a file that cannot be written.
func outputFlags(cmd *cobra.Command) *output {
	out := &output{cmd: cmd}
	cmd.Flags().StringVarP(&out.path, "output", "o", "", "write the automaton to this `file`, in the format of its extension")
	cmd.Flags().StringVar(&out.to, "to", "", "`format` to write: json, dot, alma, svg or png (default: by extension, else json)")
	cmd.Flags().BoolVar(&out.Tidy, "tidy", false, "in DOT and pictures: hide sinks, shade closed components and merge parallel edges")
	cmd.PreRunE = func(*cobra.Command, []string) error {
		name := cmp.Or(out.to, strings.TrimPrefix(filepath.Ext(out.path), "."), "json")
		out.format = formatNamed(name)
		if out.format == "" {
			return fmt.Errorf("unknown format %q: choose json, dot, alma, svg or png with --to", name)
		}
		return checkWritable(out.path)
	}
	return out
}

func isFile(path string) bool { return path != "" && path != "-" }

// checkWritable tries what [writeFile] will need, without touching the file.
func checkWritable(path string) error {
	if !isFile(path) {
		return nil
	}
	switch info, err := os.Stat(path); {
	case err != nil: // the file is new
	case info.IsDir():
		return fmt.Errorf("%s is a folder", path)
	case !info.Mode().IsRegular(): // a device or a pipe needs no folder
		return nil
	default:
		path, err = filepath.EvalSymlinks(path)
		if err != nil {
			return err
		}
	}
	probe, err := createBeside(path)
	if err != nil {
		return err
	}
	return errors.Join(probe.Close(), os.Remove(probe.Name()))
}

// createBeside creates a temporary file in the folder of a path.
func createBeside(path string) (*os.File, error) {
	file, err := os.CreateTemp(filepath.Dir(path), ".nerode-*")
	if err != nil {
		return nil, fmt.Errorf("cannot write %s: %w", path, errors.Unwrap(err))
	}
	return file, nil
}

func (out *output) write(a automata.Automaton) (err error) {
	var content bytes.Buffer
	switch ctx := out.cmd.Context(); out.format {
	case jsonFormat:
		err = formats.WriteJSON(&content, a)
	case dotFormat:
		err = formats.WriteDOT(&content, a, out.DOTOptions)
	case almaFormat:
		err = formats.WriteALMA(ctx, &content, a)
	default:
		err = formats.Render(ctx, &content, a, formats.Image(out.format), out.DOTOptions)
	}
	if err != nil {
		return err
	}
	return writeFile(out.cmd, out.path, func(w io.Writer) error {
		_, err := content.WriteTo(w)
		return err
	})
}

// writeFile replaces a file atomically, and only if write succeeds, which a
// library's atomic writer cannot be told. It follows a link,
// keeps permissions, and writes straight to a device or a pipe.
func writeFile(cmd *cobra.Command, path string, write func(io.Writer) error) error {
	if !isFile(path) {
		return write(cmd.OutOrStdout())
	}
	mode := fs.FileMode(0o644)
	switch info, err := os.Stat(path); {
	case err != nil:
	case info.Mode().IsRegular():
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return err
		}
		mode = info.Mode().Perm()
	default:
		device, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		return errors.Join(write(device), device.Close())
	}
	file, err := createBeside(path)
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	if err := errors.Join(write(file), file.Chmod(mode), file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}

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
	dotFlags(cmd, &out.DOTOptions)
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

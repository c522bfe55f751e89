package main

import (
	"context"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"
	"golang.org/x/text/unicode/norm"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/formats"
)

// A sampleFile is the open file of --samples.
type sampleFile struct {
	*formats.SampleReader
	io.Closer
	name string // for messages
}

// openSamples opens a file, or standard input, and finds out what it holds.
func openSamples(ctx context.Context, in *input, path string, o formats.SampleOptions) (*sampleFile, error) {
	name := "standard input"
	var content io.ReadCloser
	if isFile(path) {
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		name = path
		content = file
	} else {
		content = standardInput(ctx, in.cmd)
	}
	o.Note = in.noteOn(name)
	reader, err := formats.NewSampleReader(content, o)
	if err != nil {
		content.Close()
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return &sampleFile{reader, content, name}, nil
}

// standardInput is a stream that fails when ctx ends, though its writer may have stalled.
func standardInput(ctx context.Context, cmd *cobra.Command) io.ReadCloser {
	r, w := io.Pipe()
	context.AfterFunc(ctx, func() { w.CloseWithError(ctx.Err()) })
	go func() {
		_, err := io.Copy(w, cmd.InOrStdin())
		w.CloseWithError(err)
	}()
	return r
}

// noteLookalikes warns of the first two names that differ only in letter case, in the punctuation
// around them or in Unicode's form. Single letters of either case are usually meant.
func noteLookalikes(what string, names []string, note func(string)) {
	spellings := map[string]string{}
	for _, name := range names {
		plain := strings.ToLower(strings.Trim(norm.NFKC.String(name), " .,;"))
		other, found := spellings[plain]
		if found && utf8.RuneCountInString(plain) > 1 {
			note(fmt.Sprintf("%+.40q and %+.40q are different %s, though they look alike", other, name, what))
			return
		}
		spellings[plain] = name
	}
}

// outputsOf lists the distinct outputs of a Moore or Mealy machine.
func outputsOf(m *automata.Machine) []string {
	outputs := map[string]bool{}
	for q := range m.Size() {
		outputs[m.StateOutput(q)] = true
		for symbol := range m.Alphabet().Len() {
			outputs[m.EdgeOutput(q, symbol)] = true
		}
	}
	return slices.Sorted(maps.Keys(outputs))
}

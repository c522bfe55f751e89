package protocol_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/formats"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/protocol"
)

// An unpluggedBox states its problem, and answers nothing.
type unpluggedBox struct{ learners.Teacher }

func (unpluggedBox) Membership(context.Context, learners.Batch) ([]automata.Value, error) {
	return nil, errors.New("the answer was not restored")
}

// Each log is as the first release wrote it, of the automaton of the same name. Once it is
// restored, the cache must know the right answer to each of its words without the box.
func TestReleasedLogsOpenWhole(t *testing.T) {
	const folder = "../../testdata/released"
	paths, err := filepath.Glob(filepath.Join(folder, "logs", "*.jsonl"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("%d logs, %v", len(paths), err)
	}
	for _, path := range paths {
		name := strings.TrimSuffix(filepath.Base(path), ".jsonl")
		t.Run(name, func(t *testing.T) {
			targetPath := filepath.Join(folder, "automata", name+".json")
			target, err := formats.ReadFile(t.Context(), targetPath, formats.ReadOptions{})
			if err != nil {
				t.Fatal(err)
			}
			box, err := learners.Simulate(target, learners.Examples{})
			if err != nil {
				t.Fatal(err)
			}
			released, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			known := restoreCopy(t, released, unpluggedBox{box}).Known()
			for _, symbols := range loggedWords(t, released) {
				w, err := target.Alphabet().Word(symbols...)
				if err != nil {
					t.Fatal(err)
				}
				want, err := target.Value(w)
				if err != nil {
					t.Fatal(err)
				}
				if got, err := learners.Ask(t.Context(), known, w); err != nil || !got.Equal(want) {
					t.Errorf("%q has %v, want %v: %v", symbols, got, want, err)
				}
			}
		})
	}
}

// restoreCopy restores a log from a copy of its text, which must stay as it is.
func restoreCopy(t *testing.T, text []byte, box learners.Teacher) *learners.VotingCache {
	t.Helper()
	path := filepath.Join(t.TempDir(), "queries.jsonl")
	if err := os.WriteFile(path, text, 0o666); err != nil {
		t.Fatal(err)
	}
	log, err := protocol.OpenLog(path, box.Problem())
	if err != nil {
		t.Fatal(err)
	}
	cache := learners.NewVotingCache(box, 1)
	if err := errors.Join(log.Restore(cache), log.Close()); err != nil {
		t.Fatal(err)
	}
	if after, err := os.ReadFile(path); err != nil || !bytes.Equal(after, text) {
		t.Errorf("restoring changed the log to %q: %v", after, err)
	}
	return cache
}

// loggedWords reads the words of a log without Nerode's reader.
func loggedWords(t *testing.T, text []byte) (words [][]string) {
	t.Helper()
	_, answers, _ := bytes.Cut(text, []byte("\n"))
	for line := range bytes.Lines(answers) {
		var answer struct{ Word []string }
		if err := json.Unmarshal(line, &answer); err != nil {
			t.Fatal(err)
		}
		words = append(words, answer.Word)
	}
	if len(words) == 0 {
		t.Fatal("the log has no answers")
	}
	return words
}

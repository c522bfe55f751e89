package formats_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/formats"
)

// releasedFolder holds files as the first release wrote them.
const releasedFolder = "../testdata/released"

func releasedFiles(t *testing.T, folder string) []string {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(releasedFolder, folder, "*"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("%s: %d files, %v", folder, len(paths), err)
	}
	return paths
}

// releasedJSON returns the path of the automaton that a released file was written from.
func releasedJSON(path string) string {
	name := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	return filepath.Join(releasedFolder, "automata", name+".json")
}

// jsonTree parses an object without Nerode's reader, and keeps every digit of its numbers.
func jsonTree(t *testing.T, text []byte) (tree map[string]any) {
	t.Helper()
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	if err := decoder.Decode(&tree); err != nil {
		t.Fatal(err)
	}
	return tree
}

// Whatever its format, a file must give back every name, output, transition and weight of its JSON form, in order.
func TestReleasedAutomataOpenWhole(t *testing.T) {
	for _, path := range releasedFiles(t, "automata") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			noGuesses := formats.ReadOptions{Note: func(note string) { t.Errorf("the reader had to assume: %s", note) }}
			a, err := formats.ReadFile(t.Context(), path, noGuesses)
			if err != nil {
				t.Fatal(err)
			}
			var got bytes.Buffer
			if err := formats.WriteJSON(&got, a); err != nil {
				t.Fatal(err)
			}
			want, err := os.ReadFile(releasedJSON(path))
			if err != nil {
				t.Fatal(err)
			}
			if !reflect.DeepEqual(jsonTree(t, got.Bytes()), jsonTree(t, want)) {
				t.Errorf("got\n%s\nwant\n%s", &got, want)
			}
		})
	}
}

func TestReleasedSamplesOpenWhole(t *testing.T) {
	const pairs, length = 12, 6 // as each file was written
	for _, path := range releasedFiles(t, "samples") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			a, err := formats.ReadFile(t.Context(), releasedJSON(path), formats.ReadOptions{})
			if err != nil {
				t.Fatal(err)
			}
			m := a.(*automata.Machine)
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			reader, err := formats.NewSampleReader(bytes.NewReader(text), formats.SampleOptions{})
			if err != nil {
				t.Fatal(err)
			}
			count := 0
			err = reader.Each(t.Context(), func(e *formats.Example) error {
				count++
				w, err := m.Alphabet().Word(e.Word...)
				if err != nil {
					return err
				}
				if want := m.Name(m.Reach(m.Start(), w)); len(w) != length || e.State != want {
					t.Errorf("line %d: %q reaches %q, want %d symbols that reach %q",
						e.Line, e.Word, e.State, length, want)
				}
				return nil
			})
			if err != nil || count != pairs {
				t.Errorf("read %d pairs of %d: %v", count, pairs, err)
			}
		})
	}
}

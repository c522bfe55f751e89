package formats_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/formats"
)

type facts struct {
	Kind                                    string
	States, Transitions, Accepting, Symbols *int
	Start                                   *string
}

func TestCorpus(t *testing.T) {
	corpus := os.Getenv("NERODE_CORPUS")
	if corpus == "" {
		t.Skip("NERODE_CORPUS is not set")
	}
	var manifest []struct {
		Path, Expect string
		Facts        facts
	}
	if err := json.Unmarshal(must(os.ReadFile(filepath.Join(corpus, "manifest.json"))), &manifest); err != nil {
		t.Fatal(err)
	}
	for _, file := range manifest {
		t.Run(file.Path, func(t *testing.T) {
			a, err := formats.ReadFile(t.Context(), filepath.Join(corpus, file.Path), formats.ReadOptions{})
			switch {
			case err != nil && file.Expect == "read", err == nil && file.Expect == "refuse":
				t.Fatalf("want %s, got error %v", file.Expect, err)
			case err != nil:
				t.Log(err)
				words := strings.Fields(file.Facts.Kind)
				_, message, _ := strings.Cut(err.Error(), file.Path)
				if file.Expect == "refuse" && !strings.Contains(strings.ToLower(message), words[len(words)-1]) {
					t.Errorf("the error does not name the kind %q", file.Facts.Kind)
				}
			default:
				checkFacts(t, a, file.Facts)
				checkRoundTrips(t, a)
			}
		})
	}
}

func checkFacts(t *testing.T, a automata.Automaton, want facts) {
	t.Helper()
	check := func(name string, got int, want *int) {
		if want != nil && got != *want {
			t.Errorf("%s: got %d, want %d", name, got, *want)
		}
	}
	if a.Kind().String() != want.Kind {
		t.Errorf("kind: got %s, want %s", a.Kind(), want.Kind)
	}
	check("states", a.Size(), want.States)
	check("symbols", a.Alphabet().Len(), want.Symbols)
	if m, ok := a.(*automata.Machine); ok {
		accepting := 0
		for q := range m.Size() {
			if m.Accepts(q) {
				accepting++
			}
		}
		check("accepting", accepting, want.Accepting)
		check("transitions", m.Transitions(), want.Transitions)
		if want.Start != nil && m.Name(m.Start()) != *want.Start {
			t.Errorf("start: got %q, want %q", m.Name(m.Start()), *want.Start)
		}
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func asJSON(a automata.Automaton) string {
	return string(must(formats.JSON{Automaton: a}.MarshalJSON()))
}

func checkRoundTrips(t *testing.T, a automata.Automaton) {
	t.Helper()
	var dot bytes.Buffer
	if err := formats.WriteDOT(&dot, a, formats.DOTOptions{}); err != nil {
		t.Fatal(err)
	}
	want := asJSON(a)
	for _, written := range []string{dot.String(), want} {
		back, err := formats.Read(t.Context(), strings.NewReader(written), formats.ReadOptions{})
		if err != nil {
			t.Fatalf("%v in\n%s", err, written)
		}
		if asJSON(back) != want {
			t.Fatalf("%s\nreads back as\n%s\nnot\n%s", written, asJSON(back), want)
		}
	}
}

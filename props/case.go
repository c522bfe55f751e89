package props

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/formats"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/statistical"
)

// A Case is everything that one run of a subject depends on.
type Case struct {
	Target automata.Automaton
	// Other is the second automaton of an equivalence or a conformance test.
	Other automata.Automaton
	// Examples says which counterexamples the teacher gives. Its Seed is unused.
	Examples learners.Examples
	// Spare, from 0 to 2, is how far the bound that the learner is told lies above
	// the minimal size.
	Spare int
	// Oracle is set for a statistical learner. Its Seed is unused.
	Oracle *statistical.Settings
	Seed   uint64
}

// size is the number of states or dimensions in the case.
func (c Case) size() int {
	if c.Other != nil {
		return c.Target.Size() + c.Other.Size()
	}
	return c.Target.Size()
}

// A Fixture is a case on disk, with the failure that it once showed.
type Fixture struct {
	Case
	Subject, Property, Cause string
}

const caseFormat = "nerode-case/1"

type caseFile struct {
	Format   string        `json:"format"`
	Subject  string        `json:"subject,omitzero"`
	Property string        `json:"property,omitzero"`
	Cause    string        `json:"cause,omitzero"`
	Seed     uint64        `json:"seed"`
	Teacher  *teacherFile  `json:"teacher,omitzero"`
	Oracle   *oracleFile   `json:"oracle,omitzero"`
	Target   *formats.JSON `json:"target"`
	Other    *formats.JSON `json:"other,omitzero"`
}

type teacherFile struct {
	Style  learners.Style `json:"style"`
	Length int            `json:"length,omitzero"`
	Words  [][]string     `json:"words,omitempty"`
	Spare  int            `json:"spare_states,omitzero"`
}

type oracleFile struct {
	Tolerance float64           `json:"tolerance"`
	Noise     statistical.Noise `json:"noise"`
	Length    int               `json:"length,omitzero"`
}

// MarshalJSON writes the content of case.json.
func (f Fixture) MarshalJSON() ([]byte, error) {
	file := caseFile{Format: caseFormat, Subject: f.Subject, Property: f.Property, Cause: f.Cause, Seed: f.Seed, Target: &formats.JSON{Automaton: f.Target}}
	if f.Other != nil {
		file.Other = &formats.JSON{Automaton: f.Other}
	}
	if o := f.Oracle; o != nil {
		file.Oracle = &oracleFile{o.Tolerance, o.Noise, o.Length}
	} else {
		file.Teacher = &teacherFile{Style: f.Examples.Style, Length: f.Examples.Length, Spare: f.Spare}
		for _, w := range f.Examples.Words {
			file.Teacher.Words = append(file.Teacher.Words, f.Target.Alphabet().Spell(w))
		}
	}
	return json.Marshal(file, jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true))
}

// UnmarshalJSON reads the content of case.json.
func (f *Fixture) UnmarshalJSON(data []byte) error {
	var file caseFile
	err := json.Unmarshal(data, &file, json.RejectUnknownMembers(true))
	switch {
	case file.Format != caseFormat && (err == nil || file.Format != ""):
		return fmt.Errorf("the format is %.40q, and a case has the format %q", file.Format, caseFormat)
	case err != nil:
		return err
	case file.Target == nil:
		return fmt.Errorf("the key %q is missing", "target")
	}
	teacher := cmp.Or(file.Teacher, &teacherFile{})
	*f = Fixture{Subject: file.Subject, Property: file.Property, Cause: file.Cause, Case: Case{
		Target: file.Target.Automaton, Examples: learners.Examples{Style: teacher.Style, Length: teacher.Length}, Spare: teacher.Spare, Seed: file.Seed,
	}}
	if f.Spare < 0 || f.Spare > maxSpare {
		return fmt.Errorf("spare_states must be from 0 to %d, not %d", maxSpare, f.Spare)
	}
	if file.Other != nil {
		f.Other = file.Other.Automaton
	}
	if o := file.Oracle; o != nil {
		f.Oracle = &statistical.Settings{Tolerance: o.Tolerance, Noise: o.Noise, Length: o.Length}
	}
	for _, names := range teacher.Words {
		w, err := f.Target.Alphabet().Word(names...)
		if err != nil {
			return fmt.Errorf("teacher.words: %w", err)
		}
		f.Examples.Words = append(f.Examples.Words, w)
	}
	return nil
}

const maxSpare = 2

// ReadFixture reads a case.json.
func ReadFixture(path string) (f Fixture, err error) {
	data, err := readText(path)
	if err != nil {
		return f, err
	}
	if err := f.UnmarshalJSON(data); err != nil {
		return f, fmt.Errorf("%s: %w", path, err)
	}
	return f, nil
}

func readText(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(transform.NewReader(file, unicode.BOMOverride(transform.Nop)))
}

// FindFixtures returns the cases below a folder, or the path itself if it is a
// file. It passes over JSON files that are something else.
func FindFixtures(root string) (paths []string, err error) {
	err = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || entry.IsDir():
			return err
		case path == root:
			paths = append(paths, path)
		case strings.EqualFold(filepath.Ext(path), ".json"):
			data, err := readText(path)
			if bytes.Contains(data, []byte(`"nerode-case/`)) {
				paths = append(paths, path)
			}
			return err
		}
		return nil
	})
	return paths, err
}

package props_test

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/nerode/nerode/props"
)

// FuzzFixture requires that a case which is read can be saved, and that it then reads back the same.
func FuzzFixture(f *testing.F) {
	paths, err := filepath.Glob("../testdata/released/cases/*.json")
	if err != nil || len(paths) == 0 {
		f.Fatalf("found no saved cases: %v", err)
	}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		var first, second props.Fixture
		if first.UnmarshalJSON(data) != nil {
			return
		}
		saved, err := first.MarshalJSON()
		if err != nil {
			t.Fatal(err)
		}
		if err := second.UnmarshalJSON(saved); err != nil {
			t.Fatalf("%v in\n%s", err, saved)
		}
		again, err := second.MarshalJSON()
		if err != nil || !bytes.Equal(again, saved) {
			t.Errorf("%s\nreads back as\n%s (%v)", saved, again, err)
		}
	})
}

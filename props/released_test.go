package props_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/nerode/nerode/props"
)

// A case that lost its teacher's script or its oracle's noise would still replay, and pass. So every
// key of a released case must also come back when the case is saved again.
func TestReleasedCasesOpenWhole(t *testing.T) {
	paths, err := filepath.Glob("../testdata/released/cases/*.json")
	if err != nil || len(paths) == 0 {
		t.Fatalf("%d cases, %v", len(paths), err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			fixture, err := props.ReadFixture(path)
			if err != nil {
				t.Fatal(err)
			}
			saved, err := json.Marshal(fixture)
			if err != nil {
				t.Fatal(err)
			}
			released, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			got := keysOfCase(t, saved)
			for key, want := range keysOfCase(t, released) {
				if !reflect.DeepEqual(got[key], want) {
					t.Errorf("%s is %v, want %v", key, got[key], want)
				}
			}
		})
	}
}

// keysOfCase parses a case without Nerode's reader, and keeps every digit of its numbers.
func keysOfCase(t *testing.T, text []byte) (keys map[string]any) {
	t.Helper()
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	if err := decoder.Decode(&keys); err != nil {
		t.Fatal(err)
	}
	return keys
}

package selfcheck_test

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/nerode/nerode/props"
	"github.com/nerode/nerode/props/selfcheck"
)

func TestSubjects(t *testing.T) {
	for _, s := range selfcheck.Subjects() {
		t.Run(s.Name(), func(t *testing.T) { props.Test(t, s, props.Options{}) })
	}
}

// The cases under released are as the first release wrote them, and must replay for ever.
func TestSavedCasesReplay(t *testing.T) {
	subjects := selfcheck.Subjects()
	for _, folder := range []string{"../../testdata/fixtures", "../../testdata/released/cases"} {
		paths, err := props.FindFixtures(folder)
		if err != nil || len(paths) == 0 {
			t.Fatalf("%s: %d cases, %v", folder, len(paths), err)
		}
		for _, path := range paths {
			t.Run(filepath.Base(path), func(t *testing.T) {
				f, err := props.ReadFixture(path)
				if err != nil {
					t.Fatal(err)
				}
				if f.Subject == "exec" {
					t.Skip("the tests of the command replay it")
				}
				i := slices.IndexFunc(subjects, func(s props.Subject) bool { return s.Name() == f.Subject })
				if failures, err := props.Replay(t.Context(), subjects[i], f, props.Options{}); failures != nil || err != nil {
					t.Error(failures, err)
				}
			})
		}
	}
}

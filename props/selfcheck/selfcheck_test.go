package selfcheck_test

import (
	"cmp"
	"path/filepath"
	"slices"
	"testing"

	"github.com/nerode/nerode/props"
	"github.com/nerode/nerode/props/internal/checktest"
	"github.com/nerode/nerode/props/selfcheck"
)

func TestMain(m *testing.M) {
	checktest.RelaxGC()
	m.Run()
}

// The whole default run is "nerode check", which .ci/run runs. Its first cases are enough for every
// property to meet its premise, and hold.
func TestSubjects(t *testing.T) {
	const usualCases = 160
	cases := map[string]int{"spectral": 16, "em": 10, "alergia": 30, "hankel-theory": 60, "hankel-textbook": 60}
	for _, s := range selfcheck.Subjects() {
		t.Run(s.Name(), func(t *testing.T) {
			t.Parallel()
			report := checktest.Check(t, s, props.Options{Cases: cmp.Or(cases[s.Name()], usualCases)})
			if !report.Passed() {
				t.Fatal(report)
			}
			for _, p := range report.Subjects[0].Properties {
				if p.Result != props.Held {
					t.Errorf("%s: %s", p.Name, p.Result)
				}
			}
		})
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
				if failures := checktest.Replay(t, subjects[i], f, props.Options{}); failures != nil {
					t.Error(failures)
				}
			})
		}
	}
}

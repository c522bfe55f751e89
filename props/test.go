package props

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"testing"
)

// Test checks a subject, with a subtest for each property. First it replays every
// case under the folder testdata that suits the subject.
//
// The environment variable NERODE_SEED, if set, replaces the seed of the options.
// Under go test -short, a default run has a tenth of the cases and time.
func Test(t *testing.T, s Subject, o Options) {
	t.Helper()
	o.Out = cmp.Or(o.Out, "nerode-failures")
	if text := os.Getenv("NERODE_SEED"); text != "" {
		var err error
		if o.Seed, err = strconv.ParseUint(text, 10, 64); err != nil {
			t.Fatalf("NERODE_SEED: %v", err)
		}
	}
	if testing.Short() && o.Cases == 0 && o.Time == 0 {
		o.Cases, o.Time = cmp.Or(s.cases, defaultCases)/10, defaultTime/10
	}
	replayFolder(t, s, "testdata", o)
	report, err := Check(t.Context(), o, s)
	if err != nil {
		t.Fatal(err)
	}
	tally := report.Subjects[0]
	t.Logf("seed %d: %d cases covered %s", o.Seed, tally.Cases, tally.covered())
	for _, p := range tally.Properties {
		t.Run(p.Name, func(t *testing.T) {
			for _, f := range report.Failures {
				if f.Fixture.Property == p.Name {
					t.Fatalf("seed %d\n%s", o.Seed, f)
				}
			}
			switch {
			case p.Vacuous:
				t.Fatal("no case met its premise")
			case p.Met == 0:
				t.Skip("not applicable: no case met its premise")
			}
			t.Logf("%d of %d cases met its premise", p.Met, tally.Cases)
		})
	}
}

func replayFolder(t *testing.T, s Subject, folder string, o Options) {
	t.Helper()
	paths, err := FindFixtures(folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		t.Fatal(err)
	}
	for _, path := range paths {
		t.Run(filepath.ToSlash(path), func(t *testing.T) {
			f, err := ReadFixture(path)
			if err != nil {
				t.Fatal(err)
			}
			failures, err := Replay(t.Context(), s, f, o)
			if errors.Is(err, ErrOtherSubject) {
				t.Skip(err)
			}
			if err != nil {
				t.Error(err)
			}
			for _, failure := range failures {
				t.Errorf("\n%s", failure)
			}
		})
	}
}

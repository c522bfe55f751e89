package props

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/nerode/nerode/props/internal/report"
)

// Test checks a subject, with a subtest for each property. First it replays every
// case under the folder testdata that suits the subject. The test fails unless the
// verdict is [Pass], whichever of the properties' subtests are selected.
//
// If they are given, -rapid.checks replaces the number of cases, and -rapid.seed or else
// the environment variable NERODE_SEED replaces the seed. Under go test -short, a default
// run has a tenth of the cases and time.
func Test(t *testing.T, s Subject, o Options) {
	t.Helper()
	o.Out = cmp.Or(o.Out, s.defaults.Out, defaultOut)
	o.short = testing.Short()
	if err := o.readTestFlags(); err != nil {
		t.Fatal(err)
	}
	plans, err := makePlans(o, s)
	if err != nil {
		t.Fatal(err)
	}
	replayFolder(t, s, "testdata", o)
	var result *Report
	for i, claim := range plans[0].claims {
		t.Run(claim.Name, func(t *testing.T) {
			if result == nil { // the cases run only if a property is selected, so a fixture can be replayed alone
				result, err = Check(t.Context(), o, s)
			}
			testProperty(t, i, result)
		})
	}
	if result != nil {
		testVerdict(t, result, err)
	}
}

// testVerdict fails the test unless the check has passed.
func testVerdict(t *testing.T, result *Report, err error) {
	t.Helper()
	for _, f := range result.Failures {
		t.Errorf("seed %d\n%s", result.Seed, f)
	}
	if err != nil {
		t.Error(err)
	}
	for _, tally := range result.Subjects {
		t.Logf("seed %d: %s; finished %s", result.Seed, report.Count(tally.Cases, "case"), report.Finished(tally, true))
		for _, missing := range tally.Missing {
			t.Errorf("INCOMPLETE: %s", missing)
		}
	}
	if !result.Passed() {
		t.Fail()
	}
}

func testProperty(t *testing.T, i int, result *Report) {
	if len(result.Subjects) == 0 {
		t.Skip("the check could not start")
	}
	tally := result.Subjects[0]
	p := tally.Properties[i]
	switch p.Result {
	case Failed:
		for _, f := range result.Failures {
			if f.Concerns(p.Name) && f.Fixture.Property != p.Name {
				t.Fatalf("it fails where %s does", f.Fixture.Property)
			}
		}
		t.Fatalf("it failed on %d of %d cases", p.Failed, tally.Cases)
	case Vacuous:
		t.Fatal(p.Result)
	case StoppedEarly:
		t.Skipf("%s, after %s", p.Result, report.Count(tally.Cases, "case"))
	case NotApplicable:
		t.Skipf("%s: no case met its premise", p.Result)
	}
	t.Logf("%d of %d cases met its premise", p.Met, tally.Cases)
}

// readTestFlags takes the seed and the number of cases from the command line and the
// environment, where they are given.
func (o *Options) readTestFlags() error {
	seed := rapidSetting("seed")
	if seed == "" || seed == "0" { // to rapid, zero means no seed
		seed = os.Getenv("NERODE_SEED")
	}
	if seed != "" {
		number, err := strconv.ParseUint(seed, 10, 64)
		if err != nil {
			return fmt.Errorf("NERODE_SEED: %w", err)
		}
		o.Seed = number
	}
	if checks := rapidSetting("checks"); checks != "" {
		number, err := strconv.Atoi(checks)
		if err != nil || number < 1 {
			return fmt.Errorf("-rapid.checks must be at least 1, not %s", checks)
		}
		o.Cases = number
		o.Time = 0
	}
	return nil
}

// rapidSetting returns the value of one of rapid's flags if the command line or the
// environment gives it, and otherwise "".
func rapidSetting(name string) string {
	setting := flag.Lookup("rapid." + name)
	_, given := os.LookupEnv("RAPID_" + strings.ToUpper(name))
	flag.Visit(func(f *flag.Flag) { given = given || f == setting })
	if !given {
		return ""
	}
	return setting.Value.String()
}

func replayFolder(t *testing.T, s Subject, folder string, o Options) {
	t.Helper()
	if _, err := os.Lstat(folder); errors.Is(err, fs.ErrNotExist) {
		return
	}
	paths, err := FindFixtures(folder)
	if err != nil {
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
				failure.Replay = "" // it is a fixture already
				t.Errorf("\n%s", failure)
			}
		})
	}
}

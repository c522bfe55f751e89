// Package checktest runs checks for the suite's own tests, cheaply and whatever the load on the machine.
package checktest

import (
	"context"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/nerode/nerode/props"
)

// RelaxGC makes garbage collections rarer. Checks allocate much and keep little, so at the
// usual setting a quarter of their time goes to collecting a heap of a few megabytes.
func RelaxGC() {
	const percent = 800
	debug.SetGCPercent(percent)
}

// Check checks a Go function on the clock of package synctest, which moves only while the subject
// sleeps or waits. So a stall costs no time, and a busy machine neither stalls a subject nor spends
// its budget. A run that only Options.Time ends needs a subject that sleeps.
func Check(t *testing.T, s props.Subject, o props.Options) *props.Report {
	t.Helper()
	return check(t, s, o, func() bool { return false })
}

// check interrupts the run when it is about to shrink a failure further, and isShrunk is true.
func check(t *testing.T, s props.Subject, o props.Options, isShrunk func() bool) (report *props.Report) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		o.Progress = func(news string) {
			if strings.Contains(news, ": shrinking ") && isShrunk() {
				cancel()
			}
		}
		var err error
		report, err = props.Check(ctx, o, s)
		if err != nil {
			t.Fatal(err)
		}
	})
	return report
}

// Replay replays a case of a Go function on the same clock as [Check].
func Replay(t *testing.T, s props.Subject, f props.Fixture, o props.Options) (failures []*props.Failure) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		var err error
		failures, err = props.Replay(t.Context(), s, f, o)
		if err != nil {
			t.Fatal(err)
		}
	})
	return failures
}

// shrinkCalls lets the shrinker change a failing case, and leaves out the hundreds of calls in
// which it finds that nothing smaller fails.
const shrinkCalls = 12

// FirstFailure checks the start of the run that o describes, and returns the report on that if it
// has a wanted failure. Otherwise it checks longer starts, and at last the whole run, which goes on
// for hundreds of cases after a failure that can be waived. Shrinking is cut short.
func FirstFailure(t *testing.T, s props.Subject, o props.Options, isWanted func(*props.Failure) bool) *props.Report {
	t.Helper()
	o.Workers = 1 // others would be at work on cases after the failure
	var report *props.Report
	for _, cases := range []int{5, 15, 40, 100, o.Cases} {
		o.Cases = cases
		calls := 0
		report = check(t, s, o, func() bool {
			calls++
			return calls > shrinkCalls
		})
		if slices.ContainsFunc(report.Failures, isWanted) {
			break
		}
	}
	return report
}

// Concerning returns the test of whether a failure concerns a property.
func Concerning(property string) func(*props.Failure) bool {
	return func(f *props.Failure) bool { return f.Concerns(property) }
}

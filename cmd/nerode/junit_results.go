package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/nerode/nerode/props"
)

// ownSuite holds what concerns the whole run rather than one subject.
const ownSuite = "nerode"

// addReport adds a suite for each subject of a check.
func (d *junitDocument) addReport(report *props.Report) {
	for _, subject := range report.Subjects {
		d.newSuite(subject.Name, subject.Time, &junitProperties{[]junitProperty{
			{"seed", strconv.FormatUint(report.Seed, 10)},
			{"cases", strconv.Itoa(subject.Cases)},
		}})
		for i := range subject.Properties {
			d.add(subject.Name, propertyCase(subject, i, report.Failures))
		}
		if subject.Verdict() == props.Incomplete {
			d.add(subject.Name, junitCase{Name: "verdict", Error: incompleteness(subject)})
		}
	}
	for _, note := range report.Skipped {
		d.add(ownSuite, junitCase{Name: note, Skipped: &junitOutcome{Message: note}})
	}
}

// propertyCase returns the test case of a subject's property i.
func propertyCase(subject props.SubjectReport, i int, all []*props.Failure) junitCase {
	p := subject.Properties[i]
	failures := slices.DeleteFunc(slices.Clone(all), func(f *props.Failure) bool {
		return f.Fixture.Subject != subject.Name || !f.Concerns(p.Name)
	})
	c := junitCase{Name: p.Name}
	switch {
	case len(failures) > 0:
		c.Failure = describeFailures(failures)
	case p.Result == props.Failed:
		c.Failure = &junitOutcome{Message: fmt.Sprintf("it failed on %d of %d cases", p.Failed, subject.Cases)}
	case p.Result == props.Vacuous:
		c.Error = &junitOutcome{Message: p.Result.String()}
	case p.Result != props.Held:
		c.Skipped = &junitOutcome{Message: p.Result.String()}
	default:
		c.Output = fmt.Sprintf("%d of %d cases met its premise", p.Met, subject.Cases)
	}
	return c
}

func incompleteness(subject props.SubjectReport) *junitOutcome {
	reasons := subject.Missing
	if len(reasons) == 0 {
		reasons = []string{"the run was cut short"}
	}
	return &junitOutcome{Message: "INCOMPLETE: " + reasons[0], Text: strings.Join(reasons, "\n")}
}

// describeFailures gives the first cause, and all that the terminal shows.
func describeFailures(failures []*props.Failure) *junitOutcome {
	texts := make([]string, len(failures))
	for i, f := range failures {
		texts[i] = f.String()
	}
	first := failures[0].Fixture
	return &junitOutcome{Message: first.Property + ": " + first.Cause, Text: strings.Join(texts, "\n")}
}

// addReplayed adds a replayed case to the suite of its subject.
func (d *junitDocument) addReplayed(r replayed, elapsed time.Duration) {
	c := junitCase{Name: r.Path, Time: junitSeconds(elapsed), Output: r.Note}
	if len(r.Failures) > 0 {
		c.Failure = describeFailures(r.Failures)
	}
	d.add(r.Subject, c)
}

// addNothingToReplay records a folder without cases, since some readers refuse a file without tests.
func (d *junitDocument) addNothingToReplay(folder string) {
	d.add(ownSuite, junitCase{Name: folder, Skipped: &junitOutcome{Message: "it holds no case"}})
}

// addRunError adds what ended the run before it had a verdict.
func (d *junitDocument) addRunError(message string) {
	d.add(ownSuite, junitCase{Name: "run", Error: &junitOutcome{Message: message}})
}

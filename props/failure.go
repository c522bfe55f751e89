package props

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners/protocol"
	"github.com/nerode/nerode/props/internal/engine"
	"github.com/nerode/nerode/props/internal/report"
	"github.com/nerode/nerode/props/page"
)

// A Failure is a property, and the smallest case found on which it fails.
type Failure struct {
	Fixture Fixture `json:"case"`
	// Also names the other properties that fail for the same cause.
	Also []string `json:"also,omitempty"`
	// Witness, if not nil, is a word that shows the fault.
	Witness *Witness `json:"witness,omitempty"`
	// Stderr is the end of a process's standard error, or the stack of a panic.
	Stderr string `json:"stderr,omitempty"`
	// Index is the number of the case that failed first, OriginalSize the size of its
	// target, and Calls the number of runs that shrinking took.
	Index        int `json:"index"`
	OriginalSize int `json:"original_size"`
	Calls        int `json:"calls"`
	// Elapsed is how long the run took to find the first failing case.
	Elapsed time.Duration `json:"nanoseconds,omitempty"`
	// Cases counts those that failed for this cause before the run ended.
	Cases int `json:"cases,omitempty"`
	// Dir is the failure's folder, and Replay the way to run it again.
	Dir    string `json:"dir,omitempty"`
	Replay string `json:"replay,omitempty"`

	plan        *plan
	isPartial   bool // a machine of the case is
	waivable    bool
	breach      string // what ended the case, if that is not the cause
	signature   string // the same for failures of one cause
	description string // of the case
	record      engine.Record
	exhibit     report.Exhibit
	word        automata.Word // the witness's
	shrink      func(context.Context, time.Duration) *Failure
}

// A Witness is a word with the target's value on it, and the value that the
// subject's automaton gives.
type Witness struct {
	Word string `json:"word"`
	Want string `json:"target"`
	Got  string `json:"hypothesis"`
}

// explain adds what the family shows of the run, and the word on which the failure shows.
func (f *Failure) explain(exhibit report.Exhibit, mismatch report.Mismatch) {
	f.exhibit = exhibit
	f.exhibit.Hypothesis = cmp.Or(mismatch.Other, exhibit.Hypothesis)
	target := f.Fixture.Target
	if mismatch.Word == nil || target.Alphabet().Check(mismatch.Word) != nil {
		return
	}
	value := func(a automata.Automaton) string {
		if a == nil {
			return ""
		}
		if v, err := a.Value(mismatch.Word); err == nil {
			return v.String()
		}
		return ""
	}
	f.word = mismatch.Word
	f.Witness = &Witness{target.Alphabet().Format(f.word), value(target), value(f.exhibit.Hypothesis)}
}

// Concerns reports whether a property is the one that failed, or fails with it.
func (f *Failure) Concerns(property string) bool {
	return f.Fixture.Property == property || slices.Contains(f.Also, property)
}

// facts returns what both the terminal and the page say first.
func (f *Failure) facts() page.Facts {
	facts := page.Facts{
		{Name: "cause", Value: f.Fixture.Cause},
		{Name: "then", Value: f.breach},
		{Name: "also fails", Value: strings.Join(f.Also, ", ")},
		{Name: "case", Value: f.description},
	}
	add := func(name, format string, args ...any) {
		facts = append(facts, page.Fact{Name: name, Value: fmt.Sprintf(format, args...)})
	}
	if f.Fixture.NotRepeatable {
		add("note", "not repeatable: the case has also passed, so the subject depends on chance or on earlier cases")
	}
	if f.plan.KeepGoing && f.Cases > 0 {
		add("failed", "%d of the cases", f.Cases)
	}
	if f.Calls > 0 && f.Index >= 0 {
		add("shrunk", "from case %d, of size %d, in %d calls", f.Index+1, f.OriginalSize, f.Calls)
	}
	if w := f.Witness; w != nil {
		add("witness", "%s", w.Word)
		add("target", "%s", w.Want)
		add("hypothesis", "%s", w.Got)
	}
	if f.isPartial && f.plan.population.Partial {
		add("partial", "a transition is missing; "+
			"if the subject needs complete machines, add --complete (in Go, Options.Complete)")
	}
	if f.waivable && !slices.Contains(f.plan.Require, f.Fixture.Property) {
		properties := append([]string{f.Fixture.Property}, without(f.Also, f.plan.Require)...)
		add("waive", "%s", f.plan.howToWaive(properties))
	}
	return facts
}

func (p *plan) howToWaive(properties []string) string {
	const preamble = "if the subject does not promise this, add "
	if p.replayCommand() != "" {
		return preamble + "--waive " + report.Quote(strings.Join(properties, ","))
	}
	return fmt.Sprintf("%sWaive: %#v to the options", preamble, properties)
}

// String writes the failure for a terminal.
func (f *Failure) String() string {
	facts := slices.Concat(f.facts(), f.exhibit.Brief, page.Facts{{Name: "stderr", Value: f.Stderr}})
	for i := range facts {
		facts[i].Value = report.Shorten(facts[i].Value)
	}
	if f.Dir != "" {
		facts = append(facts, page.Fact{Name: "report", Value: filepath.Join(f.Dir, report.PageFile)})
	}
	facts = append(facts, page.Fact{Name: "replay", Value: f.Replay})
	return fmt.Sprintf("FAILED %s: %s\n%s", f.Fixture.Subject, f.Fixture.Property, report.Lines(facts))
}

// replayCommand returns the command that replays a case of the subject, or "" if it is
// for go test to do so.
func (p *plan) replayCommand() string {
	if p.ReplayCommand != "" || p.command == "" {
		return p.ReplayCommand
	}
	command := "nerode replay --exec " + report.Quote(p.command)
	if p.role != protocol.Learner {
		command += " --role " + p.role.String()
	}
	if len(p.Waive) > 0 {
		command += " --waive " + report.Quote(strings.Join(p.Waive, ","))
	}
	if p.Silence != 0 {
		command += " --silence " + p.Silence.String()
	}
	if p.Startup != 0 {
		command += " --startup " + p.Startup.String()
	}
	if p.Work != 0 {
		command += fmt.Sprintf(" --work %d", p.Work)
	}
	return command
}

// hashBytes of a case's hash tell apart all the failures that anyone keeps in one folder.
const hashBytes = 4

// save writes the failure's folder, if the options name a place for it. Its name has a
// hash of the case, so that one failure never replaces another.
func (f *Failure) save(ctx context.Context) error {
	if f.plan.Out == "" {
		return nil
	}
	fixture, err := f.Fixture.MarshalJSON()
	hash := sha256.Sum256(fixture)
	name := report.Name(f.Fixture.Subject, f.Fixture.Property, fmt.Sprintf("%x", hash[:hashBytes]))
	return errors.Join(err, f.saveIn(ctx, filepath.Join(f.plan.Out, name)))
}

func (f *Failure) saveIn(ctx context.Context, dir string) error {
	fixture, err := f.Fixture.MarshalJSON()
	if err != nil {
		return err
	}
	path := filepath.Join(dir, report.CaseFile)
	replay := "copy " + path + " under testdata, and props.Test replays it"
	if command := f.plan.replayCommand(); command != "" {
		replay = command + " " + report.Quote(path)
	}
	folder := report.Folder{
		Title: f.Fixture.Subject + " fails " + f.Fixture.Property,
		Facts: append(f.facts(), page.Fact{Name: "replay", Value: replay}),
		Case:  fixture, Target: f.Fixture.Target, Word: f.word, Exhibit: f.exhibit, Record: f.record,
	}
	folder.Stderr = f.Stderr
	// An interrupted run still saves what it found.
	if err := folder.Write(context.WithoutCancel(ctx), dir); err != nil {
		return fmt.Errorf("the failure could not be saved: %w", err)
	}
	f.Dir = dir
	f.Replay = replay
	return nil
}

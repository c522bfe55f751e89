package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"sync/atomic"
	"time"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/cmd/internal/supervisor"
	"github.com/nerode/nerode/formats"
	"github.com/nerode/nerode/learners/merging"
	"github.com/nerode/nerode/props/page"
)

// mergingFigures are the figures of a run on labelled words.
type mergingFigures struct {
	// Examples counts the labelled words of the file, and Words the distinct words or prefixes that they label.
	Examples int  `json:"examples"`
	Words    *int `json:"words,omitempty"`
	// Accuracy is measured on words that were held out. Without those, LeastAccuracy bounds it.
	Accuracy      *float64 `json:"accuracy,omitempty"`
	HeldOut       *int     `json:"held_out,omitempty"`
	LeastAccuracy *float64 `json:"least_accuracy,omitempty"`
	// Undecided names the states whose label no word decides.
	Undecided []string `json:"undecided,omitempty"`
}

// mergingProgress is shared with the goroutine that shows it.
type mergingProgress struct {
	examples atomic.Int64
	merged   atomic.Pointer[merging.Progress]
}

func (p *mergingProgress) line(learner string) string {
	merged := p.merged.Load()
	switch {
	case merged == nil:
		return fmt.Sprintf("%s: %d words read", learner, p.examples.Load())
	case merged.Done == 0:
		return fmt.Sprintf("%s: %d states", learner, merged.States)
	}
	return fmt.Sprintf("%s: searching, %.0f%% done, best %d states", learner, 100*merged.Done, merged.States)
}

// fromLabelledWords learns a DFA, a Moore or a Mealy machine by merging states.
func (l *learning) fromLabelledWords(ctx context.Context, file *sampleFile) (*learned, error) {
	options, err := l.mergingOptions()
	if err := cmp.Or(err, l.checkFormat(file.Kind(), automata.Letters(1), false)); err != nil {
		return nil, err
	}
	var progress mergingProgress
	options.Watch = func(p merging.Progress) { progress.merged.Store(&p) }
	defer supervisor.Show(ctx, func() string { return progress.line(l.learner) })()

	tree, err := readTree(ctx, file, &progress.examples)
	start := l.startLearner(ctx)
	var result *merging.Result
	if err == nil {
		result, err = tree.Learn(ctx, options)
	}
	if err != nil && ctx.Err() == nil {
		return nil, fmt.Errorf("%s: %w", file.name, err)
	}
	r := &learned{
		Seconds:        time.Since(start).Seconds(),
		mergingFigures: &mergingFigures{Examples: int(progress.examples.Load())},
		stop:           err,
	}
	if result == nil {
		return r, nil
	}
	r.setMerged(result)
	l.out.Undefined = l.out.isOnlyForLooking() // other tools would take the question mark for a state
	noteLookalikes("symbols", result.Machine.Alphabet().Names(), l.in.noteOn(file.name))
	noteLookalikes("outputs", outputsOf(result.Machine), l.in.noteOn(file.name))
	if l.reportPath != "" {
		r.working = []page.Section{resultSection(nil, result.Machine), trustSection(result)}
	}
	return r, nil
}

func (l *learning) mergingOptions() (merging.Options, error) {
	options := merging.Options{Method: l.chosen().merge, Effort: l.effort, Seed: l.sampleSeed()}
	if l.effort < 0 || math.IsNaN(l.effort) || math.IsInf(l.effort, 0) {
		return options, errors.New("--effort is 0 for no search, or a positive multiple of the default")
	}
	if l.effort == 0 {
		options.Effort = -1 // to the library, 0 is the default
	}
	return options, nil
}

// readTree reads a file into a prefix tree, and counts its examples.
func readTree(ctx context.Context, file *sampleFile, count *atomic.Int64) (*merging.Tree, error) {
	tree, err := merging.NewTree(file.Kind())
	if err != nil {
		return nil, err
	}
	tree.Declare(file.Symbols()...)
	err = file.Each(ctx, func(e *formats.Example) error {
		count.Add(1)
		switch {
		case file.Kind() == automata.DFA:
			return tree.Add(e.Word, automata.DFAValue(e.Accepted), e.Line)
		case file.Kind() == automata.Mealy:
			return tree.Add(e.Word, automata.MealyValue(e.Outputs), e.Line)
		case len(e.Outputs) >= len(e.Word):
			return tree.AddTrace(e.Word, e.Outputs, e.Line)
		}
		return tree.Add(e.Word, automata.MooreValue(e.Outputs[0]), e.Line) // the word's own output alone
	})
	if conflict, ok := errors.AsType[*merging.ConflictError](err); ok {
		return nil, conflict // which gives both lines
	}
	return tree, err
}

func (r *learned) setMerged(result *merging.Result) {
	m := result.Machine
	r.setMachine(m, result.Doubts)
	r.Words = &result.Words
	if result.HeldOut > 0 {
		r.Accuracy = &result.Accuracy
		r.HeldOut = &result.HeldOut
	} else {
		r.LeastAccuracy = &result.Accuracy
	}
	for _, q := range result.Undecided {
		r.Undecided = append(r.Undecided, m.Name(q))
	}
	r.setSupport(m, result.Support, func(q, symbol int) bool { return m.Next(q, symbol) != automata.None })
	if len(result.Doubts) > 0 {
		r.fault = "the result agrees with the sample, but cannot be trusted"
	}
}

// trustSection shows on how many words each transition of a merged machine rests.
func trustSection(result *merging.Result) page.Section {
	legend := page.Text("A transition's support is the number of times that the distinct words take it. " +
		"One that no word takes is undefined, and red. " +
		"A state whose label no word decides has a name that ends in a question mark.")
	return evidenceSection(legend, result.Machine, result.Support)
}

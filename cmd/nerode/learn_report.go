package main

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/cmd/internal/supervisor"
	"github.com/nerode/nerode/formats/outfile"
	"github.com/nerode/nerode/learners/samples"
	"github.com/nerode/nerode/props/page"
)

// reportContext is for the work on the report, which leaves out what it has no time for. An interrupt
// ends that work, but a run that was interrupted before gets some time for it.
func (l *learning) reportContext() context.Context {
	if l.reporting != nil {
		return l.reporting
	}
	l.reporting = l.cmd.Context()
	if l.reporting.Err() != nil {
		late, cancel := context.WithCancel(context.WithoutCancel(l.reporting))
		time.AfterFunc(lateWritingTime, cancel)
		l.reporting = late
	}
	return l.reporting
}

// writeReport writes the page of --report: the figures of the run, and then its working.
func (l *learning) writeReport(r *learned, source string) error {
	if l.reportPath == "" {
		return nil
	}
	defer supervisor.ShowStep(l.cmd.Context(), "making the report")()
	var figures strings.Builder
	if err := printFigures(&figures, r.abridged(), false); err != nil {
		return err
	}
	summary := page.Section{Blocks: []page.Block{
		page.Text(verdictSentence(r)),
		page.Code(strings.TrimSpace(figures.String())),
	}}
	report := page.Page{
		Title:    fmt.Sprintf("Learning %s with %s", source, l.learner),
		Sections: append([]page.Section{summary}, r.working...),
	}
	html, err := report.HTML(l.reportContext())
	if err != nil {
		return err
	}
	if err := outfile.WriteOrKeep(l.reportPath, html); err != nil || r.stop != nil {
		return err
	}
	return l.cmd.Context().Err() // an interrupt may have left the page unfinished
}

// source names what is learned from.
func (l *learning) source(target string) string {
	if l.box.command != "" {
		return "a black box"
	}
	if text, isPattern := l.in.pattern(target); isPattern {
		return fmt.Sprintf("the pattern %#.80q", text)
	}
	path := cmp.Or(target, l.samples)
	if !isFile(path) {
		return "standard input"
	}
	return filepath.Base(path)
}

func verdictSentence(r *learned) string {
	complaint := r.complaint()
	switch {
	case complaint != nil:
		text := complaint.Error() // which starts with a word of ours
		return strings.ToUpper(text[:1]) + text[1:] + "."
	case r.CorrectMeans != "":
		return "The result is correct, which means that it is " + r.CorrectMeans + "."
	case r.Correct != nil:
		return "The result is correct."
	}
	return "The run finished. The target cannot be seen, so the result is not compared with it."
}

func resultSection(target, result automata.Automaton) page.Section {
	figures := page.Figures{{Title: "Target", Automaton: target}, {Title: "Result", Automaton: result}}
	return page.Section{Heading: "The result", Blocks: []page.Block{figures}}
}

// supportSection shows on how many words each transition learned from samples rests.
func supportSection(result *samples.Result) page.Section {
	legend := page.Text("A transition's support is the number of checked words that no other path explains. " +
		"An unresolved transition is red.")
	return evidenceSection(legend, result.Machine, result.Support)
}

func evidenceSection(legend page.Text, m *automata.Machine, support [][]int) page.Section {
	return page.Section{Heading: "The evidence", Blocks: []page.Block{legend, supportTable(m, support)}}
}

// supportTable shows a count for each transition, and marks those that are missing.
func supportTable(m *automata.Machine, support [][]int) page.Table {
	table := page.Table{
		Title:   "Support, by state and symbol",
		Corner:  "state",
		Rows:    make([]page.Cell, m.Size()),
		Columns: page.Headings(m.Alphabet().Names()...),
	}
	for q := range m.Size() {
		table.Rows[q].Text = m.Name(q)
		for symbol := range m.Alphabet().Len() {
			if m.Next(q, symbol) == automata.None {
				table.Rows[q].Mark = page.Wrong
				table.Columns[symbol].Mark = page.Wrong
			}
		}
	}
	table.At = func(q, symbol int) page.Cell {
		cell := page.Cell{Text: strconv.Itoa(support[q][symbol])}
		if m.Next(q, symbol) == automata.None {
			cell.Mark = page.Wrong
		}
		return cell
	}
	return table
}

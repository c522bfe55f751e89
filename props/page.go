package props

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/base64"
	"errors"
	"fmt"
	"html/template"
	"time"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/formats"
	"github.com/nerode/nerode/learners"
)

//go:embed page.html
var pageSource string

// The limits of what the page shows.
const (
	maxShownRounds = 12
	maxShownStates = 40
	drawingTime    = 10 * time.Second
)

// A view is an automaton on the page: a picture if Graphviz is there, and a table.
type view struct {
	Title   string
	Picture template.URL
	Table   [][]string
}

type roundView struct {
	Number  int
	Size    int
	Witness *Witness
	Views   []view
	Hankel  [][]string
}

// page returns a report that needs no other file, and runs no script.
func (f *Failure) page(ctx context.Context) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, drawingTime)
	defer cancel()
	target := f.Fixture.Target
	data := struct {
		*Failure
		Case, Transcript string
		Views            []view
		Rounds           []roundView
		Omitted          int
		NoGraphviz       bool
	}{Failure: f, Case: f.Fixture.describe(), Transcript: f.transcript(), Omitted: max(0, len(f.outcome.rounds)-maxShownRounds)}
	pair := func(hypothesis automata.Automaton, w automata.Word) (views []view) {
		for i, a := range []automata.Automaton{target, hypothesis} {
			if a == nil || a.Size() > maxShownStates {
				continue
			}
			v := view{Title: [...]string{"Target", "Hypothesis"}[i], Table: tabulate(a)}
			var svg bytes.Buffer
			err := formats.Render(ctx, &svg, a, formats.SVG, formats.DOTOptions{Highlight: w})
			if data.NoGraphviz = errors.Is(err, formats.ErrNoGraphviz); err == nil {
				v.Picture = template.URL("data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(svg.Bytes()))
			}
			views = append(views, v)
		}
		return views
	}
	data.Views = pair(f.hypothesis(), f.word)
	for i, r := range f.outcome.rounds[:len(f.outcome.rounds)-data.Omitted] {
		shown := roundView{Number: i + 1, Size: r.hypothesis.Size(), Hankel: showHankel(ctx, target, r.basis)}
		var w automata.Word
		if c := r.counterexample; c != nil {
			got, _ := r.hypothesis.Value(c.Word)
			w, shown.Witness = append(automata.Word{}, c.Word...), &Witness{target.Alphabet().Format(c.Word), c.Value.String(), got.String()}
		}
		shown.Views = pair(r.hypothesis, w)
		data.Rounds = append(data.Rounds, shown)
	}
	page, err := template.New("page").Parse(pageSource)
	if err != nil {
		return nil, err
	}
	var html bytes.Buffer
	err = page.Execute(&html, data)
	return html.Bytes(), err
}

// tabulate has a row for each state and a column for each symbol.
func tabulate(a automata.Automaton) [][]string {
	m := modelOf(a)
	name := a.(interface{ Name(int) string }).Name
	table := [][]string{append([]string{"state", ""}, m.symbols...)}
	for q, state := range m.states {
		row := []string{name(q), ""}
		switch {
		case m.weighted():
			row[1] = "initial " + state.initial.String() + ", final " + state.final.String()
		case m.kind == automata.Moore:
			row[1] = state.label
		case m.kind == automata.DFA:
			row[1] = automata.DFAValue(state.label == "1").String()
		}
		if q == m.start && !m.weighted() && m.kind != automata.Semiautomaton {
			row[0] = "→ " + row[0]
		}
		for _, weights := range state.rows {
			row = append(row, fmt.Sprint(weights))
		}
		for symbol, to := range state.next {
			switch {
			case to == automata.None:
				row = append(row, "none")
			case m.kind == automata.Mealy:
				row = append(row, name(to)+" / "+state.outputs[symbol])
			default:
				row = append(row, name(to))
			}
		}
		table = append(table, row)
	}
	return table
}

// showHankel rebuilds from the target the matrix that a learner has shown.
func showHankel(ctx context.Context, target automata.Automaton, b *learners.Basis) [][]string {
	teacher, err := learners.Simulate(target, learners.Examples{})
	if err != nil || b == nil || len(b.Rows) == 0 || max(len(b.Rows), len(b.Columns)) > maxShownStates {
		return nil
	}
	matrix, err := hankelMatrix(context.WithoutCancel(ctx), teacher, *b)
	if err != nil {
		return nil
	}
	table := [][]string{{""}}
	for _, y := range b.Columns {
		table[0] = append(table[0], target.Alphabet().Format(y))
	}
	for i, x := range b.Rows {
		row := []string{target.Alphabet().Format(x)}
		for _, weight := range matrix[i].Elements(len(b.Columns)) {
			row = append(row, weight.String())
		}
		table = append(table, row)
	}
	return table
}

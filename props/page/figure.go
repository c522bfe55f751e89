package page

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
	"github.com/nerode/nerode/formats"
)

const (
	// Past either of these a picture is too much of a tangle to stand beside a table.
	// Parallel edges count as one, as they are drawn.
	maxDrawnStates = 40
	maxDrawnEdges  = 160

	// maxOpenRows is the longest table that is open under its picture. A longer one is
	// folded away until the reader asks for it.
	maxOpenRows = 12
)

// Figures are automata side by side, each as a picture and as a table. A figure whose
// automaton is nil is passed over.
type Figures []Figure

// A Figure is one automaton of [Figures].
type Figure struct {
	Title     string
	Automaton automata.Automaton
	// Word, if not nil, has its path drawn in red.
	Word automata.Word
	// States and Transitions are red in both the picture and the table.
	States      []int
	Transitions []automata.Transition

	repeated bool // the page shows it often, so its table is folded away
}

type figureView struct {
	Title   string
	Picture *picture
	Table   tableView
	Open    bool
}

func (figures Figures) view(g *gallery) blockView {
	var v blockView
	for _, f := range figures {
		if !isNil(f.Automaton) {
			v.Figures = append(v.Figures, f.view(g))
		}
	}
	return v
}

func isNil(a automata.Automaton) bool {
	return a == nil || a == (*automata.Machine)(nil) || a == (*automata.Weighted)(nil) || a == (*automata.Real)(nil)
}

func (f Figure) view(g *gallery) figureView {
	var table Table
	switch a := f.Automaton.(type) {
	case *automata.Machine:
		table = f.machineTable(a)
	case *automata.Weighted:
		table = f.weightTable(a.Name, exactRows(a))
	case *automata.Real:
		table = f.weightTable(a.Name, realRows(a))
	}
	open := len(table.Rows) <= maxOpenRows && !f.repeated
	return figureView{Title: f.Title, Picture: f.picture(g), Table: table.cut(), Open: open}
}

func (f Figure) picture(g *gallery) *picture {
	size := f.Automaton.Size()
	if size == 0 && f.Automaton.Kind() == automata.Multiplicity {
		return &picture{Note: "It has no states, so it gives every word the weight 0."}
	}
	if size == 0 {
		return &picture{Note: "It has no states."}
	}
	if size > maxDrawnStates {
		return noPicture(fmt.Sprintf("it has %d states, and at most %d are drawn", size, maxDrawnStates))
	}
	if edges := countEdges(f.Automaton); edges > maxDrawnEdges {
		return noPicture(fmt.Sprintf("it has %d edges, and at most %d are drawn", edges, maxDrawnEdges))
	}
	options := formats.DOTOptions{Highlight: f.Word, MarkedStates: f.States, MarkedTransitions: f.Transitions}
	return g.add(f.Automaton, options)
}

// countEdges counts the pairs of states that some symbol joins.
func countEdges(a automata.Automaton) int {
	type edge struct{ from, to int }
	edges := map[edge]bool{}
	switch a := a.(type) {
	case *automata.Machine:
		for i, to := range a.Table().Next {
			if to != automata.None {
				edges[edge{i / a.Alphabet().Len(), to}] = true
			}
		}
	case *automata.Weighted:
		for _, matrix := range a.Weights().Matrices {
			for from, row := range matrix {
				for to := range row.Len() {
					if !row.At(to).IsZero() {
						edges[edge{from, to}] = true
					}
				}
			}
		}
	case *automata.Real:
		for _, matrix := range a.Weights().Matrices {
			for from := range a.Size() {
				for to, weight := range matrix.RawRowView(from) {
					if weight != 0 {
						edges[edge{from, to}] = true
					}
				}
			}
		}
	}
	return len(edges)
}

// machineTable has a row for each state and a column for each symbol.
func (f Figure) machineTable(m *automata.Machine) Table {
	t := Table{Corner: "state", Rows: make([]Cell, m.Size()), Columns: symbolHeadings(m.Alphabet())}
	for q := range t.Rows {
		t.Rows[q].Text = describeState(m, q)
	}
	red := map[automata.Transition]bool{}
	for _, transition := range f.Transitions {
		red[transition] = true
		mark(t.Rows, transition.State, Wrong)
		mark(t.Columns, transition.Symbol, Wrong)
	}
	for _, q := range f.States {
		mark(t.Rows, q, Wrong)
	}
	t.At = func(q, symbol int) Cell {
		isRed := red[automata.Transition{State: q, Symbol: symbol}]
		return Cell{describeTransition(m, q, symbol), wrongIf(isRed)}
	}
	return t
}

// mark marks heading i, if there is one.
func mark(headings []Cell, i int, m Mark) {
	if i >= 0 && i < len(headings) {
		headings[i].Mark = m
	}
}

func symbolHeadings(alphabet automata.Alphabet) []Cell {
	headings := make([]Cell, alphabet.Len())
	for symbol := range headings {
		headings[symbol].Text = alphabet.Format(automata.Word{symbol})
	}
	return headings
}

func describeState(m *automata.Machine, q int) string {
	text := m.Name(q)
	if q == m.Start() {
		text = "→ " + text
	}
	if m.Kind() == automata.DFA || m.Kind() == automata.Moore {
		text += " / " + m.ValueFrom(q, nil).String()
	}
	return text
}

func describeTransition(m *automata.Machine, q, symbol int) string {
	to := m.Next(q, symbol)
	switch {
	case to == automata.None && m.Kind() == automata.Semiautomaton:
		return "(unresolved)"
	case to == automata.None:
		return "(none)"
	case m.Kind() == automata.Mealy:
		return m.Name(to) + " / " + m.EdgeOutput(q, symbol)
	}
	return m.Name(to)
}

// A weightRow gives the text of a weight for each state.
type weightRow func(q int) string

// weightRows are the rows of a multiplicity automaton over any field.
type weightRows struct {
	initial, final weightRow
	leaving        func(q, symbol int) weightRow
}

func exactRows(a *automata.Weighted) weightRows {
	w := a.Weights()
	row := func(v field.Vector) weightRow {
		return func(q int) string { return v.At(q).String() }
	}
	return weightRows{row(w.Initial), row(w.Final), func(q, symbol int) weightRow { return row(w.Matrices[symbol][q]) }}
}

// realDigits lets a table of real weights fit beside another. An automaton's file has them all.
const realDigits = 6

func realRows(a *automata.Real) weightRows {
	w := a.Weights()
	row := func(v []float64) weightRow {
		return func(q int) string { return strconv.FormatFloat(v[q], 'g', realDigits, 64) }
	}
	leaving := func(q, symbol int) weightRow { return row(w.Matrices[symbol].RawRowView(q)) }
	return weightRows{row(w.Initial), row(w.Final), leaving}
}

// weightTable has a column for each state. Its rows are the initial and final vectors,
// and then the weights that leave each state on each symbol.
func (f Figure) weightTable(name func(q int) string, w weightRows) Table {
	if f.Automaton.Size() == 0 {
		return Table{}
	}
	alphabet := f.Automaton.Alphabet()
	t := Table{Corner: "state", Rows: Headings("initial", "final")}
	rows := []weightRow{w.initial, w.final}
	for q := range f.Automaton.Size() {
		t.Columns = append(t.Columns, Cell{name(q), wrongIf(slices.Contains(f.States, q))})
		for symbol := range alphabet.Len() {
			heading := fmt.Sprintf("from %s on %s", name(q), alphabet.Format(automata.Word{symbol}))
			isRed := slices.Contains(f.Transitions, automata.Transition{State: q, Symbol: symbol})
			t.Rows = append(t.Rows, Cell{heading, wrongIf(isRed)})
			rows = append(rows, w.leaving(q, symbol))
		}
	}
	t.At = func(i, q int) Cell { return Cell{rows[i](q), t.Rows[i].Mark} }
	return t
}

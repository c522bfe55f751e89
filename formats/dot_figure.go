package formats

import (
	"fmt"
	"strconv"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
)

// An arc is an edge to draw. Its target is None if it is unresolved.
type arc struct {
	symbol, to int
	output     string
}

// A figure is what is drawn of any kind of automaton.
type figure struct {
	automata.Automaton
	name   func(q int) string
	output func(q int) (text string, final bool)
	starts []arc
	arcs   func(q int) []arc // valid until the next call
}

func newFigure(a automata.Automaton, undefined bool) (figure, error) {
	switch a := a.(type) {
	case *automata.Machine:
		return machineFigure(a, undefined), nil
	case *automata.Weighted:
		return weightedFigure(a), nil
	case *automata.Real:
		return realFigure(a, formatReal), nil
	}
	return figure{}, fmt.Errorf("cannot write a %T", a)
}

func machineFigure(m *automata.Machine, undefined bool) figure {
	f := figure{Automaton: m, name: m.Name}
	f.output = func(q int) (string, bool) { return m.StateOutput(q), m.Accepts(q) }
	if m.Start() != automata.None {
		f.starts = []arc{{to: m.Start()}}
	}
	var arcs []arc
	f.arcs = func(q int) []arc {
		arcs = arcs[:0]
		for symbol := range m.Alphabet().Len() {
			to := m.Next(q, symbol)
			output := m.EdgeOutput(q, symbol)
			if to == automata.None && m.Kind() == automata.Mealy {
				output = "?"
			}
			if to != automata.None || undefined || m.Kind() == automata.Semiautomaton {
				arcs = append(arcs, arc{symbol, to, output})
			}
		}
		return arcs
	}
	return f
}

func weightedFigure(a *automata.Weighted) figure {
	w := a.Weights()
	shown := func(weight field.Element) string {
		if weight.IsZero() || weight.Equal(w.Field.Int(1)) {
			return ""
		}
		return weight.String()
	}
	appendRow := func(arcs []arc, symbol int, row field.Vector) []arc {
		for to, weight := range row.Elements(row.Len()) {
			if !weight.IsZero() {
				arcs = append(arcs, arc{symbol, to, shown(weight)})
			}
		}
		return arcs
	}
	return figure{
		Automaton: a,
		name:      a.Name,
		starts:    appendRow(nil, 0, w.Initial),
		output:    func(q int) (string, bool) { return shown(w.Final.At(q)), !w.Final.At(q).IsZero() },
		arcs: func(q int) (arcs []arc) {
			for symbol, rows := range w.Matrices {
				arcs = appendRow(arcs, symbol, rows[q])
			}
			return arcs
		},
	}
}

func realFigure(a *automata.Real, format func(float64) string) figure {
	w := a.Weights()
	shown := func(weight float64) string {
		if weight == 0 || weight == 1 {
			return ""
		}
		return format(weight)
	}
	appendRow := func(arcs []arc, symbol int, row []float64) []arc {
		for to, weight := range row {
			if weight != 0 {
				arcs = append(arcs, arc{symbol, to, shown(weight)})
			}
		}
		return arcs
	}
	return figure{
		Automaton: a,
		name:      a.Name,
		starts:    appendRow(nil, 0, w.Initial),
		output:    func(q int) (string, bool) { return shown(w.Final[q]), w.Final[q] != 0 },
		arcs: func(q int) (arcs []arc) {
			for symbol, m := range w.Matrices {
				arcs = appendRow(arcs, symbol, m.RawRowView(q))
			}
			return arcs
		},
	}
}

// pictureDigits keeps a real weight short enough to stand beside its edge.
const pictureDigits = 3

func roundReal(weight float64) string { return strconv.FormatFloat(weight, 'g', pictureDigits, 64) }

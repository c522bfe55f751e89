package formats

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/formats/internal/dot"
)

// A picture is DOT for looking at. It merges parallel edges, and does not read back.
type picture struct {
	*dotWriter
	hidden []bool  // by state
	shaded [][]int // closed components

	abridged int // how many labels have been cut short
}

// A bundle is the arcs from one state to another that are drawn as one edge.
type bundle struct {
	to       int
	arcs     []arc
	coloured bool
}

func newPicture(w *dotWriter) *picture {
	if a, isReal := w.Automaton.(*automata.Real); isReal {
		w.figure = realFigure(a, roundReal)
	}
	p := &picture{dotWriter: w, hidden: make([]bool, w.figure.Size())}
	m, isMachine := w.Automaton.(*automata.Machine)
	if !w.Tidy || !isMachine {
		return p
	}
	for _, component := range m.ClosedComponents() {
		switch {
		case len(component) == 1 && p.canHide(m, component[0]):
			p.hidden[component[0]] = true
		case len(component) < m.Size():
			p.shaded = append(p.shaded, component)
		}
	}
	return p
}

// canHide reports whether a state that no transition leaves is a sink of no interest.
// It stays if it accepts or has an output of its own, is the start, or is in colour.
func (p *picture) canHide(m *automata.Machine, q int) bool {
	if m.Kind() == automata.Moore || m.Kind() == automata.Semiautomaton {
		return false
	}
	return len(p.arcs(q)) > 0 && !m.Accepts(q) && q != m.Start() && !p.colours.states[q]
}

// bundles returns the edges that leave q. Marked transitions get an edge of their own,
// so that no other symbol is in colour.
func (p *picture) bundles(q int) []bundle {
	type key struct {
		to     int
		marked bool
	}
	var bundles []bundle
	index := map[key]int{}
	for _, a := range p.arcs(q) {
		if p.hidden[q] || a.to != automata.None && p.hidden[a.to] {
			continue
		}
		k := key{a.to, p.colours.isMarked(q, a)}
		if _, known := index[k]; !known {
			index[k] = len(bundles)
			bundles = append(bundles, bundle{to: a.to})
		}
		b := &bundles[index[k]]
		b.arcs = append(b.arcs, a)
		b.coloured = b.coloured || p.colours.hasArc(q, a)
	}
	return bundles
}

// successors lists, for each state, the targets of the edges that are drawn from it.
func (p *picture) successors() [][]int {
	successors := make([][]int, p.figure.Size())
	for q := range successors {
		for _, b := range p.bundles(q) {
			successors[q] = append(successors[q], b.to)
		}
	}
	return successors
}

func (p *picture) write() error { return p.writeIn(chooseLayout(p.successors())) }

func (p *picture) writeIn(l layout) error {
	p.WriteString(preamble)
	fmt.Fprintf(p, "  %s=%q;\n", keyKind, pictureKind)
	if l == springs {
		p.WriteString(springAttributes(p.figure.Size(), p.charactersPerState()))
	}
	p.shade(l)
	p.states()
	for q := range p.figure.Size() {
		p.edges(q, l)
	}
	if l == springs {
		p.WriteString(`  edge [color=black, penwidth="3"];` + "\n") // or the start is lost among the edges
	}
	p.startArrows()
	p.WriteString("}\n")
	if err := p.Flush(); err != nil {
		return err
	}
	if p.abridged > 0 {
		p.notef("the picture is crowded, so %d of its labels stop after %d lines; an SVG shows more under the pointer",
			p.abridged, maxSpringLines)
	}
	return nil
}

// charactersPerState measures the edges' labels in the spring layout.
func (p *picture) charactersPerState() float64 {
	characters := 0
	for q := range p.figure.Size() {
		for _, b := range p.bundles(q) {
			characters += utf8.RuneCountInString(abridge(p.label(b)))
		}
	}
	return float64(characters) / float64(p.figure.Size())
}

// maxSpringLines bounds a label in the spring layout, which sets no room aside for it.
const maxSpringLines = 3

func abridge(label string) string {
	lines := strings.SplitAfterN(label, "\n", maxSpringLines+1)
	if len(lines) <= maxSpringLines {
		return label
	}
	return strings.Join(lines[:maxSpringLines], "") + "…"
}

// shade puts a box behind each closed component, or fills its states in a layout that has no boxes.
func (p *picture) shade(l layout) {
	const shade = `"#e7f0fa"`
	for i, component := range p.shaded {
		if l == layered {
			fmt.Fprintf(p, "  subgraph cluster_%d {\n", i)
			p.WriteString(`    style="rounded,filled"; color=` + shade + `; label="closed"; fontsize="10";` + "\n   ")
		} else {
			p.WriteString("  {\n    node [style=filled, fillcolor=" + shade + "];\n   ")
		}
		for _, q := range component {
			p.writeAll(" ", p.ids[q], ";")
		}
		p.WriteString("\n  }\n")
	}
}

// states draws the states that are not hidden, and names the others in a caption.
func (p *picture) states() {
	var sinks []string
	for q, hidden := range p.hidden {
		if hidden {
			sinks = append(sinks, p.name(q))
			continue
		}
		output, final := p.output(q)
		if p.Kind() == automata.Moore {
			p.node(q, labelled(recordField(p.name(q))+"|"+recordField(output))+", shape=Mrecord")
		} else {
			p.node(q, circleAttributes(shown(p.name(q)), shown(output), final))
		}
	}
	if sinks != nil {
		p.writeAll(`  fontsize="10"; `, labelled(shown("hidden sinks: "+strings.Join(sinks, ", "))), ";\n")
	}
}

func recordField(text string) string { return dot.Escape(shorten(text, maxShown), true) }

// edges draws the edges that leave q. Its unresolved transitions lead to a question mark
// of its own, since edges from every state to a single one would cross the whole picture.
func (p *picture) edges(q int, l layout) {
	questionMark := unresolvedID + strconv.Itoa(q)
	unresolved := false
	for _, b := range p.bundles(q) {
		unresolved = unresolved || b.to == automata.None
		label := p.label(b)
		attributes := labelled(dot.Escape(label, false))
		if l == springs && abridge(label) != label {
			attributes = labelled(dot.Escape(abridge(label), false)) + ", labeltooltip=" + tooltip(label)
			p.abridged++
		}
		p.edge(q, b.to, questionMark, attributes, b.coloured)
	}
	if unresolved {
		p.questionMark(questionMark)
	}
}

// tooltip quotes a text for an attribute whose backslashes Graphviz undoes twice.
func tooltip(text string) string {
	return `"` + dot.Escape(strings.ReplaceAll(text, `\`, `\\`), false) + `"`
}

// label gives each output of a bundle a line, with the symbols that have it.
func (p *picture) label(b bundle) string {
	const maxLabel = 10 * maxShown // bytes
	var outputs []string
	inputs := map[string][]string{}
	for _, a := range b.arcs {
		if inputs[a.output] == nil {
			outputs = append(outputs, a.output)
		}
		inputs[a.output] = append(inputs[a.output], shorten(p.Alphabet().Name(a.symbol), maxShown))
	}
	lines := make([]string, len(outputs))
	for i, output := range outputs {
		lines[i] = wrap(inputs[output])
		if p.Kind() == automata.Mealy {
			lines[i] += " / " + shorten(output, maxShown)
		} else if output != "" {
			lines[i] += ": " + shorten(output, maxShown)
		}
	}
	return shorten(strings.Join(lines, "\n"), maxLabel)
}

// wrap lists symbols between commas, in lines.
func wrap(symbols []string) string {
	const maxWidth = 30 // characters, or else labels push the states far apart
	var list strings.Builder
	width := 0
	for i, symbol := range symbols {
		switch {
		case i == 0:
		case width+len(", ")+len(symbol) > maxWidth:
			list.WriteString(",\n")
			width = 0
		default:
			list.WriteString(", ")
			width += len(", ")
		}
		list.WriteString(symbol)
		width += len(symbol)
	}
	return list.String()
}

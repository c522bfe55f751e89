package formats

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
	"github.com/nerode/nerode/formats/internal/dot"
)

// DOTOptions change how an automaton is drawn.
type DOTOptions struct {
	// Highlight, if not nil, is a word whose path is drawn in colour.
	Highlight automata.Word
	// MarkedStates and MarkedTransitions are drawn in colour too. In a multiplicity
	// automaton a transition is every edge that leaves its state on its symbol.
	MarkedStates      []int
	MarkedTransitions []automata.Transition
	// Tidy makes a picture for looking at, which cannot be read back: it merges
	// parallel edges, hides sinks and shades closed components.
	Tidy bool

	merged bool // only merges parallel edges, as every rendered picture does
}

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

func machineFigure(m *automata.Machine) figure {
	f := figure{Automaton: m, name: m.Name, output: func(q int) (string, bool) { return m.StateOutput(q), m.Accepts(q) }}
	if m.Start() != automata.None {
		f.starts = []arc{{to: m.Start()}}
	}
	var arcs []arc
	f.arcs = func(q int) []arc {
		arcs = arcs[:0]
		for symbol := range m.Alphabet().Len() {
			if to := m.Next(q, symbol); to != automata.None || m.Kind() == automata.Semiautomaton {
				arcs = append(arcs, arc{symbol, to, m.EdgeOutput(q, symbol)})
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
		Automaton: a, name: a.Name, starts: appendRow(nil, 0, w.Initial),
		output: func(q int) (string, bool) { return shown(w.Final.At(q)), !w.Final.At(q).IsZero() },
		arcs: func(q int) (arcs []arc) {
			for symbol, rows := range w.Matrices {
				arcs = appendRow(arcs, symbol, rows[q])
			}
			return arcs
		},
	}
}

// WriteDOT writes an automaton as a Graphviz graph. Unless it is tidy, it reads
// back without loss, and AALpy and LearnLib can load the kinds that they have.
func WriteDOT(out io.Writer, a automata.Automaton, o DOTOptions) error {
	w := &dotWriter{Writer: bufio.NewWriterSize(out, 1<<16), DOTOptions: o}
	switch a := a.(type) {
	case *automata.Machine:
		w.figure = machineFigure(a)
	case *automata.Weighted:
		w.figure = weightedFigure(a)
	default:
		return fmt.Errorf("cannot write a %T", a)
	}
	if err := a.Alphabet().Check(o.Highlight); err != nil {
		return err
	}
	if err := w.indexMarked(); err != nil {
		return err
	}
	w.chooseIDs()
	w.tracePath()
	w.header()
	hidden := make([]bool, a.Size())
	if o.Tidy {
		w.tidyStates(hidden)
	}
	for q := range a.Size() {
		if !hidden[q] {
			w.node(q)
		}
	}
	for q := range a.Size() {
		if o.Tidy || o.merged {
			w.tidyEdges(q, hidden)
			continue
		}
		for _, arc := range w.arcs(q) {
			label, exact := w.edgeLabel(arc)
			w.edge(q, arc.to, quote(dot.Escape(label, false))+exact, w.onPath[step{q, arc}] || w.isMarked(q, arc))
		}
	}
	w.marks()
	w.WriteString("}\n")
	return w.Flush()
}

// A dotWriter leaves errors to Flush.
type dotWriter struct {
	*bufio.Writer
	DOTOptions
	figure
	ids        []string
	onPath     map[step]bool
	reached    map[int]bool // where the highlighted word ends
	visited    map[int]bool
	unresolved bool

	markedStates      map[int]bool
	markedTransitions map[automata.Transition]bool
}

type step struct {
	from int
	arc
}

const highlight = `, color="#d1242f", fontcolor="#d1242f", penwidth=2`

// chooseIDs uses names where it can. AALpy reads only bare words as ids, and
// LearnLib no numbers.
func (w *dotWriter) chooseIDs() {
	w.ids = make([]string, w.figure.Size())
	for q := range w.ids {
		name := w.name(q)
		if !isBareID(name) {
			for q := range w.ids {
				w.ids[q] = "s" + strconv.Itoa(q)
			}
			return
		}
		w.ids[q] = name
	}
}

// indexMarked checks the marked states and transitions, and makes sets of them.
func (w *dotWriter) indexMarked() error {
	isState := func(q int) bool { return q >= 0 && q < w.figure.Size() }
	w.markedStates = map[int]bool{}
	for _, q := range w.MarkedStates {
		if !isState(q) {
			return fmt.Errorf("cannot mark state %d of %d", q, w.figure.Size())
		}
		w.markedStates[q] = true
	}
	w.markedTransitions = map[automata.Transition]bool{}
	for _, t := range w.MarkedTransitions {
		if !isState(t.State) || t.Symbol < 0 || t.Symbol >= w.Alphabet().Len() {
			return fmt.Errorf("cannot mark the transition of state %d on symbol %d: there is none", t.State, t.Symbol)
		}
		w.markedTransitions[t] = true
	}
	return nil
}

func (w *dotWriter) isMarked(from int, a arc) bool {
	return w.markedTransitions[automata.Transition{State: from, Symbol: a.symbol}]
}

func (w *dotWriter) tracePath() {
	if w.Highlight == nil {
		return
	}
	w.onPath, w.reached, w.visited = map[step]bool{}, map[int]bool{}, map[int]bool{}
	for _, start := range w.starts {
		w.reached[start.to], w.visited[start.to] = true, true
	}
	for _, symbol := range w.Highlight {
		next := map[int]bool{}
		for q := range w.reached {
			for _, arc := range w.arcs(q) {
				if arc.symbol == symbol && arc.to != automata.None {
					w.onPath[step{q, arc}], next[arc.to], w.visited[arc.to] = true, true, true
				}
			}
		}
		w.reached = next
	}
}

// isBareID reports whether a name can be a node's id without quotes.
func isBareID(name string) bool {
	const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	if name == "" || len(name) > maxPlain || dot.IsKeyword(name) {
		return false
	}
	return strings.Contains(letters, name[:1]) && strings.Trim(name, letters+"_0123456789") == ""
}

const preamble = `digraph automaton {
  rankdir=LR;
  fontname=Helvetica;
  node [fontname=Helvetica];
  edge [fontname=Helvetica, fontsize=12];
`

func (w *dotWriter) header() {
	w.WriteString(preamble)
	if w.Tidy {
		fmt.Fprintf(w, "  %s=%q;\n", keyKind, pictureKind)
		return
	}
	symbols := w.Alphabet().Names()
	for i, name := range symbols {
		symbols[i] = encode(name)
	}
	fmt.Fprintf(w, "  %s=%q;\n  %s=%s;\n", keyKind, w.Kind(), keyAlphabet, quote(strings.Join(symbols, " ")))
	if a, ok := w.Automaton.(*automata.Weighted); ok {
		fmt.Fprintf(w, "  %s=%q;\n", keyField, a.Field())
	}
}

// maxPlain is the longest text that a label shows whole.
const maxPlain = 200

// quote puts escaped text in quotes. Graphviz limits the length of one string,
// and only encoded text, which has no escapes to cut through, gets that long.
func quote(text string) string {
	const piece = 16000
	var pieces []string
	for len(text) > piece && !strings.Contains(text, `\`) {
		pieces, text = append(pieces, `"`+text[:piece]+`" + `), text[piece:]
	}
	return strings.Join(pieces, "") + `"` + text + `"`
}

// plain reports whether a label gives the text back as it is.
func plain(text, reserved string) bool {
	return text != "" && len(text) <= maxPlain && text == strings.TrimSpace(text) &&
		!strings.ContainsFunc(text, func(r rune) bool { return !strconv.IsGraphic(r) || strings.ContainsRune(reserved, r) })
}

// join makes a label of two parts, and the attributes that it needs to be read
// back. The second part is left out if there is no divider.
func (w *dotWriter) join(key, first, divider, second string) (label, exact string) {
	label = shorten(first)
	if w.Kind() == automata.Multiplicity && second == "" {
		second = "1"
	} else if divider != "" {
		label += divider + shorten(second)
	}
	reserved := strings.TrimSpace(divider)
	if plain(first, reserved) && (divider == "" || plain(second, "")) {
		return label, ""
	}
	exact = ", " + key + "=" + quote(encode(first))
	if divider != "" {
		exact += ", " + keyOutput + "=" + quote(encode(second))
	}
	return label, exact
}

func shorten(text string) string {
	if len(text) <= maxPlain {
		return text
	}
	return strings.ToValidUTF8(text[:maxPlain], "") + "…"
}

func (w *dotWriter) node(q int) {
	divider, _ := dividers(w.Kind())
	output, final := w.output(q)
	if w.Kind() == automata.Multiplicity && !final {
		divider = ""
	}
	label, exact := w.join(keyName, w.name(q), divider, output)
	shape := "circle"
	switch {
	case w.Kind() == automata.Moore:
		shape, label = "Mrecord", dot.Escape(shorten(w.name(q)), true)+"|"+dot.Escape(shorten(output), true)
	case final:
		shape = "doublecircle"
		fallthrough
	default:
		label = dot.Escape(label, false)
	}
	w.WriteString("  " + w.ids[q] + " [label=" + quote(label) + ", shape=" + shape + exact)
	if w.visited[q] || w.markedStates[q] {
		w.WriteString(highlight)
	}
	if w.reached[q] {
		w.WriteString(`, style=filled, fillcolor="#ffebe9"`)
	}
	w.WriteString("];\n")
}

func (w *dotWriter) edgeLabel(a arc) (label, exact string) {
	_, divider := dividers(w.Kind())
	if w.Kind() == automata.Multiplicity {
		divider += " "
	}
	return w.join(keyInput, w.Alphabet().Name(a.symbol), divider, a.output)
}

func (w *dotWriter) edge(from, to int, label string, lit bool) {
	id := unresolvedID
	if to != automata.None {
		id = w.ids[to]
	} else {
		w.unresolved, label = true, label+", style=dashed"
	}
	if lit {
		label += highlight
	}
	for _, part := range [...]string{"  ", w.ids[from], " -> ", id, " [label=", label, "];\n"} {
		w.WriteString(part)
	}
}

// marks draws the nodes that are not states.
func (w *dotWriter) marks() {
	for i, start := range w.starts {
		fmt.Fprintf(w, "  %s%d [label=\"\", shape=none, width=0, height=0];\n  %[1]s%[2]d -> %s", startPrefix, i, w.ids[start.to])
		if start.output != "" {
			w.WriteString(" [label=" + quote(start.output) + "]")
		}
		w.WriteString(";\n")
	}
	if w.unresolved {
		w.WriteString("  " + unresolvedID + " [label=\"?\", shape=none];\n")
	}
}

package formats

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/nerode/nerode/automata"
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
	// Undefined draws a machine's missing transitions as a semiautomaton's always are: dashed,
	// and to a question mark. Nerode reads them back as missing, and other tools do not.
	Undefined bool
	// Dialect says whose reader to suit where no label suits both. The default is
	// [AALpy]. Pictures, tidy or rendered, have no dialect.
	Dialect Dialect
	// Note, if not nil, is told of the names that the dialect's tool will not read as
	// they are, and of labels that a crowded picture cuts short.
	Note func(string)
}

func (o DOTOptions) notef(format string, args ...any) {
	if o.Note != nil {
		o.Note(fmt.Sprintf(format, args...))
	}
}

// WriteDOT writes an automaton as a Graphviz graph. Unless it is tidy, it reads back
// without loss, and AALpy and LearnLib load the kinds that they have: see [Dialect].
func WriteDOT(out io.Writer, a automata.Automaton, o DOTOptions) error {
	w, err := newDOTWriter(out, a, o)
	if err != nil {
		return err
	}
	if o.Tidy {
		return newPicture(w).write()
	}
	return w.writeWhole()
}

// A dotWriter writes the statements that whole files and pictures share, and leaves
// errors to Flush. It gives each statement a line, as AALpy needs, and quotes every
// number, as LearnLib does.
type dotWriter struct {
	*bufio.Writer
	DOTOptions
	figure
	colours *colouring
	ids     []string
}

func newDOTWriter(out io.Writer, a automata.Automaton, o DOTOptions) (*dotWriter, error) {
	f, err := newFigure(a, o.Undefined)
	if err != nil {
		return nil, err
	}
	if err := o.Dialect.check(); err != nil {
		return nil, err
	}
	colours, err := newColouring(f, o)
	if err != nil {
		return nil, err
	}
	return &dotWriter{
		Writer:     bufio.NewWriterSize(out, streamBuffer),
		DOTOptions: o,
		figure:     f,
		colours:    colours,
		ids:        nodeIDs(f),
	}, nil
}

// nodeIDs returns the states' names if all can be ids, and otherwise s0, s1 and so on.
// AALpy reads only bare words as ids, and LearnLib no numbers.
func nodeIDs(f figure) []string {
	ids := make([]string, f.Size())
	allBare := true
	for q := range ids {
		ids[q] = f.name(q)
		allBare = allBare && isBareID(ids[q])
	}
	if !allBare {
		for q := range ids {
			ids[q] = "s" + strconv.Itoa(q)
		}
	}
	return ids
}

// isBareID reports whether a name can be a node's id without quotes.
func isBareID(name string) bool {
	const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	if name == "" || len(name) > maxShown || dot.IsKeyword(name) {
		return false
	}
	// AALpy looks for these words anywhere in a line.
	if strings.Contains(name, startPrefix) || strings.Contains(name, acceptingShape) {
		return false
	}
	return strings.Contains(letters, name[:1]) && strings.Trim(name, letters+"_0123456789") == ""
}

const preamble = `digraph automaton {
  rankdir=LR;
  fontname=Helvetica;
  node [fontname=Helvetica];
  edge [fontname=Helvetica, fontsize="12"];
`

// writeWhole writes every state and transition, and all that it takes to read them back.
func (w *dotWriter) writeWhole() error {
	labels := newLabeller(w.figure, w.Dialect)
	w.WriteString(preamble)
	w.declare()
	for q := range w.figure.Size() {
		w.node(q, labels.state(q))
	}
	unresolved := false
	for q := range w.figure.Size() {
		for _, a := range w.arcs(q) {
			unresolved = unresolved || a.to == automata.None
			w.edge(q, a.to, unresolvedID, labels.arc(a), w.colours.hasArc(q, a))
		}
	}
	w.startArrows()
	if unresolved {
		w.questionMark(unresolvedID)
	}
	w.WriteString("}\n")
	if err := w.Flush(); err != nil {
		return err
	}
	labels.report(w.DOTOptions)
	return nil
}

func (w *dotWriter) declare() {
	symbols := w.Alphabet().Names()
	for i, name := range symbols {
		symbols[i] = encode(name)
	}
	fmt.Fprintf(w, "  %s=%q;\n", keyKind, w.Kind())
	fmt.Fprintf(w, "  %s=%s;\n", keyAlphabet, quoteEncoded(strings.Join(symbols, " ")))
	switch a := w.Automaton.(type) {
	case *automata.Weighted:
		fmt.Fprintf(w, "  %s=%q;\n", keyField, a.Field())
	case *automata.Real:
		fmt.Fprintf(w, "  %s=%q;\n", keyField, automata.RealField)
	}
	if w.Kind() == automata.Moore && w.Dialect != LearnLib {
		w.WriteString("  // These outputs are for AALpy. " +
			"LearnLib finds them only after nerode convert --dialect learnlib.\n")
	}
}

// quoteEncoded puts the results of [encode] in quotes. It continues a long string on
// further lines, since Graphviz takes under 16 KB at a stretch, and LearnLib has no +.
func quoteEncoded(text string) string {
	const stretch = 16000
	var lines []string
	for len(text) > stretch {
		lines = append(lines, text[:stretch])
		text = text[stretch:]
	}
	return `"` + strings.Join(append(lines, text), "\\\n") + `"`
}

func (w *dotWriter) writeAll(parts ...string) {
	for _, part := range parts {
		w.WriteString(part)
	}
}

func (w *dotWriter) node(q int, attributes string) {
	w.writeAll("  ", w.ids[q], " [", attributes, w.colours.ofState(q), "];\n")
}

// edge writes an edge to a state, or if to is None, a dashed one to the node questionMark.
func (w *dotWriter) edge(from, to int, questionMark, attributes string, coloured bool) {
	target := questionMark
	if to == automata.None {
		attributes += ", style=dashed"
	} else {
		target = w.ids[to]
	}
	if coloured {
		attributes += inColour
	}
	w.writeAll("  ", w.ids[from], " -> ", target, " [", attributes, "];\n")
}

func (w *dotWriter) questionMark(id string) {
	w.writeAll("  ", id, ` [label="?", shape=none, width="0", height="0"];`, "\n")
}

func (w *dotWriter) startArrows() {
	for i, start := range w.starts {
		id := startPrefix + strconv.Itoa(i)
		w.writeAll("  ", id, ` [label="", shape=none, width="0", height="0"];`, "\n")
		w.writeAll("  ", id, " -> ", w.ids[start.to])
		if start.output != "" {
			w.writeAll(" [", labelled(shown(start.output)), exactWeight(start.output), "]")
		}
		w.WriteString(";\n")
	}
}

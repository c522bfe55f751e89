package formats

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/formats/internal/dot"
)

// tidyStates hides the sinks of a machine and shades its other closed components.
// A sink is a state that only loops. It stays if it accepts or has an output of its
// own, is the start, or is highlighted or marked.
func (w *dotWriter) tidyStates(hidden []bool) {
	m, ok := w.Automaton.(*automata.Machine)
	if !ok {
		return
	}
	var sinks []string
	for i, component := range m.ClosedComponents() {
		if q := component[0]; len(component) == 1 && len(w.arcs(q)) > 0 && m.Kind() != automata.Moore && m.Kind() != automata.Semiautomaton &&
			!m.Accepts(q) && q != m.Start() && !w.visited[q] && !w.markedStates[q] {
			hidden[q], sinks = true, append(sinks, w.name(q))
		} else if len(component) < m.Size() {
			fmt.Fprintf(w, "  subgraph cluster_%d {\n    style=\"rounded,filled\"; color=\"#e7f0fa\"; label=\"closed\"; fontsize=10;\n   ", i)
			for _, q := range component {
				w.WriteString(" " + w.ids[q] + ";")
			}
			w.WriteString("\n  }\n")
		}
	}
	if sinks != nil {
		fmt.Fprintf(w, "  fontsize=10; label=%s;\n", quote(dot.Escape(shorten("hidden sinks: "+strings.Join(sinks, ", ")), false)))
	}
}

// tidyEdges draws one edge to each successor of q, with a line for each output.
// Marked transitions get an edge of their own, so that no other symbol is in colour.
func (w *dotWriter) tidyEdges(q int, hidden []bool) {
	arcs := slices.Clone(w.arcs(q))
	for len(arcs) > 0 {
		to := arcs[0].to
		marked := w.isMarked(q, arcs[0])
		var (
			outputs []string
			inputs  = map[string][]string{}
			lit     = marked
		)
		arcs = slices.DeleteFunc(arcs, func(a arc) bool {
			merged := a.to == to && w.isMarked(q, a) == marked
			if merged {
				if inputs[a.output] == nil {
					outputs = append(outputs, a.output)
				}
				inputs[a.output] = append(inputs[a.output], shorten(w.Alphabet().Name(a.symbol)))
				lit = lit || w.onPath[step{q, a}]
			}
			return merged
		})
		if hidden[q] || to != automata.None && hidden[to] {
			continue
		}
		lines := make([]string, len(outputs))
		for i, output := range outputs {
			lines[i] = wrap(inputs[output])
			if w.Kind() == automata.Mealy {
				lines[i] += " / " + shorten(output)
			} else if output != "" {
				lines[i] += ": " + shorten(output)
			}
		}
		label := strings.Join(lines, "\n")
		if limit := 10 * maxPlain; len(label) > limit {
			label = strings.ToValidUTF8(label[:limit], "") + "…"
		}
		w.edge(q, to, quote(dot.Escape(label, false)), lit)
	}
}

// wrap lists symbols between commas, in lines.
func wrap(symbols []string) string {
	const maxWidth = 30 // characters, or else labels push the states far apart
	list, width := symbols[0], len(symbols[0])
	for _, symbol := range symbols[1:] {
		width += len(", ") + len(symbol)
		if width > maxWidth {
			list += ",\n" + symbol
			width = len(symbol)
		} else {
			list += ", " + symbol
		}
	}
	return list
}

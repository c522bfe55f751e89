package formats

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/formats/internal/dot"
)

// A drawing is a graph whose nodes are sorted into states and mere marks.
type drawing struct {
	ReadOptions
	states []dot.Node
	edges  []dot.Edge // between states, by their index in states
	arrows []dot.Edge // from marks to states
	exits  []int      // the states with an arrow to a mark
	// name is the graph's id, and title its label.
	name, title string
	// root is the id of the node that the graph names as its root, if it names one.
	root string
	// hasToolArrow says that the start is marked as learning tools mark it.
	hasToolArrow bool
}

// The attributes that bear on what a drawing means.
var (
	drawnKeys = []string{
		"label", "xlabel", "taillabel", "headlabel", "dir", "arrowhead",
		"shape", "style", "color", "fillcolor", "penwidth", "width", "peripheries", "root",
	}
	// Graphviz ignores these, which tools set to true on a node.
	startKeys     = []string{"is_start", "is_initial", "initial", "start"}
	acceptingKeys = []string{"is_final", "is_accepting", "final", "accepting"}

	ownKeys = []string{keyKind, keyAlphabet, keyField, keyName, keyInput, keyOutput}
)

func readDOT(ctx context.Context, source string, o ReadOptions) (automata.Automaton, error) {
	g, err := dot.Parse(source, slices.Concat(drawnKeys, startKeys, acceptingKeys, ownKeys)...)
	if err != nil {
		return nil, err
	}
	d := newDrawing(g, o)
	if _, ours := g.Attributes.Lookup(keyKind); ours {
		return d.declared(g.Attributes)
	}
	return d.conventional(ctx)
}

func problemAt(offset int, format string, args ...any) error {
	return &dot.Error{Offset: offset, Message: fmt.Sprintf(format, args...)}
}

func is(a dot.Attributes, name string, values ...string) bool {
	value := a.Get(name)
	return value != "" && slices.ContainsFunc(values, func(v string) bool { return strings.EqualFold(v, value) })
}

// isFlagged reports whether a node has any of some attributes set to true.
func isFlagged(n dot.Node, keys ...string) bool {
	return slices.ContainsFunc(keys, func(key string) bool { return is(n.Attributes, key, "true", "yes", "1") })
}

func invisible(a dot.Attributes) bool { return strings.Contains(a.Get("style"), "invis") }

// faint reports whether a node is drawn without an outline around a label.
func faint(n dot.Node) bool {
	if invisible(n.Attributes) || is(n.Attributes, "shape", "none", "point", "plaintext", "plain") {
		return true
	}
	isHidden := is(n.Attributes, "color", "white", "transparent", "none") || is(n.Attributes, "fillcolor", "black") ||
		is(n.Attributes, "peripheries", "0") || is(n.Attributes, "penwidth", "0") || is(n.Attributes, "width", "0", "0.0", ".0")
	return isHidden && !accepting(n) && nodeLabel(n) == ""
}

// showsText reports whether a node's label is drawn.
func showsText(n dot.Node) bool {
	return !invisible(n.Attributes) && !is(n.Attributes, "shape", "point") && nodeLabel(n) != ""
}

func accepting(n dot.Node) bool { return isRinged(n) || isFlagged(n, acceptingKeys...) }

// isRinged reports whether a node has a double outline.
func isRinged(n dot.Node) bool {
	if rings, err := strconv.Atoi(n.Get("peripheries")); err == nil {
		return rings >= 2
	}
	return is(n.Attributes, "shape", "doublecircle", "doubleoctagon", "tripleoctagon")
}

func nodeLabel(n dot.Node) string {
	label, set := n.Lookup("label")
	if !set {
		return n.ID
	}
	return label.Shown(n.ID, is(n.Attributes, "shape", "record", "mrecord"))
}

// labelAttribute returns the text that is drawn along an edge, or else at one of its ends.
func labelAttribute(e dot.Edge) dot.Text {
	for _, name := range [...]string{"label", "xlabel", "taillabel", "headlabel"} {
		if label, _ := e.Lookup(name); label.Value != "" {
			return label
		}
	}
	return dot.Text{}
}

func edgeLabel(e dot.Edge) string { return labelAttribute(e).Shown("", false) }

// isLine reports whether an edge is a broken line with neither an arrowhead nor a label.
func isLine(e dot.Edge) bool {
	isHeadless := is(e.Attributes, "arrowhead", "none") || is(e.Attributes, "dir", "none")
	return isHeadless && is(e.Attributes, "style", "dashed", "dotted") && labelAttribute(e).Value == ""
}

// directed returns the edges that are drawn, each in the direction of its arrow.
func directed(all []dot.Edge) []dot.Edge {
	edges := make([]dot.Edge, 0, len(all))
	for _, e := range all {
		back := e
		back.From, back.To = e.To, e.From
		switch {
		case invisible(e.Attributes): // there for the layout
		case isLine(e): // ties a note to a state
		case is(e.Attributes, "dir", "back"):
			edges = append(edges, back)
		case is(e.Attributes, "dir", "both"):
			edges = append(edges, e, back)
		default:
			edges = append(edges, e)
		}
	}
	return edges
}

// A nodeUse says what kinds of edge enter and leave a node.
type nodeUse struct{ entered, left, enteredOnSymbol, leftOnSymbol bool }

func nodeUses(nodes []dot.Node, edges []dot.Edge) []nodeUse {
	uses := make([]nodeUse, len(nodes))
	for _, e := range edges {
		label := labelAttribute(e).Value
		hasSymbol := strings.TrimSpace(label) != "" || e.Get(keyInput) != ""
		hasSpace := label == " " && !faint(nodes[e.From]) && !faint(nodes[e.To])
		from, to := &uses[e.From], &uses[e.To]
		from.left = true
		to.entered = true
		if hasSymbol || hasSpace {
			from.leftOnSymbol = true
			to.enteredOnSymbol = true
		}
	}
	return uses
}

// marks finds the nodes that are no states: the tails of start arrows, the heads of exit
// arrows, and captions.
func marks(nodes []dot.Node, uses []nodeUse) []bool {
	// Where states are drawn faintly, that says nothing of a node with a symbol on its edge.
	hasSolid, hasFaintState := false, false
	for i, n := range nodes {
		hasSolid = hasSolid || !faint(n)
		hasFaintState = hasFaintState || faint(n) && uses[i].enteredOnSymbol && uses[i].leftOnSymbol
	}
	isMark := make([]bool, len(nodes))
	for i, n := range nodes {
		use := uses[i]
		switch {
		case n.ID == unresolvedID:
			isMark[i] = true
		case use.entered:
			isMark[i] = hasSolid && faint(n) && !use.left && !use.enteredOnSymbol
		case strings.HasPrefix(n.ID, startPrefix):
			isMark[i] = true
		case use.leftOnSymbol:
			isMark[i] = hasSolid && faint(n) && (!hasFaintState || is(n.Attributes, "shape", "point") || nodeLabel(n) == "")
		default:
			isMark[i] = hasSolid && faint(n) || use.left && !accepting(n)
		}
	}
	return isMark
}

func newDrawing(g *dot.Graph, o ReadOptions) *drawing {
	edges := directed(g.Edges)
	isMark := marks(g.Nodes, nodeUses(g.Nodes, edges))
	d := &drawing{
		ReadOptions: o,
		name:        g.Name,
		title:       g.Attributes.Get("label"),
		root:        g.Attributes.Get("root"),
		edges:       edges[:0],
	}
	index := make([]int, len(g.Nodes))
	for i, n := range g.Nodes {
		index[i] = automata.None
		if !isMark[i] {
			index[i] = len(d.states)
			d.states = append(d.states, n)
		}
	}
	hasRings := slices.ContainsFunc(d.states, accepting)
	for _, e := range edges {
		tail, head := g.Nodes[e.From], g.Nodes[e.To]
		e.From = index[e.From]
		e.To = index[e.To]
		switch {
		case head.ID == unresolvedID || e.From == automata.None && e.To == automata.None:
		case e.To == automata.None && hasRings && showsText(head): // points at a caption
		case e.To == automata.None:
			d.exits = append(d.exits, e.From)
		case e.From == automata.None:
			d.arrows = append(d.arrows, e)
			d.hasToolArrow = d.hasToolArrow || strings.HasPrefix(tail.ID, startPrefix)
		default:
			d.edges = append(d.edges, e)
		}
	}
	return d
}

func (d *drawing) statesWhere(test func(dot.Node) bool) (found []int) {
	for q, n := range d.states {
		if test(n) {
			found = append(found, q)
		}
	}
	return found
}

// acceptingStates returns the states that are drawn as accepting, or have an exit arrow.
func (d *drawing) acceptingStates() []int {
	states := append(d.statesWhere(accepting), d.exits...)
	slices.Sort(states)
	return slices.Compact(states)
}

// machine completes a sketch with what the nodes show, and builds it.
func (d *drawing) machine(s *sketch, starts []int) (*automata.Machine, error) {
	d.complete(s, starts, d.acceptingStates())
	return s.machine()
}

func (d *drawing) complete(s *sketch, starts, accepting []int) {
	s.kind = d.Kind
	s.starts = starts
	s.accepting = make([]bool, len(d.states))
	for _, q := range accepting {
		s.accepting[q] = true
	}
	for _, n := range d.states {
		s.offsets = append(s.offsets, n.Offset)
	}
}

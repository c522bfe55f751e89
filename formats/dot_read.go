package formats

import (
	"context"
	"fmt"
	"slices"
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
		isOnSpace := label == " " && !faint(nodes[e.From]) && !faint(nodes[e.To])
		from := &uses[e.From]
		to := &uses[e.To]
		from.left = true
		to.entered = true
		if hasSymbol || isOnSpace {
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
	var hasSolid, hasFaintState bool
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
			isBlankNode := is(n.Attributes, "shape", "point") || nodeLabel(n) == ""
			isMark[i] = hasSolid && faint(n) && (!hasFaintState || isBlankNode)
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
	}
	index := make([]int, len(g.Nodes))
	for i, n := range g.Nodes {
		index[i] = automata.None
		if !isMark[i] {
			index[i] = len(d.states)
			d.states = append(d.states, n)
		}
	}
	d.sortEdges(g.Nodes, edges, index)
	return d
}

// sortEdges finds the transitions, the start arrows and the exit arrows. For each node, index has
// its state, or None if it is a mark.
func (d *drawing) sortEdges(nodes []dot.Node, edges []dot.Edge, index []int) {
	hasRings := slices.ContainsFunc(d.states, accepting)
	d.edges = edges[:0] // filtered in place
	for _, e := range edges {
		tail := nodes[e.From]
		head := nodes[e.To]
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

// complete gives a sketch what the nodes show.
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

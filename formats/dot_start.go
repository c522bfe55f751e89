package formats

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/formats/internal/dot"
)

// pointed returns the states that the file plainly declares to be starts.
func (d *drawing) pointed() []int {
	starts := d.statesWhere(func(n dot.Node) bool { return isFlagged(n, startKeys...) })
	for _, arrow := range d.arrows {
		starts = append(starts, arrow.To)
	}
	if starts == nil { // Graphviz's root is also the centre of a layout, so any other mark comes first
		return d.statesWhere(func(n dot.Node) bool { return isFlagged(n, "root") || d.root != "" && n.ID == d.root })
	}
	slices.Sort(starts)
	return slices.Compact(starts)
}

func (d *drawing) bold() []int {
	return d.statesWhere(func(n dot.Node) bool { return strings.Contains(n.Get("style"), "bold") })
}

// highlighted returns the states that are drawn as some tools draw a start.
func (d *drawing) highlighted() []int {
	states := d.statesWhere(func(n dot.Node) bool {
		return is(n.Attributes, "color", "red", "#ff0000") || d.Kind == automata.Mealy && accepting(n)
	})
	if states == nil {
		states = d.bold()
	}
	if len(states) == len(d.states) && len(states) > 1 {
		return nil
	}
	return states
}

// starts returns one state, or several if arrows point at several. A semiautomaton's is None.
func (d *drawing) starts() ([]int, error) {
	if d.Kind == automata.Semiautomaton {
		return []int{automata.None}, nil
	}
	if len(d.states) == 0 {
		return nil, problemAt(0, "the graph has no states")
	}
	if d.Start != "" {
		named := d.statesWhere(func(n dot.Node) bool { return n.ID == d.Start })
		if named == nil {
			return nil, fmt.Errorf("the start %q is not the node id of a state", d.Start)
		}
		return named, nil
	}
	if pointed := d.pointed(); len(pointed) > 0 {
		return pointed, nil
	}
	highlighted := d.highlighted()
	switch {
	case len(highlighted) == 1 && d.Kind == automata.DFA:
		return highlighted, d.checkHighlighted(highlighted[0])
	case len(highlighted) == 1:
		return highlighted, nil
	case len(highlighted) > 1 && d.Kind != automata.DFA:
		return nil, d.rivalStarts(highlighted[0], highlighted[1], "both are marked as a start would be")
	}
	start, err := d.unmarkedStart()
	if err != nil {
		return nil, err
	}
	const format = "no start is marked, so it is the first node that reaches all others, " +
		"%q (--start chooses another)"
	d.note(fmt.Sprintf(format, d.states[start].ID))
	return []int{start}, nil
}

func (d *drawing) rivalStarts(q, r int, why string) error {
	const format = "the start may be %q or %q, since %s: choose one with --start"
	return problemAt(d.states[r].Offset, format, d.states[q].ID, d.states[r].ID, why)
}

// checkHighlighted doubts a DFA's one red or bold state, since people also draw a sink or an
// accepting state so.
func (d *drawing) checkHighlighted(q int) error {
	isRoot := d.roots()
	first := slices.Index(isRoot, true)
	switch {
	case first < 0 || first == q:
		return nil
	case !isRoot[q]:
		return d.rivalStarts(q, first, "one is marked, and only the other reaches all states")
	case slices.Equal(d.acceptingStates(), []int{q}):
		return d.rivalStarts(q, first, "the mark may only say that a state accepts")
	}
	return nil
}

var (
	startName    = regexp.MustCompile(`(?i)^(start|init|initial|begin)$`)
	dfaStartName = regexp.MustCompile(`(?i)^[qs]?_?0$|\b(start|init|initial|begin)\b|^(→|-?>)`)
)

// unmarkedStart returns the first state that reaches all others, unless there is a sign that
// it comes first by accident.
func (d *drawing) unmarkedStart() (int, error) {
	var roots []int
	for q, isRoot := range d.roots() {
		if isRoot {
			roots = append(roots, q)
		}
	}
	if roots == nil {
		return 0, problemAt(0, "no start is marked, and no state reaches all others: choose one with --start")
	}
	const byOrder = "none is marked, and one comes first and the other is "
	first := roots[0]
	if i := slices.IndexFunc(roots, d.isNamedAsStart); i > 0 {
		return 0, d.rivalStarts(first, roots[i], byOrder+"named as a start")
	}
	if d.Kind != automata.DFA || len(roots) == 1 || len(d.edges) == 0 {
		return first, nil
	}
	if odd := d.oddOneOut(roots); odd != automata.None && !d.isNamedAsStart(first) {
		return 0, d.rivalStarts(first, odd, byOrder+"drawn unlike the rest")
	}
	if rival := d.rivalByShape(roots); rival != automata.None {
		return 0, d.rivalStarts(first, rival, "none is marked, and the order of the nodes may only say which accept")
	}
	return first, nil
}

// rivalByShape returns a root that may come later than the first only because of its shape, or None.
// People declare states in groups by their shape, and then draw edges from the start on.
func (d *drawing) rivalByShape(roots []int) int {
	first := roots[0]
	firstEdge := slices.IndexFunc(d.edges, func(e dot.Edge) bool {
		_, isRoot := slices.BinarySearch(roots, e.From)
		return isRoot
	})
	firstTail := d.edges[firstEdge].From
	firstAccepts := accepting(d.states[first])
	if firstTail != first && (firstAccepts || accepting(d.states[firstTail])) {
		return firstTail
	}
	plain := slices.IndexFunc(roots, func(q int) bool { return !accepting(d.states[q]) })
	if firstAccepts && d.isDeclaredBeforeEdges(first) && plain >= 0 && !d.isNamedAsStart(first) {
		return roots[plain]
	}
	return automata.None
}

// isDeclaredBeforeEdges reports whether a state is first mentioned before the first edge, and
// not as its tail, which only quotes and a little space part from the arrow.
func (d *drawing) isDeclaredBeforeEdges(q int) bool {
	const padding = len(`""    `)
	n := d.states[q]
	return n.Offset+len(n.ID)+padding < d.edges[0].Offset
}

func (d *drawing) isNamedAsStart(q int) bool {
	n := d.states[q]
	if d.Kind != automata.DFA {
		return startName.MatchString(n.ID)
	}
	return slices.ContainsFunc([]string{n.ID, nodeLabel(n), n.Get("xlabel")}, dfaStartName.MatchString)
}

// oddOneOut returns a later root that alone has its look, where the first looks like others.
// Accepting states look different anyway.
func (d *drawing) oddOneOut(roots []int) int {
	type look struct{ shape, style, color, fillColor, penWidth string }
	lookOf := func(n dot.Node) look {
		return look{n.Get("shape"), n.Get("style"), n.Get("color"), n.Get("fillcolor"), n.Get("penwidth")}
	}
	counts := map[look]int{}
	for _, n := range d.states {
		counts[lookOf(n)]++
	}
	isUnique := func(n dot.Node) bool { return counts[lookOf(n)] == 1 && lookOf(n) != look{} && !accepting(n) }
	i := slices.IndexFunc(roots, func(q int) bool { return isUnique(d.states[q]) })
	if i <= 0 || accepting(d.states[roots[0]]) {
		return automata.None
	}
	return roots[i]
}

// roots marks the states that reach all others. A node without edges, such as a caption,
// doesn't count unless there are no edges at all.
func (d *drawing) roots() []bool {
	if len(d.edges) == 0 {
		return slices.Repeat([]bool{true}, len(d.states))
	}
	successors := make([][]int, len(d.states))
	predecessors := make([][]int, len(d.states))
	for _, e := range d.edges {
		successors[e.From] = append(successors[e.From], e.To)
		predecessors[e.To] = append(predecessors[e.To], e.From)
	}
	// If any state reaches all, so does the last from which a search has to start anew.
	last := automata.None
	reached := make([]bool, len(d.states))
	for q := range d.states {
		if !reached[q] && len(successors[q]) > 0 {
			last = q
			markReachable(successors, q, reached)
		}
	}
	fromLast := make([]bool, len(d.states))
	isRoot := make([]bool, len(d.states))
	markReachable(successors, last, fromLast)
	if slices.Equal(fromLast, reached) {
		markReachable(predecessors, last, isRoot)
	}
	return isRoot
}

func markReachable(neighbours [][]int, from int, reached []bool) {
	reached[from] = true
	for queue := []int{from}; len(queue) > 0; queue = queue[1:] {
		for _, q := range neighbours[queue[0]] {
			if !reached[q] {
				reached[q] = true
				queue = append(queue, q)
			}
		}
	}
}

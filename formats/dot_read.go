package formats

import (
	"cmp"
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
}

func readDOT(ctx context.Context, source string, o ReadOptions) (automata.Automaton, error) {
	g, err := dot.Parse(source, "label", "shape", "style", "color", "peripheries", "dir", "is_start", "is_final",
		keyKind, keyAlphabet, keyField, keyName, keyInput, keyOutput)
	if err != nil {
		return nil, err
	}
	if o.Note == nil {
		o.Note = func(string) {}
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

func invisible(a dot.Attributes) bool { return strings.Contains(a.Get("style"), "invis") }

// faint reports whether a node is drawn without an outline around a label.
func faint(n dot.Node) bool {
	return invisible(n.Attributes) || is(n.Attributes, "shape", "none", "point", "plaintext", "plain")
}

func accepting(n dot.Node) bool {
	if rings, err := strconv.Atoi(n.Get("peripheries")); err == nil {
		return rings >= 2
	}
	return is(n.Attributes, "shape", "doublecircle", "doubleoctagon") || is(n.Attributes, "is_final", "true")
}

func nodeLabel(n dot.Node) string {
	label, set := n.Lookup("label")
	if !set {
		return n.ID
	}
	return label.Shown(n.ID, is(n.Attributes, "shape", "record", "mrecord"))
}

func edgeLabel(e dot.Edge) string {
	label, _ := e.Lookup("label")
	return label.Shown("", false)
}

// newDrawing takes a node for a mark if no edge enters it, and either its edges
// have no labels, or it is faint while some other node is not.
func newDrawing(g *dot.Graph, o ReadOptions) *drawing {
	edges := make([]dot.Edge, 0, len(g.Edges))
	for _, e := range g.Edges {
		back := e
		back.From, back.To = e.To, e.From
		switch {
		case invisible(e.Attributes): // there for the layout
		case is(e.Attributes, "dir", "back"):
			edges = append(edges, back)
		case is(e.Attributes, "dir", "both"):
			edges = append(edges, e, back)
		default:
			edges = append(edges, e)
		}
	}
	uses := make([]struct{ entered, left, labelled bool }, len(g.Nodes))
	for _, e := range edges {
		uses[e.To].entered, uses[e.From].left = true, true
		uses[e.From].labelled = uses[e.From].labelled || strings.TrimSpace(e.Get("label")) != "" || e.Get(keyInput) != ""
	}
	someSolid := slices.ContainsFunc(g.Nodes, func(n dot.Node) bool { return !faint(n) })
	d, index := &drawing{ReadOptions: o, states: g.Nodes[:0]}, make([]int, len(g.Nodes))
	for i, n := range g.Nodes {
		use := uses[i]
		if n.ID == unresolvedID || !use.entered && (use.left && !use.labelled || someSolid && faint(n) || strings.HasPrefix(n.ID, startPrefix)) {
			index[i] = automata.None
			continue
		}
		index[i], d.states = len(d.states), append(d.states, n)
	}
	d.edges = edges[:0]
	for _, e := range edges {
		switch e.From, e.To = index[e.From], index[e.To]; {
		case e.To == automata.None:
		case e.From == automata.None:
			d.arrows = append(d.arrows, e)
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

// pointed returns the states that the file plainly declares to be starts.
func (d *drawing) pointed() []int {
	starts := d.statesWhere(func(n dot.Node) bool { return is(n.Attributes, "is_start", "true") })
	for _, arrow := range d.arrows {
		starts = append(starts, arrow.To)
	}
	slices.Sort(starts)
	return slices.Compact(starts)
}

func (d *drawing) bold() []int {
	return d.statesWhere(func(n dot.Node) bool { return strings.Contains(n.Get("style"), "bold") })
}

// starts returns one state, or several if arrows point at several.
func (d *drawing) starts() ([]int, error) {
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
	marked := d.statesWhere(func(n dot.Node) bool {
		return d.Kind != automata.DFA && (is(n.Attributes, "color", "red", "#ff0000") || d.Kind == automata.Mealy && accepting(n))
	})
	if marked == nil {
		marked = d.bold()
	}
	switch {
	case len(marked) == 1:
		return marked, nil
	case len(marked) > 1 && len(marked) < len(d.states):
		return nil, problemAt(d.states[marked[1]].Offset, "both %q and %q are marked as a start would be: choose one with --start", d.states[marked[0]].ID, d.states[marked[1]].ID)
	}
	d.Note(fmt.Sprintf("no start is marked, so it is the first node, %q (--start chooses another)", d.states[0].ID))
	return []int{0}, nil
}

// A move is one symbol of an edge.
type move struct {
	automata.Move
	output string
	offset int
}

// A sketch is a machine that has yet to be found deterministic.
type sketch struct {
	names   []string
	outputs []string // of a Moore machine's states
	symbols []string
	index   map[string]int
	moves   []move
}

func (s *sketch) symbol(name string) int {
	a, known := s.index[name]
	if !known {
		if s.index == nil {
			s.index = map[string]int{}
		}
		a, s.symbols = len(s.symbols), append(s.symbols, strings.Clone(name))
		s.index[name] = a
	}
	return a
}

func (s *sketch) add(e dot.Edge, symbol int, output string) {
	s.moves = append(s.moves, move{automata.Move{From: e.From, Symbol: symbol, To: e.To}, output, e.Offset})
}

// A nondeterminism is an error that [ReadOptions] Determinize cures in a DFA.
type nondeterminism struct{ error }

func (n nondeterminism) Unwrap() error { return n.error }

func (d *drawing) nondeterministic(offset int, format string, args ...any) error {
	what := "a nondeterministic " + d.Kind.String() + " machine, which Nerode does not support"
	if d.Kind == automata.DFA {
		what = "an NFA (nondeterministic), which --determinize turns into a DFA"
	}
	return nondeterminism{problemAt(offset, "%s: this is %s", fmt.Sprintf(format, args...), what)}
}

func (d *drawing) machine(s *sketch, starts []int) (*automata.Machine, error) {
	alphabet, err := automata.NewAlphabet(s.symbols...)
	if err = cmp.Or(err, checkTable(len(d.states), len(s.symbols))); err != nil {
		return nil, err
	}
	if len(starts) > 1 {
		return nil, d.nondeterministic(d.states[starts[1]].Offset, "both %q and %q are starts (--start chooses one)", s.names[starts[0]], s.names[starts[1]])
	}
	t := automata.Table{Alphabet: alphabet, States: len(d.states), Names: s.names, Start: starts[0]}
	t.Next = slices.Repeat([]int{automata.None}, t.States*alphabet.Len())
	outputs := s.outputs
	if d.Kind == automata.Mealy {
		outputs = make([]string, len(t.Next))
	}
	for _, m := range s.moves {
		i := m.From*alphabet.Len() + m.Symbol
		switch {
		case m.Symbol == automata.None:
			return nil, d.nondeterministic(m.offset, "state %q has an ε-edge", s.names[m.From])
		case t.Next[i] != automata.None && (t.Next[i] != m.To || d.Kind == automata.Mealy && outputs[i] != m.output):
			return nil, d.nondeterministic(m.offset, "state %q has two transitions on %q", s.names[m.From], s.symbols[m.Symbol])
		case d.Kind == automata.Mealy:
			outputs[i] = m.output
		}
		t.Next[i] = m.To
	}
	switch d.Kind {
	case automata.DFA:
		return automata.NewDFA(t, d.accepting())
	case automata.Moore:
		return automata.NewMoore(t, outputs)
	case automata.Mealy:
		return automata.NewMealy(t, outputs)
	}
	return automata.NewSemiautomaton(t)
}

func (d *drawing) accepting() []bool {
	flags := make([]bool, len(d.states))
	for q, n := range d.states {
		flags[q] = accepting(n)
	}
	return flags
}

func (d *drawing) determinize(ctx context.Context, s *sketch, starts []int) (*automata.Machine, error) {
	alphabet, err := automata.NewAlphabet(s.symbols...)
	if err != nil {
		return nil, err
	}
	nfa := automata.NFA{Alphabet: alphabet, Starts: starts, Accepting: d.accepting()}
	for _, m := range s.moves {
		nfa.Moves = append(nfa.Moves, m.Move)
	}
	return automata.Determinize(ctx, nfa, maxDeterminized)
}

package merging

import (
	"iter"
	"slices"

	"github.com/nerode/nerode/automata"
)

// An automaton starts as a prefix tree, whose states are then merged. The red states are
// those of the result. An edge from a red state to another state is blue, and what lies
// below it is still a tree.
//
// Every change is logged, so that a merge can be tried and undone.
type automaton struct {
	*sample
	nodes []node
	reds  []int32
	isRed []bool
	log   []change
	// evidence is what the merge under way has gathered.
	evidence bits
	// work counts the pairs of states that have been folded.
	work int
	// guide, if not nil, has a likely state for each node of the prefix tree.
	guide []int32
}

// A node is a state of the prefix tree, together with the edge that enters it there. Merges
// may move the edge to another state, or lead it to another.
type node struct {
	// The edge. A state's edges are a list, in the order of their symbols.
	symbol, target, sibling int32
	// weight counts the words that take the edge.
	weight int32
	// first is the state's first edge.
	first int32
	// label is the state's, or in a Mealy machine the edge's.
	label int32
}

const (
	root = 0
	// noEdge ends a list. No edge enters the root, so its node has a symbol above all others.
	noEdge = 0
)

type change struct {
	place *int32
	old   int32
}

// newAutomaton takes the nodes of a prefix tree for its own.
func newAutomaton(s *sample, nodes []node) *automaton {
	a := &automaton{sample: s, nodes: nodes, isRed: make([]bool, len(nodes))}
	a.reds = append(a.reds, root)
	a.isRed[root] = true
	return a
}

func (a *automaton) set(place *int32, value int32) {
	a.log = append(a.log, change{place, *place})
	*place = value
}

// A mark is a moment to which an automaton can go back.
type mark struct{ changes, reds int }

func (a *automaton) mark() mark { return mark{len(a.log), len(a.reds)} }

func (a *automaton) undo(m mark) {
	for i := len(a.log) - 1; i >= m.changes; i-- {
		*a.log[i].place = a.log[i].old
	}
	a.log = a.log[:m.changes]
	for _, q := range a.reds[m.reds:] {
		a.isRed[q] = false
	}
	a.reds = a.reds[:m.reds]
}

// commit makes the changes so far final.
func (a *automaton) commit() { a.log = a.log[:0] }

// edges yields the edges that leave a state.
func (a *automaton) edges(q int32) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for e := a.nodes[q].first; e != noEdge && yield(e); {
			e = a.nodes[e].sibling
		}
	}
}

// blues yields the blue edges, by the order of the red states and then of the symbols.
func (a *automaton) blues(yield func(int32) bool) {
	for _, q := range a.reds {
		for e := range a.edges(q) {
			if !a.isRed[a.nodes[e].target] && !yield(e) {
				return
			}
		}
	}
}

// heaviestBlues returns the blue edges that most words take, the heaviest first, in a slice
// that it reuses.
func (a *automaton) heaviestBlues(blues []int32, limit int) []int32 {
	blues = blues[:0]
	for e := range a.blues {
		place := len(blues)
		for place > 0 && a.nodes[blues[place-1]].weight < a.nodes[e].weight {
			place--
		}
		if place < limit {
			blues = slices.Insert(blues[:min(len(blues), limit-1)], place, e)
		}
	}
	return blues
}

// promote makes the target of a blue edge red.
func (a *automaton) promote(blue int32) {
	q := a.nodes[blue].target
	a.reds = append(a.reds, q)
	a.isRed[q] = true
}

// try returns the evidence for leading a blue edge to a red state, and whether the sample
// allows that. It leaves the automaton as it was.
func (a *automaton) try(blue, red int32) (evidence bits, isAllowed bool) {
	before := a.mark()
	isAllowed = a.redirect(blue, red, false)
	a.undo(before)
	if a.isGuided(blue, red) {
		a.evidence += guideEvidence
	}
	return a.evidence, isAllowed
}

// guideEvidence lets a guide outweigh the prior against a merge, but not many labels.
const guideEvidence = 8 * bit

func (a *automaton) isGuided(blue, red int32) bool {
	return a.guide != nil && a.guide[blue] == a.guide[red]
}

// merge leads a blue edge to a red state, which the sample must allow.
func (a *automaton) merge(blue, red int32) { a.redirect(blue, red, true) }

func (a *automaton) redirect(blue, red int32, keepsWeights bool) bool {
	a.evidence = 0
	q := a.nodes[blue].target
	if a.kind != automata.Mealy && !a.join(red, q) {
		return false
	}
	a.set(&a.nodes[blue].target, red)
	return a.fold(red, q, keepsWeights)
}

// join gives one node another's label, unless it has a different one.
func (a *automaton) join(into, from int32) bool {
	label, place := a.nodes[from].label, &a.nodes[into].label
	switch {
	case label == unknown:
	case *place == unknown:
		a.set(place, label)
	case *place == label:
		a.evidence += a.surprise[label]
	default:
		return false
	}
	return true
}

// fold lays the tree below one state onto the automaton from another. An edge that the
// automaton lacks moves there, with all that is below it.
func (a *automaton) fold(into, from int32, keepsWeights bool) bool {
	a.work++
	nodes := a.nodes
	link := &nodes[into].first
	for e := nodes[from].first; e != noEdge; {
		edge := &nodes[e]
		following := edge.sibling
		for nodes[*link].symbol < edge.symbol {
			link = &nodes[*link].sibling
		}
		match := &nodes[*link]
		if match.symbol != edge.symbol {
			a.set(&edge.sibling, *link)
			a.set(link, e)
			e = following
			continue
		}
		labelled := match.target
		if a.kind == automata.Mealy {
			labelled = *link
		}
		if keepsWeights {
			a.set(&match.weight, match.weight+edge.weight)
		}
		if !a.join(labelled, e) || edge.first != noEdge && !a.fold(match.target, e, keepsWeights) {
			return false
		}
		e = following
	}
	return true
}

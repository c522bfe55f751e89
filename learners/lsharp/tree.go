package lsharp

import (
	"slices"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners/internal/deterministic"
)

// A node is a place in the observation tree. Most nodes stand for one word. Those
// in a shared tail (see tails.go) stand for many, and can only be read.
type node int32

const (
	// root is the empty word.
	root node = 0
	// missing stands for a word that is not in the tree. The root is nobody's
	// child, so its number is free for that.
	missing node = 0
)

// A tree is the observation tree: every word asked, and every label known.
type tree struct {
	symbols int
	// nodes lists a parent before its children, outside the shared tails.
	nodes []vertex
	// edges holds each node's children, as a hash table of its own with linear probing.
	// So memory follows the number of children, whatever the size of the alphabet.
	edges []edge
	tails map[tailKey]node
	// runs has the run below each node, as far as it has been followed.
	runs   []run
	search pairSearch
}

type vertex struct {
	label deterministic.Label
	// below sums up the labels of the node's descendants: it is Unknown if they
	// have none, their label if they agree, and otherwise mixed.
	below  deterministic.Label
	symbol int32 // the last of the node's word
	parent node
	// The node's table is edges[table:table+slots]. Slots is zero or a power of two.
	table, slots int32
	sharing      sharing
}

// mixed stands for two labels or more. No word has it.
const mixed = deterministic.Unknown - 1

// join sums up the labels that x and y sum up.
func join(x, y deterministic.Label) deterministic.Label {
	switch {
	case x == y || y == deterministic.Unknown:
		return x
	case x == deterministic.Unknown:
		return y
	}
	return mixed
}

// blank returns a node without a label or children.
func blank(parent node, symbol int) vertex {
	return vertex{label: deterministic.Unknown, below: deterministic.Unknown, symbol: int32(symbol), parent: parent}
}

// An edge leads to a child. In a free slot, the child is missing.
type edge struct {
	symbol int32
	child  node
}

// maxProbes is how many slots may hold a symbol's edge. A table doubles when all are taken.
// Most look-ups are for a missing child and try them all, so they must be few.
const maxProbes = 2

func newTree(symbols int) *tree {
	return &tree{
		symbols: symbols,
		nodes:   []vertex{blank(root, automata.None)},
		tails:   map[tailKey]node{},
	}
}

func (t *tree) label(n node) deterministic.Label { return t.nodes[n].label }

// setLabel labels a node that is not shared.
func (t *tree) setLabel(n node, label deterministic.Label) {
	t.nodes[n].label = label
	if n != root {
		t.noteBelow(t.nodes[n].parent, label)
	}
}

// noteBelow tells n and its ancestors of labels that are now below them.
func (t *tree) noteBelow(n node, labels deterministic.Label) {
	v := &t.nodes[n]
	for join(v.below, labels) != v.below { // The root is its own parent, so this ends there at the latest.
		v.below = join(v.below, labels)
		v = &t.nodes[v.parent]
	}
}

// slots returns n's table, free slots included.
func (t *tree) slots(n node) []edge {
	v := &t.nodes[n]
	return t.edges[v.table : v.table+v.slots]
}

// child returns n's word followed by a symbol, or missing.
func (t *tree) child(n node, symbol int) node {
	v := &t.nodes[n]
	for probe := range min(maxProbes, v.slots) {
		e := t.edges[v.table+(int32(symbol)+probe)&(v.slots-1)]
		if e.symbol == int32(symbol) {
			return e.child
		}
	}
	return missing
}

// lookup returns the label of from's word followed by w, which may be Unknown.
func (t *tree) lookup(from node, w automata.Word) deterministic.Label {
	for _, symbol := range w {
		from = t.child(from, symbol)
		if from == missing {
			return deterministic.Unknown
		}
	}
	return t.label(from)
}

// extend is like child, but adds the node if it is missing. N must not be shared,
// and the result is not.
func (t *tree) extend(n node, symbol int) node {
	if t.nodes[n].sharing == aboveTail {
		t.unshareChild(n)
	}
	child := t.child(n, symbol)
	if child == missing {
		child = t.add(blank(n, symbol))
		t.link(n, child)
	}
	return child
}

func (t *tree) add(v vertex) node {
	t.nodes = append(t.nodes, v)
	return node(len(t.nodes) - 1)
}

// link puts a new child into n's table.
func (t *tree) link(n, child node) {
	symbol := t.nodes[child].symbol
	for {
		slots := t.slots(n)
		for probe := range min(maxProbes, len(slots)) {
			slot := &slots[(int(symbol)+probe)&(len(slots)-1)]
			if slot.child == missing {
				*slot = edge{symbol, child}
				return
			}
		}
		t.growTable(n)
	}
}

// growTable moves n's children to a table of twice the size.
func (t *tree) growTable(n node) {
	old := t.slots(n)
	size := max(2*len(old), 1)
	t.nodes[n].table = int32(len(t.edges))
	t.nodes[n].slots = int32(size)
	t.edges = append(t.edges, make([]edge, size)...)
	for _, e := range old {
		if e.child != missing {
			t.link(n, e.child)
		}
	}
}

// appendWord appends the word of n, which must not be shared.
func (t *tree) appendWord(w automata.Word, n node) automata.Word {
	start := len(w)
	for ; n != root; n = t.nodes[n].parent {
		w = append(w, int(t.nodes[n].symbol))
	}
	slices.Reverse(w[start:])
	return w
}

// isBelow reports whether the word of ancestor is a prefix of n's. Neither may be shared.
func (t *tree) isBelow(n, ancestor node) bool {
	for n > ancestor {
		n = t.nodes[n].parent
	}
	return n == ancestor
}

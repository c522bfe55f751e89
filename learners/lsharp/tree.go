package lsharp

import (
	"slices"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners/internal/deterministic"
)

// A node is a word in the observation tree.
type node int32

// root is the empty word. It is nobody's child, so as a child it means "none".
const root node = 0

// A tree holds every word asked, and every label known.
type tree struct {
	symbols int
	nodes   []vertex
	// children holds a block of one entry for each symbol, for each node that is
	// not a leaf. Block 0 is empty.
	children []node
}

type vertex struct {
	label                  deterministic.Label
	symbol, block          int32
	parent, first, sibling node
}

func newTree(symbols int) *tree {
	return &tree{symbols, []vertex{{label: deterministic.Unknown}}, make([]node, symbols)}
}

func (t *tree) label(n node) deterministic.Label { return t.nodes[n].label }

// child returns n's word followed by a symbol, or root if that is not in the tree.
func (t *tree) child(n node, symbol int) node { return t.children[int(t.nodes[n].block)+symbol] }

// extend is like child, but adds the node if it is missing.
func (t *tree) extend(n node, symbol int) node {
	if c := t.child(n, symbol); c != root {
		return c
	}
	if t.nodes[n].block == 0 {
		t.nodes[n].block, t.children = int32(len(t.children)), append(t.children, make([]node, t.symbols)...)
	}
	c := node(len(t.nodes))
	t.nodes = append(t.nodes, vertex{label: deterministic.Unknown, symbol: int32(symbol), parent: n, sibling: t.nodes[n].first})
	t.nodes[n].first, t.children[int(t.nodes[n].block)+symbol] = c, c
	return c
}

func (t *tree) word(n node) automata.Word {
	w := automata.Word{}
	for ; n != root; n = t.nodes[n].parent {
		w = append(w, int(t.nodes[n].symbol))
	}
	slices.Reverse(w)
	return w
}

func (t *tree) differ(a, b node) bool {
	x, y := t.label(a), t.label(b)
	return x != y && x != deterministic.Unknown && y != deterministic.Unknown
}

// apartBelow reports whether some word, not empty, has different labels after a
// and after b. It is quickest if a has the smaller subtree.
func (t *tree) apartBelow(a, b node) bool {
	for c := t.nodes[a].first; c != root; c = t.nodes[c].sibling {
		if d := t.child(b, int(t.nodes[c].symbol)); d != root && (t.differ(c, d) || t.apartBelow(c, d)) {
			return true
		}
	}
	return false
}

// apartOn is like apartBelow, but looks only at the prefixes of w.
func (t *tree) apartOn(a, b node, w automata.Word) bool {
	for _, symbol := range w {
		if a, b = t.child(a, symbol), t.child(b, symbol); a == root || b == root {
			return false
		}
		if t.differ(a, b) {
			return true
		}
	}
	return false
}

// isBelow reports whether a's word, which is not empty, is a prefix of n's.
func (t *tree) isBelow(n, a node) bool {
	for n > a {
		n = t.nodes[n].parent
	}
	return n == a
}

// witness returns a shortest word on which two nodes are apart below themselves.
func (t *tree) witness(a, b node) automata.Word {
	for queue := [][2]node{{a, b}}; len(queue) > 0; queue = queue[1:] {
		for c := t.nodes[queue[0][0]].first; c != root; c = t.nodes[c].sibling {
			d := t.child(queue[0][1], int(t.nodes[c].symbol))
			if d == root {
				continue
			}
			if t.differ(c, d) {
				return t.word(c)[len(t.word(a)):]
			}
			queue = append(queue, [2]node{c, d})
		}
	}
	return nil
}

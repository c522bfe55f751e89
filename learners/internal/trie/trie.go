// Package trie stores a prefix-closed set of words, with a value on each.
package trie

import (
	"slices"

	"github.com/nerode/nerode/automata"
)

// Root is the node of the empty word. Every other node comes after its parent.
const Root = 0

// A Trie numbers its words, and calls the numbers nodes.
//
// Most nodes are in the unbranched tail of one word, and so directly follow
// their parents. Only the others need an entry in the map, which keeps a node
// small whatever the alphabet.
type Trie[T any] struct {
	Nodes    []Node[T]
	branches map[Edge]int32
	blank    T
}

// An Edge leads into a node. Both parts of the root's are [automata.None].
type Edge struct{ Parent, Symbol int32 }

// A Node is a word: its parent's, and one more symbol.
type Node[T any] struct {
	Edge
	Value T
}

// New returns a trie of the empty word alone. Every new node has the value blank.
func New[T any](blank T) *Trie[T] {
	root := Node[T]{Edge{automata.None, automata.None}, blank}
	return &Trie[T]{Nodes: []Node[T]{root}, branches: map[Edge]int32{}, blank: blank}
}

// Child returns the node of from's word followed by a symbol, if the trie has it.
func (t *Trie[T]) Child(from int32, symbol int) (child int32, found bool) {
	edge := Edge{from, int32(symbol)}
	if int(from)+1 < len(t.Nodes) && t.Nodes[from+1].Edge == edge {
		return from + 1, true
	}
	child, found = t.branches[edge]
	return child, found
}

// Extend returns the node of from's word followed by w, adding it if need be.
func (t *Trie[T]) Extend(from int32, w automata.Word) int32 {
	for i, symbol := range w {
		child, found := t.Child(from, symbol)
		if !found {
			return t.grow(from, w[i:])
		}
		from = child
	}
	return from
}

// grow adds a tail for w, which is not empty and shares nothing below from.
func (t *Trie[T]) grow(from int32, w automata.Word) int32 {
	if int(from)+1 != len(t.Nodes) {
		t.branches[Edge{from, int32(w[0])}] = int32(len(t.Nodes))
	}
	for _, symbol := range w {
		t.Nodes = append(t.Nodes, Node[T]{Edge{from, int32(symbol)}, t.blank})
		from = int32(len(t.Nodes) - 1)
	}
	return from
}

// Word returns a new copy of a node's word.
func (t *Trie[T]) Word(node int32) automata.Word {
	w := automata.Word{}
	for ; node > Root; node = t.Nodes[node].Parent {
		w = append(w, int(t.Nodes[node].Symbol))
	}
	slices.Reverse(w)
	return w
}

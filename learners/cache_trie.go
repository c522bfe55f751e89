package learners

import (
	"slices"

	"github.com/nerode/nerode/automata"
)

// A trie holds a prefix-closed set of words, with a label on each. A node is an
// index: 0 is the empty word, and every other node comes after its parent.
//
// Most nodes are in the unbranched tail of one word, and so directly follow
// their parents. Only the others need an entry in the map, which keeps a node
// near 12 bytes whatever the alphabet.
type trie struct {
	nodes    []trieNode
	branches map[trieEdge]int32
}

type trieEdge struct{ parent, symbol int32 }

type trieNode struct {
	trieEdge
	label int32
}

// unlabelled is the label of a new node.
const unlabelled = -1

func newTrie() trie {
	return trie{[]trieNode{{trieEdge{automata.None, automata.None}, unlabelled}}, map[trieEdge]int32{}}
}

// extend returns the node of from's word followed by w, adding it if need be.
func (t *trie) extend(from int32, w automata.Word) int32 {
	for i, symbol := range w {
		edge := trieEdge{from, int32(symbol)}
		if int(from)+1 < len(t.nodes) && t.nodes[from+1].trieEdge == edge {
			from++
		} else if child, ok := t.branches[edge]; ok {
			from = child
		} else {
			return t.grow(from, w[i:])
		}
	}
	return from
}

// grow adds a tail for w, which is not empty and shares nothing below from.
func (t *trie) grow(from int32, w automata.Word) int32 {
	if int(from)+1 != len(t.nodes) {
		t.branches[trieEdge{from, int32(w[0])}] = int32(len(t.nodes))
	}
	for _, symbol := range w {
		t.nodes = append(t.nodes, trieNode{trieEdge{from, int32(symbol)}, unlabelled})
		from = int32(len(t.nodes) - 1)
	}
	return from
}

func (t *trie) word(node int32) automata.Word {
	w := automata.Word{}
	for ; node > 0; node = t.nodes[node].parent {
		w = append(w, int(t.nodes[node].symbol))
	}
	slices.Reverse(w)
	return w
}

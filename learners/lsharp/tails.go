package lsharp

import (
	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners/internal/deterministic"
)

// A tail is a path that ends in a leaf and has no branches. A lock of n states makes
// L# run the same n long suffixes after every frontier word, so that its tree has
// about n³ nodes, nearly all in tails. Equal tails are therefore stored once
// (hash-consing), and a node is copied out of one when something is added below it.

// minSharedTail is the length from which a tail is shared. A shorter one would save
// little, and is likely to be copied out again soon.
const minSharedTail = 16

// sharing says how a node is stored.
type sharing uint8

const (
	unshared  sharing = iota
	aboveTail         // The node is not shared, but its only child is.
	inTail            // The node is shared. Its parent is only the last one that was seen above it.
)

// A tailKey identifies a tail by its first node and the rest.
type tailKey struct {
	symbol int32
	label  deterministic.Label
	rest   node
}

// attachTail puts the word w, with a label for each of its symbols, below a leaf.
func (t *tree) attachTail(leaf node, w automata.Word, labels []deterministic.Label) {
	tail := missing
	for i := len(w) - 1; i >= 0; i-- {
		tail = t.sharedTail(tailKey{int32(w[i]), labels[i], tail})
	}
	t.link(leaf, tail)
	t.nodes[leaf].sharing = aboveTail
	t.noteBelow(leaf, t.labelsFrom(tail))
}

// labelsFrom sums up the labels of a tail, which may be missing.
func (t *tree) labelsFrom(tail node) deterministic.Label {
	if tail == missing {
		return deterministic.Unknown
	}
	return join(t.nodes[tail].label, t.nodes[tail].below)
}

// sharedTail returns the first node of a tail, which it adds if need be.
func (t *tree) sharedTail(key tailKey) node {
	// A tail mostly recurs whole, so trying the last parent saves most look-ups in the map.
	if last := t.nodes[key.rest].parent; last != missing {
		v := &t.nodes[last]
		if v.symbol == key.symbol && v.label == key.label {
			return last
		}
	}
	n, found := t.tails[key]
	if !found {
		n = t.add(vertex{label: key.label, below: t.labelsFrom(key.rest), symbol: key.symbol, sharing: inTail})
		t.tails[key] = n
		if key.rest != missing {
			t.link(n, key.rest)
		}
	}
	if key.rest != missing {
		t.nodes[key.rest].parent = n
	}
	return n
}

// nextInTail returns the only child of a node in or above a tail, or missing at its end.
func (t *tree) nextInTail(n node) node {
	if t.nodes[n].slots == 0 {
		return missing
	}
	return t.edges[t.nodes[n].table].child
}

// unshareChild replaces the child of n, which is above a tail, with a copy.
func (t *tree) unshareChild(n node) {
	original := t.nextInTail(n)
	v := t.nodes[original]
	child := t.add(vertex{label: v.label, below: v.below, symbol: v.symbol, parent: n})
	if rest := t.nextInTail(original); rest != missing {
		t.link(child, rest)
		t.nodes[child].sharing = aboveTail
	}
	t.slots(n)[0].child = child
	t.nodes[n].sharing = unshared
}

package lsharp

import (
	"cmp"
	"slices"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners/internal/deterministic"
)

// differ reports whether two labels are known and not the same.
func differ(x, y deterministic.Label) bool {
	return x != y && x != deterministic.Unknown && y != deterministic.Unknown
}

// mayBeApart is a quick test that apartBelow must pass. It fails for a shared tail and
// itself, and for subtrees with only one label between them, which are most of a lock's.
func (t *tree) mayBeApart(a, b node) bool {
	x := t.nodes[a].below
	y := t.nodes[b].below
	return a != b && (differ(x, y) || x == mixed && y == mixed)
}

// stepsBeforeRuns is how far apartBelow follows a path before it compares runs.
// Most walks end sooner, and would only be slowed.
const stepsBeforeRuns = 8

// apartBelow reports whether some word, not empty, has different labels after a
// and after b. It is quickest if a has the smaller subtree.
func (t *tree) apartBelow(a, b node) bool {
	// A path without branches is followed in a loop, which is quicker than recursion.
	for steps := 1; t.nodes[a].slots == 1 && t.mayBeApart(a, b); steps++ {
		only := t.edges[t.nodes[a].table]
		a = only.child
		b = t.child(b, int(only.symbol))
		if b == missing {
			return false
		}
		if differ(t.label(a), t.label(b)) || steps == stepsBeforeRuns && t.apartByRuns(a, b) {
			return true
		}
	}
	if !t.mayBeApart(a, b) {
		return false
	}
	for _, e := range t.slots(a) {
		if e.child == missing {
			continue
		}
		other := t.child(b, int(e.symbol))
		if other != missing && (differ(t.label(e.child), t.label(other)) || t.apartBelow(e.child, other)) {
			return true
		}
	}
	return false
}

// apartOn is like apartBelow, but looks only at the prefixes of w.
func (t *tree) apartOn(a, b node, w automata.Word) bool {
	for _, symbol := range w {
		a = t.child(a, symbol)
		b = t.child(b, symbol)
		if a == missing || b == missing || a == b {
			return false
		}
		if differ(t.label(a), t.label(b)) {
			return true
		}
	}
	return false
}

// A link is the last symbol of a word in a breadth-first search, and the index of the word before it.
type link struct{ previous, symbol int32 }

// spell returns the word that ends with links[last]. Index 0 is the empty word.
func spell(links []link, last int) automata.Word {
	var w automata.Word
	for i := last; i > 0; i = int(links[i].previous) {
		w = append(w, int(links[i].symbol))
	}
	slices.Reverse(w)
	return w
}

// A pairSearch is the queue of a breadth-first search below two nodes at once. Its room is kept
// for the next search.
type pairSearch struct {
	pairs    [][2]node
	links    []link
	children []edge
}

// witness returns a shortest word, not empty, that has different labels after a and
// after b, or nil. Among equals it prefers what was added to the tree last.
func (t *tree) witness(a, b node) automata.Word {
	s := &t.search
	s.pairs = append(s.pairs[:0], [2]node{a, b})
	s.links = append(s.links[:0], link{})
	for i := 0; i < len(s.pairs); i++ {
		x, y := s.pairs[i][0], s.pairs[i][1]
		if !t.mayBeApart(x, y) {
			continue
		}
		for _, e := range t.newestFirst(x) {
			other := t.child(y, int(e.symbol))
			if e.child == missing || other == missing {
				continue
			}
			s.pairs = append(s.pairs, [2]node{e.child, other})
			s.links = append(s.links, link{int32(i), e.symbol})
			if differ(t.label(e.child), t.label(other)) {
				return spell(s.links, len(s.links)-1)
			}
		}
	}
	return nil
}

// newestFirst returns a node's slots, in a list that lasts until the next call.
func (t *tree) newestFirst(n node) []edge {
	slots := t.slots(n)
	if len(slots) <= 1 {
		return slots
	}
	sorted := append(t.search.children[:0], slots...)
	slices.SortFunc(sorted, func(e, f edge) int { return cmp.Compare(f.child, e.child) })
	t.search.children = sorted
	return sorted
}

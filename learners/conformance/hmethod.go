package conformance

import (
	"iter"
	"slices"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners/internal/trie"
)

// An hPlanner makes the tests of Dorofeeva, El-Fakih and Yevtushenko's H-method for a Mealy
// machine. Call two words apart if the tests show different outputs after them on some
// suffix. A suite allows for k extra states if each word of PΣ^≤k+1 is apart from the words of
// P, and from its own prefixes, wherever the hypothesis has them in different states.
//
// Any suffix will do for each pair, so the planner adds only what the words that have been
// run leave open.
type hPlanner struct {
	*cover
	*observations
	machine   *automata.Machine
	predicted []int32
	// identifiers has words that tell each state from all others. The others' access words have
	// been given them as far as need be.
	identifiers [][]automata.Word
	isRefined   []bool
	// basis has the place of each state's access word.
	basis []place
	// pending lists the planned words that have not been handed out.
	pending []int32
	// reach is the depth of the last layer.
	reach int
}

// A place is a word in the tree, and the state to which it takes the hypothesis.
type place struct {
	node  int32
	state int
}

// newHPlanner plans layer 0, in which harmonised identifiers make the access words apart.
func newHPlanner(c *cover, m *automata.Machine, seen *observations, reach int) *hPlanner {
	h := &hPlanner{
		cover:        c,
		observations: seen,
		machine:      m,
		predicted:    seen.predictions(m),
		reach:        reach,
		basis:        make([]place, m.Size()),
		identifiers:  make([][]automata.Word, m.Size()),
		isRefined:    make([]bool, m.Size()),
	}
	for _, access := range c.access {
		p := h.plan(h.root(), access)
		h.basis[p.state] = p
		h.identifiers[p.state] = c.identifier(access)
		for _, w := range h.identifiers[p.state] {
			h.plan(p, w)
		}
	}
	return h
}

func (h *hPlanner) root() place { return place{trie.Root, h.machine.Start()} }

// plan sees to it that from's word followed by w is run, and returns its place.
func (h *hPlanner) plan(from place, w automata.Word) place {
	isNew := false
	for _, symbol := range w {
		node := h.child(from.node, symbol)
		if seen := h.at(node); seen.label == unknown {
			seen.label = h.predicted[from.state*h.machine.Alphabet().Len()+symbol]
			seen.isPlanned = true
			isNew = true
		}
		from = place{node, h.machine.Next(from.state, symbol)}
	}
	if isNew {
		h.pending = append(h.pending, from.node)
	}
	return from
}

// handOut yields the pending words, but for the prefixes of others.
func (h *hPlanner) handOut(yield func(automata.Word) bool) bool {
	pending := h.pending
	h.pending = nil
	for _, node := range pending {
		if !h.isContinued(node) && !yield(h.Word(node)) {
			return false
		}
	}
	return true
}

func (h *hPlanner) isContinued(node int32) bool {
	for below := range h.children(node) {
		if h.at(below).label != unknown {
			return true
		}
	}
	return false
}

// layer yields the tests for the words whose longest prefix in P leaves depth symbols over.
// It calls count for each of those words.
func (h *hPlanner) layer(depth int, count func()) iter.Seq[automata.Word] {
	return func(yield func(automata.Word) bool) {
		if depth == 0 {
			h.handOut(yield)
			return
		}
		// The children of one word are planned together, since their tests overlap with its own.
		for parent := range h.likeliestFirst(h.machine, depth-1) {
			prefixes := h.prefixesPastP(parent)
			from := h.plan(h.root(), parent)
			for symbol := range h.machine.Alphabet().Len() {
				if p := h.plan(from, automata.Word{symbol}); p != h.basis[p.state] {
					h.identify(p)
					h.separate(p, prefixes)
					count()
				}
			}
			if depth < h.reach {
				h.prolong()
			}
			if !h.handOut(yield) {
				return
			}
		}
	}
}

// prefixesPastP returns the prefixes of a word that are not access words.
func (h *hPlanner) prefixesPastP(w automata.Word) (prefixes []place) {
	p := h.root()
	for i := range w {
		p = h.plan(p, w[i:i+1])
		if p != h.basis[p.state] {
			prefixes = append(prefixes, p)
		}
	}
	return prefixes
}

// refineIdentifier replaces a state's harmonised identifier by a cheaper one, if a search
// finds that, and gives the other access words what it needs of them.
func (h *hPlanner) refineIdentifier(q int) {
	h.isRefined[q] = true
	size := len(h.basis)
	if h.wordsWithin(h.reach) <= float64(size*size) { // a test for each pair of states would outweigh the saving
		return
	}
	overhead := 1 + h.reach + totalLength(h.access)/size
	search := identifierSearch{machine: h.machine, state: q, harmonised: h.identifiers[q], overhead: overhead}
	if own := search.cheapest(); search.cost(own) < search.cost(search.harmonised) {
		h.identifiers[q] = own
		for _, other := range h.basis {
			h.plan(other, h.separator(q, other.state))
		}
	}
}

// identify makes a word apart from the access words of the other states.
func (h *hPlanner) identify(p place) {
	if !h.isRefined[p.state] {
		h.refineIdentifier(p.state)
	}
	if h.isContinued(p.node) {
		h.separate(p, h.basis)
		return
	}
	for _, w := range h.identifiers[p.state] {
		h.plan(p, w)
	}
}

// separate makes a word apart from those of the others that are in another state.
func (h *hPlanner) separate(p place, others []place) {
	for _, other := range others {
		if other.state != p.state && !h.apart(p.node, other.node) {
			w := h.separator(p.state, other.state)
			h.plan(p, w)
			h.plan(other, w)
		}
	}
}

// separator returns the shortest prefix of a word in q's identifier that tells q from r, or nil
// if they are the same state.
func (h *hPlanner) separator(q, r int) (best automata.Word) {
	for _, w := range h.identifiers[q] {
		if length := firstDifference(h.machine, q, r, w); length > 0 && (best == nil || length < len(best)) {
			best = w[:length]
		}
	}
	return best
}

// prolong makes the pending tests of an early layer serve the last one too. One that ends
// within that layer's reach would be run again there, as a prefix.
func (h *hPlanner) prolong() {
	for _, node := range slices.Clone(h.pending) {
		if h.isContinued(node) {
			continue
		}
		w := h.Word(node)
		if missing := h.reach - len(h.prefixesPastP(w)); missing >= 0 && h.machine.Alphabet().Len() > 0 {
			p := h.plan(h.root(), append(w, make(automata.Word, missing)...))
			h.plan(p, h.identifiers[p.state][0])
		}
	}
}

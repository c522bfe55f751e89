package characteristic

import "github.com/nerode/nerode/automata"

// A node of the prefix tree stands for a prefix of the sample's words.
type node struct {
	children []*node // by symbol; nil for a leaf
	state    int     // that the prefix reaches in the target
	isWord   bool    // the prefix is itself in the sample
	accepted bool    // it begins an accepted word of the sample
}

// find returns the node of a word, or nil.
func (n *node) find(w automata.Word) *node {
	for _, symbol := range w {
		if n == nil || n.children == nil {
			return nil
		}
		n = n.children[symbol]
	}
	return n
}

// add puts a word below the root, and returns the state in which it ends.
func (n *node) add(m *automata.Machine, w automata.Word) int {
	accepted := m.Accepts(m.Reach(n.state, w))
	n.accepted = n.accepted || accepted
	for _, symbol := range w {
		if n.children == nil {
			n.children = make([]*node, m.Alphabet().Len())
		}
		if n.children[symbol] == nil {
			n.children[symbol] = &node{state: m.Next(n.state, symbol)}
		}
		n = n.children[symbol]
		n.accepted = n.accepted || accepted
	}
	n.isWord = true
	return n.state
}

// Holds reports whether these words, with the values that m gives them, are a
// characteristic sample of m.
func Holds(m *automata.Machine, words []automata.Word) bool {
	root := &node{state: m.Start()}
	ends := map[int]bool{}
	for _, w := range words {
		ends[root.add(m, w)] = true
	}
	if m.Kind() != automata.Mealy && len(ends) < m.Size() {
		return false
	}
	endings := acceptedEndings(m)
	var kernelNodes []*node
	for _, w := range kernel(m) {
		n := root.find(w)
		if n == nil || endings[n.state] != nil && !n.accepted {
			return false
		}
		kernelNodes = append(kernelNodes, n)
	}
	for _, w := range Access(m) {
		red := root.find(w)
		for _, blue := range kernelNodes {
			if blue.state != red.state && !conflict(m, red, blue) {
				return false
			}
		}
	}
	return true
}

// conflict reports whether the sample shows different outputs after two prefixes, on one suffix.
func conflict(m *automata.Machine, a, b *node) bool {
	if a.isWord && b.isWord && statesDiffer(m, a.state, b.state) {
		return true
	}
	if a.state == b.state || b.children == nil {
		return false
	}
	for symbol, first := range a.children {
		second := b.children[symbol]
		if first == nil || second == nil {
			continue
		}
		if edgesDiffer(m, a.state, b.state, symbol) || conflict(m, first, second) {
			return true
		}
	}
	return false
}

package merging

import (
	"cmp"
	"math"
	"slices"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners/internal/trie"
)

// A sample is a [Tree] in a form that depends on neither the order of its words nor their
// repeats.
type sample struct {
	kind     automata.Kind
	alphabet automata.Alphabet
	outputs  []string
	// isWord marks the nodes that are whole words, and words counts them.
	isWord []bool
	words  int
	// surprise is what each label costs to write down, by its share of all labels, and
	// plainLength is what they cost together.
	surprise    []bits
	plainLength bits
}

// bits is a length of code, or a logarithm of odds. It is in fixed point, so that sums are
// exact, and the same in any order.
type bits int64

const bit bits = 1 << 10

func log2(x float64) bits { return bits(math.Round(math.Log2(x) * float64(bit))) }

// layOut returns the sample, and its prefix tree in depth-first order, which is the order
// of folding.
func (t *Tree) layOut() (s *sample, nodes []node, err error) {
	symbolRanks, symbols := t.symbols.Ranks(t.declared)
	labelRanks, outputs := t.outputs.Ranks(0)
	alphabet, err := automata.NewAlphabet(symbols...)
	if err != nil {
		return nil, nil, err
	}
	old := t.words.Nodes
	places := depthFirstPlaces(old, symbolRanks)
	s = &sample{kind: t.kind, alphabet: alphabet, outputs: outputs, isWord: make([]bool, len(old))}
	nodes = make([]node, len(old))
	for i, place := range places {
		n := node{symbol: math.MaxInt32, target: place, label: unknown}
		if i != trie.Root {
			n.symbol = symbolRanks[old[i].Symbol]
			n.sibling = places[old[i].Parent] // until it is linked
		}
		if label := old[i].Value.label; label != unknown {
			n.label = labelRanks[label]
		}
		if old[i].Value.count > 0 {
			n.weight = 1
			s.isWord[place] = true
			s.words++
		}
		nodes[place] = n
	}
	link(nodes)
	s.weighLabels(nodes)
	return s, nodes, nil
}

// depthFirstPlaces numbers the nodes of a trie in the order of their words in a dictionary.
func depthFirstPlaces(nodes []trie.Node[entry], ranks []int32) []int32 {
	sizes := make([]int32, len(nodes))
	for i := len(nodes) - 1; i > trie.Root; i-- {
		sizes[i]++
		sizes[nodes[i].Parent] += sizes[i]
	}
	// First comes each node's distance from its parent. Only those with siblings need sorting.
	places := make([]int32, len(nodes))
	var branches []int32
	for i := int32(1); int(i) < len(nodes); i++ {
		places[i] = 1
		if parent := nodes[i].Parent; parent == trie.Root || sizes[parent] != sizes[i]+1 {
			branches = append(branches, i)
		}
	}
	slices.SortFunc(branches, func(a, b int32) int {
		return cmp.Or(int(nodes[a].Parent-nodes[b].Parent), int(ranks[nodes[a].Symbol]-ranks[nodes[b].Symbol]))
	})
	for i := 1; i < len(branches); i++ {
		if elder, younger := branches[i-1], branches[i]; nodes[elder].Parent == nodes[younger].Parent {
			places[younger] = places[elder] + sizes[elder]
		}
	}
	for i := 1; i < len(nodes); i++ {
		places[i] += places[nodes[i].Parent]
	}
	return places
}

// link makes the lists of edges, and adds up their weights. Each node comes with its parent in
// place of its sibling, and with the weight of its own word. An edge without weight is left out.
func link(nodes []node) {
	for i := int32(len(nodes) - 1); i > root; i-- {
		if n := &nodes[i]; n.weight > 0 {
			parent := &nodes[n.sibling]
			n.sibling = parent.first
			parent.first = i
			parent.weight += n.weight
		}
	}
}

func (s *sample) weighLabels(nodes []node) {
	counts := make([]int, len(s.outputs))
	total := 0
	for _, n := range nodes {
		if n.label != unknown {
			counts[n.label]++
			total++
		}
	}
	for _, count := range counts {
		surprise := log2(float64(total) / float64(count))
		s.surprise = append(s.surprise, surprise)
		s.plainLength += surprise * bits(count)
	}
}

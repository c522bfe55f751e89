package conformance

import (
	"context"
	"slices"
	"strconv"

	"github.com/nerode/nerode/automata"
)

// A splittingTree sorts the states of a minimal machine. The states below an
// inner node go to its children by their responses to its separator, so the
// lowest node above two states tells them apart.
type splittingTree struct {
	machine *automata.Machine
	nodes   []treeNode
	leaf    []int // of each state
}

type treeNode struct {
	parent    int
	states    []int
	separator automata.Word
}

// newSplittingTree splits until each state has its own leaf. The root's
// separator is the empty word, even where that splits nothing, so that every
// state has a test and the output of a DFA's or Moore machine's state is checked.
func newSplittingTree(ctx context.Context, m *automata.Machine) (*splittingTree, error) {
	t := &splittingTree{machine: m, leaf: make([]int, m.Size())}
	all := make([]int, m.Size())
	for q := range all {
		all[q] = q
	}
	t.nodes = []treeNode{{parent: automata.None, states: all}}
	open := t.split(0, nil, t.classes(all, nil))
	for len(open) > 0 {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		node := open[0]
		if separator, classes := t.bestSplit(t.nodes[node].states); len(classes) > 1 {
			open = append(open[1:], t.split(node, separator, classes)...)
		} else {
			open = append(open[1:], node) // another leaf has to split first
		}
	}
	return t, nil
}

// bestSplit tries each symbol, followed by a separator of the states that it
// leads to. It prefers a small largest class, and then a short word.
func (t *splittingTree) bestSplit(states []int) (best automata.Word, bestClasses [][]int) {
	m, smallest := t.machine, len(states)
	for symbol := range m.Alphabet().Len() {
		above := t.leaf[m.Next(states[0], symbol)]
		for _, q := range states[1:] {
			above = t.commonAncestor(above, t.leaf[m.Next(q, symbol)])
		}
		w := append(automata.Word{symbol}, t.nodes[above].separator...)
		if len(w) == 1 && m.Kind() != automata.Mealy && above != 0 {
			continue
		}
		classes := t.classes(states, w)
		largest := len(slices.MaxFunc(classes, func(a, b []int) int { return len(a) - len(b) }))
		if largest < smallest || largest == smallest && len(w) < len(best) {
			best = w
			bestClasses = classes
			smallest = largest
		}
	}
	return best, bestClasses
}

func (t *splittingTree) commonAncestor(a, b int) int {
	for a != b {
		if a > b {
			a, b = b, a
		}
		b = t.nodes[b].parent // a parent comes before its children
	}
	return a
}

// classes groups states by their responses to w.
func (t *splittingTree) classes(states []int, w automata.Word) (classes [][]int) {
	index := map[string]int{}
	var key []byte
	for _, q := range states {
		response := t.machine.ValueFrom(q, w)
		key = strconv.AppendBool(key[:0], response.Accepted())
		for _, output := range response.Outputs() {
			key = append(append(key, output...), 0xff) // a byte that is never in UTF-8
		}
		i, known := index[string(key)]
		if !known {
			i = len(classes)
			classes = append(classes, nil)
			index[string(key)] = i
		}
		classes[i] = append(classes[i], q)
	}
	return classes
}

// split gives a leaf its children, and returns those with several states.
func (t *splittingTree) split(node int, separator automata.Word, classes [][]int) (open []int) {
	t.nodes[node].separator = separator
	t.nodes[node].states = nil
	for _, class := range classes {
		for _, q := range class {
			t.leaf[q] = len(t.nodes)
		}
		if len(class) > 1 {
			open = append(open, len(t.nodes))
		}
		t.nodes = append(t.nodes, treeNode{parent: node, states: class})
	}
	return open
}

// identifier returns the separators above state q, which tell it from all
// other states. The identifiers are harmonised: any two have a word in common,
// or a common prefix, that tells their states apart.
func (t *splittingTree) identifier(q int) (words []automata.Word) {
	for node := t.nodes[t.leaf[q]].parent; node != automata.None; node = t.nodes[node].parent {
		words = append(words, t.nodes[node].separator)
	}
	return t.essential(words)
}

// characterisingSet returns all separators, which tell any two states apart.
func (t *splittingTree) characterisingSet() (words []automata.Word) {
	for _, node := range t.nodes {
		if node.states == nil {
			words = append(words, node.separator)
		}
	}
	return t.essential(words)
}

// essential drops repeated words, and Mealy words that are prefixes of others.
func (t *splittingTree) essential(words []automata.Word) (kept []automata.Word) {
	slices.SortFunc(words, slices.Compare)
	words = slices.CompactFunc(words, slices.Equal)
	for i, w := range words {
		isPrefix := i+1 < len(words) && len(w) < len(words[i+1]) && slices.Equal(w, words[i+1][:len(w)])
		if !isPrefix || t.machine.Kind() != automata.Mealy {
			kept = append(kept, w)
		}
	}
	return kept
}

package conformance

import (
	"iter"
	"slices"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners/internal/numbering"
	"github.com/nerode/nerode/learners/internal/trie"
)

// An observations is the tree of all that a machine has answered in one run, to the learner
// and in tests. It is not the cache, which may also hold the answers of earlier runs: the
// tests depend on it, and a resumed run should make the same ones.
type observations struct {
	*trie.Trie[observation]
	outputs         numbering.Names
	counterexamples []automata.Word
}

// An observation is what is known of one word.
type observation struct {
	// label is the word's verdict or its last output, or unknown.
	label int32
	// isPlanned marks a word that is yet to be run. Its label is the hypothesis's.
	isPlanned bool
	// The first child and the next sibling, or none.
	first, sibling int32
}

const unknown, none = automata.None, automata.None

func newObservations() *observations {
	return &observations{Trie: trie.New(observation{label: unknown, first: none, sibling: none})}
}

func (o *observations) at(node int32) *observation { return &o.Nodes[node].Value }

// child returns the node of from's word followed by a symbol, adding it if need be.
func (o *observations) child(from int32, symbol int) int32 {
	count := len(o.Nodes)
	node := o.Extend(from, automata.Word{symbol})
	if len(o.Nodes) > count {
		o.at(node).sibling = o.at(from).first
		o.at(from).first = node
	}
	return node
}

func (o *observations) children(node int32) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for c := o.at(node).first; c != none && yield(c); {
			c = o.at(c).sibling
		}
	}
}

// labelOf returns the label of a word with this value.
func (o *observations) labelOf(v automata.Value) int32 {
	switch {
	case v.Kind() != automata.DFA:
		return o.outputs.Number(v.Output())
	case v.Accepted():
		return 1
	}
	return 0
}

func (o *observations) set(node, label int32) {
	o.at(node).label = label
	o.at(node).isPlanned = false
}

// record adds an answer, in place of any before it, and returns the word's node.
func (o *observations) record(w automata.Word, v automata.Value) (node int32) {
	if v.Kind() == automata.Multiplicity { // evaluating them all for each hypothesis costs too much
		return trie.Root
	}
	outputs := v.Outputs()
	for i, symbol := range w {
		node = o.child(node, symbol)
		if v.Kind() == automata.Mealy {
			o.set(node, o.outputs.Number(outputs[i]))
		}
	}
	if v.Kind() != automata.Mealy {
		o.set(node, o.labelOf(v))
	}
	return node
}

// predictions returns the label that m gives a word, by the word's last transition.
func (o *observations) predictions(m *automata.Machine) (labels []int32) {
	for q := range m.Size() {
		for symbol := range m.Alphabet().Len() {
			labels = append(labels, o.labelOf(m.ValueFrom(q, automata.Word{symbol})))
		}
	}
	return labels
}

// replay runs the tree through a new hypothesis, and drops the plans made for the last. It
// returns the last transition of each node's word, and the words that the hypothesis gets
// wrong, the shortest first.
func (o *observations) replay(m *automata.Machine) (transitions []int32, wrong []automata.Word) {
	predicted := o.predictions(m)
	transitions = make([]int32, len(o.Nodes))
	states := make([]int32, len(o.Nodes))
	states[trie.Root] = int32(m.Start())
	isBelowWrong := make([]bool, len(o.Nodes))
	for node := int32(1); int(node) < len(o.Nodes); node++ {
		edge, seen := o.Nodes[node].Edge, o.at(node)
		from := states[edge.Parent]
		states[node] = int32(m.Next(int(from), int(edge.Symbol)))
		transitions[node] = from*int32(m.Alphabet().Len()) + edge.Symbol
		if seen.isPlanned {
			o.set(node, unknown)
		}
		// The run of a Mealy word shows the outputs before its last, so one wrong output on
		// a path is enough.
		isBelowWrong[node] = isBelowWrong[edge.Parent]
		if seen.label != unknown && seen.label != predicted[transitions[node]] && !isBelowWrong[node] {
			isBelowWrong[node] = m.Kind() == automata.Mealy
			wrong = append(wrong, o.Word(node))
		}
	}
	slices.SortStableFunc(wrong, func(a, b automata.Word) int { return len(a) - len(b) })
	return transitions, wrong
}

// apart reports whether some suffix has different labels after two words, among those run
// or planned. It is quickest if a has the smaller subtree.
func (o *observations) apart(a, b int32) bool {
	for below := range o.children(a) {
		other, found := o.Child(b, int(o.Nodes[below].Symbol))
		if !found || o.at(below).label == unknown || o.at(other).label == unknown {
			continue
		}
		if o.at(below).label != o.at(other).label || o.apart(below, other) {
			return true
		}
	}
	return false
}

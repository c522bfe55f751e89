package lsharp

import (
	"context"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners/internal/deterministic"
)

// An observer fills the tree from the teacher. It asks nothing that is in it.
type observer struct {
	*tree
	session *deterministic.Session
	// current is the last word asked, if the teacher can continue it, and otherwise missing.
	current node
	// Buffers that each query reuses.
	word   automata.Word
	labels []deterministic.Label
}

// outputQuery is the paper's OutputQuery. It returns the label of from's word followed by w,
// and leaves that in the tree.
func (o *observer) outputQuery(ctx context.Context, from node, w automata.Word) (deterministic.Label, error) {
	if label := o.lookup(from, w); label != deterministic.Unknown {
		return label, nil
	}
	o.word = append(o.appendWord(o.word[:0], from), w...)
	if len(o.word) == 0 && o.session.Mealy {
		return deterministic.Unknown, nil
	}
	if o.continuesCurrent(o.word) {
		return o.step(ctx, o.word[len(o.word)-1])
	}
	value, err := o.session.Ask(ctx, o.word, nil)
	if err != nil {
		return deterministic.Unknown, err
	}
	if o.session.Mealy { // Its answer labels the prefixes of from's word too.
		from = root
		w = o.word
	}
	end, err := o.record(from, w, value)
	if o.session.Steps {
		o.current = end
	}
	return o.session.Label(value), err
}

// continuesCurrent reports whether w is the teacher's current word and one more symbol.
func (o *observer) continuesCurrent(w automata.Word) bool {
	if o.current == missing {
		return false
	}
	n := o.current
	for i := len(w) - 2; i >= 0; i-- {
		if n == root || int(o.nodes[n].symbol) != w[i] {
			return false
		}
		n = o.nodes[n].parent
	}
	return n == root
}

// step continues the teacher's current word, which saves a reset.
func (o *observer) step(ctx context.Context, symbol int) (deterministic.Label, error) {
	label, err := o.session.Step(ctx, symbol)
	if err != nil {
		return deterministic.Unknown, err
	}
	o.current = o.extend(o.current, symbol)
	o.setLabel(o.current, label)
	return label, nil
}

// record adds from's word followed by w to the tree, with the labels that its value reveals.
// For a Mealy machine, from must be the root. It returns the last node, or missing if that is shared.
func (o *observer) record(from node, w automata.Word, value *automata.Value) (node, error) {
	if len(w) == 0 {
		return from, o.recordLabel(from, o.session.Label(value))
	}
	labels := o.revealedLabels(len(w), value)
	n := from
	for i, symbol := range w {
		if len(w)-i >= minSharedTail && o.nodes[n].slots == 0 {
			o.attachTail(n, w[i:], labels[i:])
			return missing, nil
		}
		n = o.extend(n, symbol)
		if labels[i] == deterministic.Unknown {
			continue
		}
		if err := o.recordLabel(n, labels[i]); err != nil {
			return missing, err
		}
	}
	return n, nil
}

// revealedLabels returns what a word's value says of each prefix but the empty one.
// The slice is valid until the next call.
func (o *observer) revealedLabels(length int, value *automata.Value) []deterministic.Label {
	labels := o.labels[:0]
	if o.session.Mealy {
		outputs := value.Outputs()
		for i, output := range outputs {
			if i > 0 && output == outputs[i-1] { // Long words mostly repeat an output, and this saves hashing it.
				labels = append(labels, labels[i-1])
			} else {
				labels = append(labels, o.session.Number(output))
			}
		}
	} else {
		for range length - 1 {
			labels = append(labels, deterministic.Unknown)
		}
		labels = append(labels, o.session.Label(value))
	}
	o.labels = labels
	return labels
}

// recordLabel labels a node, unless the teacher has given it another label before.
func (o *observer) recordLabel(n node, label deterministic.Label) error {
	old := o.label(n)
	if old == label {
		return nil
	}
	if old != deterministic.Unknown {
		return o.session.Contradiction(o.appendWord(nil, n), old, label)
	}
	o.setLabel(n, label)
	return nil
}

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
	// at is the last word asked, if the teacher can continue it, and otherwise root.
	at node
}

// observe returns the node of from's word followed by w, with its label known.
func (o *observer) observe(ctx context.Context, from node, w automata.Word) (node, error) {
	n := from
	for _, symbol := range w {
		n = o.extend(n, symbol)
	}
	if o.label(n) != deterministic.Unknown || n == root && o.session.Mealy {
		return n, nil
	}
	if o.at != root && o.nodes[n].parent == o.at {
		label, err := o.session.Step(ctx, int(o.nodes[n].symbol))
		o.nodes[n].label, o.at = label, n
		return n, err
	}
	word := o.word(n)
	v, err := o.session.Ask(ctx, word, nil)
	if err != nil {
		return n, err
	}
	if o.session.Steps {
		o.at = n
	}
	return n, o.record(word, v)
}

// record adds a word to the tree, with the labels that its value reveals.
func (o *observer) record(w automata.Word, v *automata.Value) error {
	set := func(n node, label deterministic.Label) error {
		if old := o.label(n); old != deterministic.Unknown && old != label {
			return o.session.Contradiction(o.word(n), old, label)
		}
		o.nodes[n].label = label
		return nil
	}
	n := root
	for i, symbol := range w {
		if n = o.extend(n, symbol); o.session.Mealy {
			if err := set(n, o.session.Number(v.Outputs()[i])); err != nil {
				return err
			}
		}
	}
	return set(n, o.session.Label(v))
}

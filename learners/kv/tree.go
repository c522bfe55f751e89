package kv

import (
	"context"
	"slices"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/internal/deterministic"
)

// A tree is a discrimination tree. Each inner node has a suffix, and sends a word to a child
// by the answer to that word and suffix. Each leaf is a state of the hypothesis.
type tree struct {
	*deterministic.Hypothesis
	session *deterministic.Session
	root    *node
	leaves  []*node // by state
	// sifting lists the transitions that have yet to reach a leaf.
	sifting []descent
	// turn is the state on which a suffix was last tried.
	turn int

	// The batch that is being built, the symbols of its suffixes, and the state of its last prefix.
	batch      learners.Batch
	symbols    automata.Word
	lastSource int
}

type node struct {
	// An inner node has a suffix, and children.
	suffix   automata.Word
	children []branch
	// A leaf has a state, and the transitions that are supposed to lead there.
	state    int
	incoming []int
	// own is the state's outcome on the suffix that is being tried.
	own outcome
}

// A branch is the child for one answer.
type branch struct {
	outcome
	*node
}

// An outcome is what an answer says of its suffix: a Mealy machine's outputs on that, or else
// the label at its end.
type outcome struct {
	outputs []string
	label   deterministic.Label
}

// A descent is a transition on its way down the tree.
type descent struct {
	transition int
	at         *node
}

// newTree returns the closed tree whose only suffix is the empty word.
func newTree(ctx context.Context, s *deterministic.Session) (*tree, error) {
	t := &tree{Hypothesis: deterministic.NewHypothesis(s.Alphabet.Len()), session: s, root: &node{}}
	empty, err := s.Ask(ctx, nil, nil)
	if err != nil {
		return nil, err
	}
	t.Empty = s.Label(empty)
	t.addLeaf(t.root, t.outcomeOf(empty, 0), 0)
	return t, t.close(ctx)
}

func (t *tree) outcomeOf(v *automata.Value, suffixLength int) outcome {
	if !t.session.Mealy {
		return outcome{label: t.session.Label(v)}
	}
	return outcome{outputs: v.LastOutputs(suffixLength)}
}

func (o outcome) equal(other outcome) bool {
	return o.label == other.label && slices.Equal(o.outputs, other.outputs)
}

// child returns the child for an outcome, or nil.
func (n *node) child(o outcome) *node {
	for i := range n.children {
		if n.children[i].equal(o) {
			return n.children[i].node
		}
	}
	return nil
}

func (n *node) adopt(o outcome, child *node) {
	o.outputs = slices.Clone(o.outputs) // or else the whole batch's would be kept
	n.children = append(n.children, branch{o, child})
}

// addLeaf gives a new state its leaf, and starts its transitions on their way.
func (t *tree) addLeaf(parent *node, o outcome, state int) {
	leaf := &node{state: state}
	parent.adopt(o, leaf)
	t.leaves = append(t.leaves, leaf)
	for symbol := range t.Symbols {
		t.sifting = append(t.sifting, descent{state*t.Symbols + symbol, t.root})
	}
}

// descend takes a transition one level down from a node, by its outcome there. If no
// child has that outcome, the transition leads to a new state.
func (t *tree) descend(transition int, from *node, o outcome) {
	switch child := from.child(o); {
	case child == nil:
		t.addLeaf(from, o, t.Promote(transition))
	case child.children != nil:
		t.sifting = append(t.sifting, descent{transition, child})
	default:
		t.Next[transition] = child.state
		child.incoming = append(child.incoming, transition)
	}
}

// batchSize is enough queries to keep a parallel teacher busy, and few enough for the answers to
// stay in the processor's cache.
const batchSize = 512

// close sifts transitions until each has reached a leaf.
func (t *tree) close(ctx context.Context) error {
	for len(t.sifting) > 0 {
		descents := t.sifting[:min(len(t.sifting), batchSize)]
		t.sifting = t.sifting[len(descents):]
		t.clearBatch()
		for _, d := range descents {
			t.addQuery(d.transition, d.at.suffix)
		}
		answers, err := t.session.Membership(ctx, t.batch)
		if err != nil {
			return err
		}
		for i, d := range descents {
			if t.Labels[d.transition] == deterministic.Unknown {
				t.Labels[d.transition] = t.labelBefore(&answers[i], len(d.at.suffix))
			}
			t.descend(d.transition, d.at, t.outcomeOf(&answers[i], len(d.at.suffix)))
		}
	}
	return nil
}

// labelBefore returns the label of a word, from its first answer. Unless the machine is a Mealy
// machine, that is at the root, whose suffix is empty.
func (t *tree) labelBefore(v *automata.Value, suffixLength int) deterministic.Label {
	if !t.session.Mealy {
		return t.session.Label(v)
	}
	return t.session.Number(v.LastOutputs(suffixLength + 1)[0])
}

func (t *tree) clearBatch() {
	t.batch.Prefixes = t.batch.Prefixes[:0]
	t.batch.Suffixes = t.batch.Suffixes[:0]
	t.batch.Queries = t.batch.Queries[:0]
	t.symbols = t.symbols[:0]
}

// addQuery asks for a transition's word followed by a suffix. The transitions of one state
// share their prefix, so that a teacher need run it only once.
func (t *tree) addQuery(transition int, suffix automata.Word) {
	b := &t.batch
	if source := transition / t.Symbols; len(b.Prefixes) == 0 || source != t.lastSource {
		b.Prefixes = append(b.Prefixes, t.Access[source])
		t.lastSource = source
	}
	start := len(t.symbols)
	t.symbols = append(t.symbols, transition%t.Symbols)
	t.symbols = append(t.symbols, suffix...)
	b.Suffixes = append(b.Suffixes, slices.Clip(t.symbols[start:]))
	query := learners.Query{Prefix: int32(len(b.Prefixes) - 1), Suffix: int32(len(b.Suffixes) - 1)}
	b.Queries = append(b.Queries, query)
}

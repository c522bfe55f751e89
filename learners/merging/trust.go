package merging

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/nerode/nerode/automata"
)

// A Result is a learned machine, with what is known of it.
type Result struct {
	// Machine agrees with the sample. A transition that no word takes is missing. A state whose
	// label no word decides has a name that ends in "?", and rejects, or has the output "?".
	Machine *automata.Machine
	// Words counts the sample's distinct words.
	Words int
	// Undecided lists the states whose labels no word decides.
	Undecided []int
	// Support counts, by state and symbol, the times that those words take a transition.
	Support [][]int
	// Compression is the length of the machine's description, over that of the sample's labels.
	// Near 1 or above, the machine only memorises them.
	Compression float64
	// Accuracy is the share of further words, drawn as the sample's were, that the machine can be
	// expected to get right. It is that of the same method on HeldOut words, when it had only the
	// others. If HeldOut is 0, it is a lower bound from the machine's length, at 95% confidence.
	Accuracy float64
	HeldOut  int
	// Doubts says in sentences why the machine should not be trusted.
	Doubts []string
}

// maxCompression is where the labels stop confirming a machine: half of them would be
// needed to choose it. On random targets, results above it are mostly wrong.
const maxCompression = 0.5

func (m *model) result() (*Result, error) {
	machine, err := m.machine()
	if err != nil {
		return nil, err
	}
	r := &Result{
		Machine:     machine,
		Words:       m.words,
		Undecided:   m.undecided(),
		Compression: m.compression(),
		Accuracy:    m.leastAccuracy(),
	}
	symbols := m.alphabet.Len()
	for q := range m.states {
		r.Support = append(r.Support, m.weights[q*symbols:(q+1)*symbols])
	}
	switch {
	case len(m.outputs) == 0:
		r.Doubts = []string{"the sample has no labels"}
	case len(m.outputs) == 1:
		r.Doubts = []string{"all words have the same label, so nothing tells two states apart: add words with another"}
	case r.Compression > maxCompression:
		const format = "the sample is too sparse to learn from: the machine takes %d bits to describe, " +
			"and the labels that it explains only %d, so it may only memorise them. " +
			"It needs more words, unless some labels are wrong"
		r.Doubts = []string{fmt.Sprintf(format, m.length/bit, m.plainLength/bit)}
	}
	return r, nil
}

// leastAccuracy is Occam's bound. A model of accuracy p agrees with w independent words with
// the chance p^w. By Kraft's inequality, it is then unlikely that any model of a length ℓ
// does so if p^w is well below 2^−ℓ.
func (m *model) leastAccuracy() float64 {
	const risk = 0.05
	return math.Exp2(-float64(m.length+log2(1/risk)) / float64(bit) / float64(m.words))
}

// One word in holdOutInterval is held out, unless the bound is already so close that a second
// run would tell little.
const (
	holdOutInterval = 10
	closeBound      = 0.98
)

// holdOut learns from most of a prefix tree's words, and counts the others that come out right.
func holdOut(ctx context.Context, s *sample, tree []node, o Options) (right, heldOut int, err error) {
	rng := rand.New(rand.NewPCG(o.Seed, 0))
	isHeld := make([]bool, len(tree))
	rest := make([]node, len(tree))
	whole := &automaton{nodes: tree}
	for q := range int32(len(tree)) {
		isHeld[q] = s.isWord[q] && rng.IntN(holdOutInterval) == 0
		rest[q].symbol = tree[q].symbol
		rest[q].target = q
		rest[q].label = tree[q].label
		if isHeld[q] && s.kind != automata.Mealy {
			rest[q].label = unknown
		}
		if s.isWord[q] && !isHeld[q] {
			rest[q].weight = 1
		}
		for e := range whole.edges(q) {
			rest[e].sibling = q
		}
	}
	link(rest)
	m, err := o.greedy(ctx, newAutomaton(s, rest), func(int) {})
	if err != nil {
		return 0, 0, err
	}
	// A node's parent comes before it. Once a Mealy word is wrong, so are those that it begins.
	states := make([]int, len(tree))
	for q := range int32(len(tree)) {
		state := states[q]
		if isHeld[q] {
			heldOut++
			if m.agrees(state, tree[q].label) {
				right++
			}
		}
		for e := range whole.edges(q) {
			states[e] = m.follow(state, tree[e])
		}
	}
	return right, heldOut, nil
}

// follow returns the state after an edge of the prefix tree, or None if the model lacks the
// transition, or gives it another output.
func (m *model) follow(state int, edge node) int {
	if state == automata.None {
		return automata.None
	}
	transition := state*m.alphabet.Len() + int(edge.symbol)
	if m.kind == automata.Mealy && m.labels[transition] != edge.label {
		return automata.None
	}
	return m.next[transition]
}

// agrees reports whether a word with this label is right if it ends in this state.
func (m *model) agrees(state int, label int32) bool {
	switch {
	case m.kind == automata.Mealy:
		return state != automata.None
	case state == automata.None || m.labels[state] == unknown:
		return m.kind == automata.DFA && m.outputs[label] == rejects
	}
	return m.labels[state] == label
}

package learners

import (
	"context"
	"errors"
	"slices"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
)

// A weightedTeacher answers from a multiplicity automaton, and gives shortest
// counterexamples. It remembers the row vector of each prefix and the column
// vector of each suffix, so a word costs one dot product.
type weightedTeacher struct {
	withoutSteps
	target             *automata.Weighted
	prefixes, suffixes vectorMemo
	values             []automata.Value
	mirror             automata.Word
}

func newWeightedTeacher(target *automata.Weighted) Teacher {
	return &weightedTeacher{target: target, prefixes: newVectorMemo(target), suffixes: newVectorMemo(target.Reverse())}
}

func (t *weightedTeacher) Problem() Problem {
	return Problem{Kind: automata.Multiplicity, Alphabet: t.target.Alphabet(), Field: t.target.Field()}
}

func (t *weightedTeacher) Membership(ctx context.Context, b Batch) ([]automata.Value, error) {
	if err := b.Check(t.target.Alphabet()); err != nil {
		return nil, err
	}
	rows := make([]field.Vector, len(b.Prefixes))
	columns := make([]field.Vector, len(b.Suffixes))
	for i, prefix := range b.Prefixes {
		rows[i] = t.prefixes.after(ctx, prefix)
	}
	for j, suffix := range b.Suffixes {
		t.mirror = append(t.mirror[:0], suffix...)
		slices.Reverse(t.mirror)
		columns[j] = t.suffixes.after(ctx, t.mirror)
	}
	t.values = t.values[:0]
	for i, q := range b.Queries {
		if i%dotsPerPoll == 0 && ctx.Err() != nil {
			break
		}
		t.values = append(t.values, automata.WeightValue(t.target.Field().Dot(rows[q.Prefix], columns[q.Suffix])))
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return t.values, nil
}

// dotsPerPoll is how many answers pass between looks at the context. A look costs about as much as
// an answer over GF(2), and an answer over Q can take a millisecond.
const dotsPerPoll = 64

func (t *weightedTeacher) Equivalence(ctx context.Context, hypothesis automata.Automaton) (*Counterexample, error) {
	return firstDifference(ctx, t, t.target, hypothesis)
}

// withoutSteps is the part of a teacher that refuses to continue a word.
type withoutSteps struct{}

func (withoutSteps) Step(context.Context, int) (string, error) {
	return "", errors.New("only a Mealy machine can continue a word, and the target is a multiplicity automaton")
}

// firstDifference answers an equivalence query for the teacher of a multiplicity automaton.
func firstDifference(ctx context.Context, t Teacher, target, hypothesis automata.Automaton) (*Counterexample, error) {
	w, differ, err := distinguish(ctx, target, hypothesis, t.Problem().Tolerance)
	if err != nil || !differ {
		return nil, err
	}
	value, err := Ask(ctx, t, w)
	if err != nil {
		return nil, err
	}
	return &Counterexample{w, value}, nil
}

// A vectorMemo runs words through an automaton, and keeps the vectors of their
// prefixes in a tree. It forgets them all when the tree passes a few times the
// size of the automaton.
type vectorMemo struct {
	automata.Weights
	nodes []vectorNode
	// children holds a block for each inner node, with its child for each symbol,
	// or 0. Over a large alphabet nearly all nodes are leaves, which have none.
	children []int32
	// last is the word run last, and path the node of each of its prefixes. A
	// table's words mostly begin as the one before does.
	last automata.Word
	path []int32
}

type vectorNode struct {
	vector field.Vector
	block  int // where the node's block starts, or noBlock
}

const noBlock = -1

// A learner's table needs a node for each row of the automaton's matrices. The
// memo has room for several tables, and for long counterexamples beside them.
const (
	memoTables     = 8
	memoSpareNodes = 4096
	memoSpareEdges = 1 << 22 // 16 MB
)

func newVectorMemo(a *automata.Weighted) vectorMemo { return vectorMemo{Weights: a.Weights()} }

func (m *vectorMemo) isFull() bool {
	room := memoTables * m.Alphabet.Len() * m.Dimension
	return len(m.nodes) > room+memoSpareNodes || len(m.children) > room+memoSpareEdges
}

// after returns the vector after w. It gives up, with zero, once ctx is done.
func (m *vectorMemo) after(ctx context.Context, w automata.Word) field.Vector {
	if len(m.nodes) == 0 || m.isFull() {
		m.nodes = []vectorNode{{m.Initial, noBlock}}
		m.children = m.children[:0]
		m.last = m.last[:0]
		m.path = append(m.path[:0], 0)
	}
	shared := sharedLength(w, m.last)
	m.last = m.last[:shared]
	m.path = m.path[:shared+1]
	node := m.path[shared]
	for _, symbol := range w[shared:] {
		if m.nodes[node].block == noBlock {
			m.nodes[node].block = len(m.children)
			m.children = append(m.children, make([]int32, m.Alphabet.Len())...)
		}
		edge := m.nodes[node].block + symbol
		if m.children[edge] == 0 {
			if ctx.Err() != nil {
				return field.Vector{}
			}
			m.children[edge] = int32(len(m.nodes))
			vector := m.Field.Combine(m.nodes[node].vector, m.Matrices[symbol])
			m.nodes = append(m.nodes, vectorNode{vector, noBlock})
		}
		node = m.children[edge]
		m.last = append(m.last, symbol)
		m.path = append(m.path, node)
	}
	return m.nodes[node].vector
}

// sharedLength returns the length of the longest common prefix.
func sharedLength(v, w automata.Word) int {
	n := min(len(v), len(w))
	for i, symbol := range v[:n] {
		if w[i] != symbol {
			return i
		}
	}
	return n
}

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
	rows, columns := make([]field.Vector, len(b.Prefixes)), make([]field.Vector, len(b.Suffixes))
	for i, prefix := range b.Prefixes {
		rows[i] = t.prefixes.after(ctx, prefix)
	}
	for j, suffix := range b.Suffixes {
		t.mirror = append(t.mirror[:0], suffix...)
		slices.Reverse(t.mirror)
		columns[j] = t.suffixes.after(ctx, t.mirror)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	t.values = t.values[:0]
	for _, q := range b.Queries {
		t.values = append(t.values, automata.WeightValue(t.target.Field().Dot(rows[q.Prefix], columns[q.Suffix])))
	}
	return t.values, nil
}

func (t *weightedTeacher) Step(context.Context, int) (string, error) {
	return "", errors.New("only a Mealy machine can continue a word, and the target is a multiplicity automaton")
}

func (t *weightedTeacher) Equivalence(ctx context.Context, hypothesis automata.Automaton) (*Counterexample, error) {
	w, differ, err := automata.Distinguish(ctx, t.target, hypothesis)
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
// prefixes in a tree. It forgets them all when they pass a few times the size of
// the automaton.
type vectorMemo struct {
	automata.Weights
	vectors  []field.Vector
	children []int32 // of each vector for each symbol, or 0
}

func newVectorMemo(a *automata.Weighted) vectorMemo { return vectorMemo{Weights: a.Weights()} }

// after returns the vector after w. It gives up, with zero, once ctx is done.
func (m *vectorMemo) after(ctx context.Context, w automata.Word) field.Vector {
	symbols := m.Alphabet.Len()
	if len(m.vectors) == 0 || len(m.vectors) > 4096+8*symbols*m.Dimension {
		m.vectors, m.children = []field.Vector{m.Initial}, make([]int32, symbols)
	}
	node := 0
	for _, symbol := range w {
		edge := node*symbols + symbol
		if m.children[edge] == 0 {
			if ctx.Err() != nil {
				return field.Vector{}
			}
			m.children[edge] = int32(len(m.vectors))
			m.vectors = append(m.vectors, m.Field.Combine(m.vectors[node], m.Matrices[symbol]))
			m.children = append(m.children, make([]int32, symbols)...)
		}
		node = int(m.children[edge])
	}
	return m.vectors[node]
}

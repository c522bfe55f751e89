package automata

import (
	"context"
	"errors"
	"fmt"
	"slices"
)

// Distinguish returns a shortest word on which a and b have different values,
// and whether there is one. The answer is exact. For two machines the word is
// also the first of its length in the order of the alphabet.
//
// The automata must be of the same kind, over equal alphabets and, if they are
// weighted, over the same field. Over R the answer is that of [Real.Compare] at
// [DefaultTolerance], and the word need not be a shortest one.
func Distinguish(ctx context.Context, a, b Automaton) (witness Word, differ bool, err error) {
	if err := checkComparable(a, b); err != nil {
		return nil, false, err
	}
	switch a := a.(type) {
	case *Machine:
		if b, ok := b.(*Machine); ok {
			return a.distinguish(ctx, b)
		}
	case *Weighted:
		if b, ok := b.(*Weighted); ok {
			return a.distinguish(ctx, b)
		}
	case *Real:
		if b, ok := b.(*Real); ok {
			c, err := a.Compare(ctx, b, DefaultTolerance)
			return c.Witness, c.Differ, err
		}
	}
	return nil, false, fmt.Errorf("cannot compare a %T with a %T", a, b)
}

func checkComparable(a, b Automaton) error {
	switch {
	case isNil(a) || isNil(b):
		return errors.New("cannot compare a nil automaton")
	case a.Kind() != b.Kind():
		return fmt.Errorf("cannot compare automata of different kinds: %s and %s", a.Kind(), b.Kind())
	case a.Kind() == Semiautomaton:
		return errors.New("a semiautomaton has no start and no outputs, so no word tells two apart")
	case !a.Alphabet().Equal(b.Alphabet()):
		return fmt.Errorf("cannot compare automata over different alphabets: %.200s and %.200s",
			formatNames(a.Alphabet().names), formatNames(b.Alphabet().names))
	}
	return nil
}

func isNil(a Automaton) bool {
	return a == nil || a == (*Machine)(nil) || a == (*Weighted)(nil) || a == (*Real)(nil)
}

// pollInterval is how many cheap steps pass between looks at a context.
const pollInterval = 1 << 12

// A statePair is where one word leads in two machines. The word is that of the
// pair at index parent, followed by symbol.
type statePair struct{ p, q, parent, symbol int32 }

// distinguish is Hopcroft and Karp's near-linear test: assume that the start
// states are equivalent, and follow the consequences breadth first.
//
// It skips a pair that earlier pairs already link. A word that separates such
// a pair separates one of the links too, so the first witness is not lost.
func (m *Machine) distinguish(ctx context.Context, other *Machine) (Word, bool, error) {
	a, b := m.withSink(), other.withSink()
	translate := b.labelsIn(a)
	offset, s := int32(a.states), a.symbols // b's states are numbered after a's
	assumed := newDisjointSets(a.states + b.states)
	assumed.union(int32(a.start), offset+int32(b.start))
	queue := make([]statePair, 0, min(a.states, b.states))
	queue = append(queue, statePair{int32(a.start), int32(b.start), None, None})
	for i := 0; i < len(queue); i++ {
		if i%pollInterval == 0 && ctx.Err() != nil {
			return nil, false, ctx.Err()
		}
		p, q := int(queue[i].p), int(queue[i].q)
		ours := a.labelsOf(p)
		for j, label := range b.labelsOf(q) {
			if ours[j] == translate[label+1] {
				continue
			}
			if a.kind == Mealy {
				return append(wordOf(queue, i), j), true, nil
			}
			return wordOf(queue, i), true, nil
		}
		for symbol := range s {
			if p, q := a.next[p*s+symbol], b.next[q*s+symbol]; assumed.union(p, offset+q) {
				queue = append(queue, statePair{p, q, int32(i), int32(symbol)})
			}
		}
	}
	return nil, false, nil
}

func wordOf(queue []statePair, i int) Word {
	w := Word{}
	for ; i > 0; i = int(queue[i].parent) {
		w = append(w, int(queue[i].symbol))
	}
	slices.Reverse(w)
	return w
}

// labelsIn maps m's labels, each plus one to make room for None, to the labels
// with the same meaning in other. An output that other lacks matches no label.
func (m *Machine) labelsIn(other *Machine) []int32 {
	if m.kind == DFA {
		return []int32{None, 0, 1}
	}
	index := make(map[string]int32, len(other.outputs))
	for label, output := range other.outputs {
		index[output] = int32(label)
	}
	translate := append(make([]int32, 0, len(m.outputs)+1), None)
	for _, output := range m.outputs {
		label, shared := index[output]
		if !shared {
			label = int32(len(other.outputs))
		}
		translate = append(translate, label)
	}
	return translate
}

// disjointSets is a union-find forest. An entry is its element's parent plus
// one or, at a root, minus the root's rank: all zeros means all singletons.
type disjointSets []int32

func newDisjointSets(n int) disjointSets { return make(disjointSets, n) }

func (d disjointSets) find(x int32) int32 {
	root := x
	for d[root] > 0 {
		root = d[root] - 1
	}
	for x != root {
		parent := d[x] - 1
		d[x] = root + 1
		x = parent
	}
	return root
}

// union joins the sets of x and y, and reports whether they were apart.
func (d disjointSets) union(x, y int32) bool {
	x, y = d.find(x), d.find(y)
	switch {
	case x == y:
		return false
	case d[x] == d[y]:
		d[x]--
	case d[x] > d[y]:
		x, y = y, x
	}
	d[y] = x + 1
	return true
}

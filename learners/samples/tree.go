package samples

import "github.com/nerode/nerode/automata"

// A tree holds the states from which the last k symbols of a word lead to its
// state, level by level. Going backwards, such sets stay small.
type tree struct {
	nodes  []node
	levels []int // level k is nodes[levels[k]:levels[k+1]]
}

type node struct{ state, parent int32 }

func (t *tree) level(k int) []node { return t.nodes[t.levels[k]:t.levels[k+1]] }

// lastSource returns the state before the last symbol, on the path from a node.
func (t *tree) lastSource(from node) int32 {
	for from.parent != 0 {
		from = t.nodes[from.parent]
	}
	return from.state
}

// grow builds the tree of w, and returns its deepest level that is not empty.
func (t *tree) grow(w sample, sources [][]int32, symbols int) (depth int) {
	// This is the learner's inner loop, and slices in local variables make it quicker.
	nodes := append(t.nodes[:0], node{state: w.state})
	levels := append(t.levels[:0], 0, 1)
	for _, a := range w.end {
		levelEnd := len(nodes)
		for i := levels[depth]; i < levelEnd; i++ {
			for _, q := range sources[int(nodes[i].state)*symbols+int(a)] {
				nodes = append(nodes, node{q, int32(i)})
			}
		}
		if len(nodes) == levelEnd {
			break
		}
		levels = append(levels, len(nodes))
		depth++
	}
	t.nodes = nodes
	t.levels = levels
	return depth
}

// invert lists, at r·s + a, the states that a leads to r. A transition may be missing.
func invert(next []int32, s int) [][]int32 {
	sources := make([][]int32, len(next))
	for i, to := range next {
		if to != automata.None {
			into := int(to)*s + i%s
			sources[into] = append(sources[into], int32(i/s))
		}
	}
	return sources
}

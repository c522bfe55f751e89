package samples

import (
	"fmt"
	"slices"

	"github.com/nerode/nerode/automata"
)

// A closure is the prefix tree of some pairs, with every merge that they force: two words
// with one state are merged, and so then are their continuations. Its transitions between
// named states hold in every machine that agrees with the pairs.
//
// Its first nodes are the named states, and the root comes next. A class of merged nodes is
// represented by its lowest, so a class has a name if that is below the number of states.
type closure struct {
	naming
	root   int32
	parent []int32
	child  map[edge]int32 // from the representatives of classes
	edges  [][]uint16     // the symbols on which each representative has a child
}

type edge struct {
	node   int32
	symbol uint16
}

// newClosure fails if the pairs force two states to be one.
func newClosure(names naming, pairs []pair) (*closure, error) {
	c := &closure{naming: names, child: map[edge]int32{}}
	for range names.table.States {
		c.newNode()
	}
	c.root = c.newNode()
	for _, p := range pairs {
		node := c.find(c.root)
		for _, a := range p.word {
			e := edge{node, uint16(names.symbol[a])}
			child, exists := c.child[e]
			if !exists {
				child = c.newNode()
				c.link(e, child)
			}
			node = c.find(child)
		}
		if err := c.merge(node, int32(names.state[p.state])); err != nil {
			return nil, err
		}
	}
	return c, nil
}

func (c *closure) newNode() int32 {
	node := int32(len(c.parent))
	c.parent = append(c.parent, node)
	c.edges = append(c.edges, nil)
	return node
}

func (c *closure) link(e edge, child int32) {
	c.child[e] = child
	c.edges[e.node] = append(c.edges[e.node], e.symbol)
}

func (c *closure) find(node int32) int32 {
	for c.parent[node] != node {
		c.parent[node] = c.parent[c.parent[node]]
		node = c.parent[node]
	}
	return node
}

// merge joins two classes, and folds their children together.
func (c *closure) merge(a, b int32) error {
	pending := [][2]int32{{a, b}}
	for len(pending) > 0 {
		top := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		low := min(c.find(top[0]), c.find(top[1]))
		high := max(c.find(top[0]), c.find(top[1]))
		if low == high {
			continue
		}
		if int(high) < c.table.States {
			return fmt.Errorf("the pairs contradict each other: two words lead to one state, and the same symbols "+
				"after them lead to both %q and %q", c.table.Names[low], c.table.Names[high])
		}
		c.parent[high] = low
		for _, symbol := range c.edges[high] {
			moved := c.child[edge{high, symbol}]
			delete(c.child, edge{high, symbol})
			if child, exists := c.child[edge{low, symbol}]; exists {
				pending = append(pending, [2]int32{child, moved})
			} else {
				c.link(edge{low, symbol}, moved)
			}
		}
		c.edges[high] = nil
	}
	return nil
}

// proved returns the transitions from named states to named states. The others are None.
func (c *closure) proved() []int {
	next := slices.Repeat([]int{automata.None}, c.table.States*len(c.symbol))
	for q := range c.table.States {
		for _, a := range c.edges[q] {
			if to := int(c.find(c.child[edge{int32(q), a}])); to < c.table.States {
				next[q*len(c.symbol)+int(a)] = to
			}
		}
	}
	return next
}

// endings counts, for each transition from a named state, the pairs that end with it.
func (c *closure) endings(pairs []pair) []int {
	counts := make([]int, c.table.States*len(c.symbol))
	for _, p := range pairs {
		node := c.find(c.root)
		for k, a := range p.word {
			if k == len(p.word)-1 && int(node) < c.table.States {
				counts[int(node)*len(c.symbol)+c.symbol[a]]++
			}
			node = c.find(c.child[edge{node, uint16(c.symbol[a])}])
		}
	}
	return counts
}

package lsharp

import (
	"slices"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners/internal/deterministic"
)

// A planner finds in the tree the inputs that best tell some nodes apart.
type planner struct {
	*tree
	mealy bool
	stack []node // the sets of nodes along the path being searched
}

// A move is the first symbol of an experiment, and what the experiment is worth:
// the pairs of nodes that it tells apart, discounted for each symbol.
type move struct {
	symbol int
	worth  float64
	last   bool // the word should end with this symbol
}

const discount = 0.97

func pairs(n int) float64 { return float64(n * (n - 1) / 2) }

// best returns the best move from these nodes. In a Mealy machine the rest of the
// experiment depends on the output: it is an adaptive distinguishing sequence. In
// the other kinds only the last label is seen, so it is a plain word.
func (p *planner) best(nodes []node) (best move) {
	base, perfect := len(p.stack), pairs(len(nodes))
	defer func() { p.stack = p.stack[:base] }()
	for deep := range 2 { // a quick look first, to bound the search
		for symbol := 0; symbol < p.symbols && best.worth < perfect; symbol++ {
			p.stack = p.stack[:base]
			children := p.follow(nodes, symbol)
			if pairs(len(children)) <= best.worth {
				continue
			}
			if m := p.evaluate(children, deep == 1, best.worth); m.worth > best.worth {
				best, best.symbol = m, symbol
			}
		}
	}
	return best
}

// follow pushes the children of the nodes on a symbol, in order of their labels.
func (p *planner) follow(nodes []node, symbol int) []node {
	base := len(p.stack)
	for _, n := range nodes {
		if c := p.child(n, symbol); c != root {
			i := len(p.stack)
			for p.stack = append(p.stack, c); i > base && p.label(p.stack[i-1]) > p.label(c); i-- {
				p.stack[i] = p.stack[i-1]
			}
			p.stack[i] = c
		}
	}
	return p.stack[base:]
}

// evaluate returns the worth of having reached these nodes, if it can be above
// the worth to beat.
func (p *planner) evaluate(nodes []node, deep bool, toBeat float64) move {
	known := nodes[max(0, slices.IndexFunc(nodes, func(n node) bool { return p.label(n) != deterministic.Unknown })):]
	split, open := pairs(len(known)), 0.0
	for group := range p.groups(known) {
		split, open = split-pairs(len(group)), open+pairs(len(group))
	}
	m := move{worth: split, last: true}
	switch {
	case !deep:
	case p.mealy:
		for group := range p.groups(known) {
			if len(group) > 1 && m.worth+discount*open > toBeat {
				m.worth, open = m.worth+discount*p.best(group).worth, open-pairs(len(group))
			}
		}
	case discount*p.reach(len(nodes)) > max(split, toBeat):
		if further := discount * p.best(nodes).worth; further > split {
			m = move{worth: further}
		}
	}
	return m
}

// reach is the most pairs that one label can tell apart among n nodes, if there
// are two labels. With more it is too low, which only cuts the search short.
func (p *planner) reach(n int) float64 { return float64(n / 2 * (n - n/2)) }

// groups yields the runs of nodes with the same label.
func (p *planner) groups(nodes []node) func(func([]node) bool) {
	return func(yield func([]node) bool) {
		for start, i := 0, 1; i <= len(nodes); i++ {
			if i == len(nodes) || p.label(nodes[i]) != p.label(nodes[start]) {
				if !yield(nodes[start:i]) {
					return
				}
				start = i
			}
		}
	}
}

// advance returns the children of the nodes on a symbol. In a Mealy machine it
// keeps those with this output or, if it is Unknown, with the commonest.
func (p *planner) advance(nodes []node, symbol int, output deterministic.Label) (kept []node) {
	children := slices.Clone(p.follow(nodes, symbol))
	if p.stack = p.stack[:0]; !p.mealy {
		return children
	}
	for group := range p.groups(children) {
		if p.label(group[0]) == output || output == deterministic.Unknown && len(group) > len(kept) {
			kept = group
		}
	}
	return kept
}

// word returns a fixed word that tells some of the nodes apart.
func (p *planner) word(nodes []node) (w automata.Word) {
	for m := p.best(nodes); m.worth > 0; m = p.best(nodes) {
		if w = append(w, m.symbol); m.last && !p.mealy {
			break
		}
		nodes = p.advance(nodes, m.symbol, deterministic.Unknown)
	}
	return w
}

// news returns a shortest word whose label is known after b and not after f, or
// nil if there is none among the first few.
func (p *planner) news(f, b node) automata.Word {
	type pair struct{ f, b node }
	queue := []pair{{f, b}}
	for i := 0; i < len(queue) && i < 64; i++ {
		for symbol := range p.symbols {
			next := pair{root, p.child(queue[i].b, symbol)}
			if next.b == root {
				continue
			}
			if queue[i].f != root {
				next.f = p.child(queue[i].f, symbol)
			}
			if p.label(next.b) != deterministic.Unknown && (next.f == root || p.label(next.f) == deterministic.Unknown) {
				return p.tree.word(next.b)[len(p.tree.word(b)):]
			}
			queue = append(queue, next)
		}
	}
	return nil
}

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
	stack []suspect // the sets along the path being searched
}

// A suspect is where a candidate is after the inputs so far, and how likely it is.
type suspect struct {
	node
	odds float32
}

// A move is the first symbol of an experiment, and what the experiment is worth:
// the pairs of suspects that it tells apart, discounted for each symbol.
type move struct {
	symbol int
	worth  float64
	last   bool // the word should end with this symbol
}

const discount = 0.85

// pairs counts the ordered pairs of suspects, each by the odds of its first.
func pairs(suspects []suspect) (total float64) {
	for _, s := range suspects {
		total += float64(s.odds)
	}
	return total * float64(len(suspects)-1)
}

// best returns the best move from these nodes. In a Mealy machine the rest of the
// experiment depends on the output: it is an adaptive distinguishing sequence. In
// the other kinds only the last label is seen, so it is a plain word.
func (p *planner) best(nodes []suspect) (best move) {
	base, perfect := len(p.stack), pairs(nodes)
	if !p.mealy {
		perfect = p.reach(nodes)
	}
	defer func() { p.stack = p.stack[:base] }()
	for deep := range 2 { // a quick look first, to bound the search
		for symbol := 0; symbol < p.symbols && best.worth < perfect; symbol++ {
			p.stack = p.stack[:base]
			children := p.follow(nodes, symbol)
			if pairs(children) <= best.worth {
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
func (p *planner) follow(nodes []suspect, symbol int) []suspect {
	base := len(p.stack)
	for _, n := range nodes {
		if c := (suspect{p.child(n.node, symbol), n.odds}); c.node != root {
			i := len(p.stack)
			for p.stack = append(p.stack, c); i > base && p.label(p.stack[i-1].node) > p.label(c.node); i-- {
				p.stack[i] = p.stack[i-1]
			}
			p.stack[i] = c
		}
	}
	return p.stack[base:]
}

// evaluate returns the worth of having reached these nodes, if it can be above
// the worth to beat.
func (p *planner) evaluate(nodes []suspect, deep bool, toBeat float64) move {
	known := nodes[max(0, slices.IndexFunc(nodes, func(n suspect) bool { return p.label(n.node) != deterministic.Unknown })):]
	split, open := pairs(known), 0.0
	for group := range p.groups(known) {
		split, open = split-pairs(group), open+pairs(group)
	}
	m := move{worth: split, last: true}
	switch {
	case !deep:
	case p.mealy:
		for group := range p.groups(known) {
			if len(group) > 1 && m.worth+discount*open > toBeat {
				m.worth, open = m.worth+discount*p.best(group).worth, open-pairs(group)
			}
		}
	case discount*p.reach(nodes) > max(split, toBeat):
		if further := discount * p.best(nodes).worth; further > split {
			m = move{worth: further}
		}
	}
	return m
}

// reach is the most pairs of even odds that one label can tell apart, if there
// are two labels. With more it is too low, which only cuts the search short.
func (p *planner) reach(nodes []suspect) float64 {
	return float64(2 * (len(nodes) / 2) * ((len(nodes) + 1) / 2))
}

// groups yields the runs of nodes with the same label.
func (p *planner) groups(nodes []suspect) func(func([]suspect) bool) {
	return func(yield func([]suspect) bool) {
		for start, i := 0, 1; i <= len(nodes); i++ {
			if i == len(nodes) || p.label(nodes[i].node) != p.label(nodes[start].node) {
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
func (p *planner) advance(nodes []suspect, symbol int, output deterministic.Label) (kept []suspect) {
	children := slices.Clone(p.follow(nodes, symbol))
	if p.stack = p.stack[:0]; !p.mealy {
		return children
	}
	for group := range p.groups(children) {
		if p.label(group[0].node) == output || output == deterministic.Unknown && (kept == nil || pairs(group) > pairs(kept)) {
			kept = group
		}
	}
	return kept
}

// word returns a fixed word that tells some of the nodes apart.
func (p *planner) word(nodes []suspect) (w automata.Word) {
	for m := p.best(nodes); m.worth > 0; m = p.best(nodes) {
		if w = append(w, m.symbol); m.last && !p.mealy {
			break
		}
		nodes = p.advance(nodes, m.symbol, deterministic.Unknown)
	}
	return w
}

package lsharp

import (
	"iter"
	"slices"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners/internal/deterministic"
)

// A planner finds in the tree the inputs that best tell some candidates apart. An
// experiment is worth the pairs that it tells apart, discounted for each symbol.
type planner struct {
	*tree
	stack []suspect // the sets being searched
	work  int       // suspects that the search may still move
}

// A suspect is where a candidate is after the inputs so far, and how likely it is.
type suspect struct {
	node
	odds  float32
	label deterministic.Label
}

const (
	discount = 0.85
	// A search is cut short past a few levels and these limits, so that planning never costs
	// much more than the query saves.
	maxWork  = 6000
	maxDepth = 5
)

// pairs counts the ordered pairs of suspects, each by the odds of its first.
func pairs(suspects []suspect) (total float64) {
	for _, s := range suspects {
		total += float64(s.odds)
	}
	return total * float64(len(suspects)-1)
}

// follow pushes the children of the suspects on a symbol, in order of their labels.
func (p *planner) follow(suspects []suspect, symbol int) []suspect {
	base := len(p.stack)
	for _, s := range suspects {
		if s.node = p.child(s.node, symbol); s.node != root {
			s.label = p.label(s.node)
			p.stack = append(p.stack, s)
		}
	}
	p.work -= len(suspects)
	children := p.stack[base:]
	if byLabel := func(a, b suspect) int { return int(a.label - b.label) }; !slices.IsSortedFunc(children, byLabel) {
		slices.SortStableFunc(children, byLabel)
	}
	return children
}

// groups yields the runs of suspects with the same label.
func groups(suspects []suspect) iter.Seq[[]suspect] {
	return func(yield func([]suspect) bool) {
		for start, i := 0, 1; i <= len(suspects); i++ {
			if i == len(suspects) || suspects[i].label != suspects[start].label {
				if !yield(suspects[start:i]) {
					return
				}
				start = i
			}
		}
	}
}

// split returns the pairs that the suspects' labels tell apart, and leave together.
func split(suspects []suspect) (apart, together float64) {
	for len(suspects) > 0 && suspects[0].label == deterministic.Unknown {
		suspects = suspects[1:]
	}
	if len(suspects) == 0 {
		return 0, 0
	}
	for group := range groups(suspects) {
		together += pairs(group)
	}
	return pairs(suspects) - together, together
}

// word returns the best word for a DFA or a Moore machine, which shows only its last
// label, or nil if it finds none. It searches breadth first.
func (p *planner) word(suspects []suspect) (best automata.Word) {
	type entry struct {
		suspects       []suspect
		factor         float64
		parent, symbol int
	}
	// With two labels and even odds, this is the most that n suspects can be worth.
	ceiling := func(n int) float64 { return float64(n / 2 * ((n + 1) / 2) * 2) }
	queue, worth, found := []entry{{suspects: suspects, factor: 1}}, 0.0, 0
	p.stack, p.work = p.stack[:0], maxWork+4*len(suspects)*p.symbols
	for i := 0; i < len(queue) && p.work > 0; i++ {
		from := queue[i]
		for symbol := 0; symbol < p.symbols && from.factor*ceiling(len(from.suspects)) > worth; symbol++ {
			children := p.follow(from.suspects, symbol)
			if from.factor*ceiling(len(children)) <= worth {
				continue
			}
			queue = append(queue, entry{children, from.factor * discount, i, symbol})
			if apart, _ := split(children); from.factor*apart > worth {
				worth, found = from.factor*apart, len(queue)-1
			}
		}
	}
	for ; found > 0; found = queue[found].parent {
		best = append(best, queue[found].symbol)
	}
	slices.Reverse(best)
	return best
}

// input returns the first symbol of the best adaptive distinguishing sequence for a
// Mealy machine, in which each further input depends on the outputs so far.
func (p *planner) input(suspects []suspect) (symbol int, found bool) {
	p.stack, p.work = p.stack[:0], maxWork+4*len(suspects)*p.symbols
	symbol, worth := p.adaptive(suspects, maxDepth)
	return symbol, worth > 0
}

func (p *planner) adaptive(suspects []suspect, depth int) (best int, bestWorth float64) {
	base, perfect := len(p.stack), pairs(suspects)
	for _, deep := range [...]bool{false, true} { // a quick look first, to bound the search
		for symbol := 0; symbol < p.symbols && bestWorth < perfect && (!deep || depth > 1 && p.work > 0); symbol++ {
			p.stack = p.stack[:base]
			children := p.follow(suspects, symbol)
			worth, open := split(children)
			for group := range groups(children) {
				if deep && len(group) > 1 && worth+discount*open > bestWorth {
					_, further := p.adaptive(group, depth-1)
					worth, open = worth+discount*further, open-pairs(group)
				}
			}
			if worth > bestWorth {
				best, bestWorth = symbol, worth
			}
		}
	}
	p.stack = p.stack[:base]
	return best, bestWorth
}

// advance returns the children of the suspects that give this output on a symbol or,
// if it is Unknown, the likeliest output.
func (p *planner) advance(suspects []suspect, symbol int, output deterministic.Label) (kept []suspect) {
	for group := range groups(slices.Clone(p.follow(suspects, symbol))) {
		if group[0].label == output || output == deterministic.Unknown && (kept == nil || pairs(group) > pairs(kept)) {
			kept = group
		}
	}
	return kept
}

package lsharp

import (
	"cmp"
	"slices"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners/internal/deterministic"
)

// A planner finds in the tree the suffix that best tells some candidates apart. A suffix's
// score is the weight of the pairs that it tells apart, discounted for each symbol.
type planner struct {
	*tree
	cache planCache
	// moves is how many more times the search under way may move a cursor.
	moves int
	// Buffers that each search reuses.
	stack []cursor
	queue []searchEntry
	links []link
}

// A cursor is where a candidate is in the tree after the symbols so far.
type cursor struct {
	node   node
	label  deterministic.Label
	weight float32 // how likely the candidate is
}

const (
	// discount is what a score keeps for each further symbol, so that a longer suffix must
	// tell more apart. It was tuned on models of TLS, TCP and MQTT.
	discount = 0.85
	// baseMoves cuts a search short after some tens of microseconds.
	baseMoves = 6000
	// alphabetPasses is how often a search may try every symbol beyond its baseMoves,
	// so that it gets past the first symbol of a large alphabet.
	alphabetPasses = 4
)

func newPlanner(t *tree) planner { return planner{tree: t, cache: newPlanCache()} }

// plan returns the result of a search from the cursors, or that of an earlier one.
func (p *planner) plan(cursors []cursor, search func([]cursor) automata.Word) automata.Word {
	if cached, found := p.cache.take(cursors); found {
		return cached
	}
	allowed := baseMoves + alphabetPasses*len(cursors)*p.symbols
	p.stack = p.stack[:0]
	p.moves = allowed
	found := search(cursors)
	p.cache.offer(cursors, found, allowed-p.moves)
	return found
}

// follow moves cursors along a symbol, and returns those that stay in the tree, in order
// of their labels. The result is on the stack.
func (p *planner) follow(cursors []cursor, symbol int) []cursor {
	p.moves -= len(cursors)
	base := len(p.stack)
	sorted := true
	previous := deterministic.Unknown
	for _, c := range cursors {
		child := p.child(c.node, symbol)
		if child == missing {
			continue
		}
		label := p.label(child)
		sorted = sorted && previous <= label
		previous = label
		p.stack = append(p.stack, cursor{child, label, c.weight})
	}
	moved := p.stack[base:]
	if !sorted {
		slices.SortStableFunc(moved, func(a, b cursor) int { return cmp.Compare(a.label, b.label) })
	}
	return moved
}

// cutGroup cuts cursors, which are in order of their labels, after those with the first label.
func cutGroup(cursors []cursor) (group, rest []cursor) {
	end := 1
	for end < len(cursors) && cursors[end].label == cursors[0].label {
		end++
	}
	return cursors[:end], cursors[end:]
}

// pairs counts the ordered pairs of cursors, each by the weight of its first.
func pairs(cursors []cursor) float64 {
	total := 0.0
	for _, c := range cursors {
		total += float64(c.weight)
	}
	return total * float64(len(cursors)-1)
}

// split counts the pairs that the cursors' labels tell apart, and those with the same label.
func split(cursors []cursor) (apart, together float64) {
	for len(cursors) > 0 && cursors[0].label == deterministic.Unknown {
		cursors = cursors[1:]
	}
	if len(cursors) < 2 {
		return 0, 0
	}
	var group []cursor
	for rest := cursors; len(rest) > 0; {
		group, rest = cutGroup(rest)
		together += pairs(group)
	}
	return pairs(cursors) - together, together
}

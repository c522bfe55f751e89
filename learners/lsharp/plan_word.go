package lsharp

import "github.com/nerode/nerode/automata"

// separatingWord returns the best suffix for a DFA or a Moore machine, which shows only
// its last label, or nil if it finds none.
func (p *planner) separatingWord(cursors []cursor) automata.Word {
	return p.plan(cursors, p.searchWords)
}

// A searchEntry is a word that the search has yet to extend.
type searchEntry struct {
	cursors []cursor
	// factor is the discount on the word's extensions by one symbol.
	factor float64
}

// searchWords searches breadth first, and leaves out the words that cannot beat the best so far.
func (p *planner) searchWords(cursors []cursor) automata.Word {
	p.queue = append(p.queue[:0], searchEntry{cursors, 1})
	p.links = append(p.links[:0], link{})
	best := 0 // the index of the empty word
	bestScore := 0.0
	for i := 0; i < len(p.queue) && p.moves > 0; i++ {
		from := p.queue[i]
		ceiling := from.factor * evenSplit(len(from.cursors))
		for symbol := 0; symbol < p.symbols && ceiling > bestScore; symbol++ {
			moved := p.follow(from.cursors, symbol)
			if from.factor*evenSplit(len(moved)) <= bestScore {
				continue
			}
			p.queue = append(p.queue, searchEntry{moved, from.factor * discount})
			p.links = append(p.links, link{int32(i), int32(symbol)})
			apart, _ := split(moved)
			if score := from.factor * apart; score > bestScore {
				best = len(p.queue) - 1
				bestScore = score
			}
		}
	}
	return spell(p.links, best)
}

// evenSplit is the most ordered pairs that two labels can tell apart among n cursors of weight 1.
func evenSplit(n int) float64 {
	half := n / 2
	return float64(2 * half * (n - half))
}

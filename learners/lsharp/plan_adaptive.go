package lsharp

import (
	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners/internal/deterministic"
)

// lookahead is how many inputs deep the search for an adaptive sequence goes. Its moves
// seldom last for more, and it starts again after each input.
const lookahead = 5

// nextInput returns the first input of the best adaptive distinguishing sequence for a
// Mealy machine, in which each further input depends on the outputs so far.
func (p *planner) nextInput(cursors []cursor) (input int, found bool) {
	plan := p.plan(cursors, p.searchInputs)
	if len(plan) == 0 {
		return 0, false
	}
	return plan[0], true
}

// searchInputs returns the best first input as a word, or nil if none tells anything apart.
func (p *planner) searchInputs(cursors []cursor) automata.Word {
	best := p.bestSequence(cursors, lookahead)
	if best.score == 0 {
		return nil
	}
	return automata.Word{best.input}
}

// A choice is the first input of an adaptive sequence, and the whole sequence's score.
type choice struct {
	input int
	score float64
}

// bestSequence finds the best adaptive sequence of at most depth inputs, by branch and bound.
func (p *planner) bestSequence(cursors []cursor, depth int) choice {
	var best choice
	perfect := pairs(cursors)
	// Single inputs come first, since they are quick to score and bound the deeper search.
	for input := 0; input < p.symbols && best.score < perfect; input++ {
		if score := p.scoreInput(cursors, input, 1, best.score); score > best.score {
			best = choice{input, score}
		}
	}
	if depth == 1 {
		return best
	}
	for input := 0; input < p.symbols && best.score < perfect && p.moves > 0; input++ {
		if score := p.scoreInput(cursors, input, depth, best.score); score > best.score {
			best = choice{input, score}
		}
	}
	return best
}

// scoreInput scores the best sequence of at most depth inputs that starts with this one.
// It gives up where it cannot beat the bound.
func (p *planner) scoreInput(cursors []cursor, input, depth int, bound float64) float64 {
	base := len(p.stack)
	rest := p.follow(cursors, input)
	score, together := split(rest)
	for depth > 1 && len(rest) > 1 && score+discount*together > bound {
		var group []cursor
		group, rest = cutGroup(rest)
		if len(group) > 1 {
			score += discount * p.bestSequence(group, depth-1).score
			together -= pairs(group)
		}
	}
	p.stack = p.stack[:base]
	return score
}

// advance moves cursors along an input, and keeps those with this output or, if it is
// Unknown, with the likeliest one. It overwrites the cursors.
func (p *planner) advance(cursors []cursor, input int, output deterministic.Label) []cursor {
	p.stack = p.stack[:0]
	var kept, group []cursor
	for rest := p.follow(cursors, input); len(rest) > 0; {
		group, rest = cutGroup(rest)
		likeliest := kept == nil || pairs(group) > pairs(kept)
		if group[0].label == output || output == deterministic.Unknown && likeliest {
			kept = group
		}
	}
	return append(cursors[:0], kept...)
}

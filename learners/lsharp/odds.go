package lsharp

import (
	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners/internal/deterministic"
)

// odds guesses how likely a transition is to lead to q. In a protocol, the same
// input with the same output mostly leads to the same state.
func (l *learner) odds(transition int, q int32) float32 {
	if !l.session.Mealy {
		return 1
	}
	return float32(1 + l.arrivals[arrival{state: q}] + 100*l.arrivals[l.arrival(transition, q)])
}

// An arrival is a way into a state. With no symbol it stands for all of them.
type arrival struct {
	state, symbol int32 // the symbol plus one
	label         deterministic.Label
}

func (l *learner) arrival(transition int, q int32) arrival {
	return arrival{q, int32(transition%l.symbols) + 1, l.label(l.frontier[transition].node)}
}

// point makes a transition lead to q, or takes it away again with a count of −1.
func (l *learner) point(transition int, q int32, count int) {
	if l.h.Next[transition] = int(q); l.session.Mealy && q != automata.None {
		l.arrivals[arrival{state: q}] += count
		l.arrivals[l.arrival(transition, q)] += count
	}
}

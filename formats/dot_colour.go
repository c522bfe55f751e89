package formats

import (
	"fmt"

	"github.com/nerode/nerode/automata"
)

// The attributes of what is in colour, and of the states where the highlighted word ends.
const (
	inColour = `, color="#d1242f", fontcolor="#d1242f", penwidth="2"`
	filled   = `, style=filled, fillcolor="#ffebe9"`
)

// A colouring is the part of a figure that its [DOTOptions] put in colour.
type colouring struct {
	states  map[int]bool                 // marked, or on the path of the highlighted word
	reached map[int]bool                 // where that word ends
	onPath  map[step]bool                // the edges that it takes
	marked  map[automata.Transition]bool // the marked transitions
}

// A step is an arc and the state that it leaves.
type step struct {
	from int
	arc
}

func newColouring(f figure, o DOTOptions) (*colouring, error) {
	if err := f.Alphabet().Check(o.Highlight); err != nil {
		return nil, err
	}
	c := &colouring{states: map[int]bool{}, onPath: map[step]bool{}, marked: map[automata.Transition]bool{}}
	isState := func(q int) bool { return q >= 0 && q < f.Size() }
	for _, q := range o.MarkedStates {
		if !isState(q) {
			return nil, fmt.Errorf("cannot mark state %d of %d", q, f.Size())
		}
		c.states[q] = true
	}
	for _, t := range o.MarkedTransitions {
		if !isState(t.State) || t.Symbol < 0 || t.Symbol >= f.Alphabet().Len() {
			const format = "cannot mark the transition of state %d on symbol %d: there is none"
			return nil, fmt.Errorf(format, t.State, t.Symbol)
		}
		c.marked[t] = true
	}
	if o.Highlight != nil {
		c.trace(f, o.Highlight)
	}
	return c, nil
}

// trace colours every path that spells the word.
func (c *colouring) trace(f figure, word automata.Word) {
	c.reached = map[int]bool{}
	for _, start := range f.starts {
		c.reached[start.to] = true
		c.states[start.to] = true
	}
	for _, symbol := range word {
		next := map[int]bool{}
		for q := range c.reached {
			for _, a := range f.arcs(q) {
				if a.symbol == symbol && a.to != automata.None {
					c.onPath[step{q, a}] = true
					c.states[a.to] = true
					next[a.to] = true
				}
			}
		}
		c.reached = next
	}
}

func (c *colouring) isMarked(from int, a arc) bool {
	return c.marked[automata.Transition{State: from, Symbol: a.symbol}]
}

func (c *colouring) hasArc(from int, a arc) bool {
	return c.onPath[step{from, a}] || c.isMarked(from, a)
}

// ofState returns the attributes that colour a state, if any do.
func (c *colouring) ofState(q int) string {
	switch {
	case c.reached[q]:
		return inColour + filled
	case c.states[q]:
		return inColour
	}
	return ""
}

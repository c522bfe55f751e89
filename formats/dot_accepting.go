package formats

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/formats/internal/dot"
)

// startsAndAccepting returns the starts and the accepting states of a drawing that declares nothing.
func (d *drawing) startsAndAccepting() (starts, accepting []int, err error) {
	ringed := d.ringedStart()
	if ringed != automata.None && d.Accepting != nil {
		d.note(fmt.Sprintf("with --accepting, the double circle of %q only marks the start", d.states[ringed].ID))
		accepting, err = d.namedAccepting()
		return []int{ringed}, accepting, err
	}
	if ringed != automata.None && d.Start == "" {
		const format = "the one double circle, of %q, may mark acceptance or only the start: if that state accepts, " +
			"name the start with --start, and otherwise name the accepting states with --accepting IDS, all or none"
		return nil, nil, problemAt(d.states[ringed].Offset, format, d.states[ringed].ID)
	}
	accepting, err = d.chosenAccepting()
	if err != nil {
		return nil, nil, err
	}
	starts, err = d.starts()
	return starts, accepting, err
}

// ringedStart returns the state of a DFA whose double circle may only mark the start, as some tools
// draw it, or None. It is the only state with one, it would be the start, and nothing else says so.
func (d *drawing) ringedStart() int {
	marked := d.acceptingStates()
	if d.Kind != automata.DFA || len(marked) != 1 || len(d.pointed()) > 0 || len(d.highlighted()) == 1 {
		return automata.None
	}
	q := marked[0]
	surelyAccepts := len(d.exits) > 0 || isFlagged(d.states[q], acceptingKeys...)
	isStart := d.states[q].ID == d.Start
	if d.Start == "" {
		isStart = q == slices.Index(d.roots(), true)
	}
	if surelyAccepts || !isStart {
		return automata.None
	}
	return q
}

// chosenAccepting returns the accepting states that the drawing marks, or else the options.
func (d *drawing) chosenAccepting() ([]int, error) {
	marked := d.acceptingStates()
	if d.Accepting == nil {
		return marked, nil
	}
	if marked != nil || d.Kind != automata.DFA {
		d.note("--accepting is for a DFA that marks no accepting state, so it does not apply here")
		return marked, nil
	}
	return d.namedAccepting()
}

// namedAccepting returns the states that the option Accepting names.
func (d *drawing) namedAccepting() (states []int, err error) {
	index := map[string]int{}
	for q, n := range d.states {
		index[n.ID] = q
	}
	for _, id := range d.Accepting {
		id = strings.TrimSpace(id)
		q, isState := index[id]
		switch {
		case isState:
			states = append(states, q)
		case len(d.Accepting) == 1 && strings.EqualFold(id, AllStates):
			return d.statesWhere(func(dot.Node) bool { return true }), nil
		case len(d.Accepting) > 1 || !strings.EqualFold(id, NoStates):
			return nil, fmt.Errorf("the accepting state %q is not the node id of a state", id)
		}
	}
	return states, nil
}

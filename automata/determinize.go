package automata

import (
	"context"
	"encoding/binary"
	"fmt"
	"slices"
)

// An NFA is a nondeterministic automaton, as the input of [Determinize].
type NFA struct {
	Alphabet Alphabet
	Starts   []int
	// Accepting has an entry for each state.
	Accepting []bool
	Moves     []Move
}

// A Move is a transition of an [NFA]. Its Symbol is None on an ε-edge.
type Move struct{ From, Symbol, To int }

// maxSubsetWork bounds the members and transitions of the sets that Determinize keeps, to 512 MB.
const maxSubsetWork = 1 << 26

// Determinize returns the complete DFA of the subset construction. It fails if
// that has more than maxStates states.
func Determinize(ctx context.Context, n NFA, maxStates int) (*Machine, error) {
	sets, err := newSubsets(n)
	if err != nil {
		return nil, err
	}
	symbols := n.Alphabet.Len()
	var (
		next      []int
		accepting []bool
		key       []byte
		work      int
	)
	number := map[string]int{}
	tooLarge := func() bool { return len(accepting) > maxStates || work > maxSubsetWork }
	visit := func(_ func() Word, set []int) (keep, more bool) {
		key = key[:0]
		for _, q := range set {
			key = binary.AppendUvarint(key, uint64(q))
		}
		q, known := number[string(key)]
		if !known {
			q = len(accepting)
			number[string(key)] = q
			accepting = append(accepting, slices.ContainsFunc(set, func(q int) bool { return n.Accepting[q] }))
			work += len(set) + symbols
		}
		next = append(next, q)
		return !known, !tooLarge()
	}
	if err := explore(ctx, symbols, sets.closure(n.Starts), sets.step, visit); err != nil {
		return nil, err
	}
	if tooLarge() {
		const format = "the subset construction passes its limit of %d states, or %d members and transitions in all"
		return nil, fmt.Errorf(format, maxStates, maxSubsetWork)
	}
	// The first visit was to the start, and by no transition.
	return NewDFA(Table{Alphabet: n.Alphabet, States: len(accepting), Next: next[1:]}, accepting)
}

// subsets moves sets of states through an NFA.
type subsets struct {
	leaving [][]Move // by state
	member  []bool   // room for closure, which leaves it all false
}

func newSubsets(n NFA) (subsets, error) {
	states := len(n.Accepting)
	symbols := n.Alphabet.Len()
	isState := func(q int) bool { return q >= 0 && q < states }
	leaving := make([][]Move, states)
	for _, m := range n.Moves {
		if !isState(m.From) || !isState(m.To) || m.Symbol < None || m.Symbol >= symbols {
			const format = "the move %v is outside an NFA of %d states and %d symbols"
			return subsets{}, fmt.Errorf(format, m, states, symbols)
		}
		leaving[m.From] = append(leaving[m.From], m)
	}
	for _, q := range n.Starts {
		if !isState(q) {
			return subsets{}, fmt.Errorf("start state %d is not one of the %d states", q, states)
		}
	}
	return subsets{leaving, make([]bool, states)}, nil
}

func (s subsets) step(set []int, symbol int) []int { return s.closure(s.follow(set, symbol)) }

// follow returns where the moves on a symbol lead from a set, perhaps with repeats.
func (s subsets) follow(set []int, symbol int) (reached []int) {
	for _, q := range set {
		for _, m := range s.leaving[q] {
			if m.Symbol == symbol {
				reached = append(reached, m.To)
			}
		}
	}
	return reached
}

// closure returns the sorted set of some states, and of all that ε-edges reach from them.
func (s subsets) closure(fresh []int) (set []int) {
	for len(fresh) > 0 {
		known := len(set)
		for _, q := range fresh {
			if !s.member[q] {
				s.member[q] = true
				set = append(set, q)
			}
		}
		fresh = s.follow(set[known:], None)
	}
	for _, q := range set {
		s.member[q] = false
	}
	slices.Sort(set)
	return set
}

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

// maxSubsetWork bounds the total size of the sets that Determinize keeps.
const maxSubsetWork = 1 << 26

// Determinize returns the complete DFA of the subset construction. It fails if
// that has more than maxStates states.
func Determinize(ctx context.Context, n NFA, maxStates int) (*Machine, error) {
	states, symbols := len(n.Accepting), n.Alphabet.Len()
	isState := func(q int) bool { return q >= 0 && q < states }
	leaving := make([][]Move, states)
	for _, m := range n.Moves {
		if !isState(m.From) || !isState(m.To) || m.Symbol < None || m.Symbol >= symbols {
			return nil, fmt.Errorf("the move %v is outside an NFA of %d states and %d symbols", m, states, symbols)
		}
		leaving[m.From] = append(leaving[m.From], m)
	}
	if i := slices.IndexFunc(n.Starts, func(q int) bool { return !isState(q) }); i >= 0 {
		return nil, fmt.Errorf("start state %d is not one of the %d states", n.Starts[i], states)
	}

	follow := func(set []int, symbol int) (reached []int) {
		for _, q := range set {
			for _, m := range leaving[q] {
				if m.Symbol == symbol {
					reached = append(reached, m.To)
				}
			}
		}
		return reached
	}
	member := make([]bool, states)
	closure := func(fresh []int) (set []int) {
		for len(fresh) > 0 {
			known := len(set)
			for _, q := range fresh {
				if !member[q] {
					member[q], set = true, append(set, q)
				}
			}
			fresh = follow(set[known:], None)
		}
		for _, q := range set {
			member[q] = false
		}
		slices.Sort(set)
		return set
	}

	var (
		next      []int
		accepting []bool
		key       []byte
		work      int
	)
	number := map[string]int{}
	tooLarge := func() bool { return len(accepting) > maxStates || work > maxSubsetWork }
	step := func(set []int, symbol int) []int { return closure(follow(set, symbol)) }
	err := explore(ctx, symbols, closure(n.Starts), step, func(_ func() Word, set []int) (keep, more bool) {
		key = key[:0]
		for _, q := range set {
			key = binary.AppendUvarint(key, uint64(q))
		}
		q, known := number[string(key)]
		if !known {
			q, work = len(accepting), work+len(set)+symbols
			number[string(key)] = q
			accepting = append(accepting, slices.ContainsFunc(set, func(q int) bool { return n.Accepting[q] }))
		}
		next = append(next, q)
		return !known, !tooLarge()
	})
	if err != nil {
		return nil, err
	}
	if tooLarge() {
		return nil, fmt.Errorf("the subset construction passes its limit of %d states, or %d members and transitions in all", maxStates, maxSubsetWork)
	}
	return NewDFA(Table{Alphabet: n.Alphabet, States: len(accepting), Next: next[1:]}, accepting)
}

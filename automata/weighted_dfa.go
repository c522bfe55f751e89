package automata

import (
	"context"
	"fmt"

	"github.com/nerode/nerode/automata/field"
)

// DFA returns the minimal DFA of an automaton whose weights are all 0 or 1. It
// fails if that has more than maxStates states: it can have 2^dimension.
func (a *Weighted) DFA(ctx context.Context, maxStates int) (*Machine, error) {
	a, err := a.minimize(ctx) // after which distinct vectors have distinct futures
	if err != nil {
		return nil, err
	}
	var (
		next      []int
		accepting []bool
		refusal   error
	)
	number := map[string]int{}
	visit := func(word func() Word, v field.Vector) (keep, more bool) {
		key := v.Key()
		q, known := number[key]
		if !known {
			q = len(accepting)
			number[key] = q
			weight := a.weigh(v)
			accepting = append(accepting, !weight.IsZero())
			if accepting[q] && !weight.Equal(a.w.Field.Int(1)) {
				const format = "the automaton is not a language: the word %s has weight %s"
				refusal = fmt.Errorf(format, a.w.Alphabet.Format(word()), weight)
			} else if q >= maxStates {
				refusal = fmt.Errorf("the minimal DFA passes the limit of %d states", maxStates)
			}
		}
		next = append(next, q)
		return !known, refusal == nil
	}
	if err := explore(ctx, a.w.Alphabet.Len(), a.w.Initial, a.step, visit); err != nil {
		return nil, err
	}
	if refusal != nil {
		return nil, refusal
	}
	// The first visit was to the start, and by no transition.
	return NewDFA(Table{Alphabet: a.w.Alphabet, States: len(accepting), Next: next[1:]}, accepting)
}

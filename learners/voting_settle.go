package learners

import (
	"context"
	"fmt"
	"slices"

	"github.com/nerode/nerode/automata"
)

// An answer wins with this many votes, unless another gets its share of them first, or too
// many are cast. A box that errs on one word in 100 fails one vote in 18,000, and one that
// tosses a coin fails seven in ten.
const (
	winningVotes = 6
	rivalVotes   = 3
	maxVotes     = 20
)

// vote asks a word until one answer has won.
func (v *VotingCache) vote(ctx context.Context, w automata.Word) (automata.Value, error) {
	type candidate struct {
		value automata.Value
		votes int
	}
	var candidates []candidate
	for cast := 1; ; cast++ {
		heard, err := v.askAgain(ctx, []automata.Word{w})
		if err != nil {
			return automata.Value{}, err
		}
		i := slices.IndexFunc(candidates, func(c candidate) bool { return v.cache.agree(len(w), c.value, heard[0]) })
		if i < 0 {
			i = len(candidates)
			candidates = append(candidates, candidate{value: heard[0]})
		}
		candidates[i].votes++
		slices.SortStableFunc(candidates, func(a, b candidate) int { return b.votes - a.votes })
		switch {
		case candidates[0].votes == winningVotes:
			return candidates[0].value, nil
		case len(candidates) > 1 && (candidates[1].votes == rivalVotes || cast == maxVotes):
			const format = "the box is nondeterministic: asked one word %d times, it had no usual answer: %w"
			first, second := candidates[0].value, candidates[1].value
			conflict := &ConflictError{Word: v.Problem().Alphabet.Spell(w), First: first, Second: second}
			return automata.Value{}, fmt.Errorf(format, cast, conflict)
		}
	}
}

// settle holds a vote on a word, and puts the winner in the cache.
func (v *VotingCache) settle(ctx context.Context, w automata.Word) error {
	wasWary := v.wary
	v.wary = true
	v.doubts.Conflicts++
	winner, err := v.vote(ctx, w)
	if err != nil {
		return err
	}
	wasTold := false // the loser may have reached a learner
	if loser, length := v.cache.contradicted(w, winner); loser != automata.None {
		if err := v.checkRecall(loser, w[:length], winner); err != nil {
			return err
		}
		wasTold = 1+*at(&v.repeats, loser) >= waryHearings
		v.forget(loser)
	}
	if err := v.cache.Add(w, winner); err != nil {
		return err
	}
	v.noteHeard(w, winningVotes)
	if !wasWary || wasTold {
		return ErrRevised
	}
	return nil
}

func (v *VotingCache) forget(node int32) {
	for _, forgotten := range v.cache.forget(node) {
		*at(&v.repeats, forgotten) = 0
		*at(&v.recalled, forgotten) = 0
	}
}

package learners

import (
	"fmt"

	"github.com/nerode/nerode/automata"
)

// maxLead is below the votes that win, so that a vote in a log overturns any answer before it.
const maxLead = winningVotes - 1

// Recall tells the cache an answer that the box gave in an earlier run. It must come before
// any query. Of answers that conflict it keeps the commonest, by Boyer and Moore's method.
func (v *VotingCache) Recall(w automata.Word, value automata.Value) error {
	if err := v.cache.checkAnswer(w, value); err != nil {
		return err
	}
	v.doubts.Recalled++
	if rival, _ := v.cache.contradicted(w, value); rival != automata.None {
		v.wary = true
		lead := at(&v.recalled, rival)
		*lead--
		if *lead == 0 {
			v.forget(rival)
		}
		return nil
	}
	for _, node := range v.cache.answering(v.cache.node(w)) {
		lead := at(&v.recalled, node)
		*lead = min(*lead+1, maxLead)
	}
	return v.cache.Add(w, value)
}

// maxOutvoted is how many recalled answers may have been glitches. More mean that the box
// has changed.
const maxOutvoted = 2

// checkRecall returns an error if the loss of this node's answer shows that the box has changed.
func (v *VotingCache) checkRecall(loser int32, w automata.Word, winner automata.Value) error {
	lead := *at(&v.recalled, loser)
	if lead == 0 {
		return nil
	}
	v.doubts.Outvoted++
	if lead == 1 && v.doubts.Outvoted <= maxOutvoted {
		return nil
	}
	if winner.Kind() == automata.Mealy {
		winner = automata.MealyValue(winner.Outputs()[:len(w)])
	}
	const format = "%w: on %.200s the log has %.200s, and the box now gives %.200s"
	return fmt.Errorf(format, ErrStale, v.Problem().Alphabet.Format(w), v.cache.value(loser, len(w)), winner)
}

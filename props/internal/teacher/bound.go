package teacher

import (
	"fmt"
	"math"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/props/internal/engine"
	"github.com/nerode/nerode/props/internal/report"
)

// workFactor is how many times the work of a plain, wasteful learner any learner may do.
const workFactor = 100

// ownExtraStates is how far a learner's own conformance test may look past its
// hypothesis, whatever bound it is told.
const ownExtraStates = 3

// bound allows for a table with a row and a column for every prefix and suffix of every
// counterexample, and for a W-method on a hypothesis of every size.
func (r *Recorder) bound() engine.Bound {
	n, s := float64(r.problem.MaxStates+1), float64(r.problem.Alphabet.Len())
	side := (n + float64(r.symbols)) * (s + 1)
	tests := 0.0
	for size := 1.0; size < n; size++ {
		middle := max(n-size, ownExtraStates+1)
		tests += size * size * middle * math.Pow(s, middle)
	}
	return engine.Bound{
		Questions:  workFactor * (side*side + tests),
		MeanLength: workFactor * (n + float64(r.Longest+ownExtraStates)),
	}
}

// A learner may need a round for each state and for each symbol of a counterexample
// before it gets that right. It may have five times the first, and this many more.
// Over R it has fewer to spare, since each may add to a matrix whose SVD takes cubic time.
const (
	uncorrectedPerState = 5
	freeUncorrected     = 50
	freeUncorrectedReal = 5
)

// checkProgress returns an error if the rounds lead nowhere.
func (r *Recorder) checkProgress(hypothesis automata.Automaton) error {
	if len(r.Rounds) == 0 {
		return nil
	}
	r.uncorrected++
	last := r.Rounds[len(r.Rounds)-1].Counterexample
	if last != nil && r.isRightOn(hypothesis, last) {
		r.uncorrected = 0
	}
	n, s := r.problem.MaxStates, r.problem.Alphabet.Len()
	free := freeUncorrected
	if r.problem.Real {
		free = freeUncorrectedReal
	}
	switch {
	case r.uncorrected > uncorrectedPerState*n+free+r.Longest:
		const format = "it learns nothing from counterexamples: " +
			"%d times in a row, its next hypothesis was still wrong on the last one"
		err := fmt.Errorf(format, r.uncorrected)
		if last == nil {
			return err
		}
		return report.OnWord(err, last.Word, hypothesis)
	case len(r.Rounds) > workFactor*(n+1)*(n+1)*(s+1):
		const format = "it never stops proposing: %d hypotheses are far more than a target of this size needs"
		return fmt.Errorf(format, len(r.Rounds))
	}
	return nil
}

package active

import (
	"fmt"
	"slices"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners/hankel"
	"github.com/nerode/nerode/learners/lsharp"
	"github.com/nerode/nerode/props/internal/engine"
	"github.com/nerode/nerode/props/internal/report"
)

// The properties whose failure can end a run early.
const (
	smallHypotheses = "small-hypotheses"
	fewRounds       = "few-rounds"
)

// BasisRank is the name of the invariant on the Hankel matrix.
const BasisRank = "basis-rank"

func properties(kinds []automata.Kind) []engine.Property[Run] {
	const waivable, onRequest = engine.UnlessWaived, engine.OnRequest
	all := engine.Conduct[Run](engine.NoCrash, engine.WellFormed, engine.Terminates)
	add := func(check func(Run) error, claim engine.Claim) {
		all = append(all, engine.Property[Run]{Claim: claim, Check: check})
	}
	add(checkResult, engine.Claim{Name: engine.RightResult})
	add(checkMinimalResult, engine.Claim{Name: engine.MinimalResult, Level: waivable})
	add(checkSmallHypotheses, engine.Claim{Name: smallHypotheses, Level: waivable, Optional: true, OnUnfinished: true})
	add(checkFewRounds, engine.Claim{Name: fewRounds, Level: waivable, OnUnfinished: true})
	if slices.Contains(kinds, automata.Multiplicity) {
		add(checkBasisRank, engine.Claim{
			Name: BasisRank, Level: waivable, Optional: true, OnUnfinished: true, Explains: true,
		})
		add(checkRounding, engine.Claim{Name: RoundingError, Level: waivable})
	}
	add(checkGrowth, engine.Claim{Name: "growth", Level: onRequest, OnUnfinished: true})
	add(checkTightRounds, engine.Claim{Name: "tight-rounds", Level: onRequest, OnUnfinished: true})
	add(checkQueryBound, engine.Claim{Name: "query-bound", Level: onRequest})
	add(checkNoRepeats, engine.Claim{Name: "no-repeats", Level: onRequest})
	add(func(r Run) error { return r.second.Repeats(r.guard) }, engine.Claim{Name: engine.Repeatable, Level: onRequest})
	return all
}

func checkResult(r Run) error {
	if r.Result == r.accepted {
		return nil
	}
	w, differ, err := r.distinguish()
	switch {
	case err != nil:
		return fmt.Errorf("the result cannot be compared with the target: %w", err)
	case differ:
		err := fmt.Errorf("the result, of size %d, differs from the target", r.Result.Size())
		return report.OnWord(err, w, r.Result)
	}
	return nil
}

// distinguish finds a word on which the result is not the target, as the teacher would.
func (r Run) distinguish() (w automata.Word, differ bool, err error) {
	if r.real != nil {
		worst := r.real.Worst(r.Result.(*automata.Real))
		return worst.Word, worst.Size > r.Tolerance, nil
	}
	return automata.Distinguish(r.Context(), r.Target, r.Result)
}

func checkMinimalResult(r Run) error {
	if r.Result.Size() > r.Minimal {
		return fmt.Errorf("the result has size %d, but the target needs only %d", r.Result.Size(), r.Minimal)
	}
	return nil
}

// after adds the counterexample of round i, if there was one, to a failure.
func (r Run) after(i int, err error) error {
	if i < 0 || r.Rounds[i].Counterexample == nil {
		return err
	}
	return report.OnWord(err, r.Rounds[i].Counterexample.Word, r.Rounds[i].Hypothesis)
}

func checkSmallHypotheses(r Run) error {
	if len(r.Rounds) == 0 {
		return engine.ErrOutside
	}
	for i, round := range r.Rounds {
		if size := round.Hypothesis.Size(); size > r.Minimal {
			err := fmt.Errorf("hypothesis %d has size %d, but the target needs only %d", i+1, size, r.Minimal)
			return r.after(i-1, err)
		}
	}
	return nil
}

func (r Run) roundsWithin(limit int) error {
	switch {
	case len(r.Rounds) > limit:
		const format = "it asked %d equivalence queries, and a target of size %d allows %d"
		return r.after(limit-1, fmt.Errorf(format, len(r.Rounds), r.Minimal, limit))
	case !r.guard.Finished():
		return engine.ErrOutside
	}
	return nil
}

// checkFewRounds allows twice the rounds that the theory does, and two more.
func checkFewRounds(r Run) error { return r.roundsWithin(2*r.Minimal + 2) }

// checkTightRounds allows a round for each size, and a multiplicity automaton starts from 0.
func checkTightRounds(r Run) error {
	if r.Target.Kind() == automata.Multiplicity {
		return r.roundsWithin(r.Minimal + 1)
	}
	return r.roundsWithin(r.Minimal)
}

func checkGrowth(r Run) error {
	if len(r.Rounds) < 2 {
		return engine.ErrOutside
	}
	for i := 1; i < len(r.Rounds); i++ {
		before, after := r.Rounds[i-1].Hypothesis.Size(), r.Rounds[i].Hypothesis.Size()
		if after <= before {
			return r.after(i-1, fmt.Errorf("after counterexample %d the size went from %d to %d", i, before, after))
		}
	}
	return nil
}

func checkQueryBound(r Run) error {
	if r.Target.Kind() == automata.Multiplicity {
		return r.WordsWithin(hankel.MaxQueries)
	}
	return r.WordsWithin(lsharp.MaxQueries)
}

// WordsWithin returns an error if the learner asked more different words than a bound,
// such as [lsharp.MaxQueries], allows.
func (r Run) WordsWithin(bound func(size, symbols, longest int) int) error {
	limit := bound(r.Minimal, r.Target.Alphabet().Len(), r.Longest)
	if r.Words > limit {
		const format = "it asked %d different words, and size %d with counterexamples of up to %d symbols allows %d"
		return fmt.Errorf(format, r.Words, r.Minimal, r.Longest, limit)
	}
	return nil
}

func checkNoRepeats(r Run) error {
	if r.Repeats > 0 {
		return fmt.Errorf("it repeated an earlier query %d times", r.Repeats)
	}
	return nil
}

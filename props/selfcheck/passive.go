package selfcheck

import (
	"errors"
	"fmt"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/props"
)

// stateMerging asks of a learner that merges states all that holds for any order of merges.
func stateMerging(name string, learn learners.PassiveLearner, o props.Options) props.Subject {
	o.Require = append(o.Require, "ignores-order", "ignores-duplicates", "repeatable")
	return builtIn(props.With(props.PassiveLearner(name, learn, machineKinds()...), "witnessed", witnessed), o)
}

// rpniSubject adds that any superset of a characteristic sample gives the minimal target.
func rpniSubject(learn learners.PassiveLearner) props.Subject {
	s := stateMerging("rpni", learn, props.Options{
		Cases:   450,
		Require: []string{"identification"},
		Limits:  props.Limits{MaxStates: 65, MaxTransitions: 20_000},
	})
	return props.With(s, "minimal-result", func(r props.PassiveRun) error {
		if !r.Characteristic() {
			return props.ErrOutside
		}
		if r.Result.Size() > r.Minimal {
			return fmt.Errorf("the result is not minimal: it has size %d, and %d would do", r.Result.Size(), r.Minimal)
		}
		return nil
	})
}

// edsmSubject keeps to small targets, since the search on a large sparse sample takes seconds.
func edsmSubject(learn learners.PassiveLearner) props.Subject {
	return stateMerging("edsm", learn, props.Options{
		Cases:  240,
		Limits: props.Limits{MaxStates: 12, MaxSymbols: 4, MaxTransitions: 100},
	})
}

// witnessed is the claim that the result is a quotient of the prefix tree: it has just the
// transitions that the words of the sample take.
func witnessed(r props.PassiveRun) error {
	m := r.Result.(*automata.Machine)
	taken := map[automata.Transition]bool{}
	for _, w := range r.Sample.Words {
		q := m.Start()
		for _, symbol := range w {
			taken[automata.Transition{State: q, Symbol: symbol}] = true
			q = m.Next(q, symbol)
			if q == automata.None {
				return props.OnWord(w, errors.New("a word of the sample takes a missing transition"))
			}
		}
	}
	if unused := m.Transitions() - len(taken); unused > 0 {
		return fmt.Errorf("the result has transitions that no word takes: %d of %d", unused, m.Transitions())
	}
	return nil
}

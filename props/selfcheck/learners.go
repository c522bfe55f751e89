package selfcheck

import (
	"context"
	"errors"
	"fmt"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/hankel"
	"github.com/nerode/nerode/learners/kv"
	"github.com/nerode/nerode/learners/lsharp"
	"github.com/nerode/nerode/learners/lstar"
	"github.com/nerode/nerode/learners/merging"
	"github.com/nerode/nerode/learners/statistical"
	"github.com/nerode/nerode/props"
)

// Learners returns the subjects for Nerode's learners. The slower ones skip a given
// target that would take them more than seconds.
func Learners() []props.Subject {
	fast := props.Learner("hankel", hankel.Learn, automata.Multiplicity)
	textbook := props.Learner("hankel-textbook", hankel.Textbook, automata.Multiplicity)
	textbook = props.With(textbook, "rank-by-one", RankByOne)
	star := props.Learner("lstar", lstar.Learn, machineKinds()...)
	sharp := props.Learner("lsharp", lsharp.Learn, machineKinds()...)

	exact := []props.Subject{
		active(fast, hankel.MaxQueries, props.Options{
			Cases: 600, Require: []string{"basis-rank", "no-repeats"},
		}),
		active(textbook, hankel.MaxTextbookQueries, props.Options{
			Cases:   400,
			Require: []string{"basis-rank", "no-repeats"},
			Limits:  props.Limits{MaxDimension: 32, MaxTransitions: 200},
		}),
		builtIn(props.StatisticalLearner("least-squares", statistical.LeastSquares), props.Options{
			Cases:   400,
			Require: []string{"error-bound", "repeatable"},
			Limits:  props.Limits{MinSymbols: 1, MaxTransitions: 1024},
		}),
		sieveSubject(),
		active(star, lstar.MaxQueries, props.Options{Cases: 1000}),
		active(props.Learner("kv", kv.Learn, machineKinds()...), kv.MaxQueries, props.Options{Cases: 750}),
		// A deep lock costs L# a long query for each pair of states.
		active(sharp, lsharp.MaxQueries, props.Options{
			Cases: 750, Require: []string{"no-repeats"}, Limits: props.Limits{MaxStates: 128, MaxTransitions: 20_000},
		}),
		rpniSubject(merging.RPNI),
		edsmSubject(merging.EDSM),
	}
	return append(exact, OverReals()...)
}

// active asks of a learner all that the theory promises, with its own bound on queries.
func active(s props.Subject, maxQueries func(size, symbols, longest int) int, o props.Options) props.Subject {
	s = props.With(s, "query-bound", func(r props.Run) error { return r.WordsWithin(maxQueries) })
	o.Require = append(o.Require, "growth", "tight-rounds", "repeatable")
	return builtIn(s, o)
}

// RankByOne is Bshouty and Kushilevitz's claim that, after the start, each counterexample
// raises the dimension by exactly one.
func RankByOne(r props.Run) error {
	const start = 2 // rounds: the zero function, and the first basis
	if len(r.Rounds) <= start {
		return props.ErrOutside
	}
	for i := start; i < len(r.Rounds); i++ {
		if gain := r.Rounds[i].Hypothesis.Size() - r.Rounds[i-1].Hypothesis.Size(); gain != 1 {
			return fmt.Errorf("the dimension did not rise by one: counterexample %d raised it by %d", i, gain)
		}
	}
	return nil
}

func sieveSubject() props.Subject {
	learn := statistical.Sieve{}.Learn
	s := props.StatisticalLearner("sieve", learn)
	// The sieve needs no rank, so it has a premise of its own.
	s = props.With(s, "exact-recovery", func(r props.StatisticalRun) error {
		if !r.Separable() {
			return props.ErrOutside
		}
		return r.Exact()
	})
	s = props.With(s, "uniform-recovery", UniformRecovery(learn))
	return builtIn(s, props.Options{
		Cases:   500,
		Require: []string{"repeatable"},
		Waive:   []string{"error-bound"},
		Limits:  props.Limits{MinSymbols: 1},
	})
}

// recoveryDraws makes a learner that misses one DFA in 100 raise a false alarm in one
// case of a million.
const recoveryDraws = 3

// UniformRecovery returns the property that a learner recovers the whole closed component
// of most uniform DFAs of the case's size, at the paper's τ and with the case's noise.
func UniformRecovery(learn learners.StatisticalLearner) func(props.StatisticalRun) error {
	return func(r props.StatisticalRun) error {
		return onMostUniformDFAs(r.Target, r.Oracle.Seed, recoveryDraws, func(m *automata.Machine) error {
			settings := r.Oracle
			settings.Length = 0
			settings.Tolerance = statistical.PaperTolerance(m.Size(), m.Alphabet().Len())
			return recovers(r.Context(), learn, m, settings)
		})
	}
}

func recovers(
	ctx context.Context, learn learners.StatisticalLearner, m *automata.Machine, s statistical.Settings,
) error {
	oracle, err := statistical.Simulate(ctx, m, s)
	if err != nil {
		return err
	}
	recovery, err := learn(ctx, oracle)
	if err != nil {
		return err
	}
	component, err := m.RecurrentPart()
	if err != nil {
		return err
	}
	difference, err := automata.CompareTables(component, recovery.Machine)
	if err == nil && !difference.Same() {
		return errors.New("the result is not the closed component")
	}
	return err
}

package props

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/statistical"
)

// StatisticalLearner returns the subject for a learner from statistical queries.
// The suite calls it from several goroutines at once.
func StatisticalLearner(name string, learn learners.StatisticalLearner) Subject {
	return statisticalSubject(name, learn, learn, eitherMethod)
}

// A premise says on which cases a learner owes the whole closed component.
type premise func(survey) bool

// eitherMethod asks only what both solving and sieving achieve, unless the learner
// shows that it solves.
func eitherMethod(s survey) bool {
	return s.solvable() && (s.recovery.Fit != nil || s.truth.separable(s.problem.Tolerance))
}

// A survey is the oracle that a statistical learner gets, and the evidence on it.
type survey struct {
	*interview
	ctx   context.Context
	truth *truth
	learn learners.StatisticalLearner
	again *interview
}

type interview struct {
	*guard
	oracle   learners.Oracle
	problem  learners.StatisticalProblem
	digest   uint64
	recovery *learners.Recovery
}

func statisticalSubject(name string, learn, repeat learners.StatisticalLearner, owes premise, extra ...rule[survey]) Subject {
	rules := slices.Concat(conduct[survey](noCrash, wellFormed, terminates), []rule[survey]{
		{property{name: rightResult}, func(s survey) verdict { return s.rightResult(owes) }},
		{property{name: "exact-recovery", level: byDefault}, func(s survey) verdict { return s.exactRecovery(owes) }},
		{property{name: "error-bound", level: byDefault, optional: true}, survey.errorBound},
		{property{name: repeatable, level: onRequest}, survey.repeatable},
	}, extra)
	judge := func(ctx context.Context, t trial) (_ *outcome, err error) {
		s := survey{ctx: ctx, learn: learn}
		if s.interview, err = holdInterview(ctx, t, learn); err == nil && s.finished && t.wants(repeatable) {
			s.again, err = holdInterview(ctx, t, repeat)
		}
		if err == nil {
			s.truth, err = newTruth(ctx, t.Target)
		}
		if err != nil {
			return nil, err
		}
		return decide(&s.outcome, t, rules, s), nil
	}
	p := population{kinds: []automata.Kind{automata.DFA}, estimated: true, minSymbols: 2, maxSymbols: 12, maxStates: 150}
	return Subject{name: name, population: p, properties: propertiesOf(rules), judge: judge, cases: defaultCases / 3}
}

func holdInterview(ctx context.Context, t trial, learn learners.StatisticalLearner) (*interview, error) {
	settings := *t.Oracle
	settings.Seed = t.Seed
	oracle, err := statistical.Simulate(ctx, t.Target.(*automata.Machine), settings)
	if err != nil {
		return nil, err
	}
	in := &interview{guard: newGuard(t), oracle: oracle, problem: oracle.Problem()}
	return in, in.run(ctx, func(ctx context.Context) error {
		r, err := learn(ctx, in)
		in.locked(func() {
			if malformed := in.fits(r); malformed == nil && !in.over {
				in.recovery, in.result = r, r.Machine
			} else if err == nil {
				in.end(wellFormed, "the result is malformed: %v", malformed)
			}
		})
		return err
	})
}

func (in *interview) Problem() learners.StatisticalProblem {
	p := in.problem
	p.States = slices.Clone(p.States)
	return p
}

func (in *interview) Estimate(ctx context.Context, suffixes []automata.Word, states []int) (rows [][]float64, err error) {
	err = in.answer(func() error {
		if rows, err = in.oracle.Estimate(ctx, suffixes, states); err != nil {
			return in.end(wellFormed, "in a statistical query, %v", err)
		}
		for i, y := range suffixes {
			if len(in.transcript) < maxTranscript {
				y, row := slices.Clone(y), slices.Clone(rows[i][:min(len(rows[i]), 12)])
				in.note(func() string { return fmt.Sprintf("statistical  %s  →  %.4g", in.problem.Alphabet.Format(y), row) })
			}
			hash := hashWord(hashWord(0, y), append(slices.Clip(states), -1))
			if in.digest = mix(in.digest, hash); in.count(hash) != nil {
				return errStopped
			}
		}
		return nil
	})
	return rows, err
}

func (in *interview) fits(r *learners.Recovery) error {
	switch {
	case r == nil || r.Machine == nil:
		return errors.New("it is nil")
	case r.Machine.Kind() != automata.Semiautomaton:
		return fmt.Errorf("its kind is %s, not semiautomaton", r.Machine.Kind())
	case !r.Machine.Alphabet().Equal(in.problem.Alphabet):
		return fmt.Errorf("its alphabet is %q, not %q", r.Machine.Alphabet().Names(), in.problem.Alphabet.Names())
	}
	names := slices.Sorted(slices.Values(in.problem.States))
	for i := range r.Machine.Size() {
		if _, known := slices.BinarySearch(names, r.Machine.Name(i)); !known {
			return fmt.Errorf("the target has no state %q", r.Machine.Name(i))
		}
	}
	return nil
}

func (s survey) rightResult(owes premise) verdict {
	if !s.finished || !s.recovery.Certain && !owes(s) {
		return outside
	}
	return s.truth.sound(s.recovery.Machine)
}

func (s survey) exactRecovery(owes premise) verdict {
	if !s.finished || !owes(s) {
		return outside
	}
	return s.truth.whole(s.recovery.Machine)
}

func (s survey) repeatable() verdict {
	if s.again == nil || s.again.inconclusive {
		return outside
	}
	return demand(s.again.finished && s.again.digest == s.digest, "a second run of the same case asked other questions, or in another order")
}

// shownInverse returns ‖P̂†‖∞ for the learner's own suffixes, on the true component,
// from the oracle's answers and not the learner's arithmetic.
func (s survey) shownInverse() float64 {
	if s.recovery.Fit == nil {
		return math.Inf(1)
	}
	rows, err := s.oracle.Estimate(s.ctx, s.recovery.Fit.Suffixes, s.truth.component)
	if err != nil {
		return math.Inf(1)
	}
	_, norm := condition(rows)
	return norm
}

// solvable is the premise of exact recovery by least squares.
func (s survey) solvable() bool {
	tau := s.problem.Tolerance
	return tau < s.truth.lightest/2 && (tau < s.truth.safeTolerance() || tau*float64(1+s.truth.maxSources)*s.shownInverse() < 0.499)
}

// errorBound is ‖ẑ − z‖∞ ≤ τ·(1 + ‖z‖₁)·‖P̂†‖∞ for each column z, when P̂'s columns
// are the whole component and independent. The learner's own bound must hold too.
func (s survey) errorBound() verdict {
	if !s.finished || s.recovery.Fit == nil || !s.recovery.Fit.FullRank || !slices.Equal(s.recovery.Fit.States, s.truth.component) {
		return outside
	}
	fit, norm, k := s.recovery.Fit, s.shownInverse(), len(s.truth.component)
	if len(fit.Solution) != s.problem.Alphabet.Len() || slices.ContainsFunc(fit.Solution, func(z []float64) bool { return len(z) != k*k }) {
		return fails("the solution is not a %d×%d matrix for each symbol", k, k)
	}
	if math.IsInf(norm, 1) {
		return outside
	}
	for symbol, solution := range fit.Solution {
		for j, to := range fit.States {
			worst, sources := 0.0, 0.0
			for i, q := range fit.States {
				z := 0.0
				if s.truth.machine.Next(q, symbol) == to {
					z, sources = 1, sources+1
				}
				worst = max(worst, math.Abs(solution[i*k+j]-z))
			}
			if bound := min(s.problem.Tolerance*(1+sources)*norm, fit.ErrorBound); !(worst <= bound*(1+1e-6)) {
				return fails("the column of state %q under %q is off by %.3g, and its bound is %.3g", s.problem.States[to], s.problem.Alphabet.Name(symbol), worst, bound)
			}
		}
	}
	return holds
}

// uniformRecovery asks for the whole component of a uniform DFA at the paper's τ.
func (s survey) uniformRecovery() verdict {
	if !s.finished {
		return outside
	}
	return mostly(s.Case, 3, func(m *automata.Machine) verdict {
		t := s.trial
		t.Target, t.Oracle = m, &statistical.Settings{Tolerance: statistical.PaperTolerance(m.Size(), m.Alphabet().Len()), Noise: t.Oracle.Noise}
		in, err := holdInterview(s.ctx, t, s.learn)
		truth, otherErr := newTruth(s.ctx, m)
		if errors.Join(err, otherErr) != nil || in.inconclusive {
			return outside
		}
		if !in.finished {
			return fails("%s", in.cause)
		}
		return truth.whole(in.recovery.Machine)
	})
}

// mostly decides a claim that holds with high probability on uniform DFAs of at
// least 64 states. It fails only if the claim does on the case's target and on
// fresh ones, so a claim that misses with chance p gives false alarms at p^draws.
func mostly(c Case, draws int, claim func(*automata.Machine) verdict) (v verdict) {
	n, s := c.Target.Size(), c.Target.Alphabet().Len()
	for i := range draws {
		m, err := uniformDFA(c.Seed+uint64(i), n, s)
		if target, ok := c.Target.(*automata.Machine); err != nil || !ok || n < 64 || s < 2 || i == 0 && !slices.Equal(m.Table().Next, target.Table().Next) {
			return outside
		}
		if v = claim(m); v.status != isFailed {
			return v
		}
	}
	return fails("on each of %d uniform DFAs of this size, %s", draws, v.cause)
}

package props

import (
	"bytes"
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"slices"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
	"github.com/nerode/nerode/formats"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/conformance"
	"github.com/nerode/nerode/learners/hankel"
	"github.com/nerode/nerode/learners/lsharp"
	"github.com/nerode/nerode/learners/lstar"
	"github.com/nerode/nerode/learners/statistical"
)

// Builtin returns the subjects of "nerode check": Nerode's learners, and then what
// they and their judges rest on. Every property is asked of them.
func Builtin() []Subject {
	machines, weighted := []automata.Kind{automata.DFA, automata.Moore, automata.Mealy}, []automata.Kind{automata.Multiplicity}
	all := slices.Concat(machines, weighted)
	noRepeats := rule[lesson]{property{name: "no-repeats", level: onRequest}, lesson.noRepeats}
	byOne := rule[lesson]{property{name: "rank-by-one", level: onRequest}, lesson.rankByOne}
	sieve := statistical.Sieve{}.Learn
	naive := population{kinds: all, partial: true, maxStates: 40, maxDimension: 4}
	naivePairs := naive
	naivePairs.paired = true

	own := func(cases int, s Subject) Subject {
		s.own, s.cases = true, cases
		if s.population.estimated {
			s.population.minSymbols = 1
		}
		return s
	}
	// A deep lock costs L# a long query for each pair of states.
	sharp := learnerSubject("lsharp", machines, lsharp.Learn, lsharp.Learn, lsharp.MaxQueries, noRepeats)
	sharp.population.maxStates = 128
	limited := func(maxGiven int, s Subject) Subject {
		s.population.maxGiven = maxGiven
		return s
	}
	return []Subject{
		own(600, learnerSubject("hankel", weighted, hankel.Learn, hankel.Learn, hankel.MaxQueries, noRepeats)),
		own(400, limited(200, learnerSubject("hankel-textbook", weighted, hankel.Textbook, hankel.Textbook, hankel.MaxTextbookQueries, noRepeats, byOne))),
		own(400, limited(1024, statisticalSubject("least-squares", statistical.LeastSquares, statistical.LeastSquares, survey.solvable))),
		own(600, without("error-bound", statisticalSubject("sieve", sieve, sieve, func(s survey) bool { return s.truth.separable(s.problem.Tolerance) },
			rule[survey]{property{name: "uniform-recovery", level: onRequest}, survey.uniformRecovery}))),
		own(1200, learnerSubject("lstar", machines, lstar.Learn, lstar.Learn, lstar.MaxQueries)),
		own(900, limited(20_000, sharp)),
		own(600, ConformanceTester("w-method", completeTester(conformance.W), all...)),
		own(600, ConformanceTester("wp-method", completeTester(conformance.Wp), all...)),
		own(800, minimizerSubject("minimize", automata.Minimize, naive, true, rule[*call]{property{name: "canonical", level: onRequest}, canonical})),
		own(800, equivalenceSubject("distinguish", automata.Distinguish, naivePairs, true)),
		own(1000, claims("formats", population{kinds: append(all, automata.Semiautomaton), partial: true, named: true, maxStates: 80, maxDimension: 12},
			claim("json-round-trip", roundTrip(formats.WriteJSON)),
			claim("dot-round-trip", roundTrip(func(out io.Writer, a automata.Automaton) error { return formats.WriteDOT(out, a, formats.DOTOptions{}) })))),
		own(300, claims("hankel-theory", population{kinds: machines[:1], taught: true, maxStates: 24},
			claim("rank-within-size", rankWithinSize), claim("back-to-dfa", backToDFA), claim("learners-agree", learnersAgree))),
		own(600, walkSubject()),
	}
}

func without(name string, s Subject) Subject {
	s.properties = slices.DeleteFunc(s.properties, func(p property) bool { return p.name == name })
	return s
}

func completeTester(method conformance.Method) func(context.Context, learners.Teacher, automata.Automaton, int) (*learners.Counterexample, error) {
	return func(ctx context.Context, box learners.Teacher, hypothesis automata.Automaton, extra int) (*learners.Counterexample, error) {
		return conformance.Tester{Method: method, ExtraStates: extra}.Test(ctx, box, hypothesis)
	}
}

// A study is the evidence for a claim that runs no subject: just the case.
type study struct {
	Case
	ctx context.Context
}

// claim makes an error of its check into a failure.
func claim(name string, check func(study) (verdict, error)) rule[study] {
	return rule[study]{property{name: name}, func(s study) verdict {
		v, err := check(s)
		if err != nil {
			return fails("%v", err)
		}
		return v
	}}
}

func claims(name string, p population, rules ...rule[study]) Subject {
	return Subject{name: name, population: p, properties: propertiesOf(rules), judge: func(ctx context.Context, t trial) (*outcome, error) {
		return decide(&outcome{}, t, rules, study{t.Case, ctx}), ctx.Err()
	}}
}

// identical compares every name, transition and weight, without the writers.
func identical(a, b automata.Automaton) bool {
	x, y := modelOf(a), modelOf(b)
	return x.kind == y.kind && x.field == y.field && x.start == y.start && slices.Equal(x.symbols, y.symbols) && slices.Equal(x.names, y.names) &&
		slices.EqualFunc(x.targets(), y.targets(), func(p, q *int) bool { return *p == *q }) && len(x.states) == len(y.states) &&
		slices.EqualFunc(x.labels(), y.labels(), func(p, q *string) bool { return *p == *q }) &&
		slices.EqualFunc(x.weights(), y.weights(), func(p, q *field.Element) bool { return p.Equal(*q) })
}

func roundTrip(write func(io.Writer, automata.Automaton) error) func(study) (verdict, error) {
	return func(s study) (verdict, error) {
		var file bytes.Buffer
		if err := write(&file, s.Target); err != nil {
			return outside, err
		}
		back, err := formats.Read(s.ctx, &file, formats.ReadOptions{})
		return demand(err == nil && identical(s.Target, back), "the automaton read back is not the one written"), err
	}
}

// canonical asks that renumbering and copying states leave the result the same.
func canonical(c *call) verdict {
	rng, m := rand.New(rand.NewPCG(c.Seed, 0)), modelOf(c.Target)
	if m.names = nil; !m.weighted() {
		m = withTwins(rng, m, 2)
	}
	disguised, _ := m.withStates(rng.Perm(len(m.states)), nil).build()
	minimal, err := automata.Minimize(c.ctx, disguised)
	return demand(err == nil && identical(minimal, c.result), "an equivalent automaton has another minimal form")
}

// asWeighted returns the minimal form of the study's DFA, and the DFA over a field.
func (s study) asWeighted() (automata.Automaton, *automata.Weighted, error) {
	minimal, err := automata.Minimize(s.ctx, s.Target)
	fields := defaultFields()
	w, otherErr := s.Target.(*automata.Machine).Weighted(fields[s.Seed%uint64(len(fields))])
	return minimal, w, errors.Join(err, otherErr)
}

func rankWithinSize(s study) (verdict, error) {
	dfa, w, err := s.asWeighted()
	if err != nil {
		return outside, err
	}
	minimal, err := automata.Minimize(s.ctx, w)
	if err != nil {
		return outside, err
	}
	return demand(minimal.Size() <= dfa.Size(), "the Hankel rank over %s is %d, above the minimal DFA's %d states", w.Field(), minimal.Size(), dfa.Size()), nil
}

func (s study) learned(learn learners.Learner) (automata.Automaton, error) {
	_, w, err := s.asWeighted()
	if err != nil {
		return nil, err
	}
	teacher, err := learners.Simulate(w, s.Examples)
	if err != nil {
		return nil, err
	}
	return learn(s.ctx, teacher)
}

func backToDFA(s study) (verdict, error) {
	want, _, _ := s.asWeighted()
	learned, err := s.learned(hankel.Learn)
	if err != nil {
		return outside, err
	}
	got, err := learned.(*automata.Weighted).DFA(s.ctx, want.Size())
	return demand(err == nil && identical(want, got), "the learned automaton does not turn back into the minimal DFA"), err
}

func learnersAgree(s study) (verdict, error) {
	fast, err := s.learned(hankel.Learn)
	textbook, otherErr := s.learned(hankel.Textbook)
	if err = errors.Join(err, otherErr); err != nil {
		return outside, err
	}
	w, differ, err := automata.Distinguish(s.ctx, fast, textbook)
	return demand(!differ && fast.Size() == textbook.Size(), "hankel and hankel-textbook learn different automata").on(w, fast, textbook), err
}

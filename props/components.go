package props

import (
	"context"
	"slices"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
)

// A referee answers by the naive methods where they are quick enough. Beyond that
// it uses package automata, except to judge package automata.
type referee struct {
	ctx       context.Context
	onlyNaive bool
}

func (r referee) distance(a, b automata.Automaton) (length int, known bool) {
	if length, known = naiveDistance(a, b); known || r.onlyNaive {
		return length, known
	}
	w, differ, err := automata.Distinguish(r.ctx, a, b)
	if !differ {
		return -1, err == nil
	}
	return len(w), true
}

// equivalent fails, with this cause and a witness, if two automata differ.
func (r referee) equivalent(a, b automata.Automaton, cause string) verdict {
	switch length, known := r.distance(a, b); {
	case !known:
		return outside
	case length < 0:
		return holds
	}
	w, _, _ := automata.Distinguish(r.ctx, a, b)
	return fails("%s", cause).on(w, a, b)
}

func (r referee) size(a automata.Automaton) (size int, known bool) {
	if a.Size() <= 40 {
		size, known = naiveSize(a)
	}
	if known || r.onlyNaive {
		return size, known
	}
	minimal, err := automata.Minimize(r.ctx, a)
	if err != nil {
		return 0, false
	}
	return minimal.Size(), true
}

// A call is the evidence on a component: what it returned, once it has finished.
type call struct {
	*guard
	referee
	word   automata.Word
	differ bool
}

// component returns the subject that calls a function once for each case.
func component(name string, p population, onlyNaive bool, run func(context.Context, *call) error, rules ...rule[*call]) Subject {
	for i, r := range rules {
		rules[i].decide = func(c *call) verdict {
			if !c.finished {
				return outside
			}
			return r.decide(c)
		}
	}
	manners := []string{noCrash, wellFormed, terminates}
	if p.paired && p.partial { // an equivalence test asks nothing, and returns no automaton
		manners = []string{noCrash, terminates}
	}
	rules = slices.Concat(conduct[*call](manners...), rules)
	judge := func(ctx context.Context, t trial) (*outcome, error) {
		c := &call{guard: newGuard(t), referee: referee{ctx, onlyNaive}}
		err := c.run(ctx, func(ctx context.Context) error { return run(ctx, c) })
		return decide(&c.outcome, t, rules, c), err
	}
	return Subject{name: name, population: p, properties: propertiesOf(rules), judge: judge, cases: 4 * defaultCases}
}

// Minimizer returns the subject for a function that minimises automata of these
// kinds. Some of the machines that it gets are partial.
func Minimizer(name string, minimize func(context.Context, automata.Automaton) (automata.Automaton, error), kinds ...automata.Kind) Subject {
	return minimizerSubject(name, minimize, population{kinds: kinds, partial: true}, false)
}

func minimizerSubject(name string, minimize func(context.Context, automata.Automaton) (automata.Automaton, error), p population, onlyNaive bool, extra ...rule[*call]) Subject {
	run := func(ctx context.Context, c *call) error {
		result, err := minimize(ctx, c.Target)
		c.locked(func() {
			if malformed := sameSort(c.Target, result); malformed == nil {
				c.result = result
			} else if err == nil {
				c.end(wellFormed, "the result is malformed: %v", malformed)
			}
		})
		return err
	}
	return component(name, p, onlyNaive, run, append([]rule[*call]{
		{property{name: rightResult}, func(c *call) verdict {
			return c.equivalent(c.Target, c.result, "the result differs from the automaton given")
		}},
		{property{name: "minimal-result", level: byDefault}, func(c *call) verdict {
			size, known := c.referee.size(c.Target)
			if !known {
				return outside
			}
			return demand(c.result.Size() <= size, "the result has size %d, but %d would do", c.result.Size(), size)
		}},
	}, extra...)...)
}

// EquivalenceTest returns the subject for a function that, like
// [automata.Distinguish], finds a word on which two automata differ. Some of the
// machines that it gets are partial.
func EquivalenceTest(name string, distinguish func(ctx context.Context, a, b automata.Automaton) (witness automata.Word, differ bool, err error), kinds ...automata.Kind) Subject {
	return equivalenceSubject(name, distinguish, population{kinds: kinds, paired: true, partial: true}, false)
}

func equivalenceSubject(name string, distinguish func(context.Context, automata.Automaton, automata.Automaton) (automata.Word, bool, error), p population, onlyNaive bool) Subject {
	run := func(ctx context.Context, c *call) error {
		w, differ, err := distinguish(ctx, c.Target, c.Other)
		c.locked(func() { c.word, c.differ = w, differ })
		return err
	}
	return component(name, p, onlyNaive, run,
		rule[*call]{property{name: rightResult}, (*call).rightVerdict},
		rule[*call]{property{name: "shortest-witness", level: onRequest}, func(c *call) verdict {
			length, known := c.distance(c.Target, c.Other)
			if !known || !c.differ || length < 0 {
				return outside
			}
			return demand(len(c.word) <= length, "its witness has %d symbols, but one of %d exists", len(c.word), length).on(c.word, c.Target, c.Other)
		}})
}

func (c *call) rightVerdict() verdict {
	if c.differ {
		v := holds.on(c.word, c.Target, c.Other)
		if v.witness == nil {
			return fails("its witness %v is not a word over the alphabet", c.word)
		}
		return demand(!v.witness.want.Equal(v.witness.got), "the automata agree on its witness").on(c.word, c.Target, c.Other)
	}
	return c.equivalent(c.Target, c.Other, "it found no difference, but there is one")
}

// ConformanceTester returns the subject for a function that tests a black box against
// a minimal, complete hypothesis by membership queries. It must find a difference
// whenever the box needs at most extraStates more states.
func ConformanceTester(name string, test func(ctx context.Context, box learners.Teacher, hypothesis automata.Automaton, extraStates int) (*learners.Counterexample, error), kinds ...automata.Kind) Subject {
	const maxExtra = 3
	run := func(ctx context.Context, c *call) error {
		box, err := newConversation(ctx, c.trial)
		if err != nil {
			return err
		}
		hypothesis, err := automata.Minimize(ctx, c.Other)
		if err != nil {
			return err
		}
		box.guard = c.guard
		extra := max(box.minimal-hypothesis.Size(), 0)
		if extra > maxExtra {
			c.locked(func() { c.over = true })
			return nil
		}
		found, err := test(ctx, blackBox{box}, hypothesis, extra)
		c.locked(func() {
			if c.result, c.differ = hypothesis, found != nil; c.differ {
				c.word = found.Word
			}
		})
		return err
	}
	p := population{kinds: kinds, paired: true, maxStates: 24, maxDimension: 6, maxSymbols: 4}
	return component(name, p, false, run, rule[*call]{property{name: rightResult}, (*call).rightVerdict})
}

// A blackBox keeps a conformance tester to membership queries.
type blackBox struct{ *conversation }

func (blackBox) Equivalence(context.Context, automata.Automaton) (*learners.Counterexample, error) {
	return nil, learners.ErrBlackBox
}

package conformance

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
)

// A confirmer is a cache that can ask a word again.
type confirmer interface {
	learners.Teacher
	Confirm(context.Context, []automata.Word) error
}

// Teacher returns a teacher that answers membership queries from a cache in front of a
// black box, and equivalence queries by testing. It asks each counterexample a second time,
// and also the words on which an accepted hypothesis rests. Two answers to one word are an
// error: [Tester.Learn] goes on past those.
func (t Tester) Teacher(cache *learners.Cache) learners.Teacher {
	return &tested{Teacher: cache, tests: cache, tester: t, seen: newObservations(), last: none}
}

type tested struct {
	learners.Teacher
	tests  confirmer
	tester Tester
	seen   *observations
	// last is the word that a step continues, or none.
	last int32
	// isResumed says that some answers come from an earlier run.
	isResumed bool
}

func (t *tested) Membership(ctx context.Context, b learners.Batch) ([]automata.Value, error) {
	values, err := t.Teacher.Membership(ctx, b)
	for i, v := range values {
		t.last = t.seen.record(b.Word(i), v)
	}
	return values, err
}

func (t *tested) Step(ctx context.Context, symbol int) (string, error) {
	output, err := t.Teacher.Step(ctx, symbol)
	if err == nil && t.last != none {
		t.last = t.seen.child(t.last, symbol)
		t.seen.set(t.last, t.seen.outputs.Number(output))
	}
	return output, err
}

// trustedTests is how many tests of a hypothesis can fail without being asked again. One of so
// few is no likelier to have had a wrong answer than one of the learner's own queries, and
// is found out in the same way.
const trustedTests = 32

// isUnblemished reports whether the box's answers are put to a vote, and none has needed one.
func (t *tested) isUnblemished() bool {
	voting, ok := t.tests.(testRunner)
	return ok && !t.isResumed && voting.Doubts().Conflicts == 0
}

func (t *tested) Equivalence(ctx context.Context, hypothesis automata.Automaton) (*learners.Counterexample, error) {
	t.last = none
	e, err := t.tester.examine(ctx, t.tests, hypothesis, t.seen)
	if err != nil {
		return nil, err
	}
	if t.isUnblemished() {
		e.trusted = trustedTests
	}
	found, err := e.counterexample(ctx)
	if err != nil {
		return nil, err
	}
	if found != nil {
		t.seen.counterexamples = append(t.seen.counterexamples, slices.Clone(found.Word))
		return found, nil
	}
	// A wrong answer that the tests agree with has made a state of its own, and so is among
	// the words that tell the states apart. A box that has changed may also have moved a
	// transition.
	evidence := slices.Collect(e.layer(0, e.identifier))
	if t.isResumed {
		evidence = slices.AppendSeq(evidence, e.layer(1, e.identifier))
	}
	if err := t.tests.Confirm(ctx, evidence); err != nil {
		return nil, err
	}
	return e.run(ctx, slices.Values(evidence))
}

// testRunner is a voting cache as tests see it.
type testRunner struct{ *learners.VotingCache }

func (r testRunner) Membership(ctx context.Context, b learners.Batch) ([]automata.Value, error) {
	return r.Run(ctx, b)
}

// Learn runs a learner on a black box that may now and then give a wrong answer, with tests
// for its equivalence queries. When an answer that it was given is outvoted, the learner
// starts again from the cache. If it has to stop short, it returns its last hypothesis.
func (t Tester) Learn(
	ctx context.Context,
	learn learners.Learner,
	box *learners.VotingCache,
) (automata.Automaton, error) {
	teacher := &tested{
		Teacher:   box,
		tests:     testRunner{box},
		tester:    t,
		last:      none,
		isResumed: box.Doubts().Recalled > 0,
	}
	var last automata.Automaton
	err := untilSettled(func() error {
		teacher.seen = newObservations() // those of an earlier attempt hold the wrong answer
		t.report(Progress{ExtraStates: NoGuarantee})
		hypothesis, err := learn(ctx, teacher)
		if hypothesis != nil {
			last = hypothesis
		}
		return err
	})
	return last, err
}

// Compare is [Tester.Test] for a black box that may now and then give a wrong answer. It
// shortens the word that it finds, which is meant for a person to read.
func (t Tester) Compare(
	ctx context.Context, box *learners.VotingCache, model automata.Automaton,
) (found *learners.Counterexample, err error) {
	err = untilSettled(func() error {
		e, err := t.examine(ctx, testRunner{box}, model, newObservations())
		if err != nil {
			return err
		}
		found, err = e.counterexample(ctx)
		if found != nil {
			found, err = e.shorten(ctx, found)
		}
		return err
	})
	return found, err
}

// maxRebuilds is far more than a box that errs on one word in 100 needs: after the first,
// it takes the same wrong answer three times.
const maxRebuilds = 20

func untilSettled(attempt func() error) error {
	for range maxRebuilds {
		if err := attempt(); !errors.Is(err, learners.ErrRevised) {
			return err
		}
	}
	const format = "%w: answers that it had given several times were outvoted %d times"
	return fmt.Errorf(format, learners.ErrTeacher, maxRebuilds)
}

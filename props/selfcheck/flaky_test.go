package selfcheck

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/conformance"
	"github.com/nerode/nerode/props"
	"github.com/nerode/nerode/props/internal/checktest"
)

// withoutVotes gives up at the first conflict.
func withoutVotes(
	ctx context.Context, t conformance.Tester, learn learners.Learner, box learners.Teacher, _ int,
) (automata.Automaton, error) {
	return learn(ctx, t.Teacher(learners.NewCache(box)))
}

// believing takes the first answer to each word for the truth.
func believing(
	ctx context.Context, t conformance.Tester, learn learners.Learner, box learners.Teacher, repeat int,
) (automata.Automaton, error) {
	return learnByVoting(ctx, t, learn, learners.NewCache(box), repeat)
}

// askingOnce ignores repeat.
func askingOnce(
	ctx context.Context, t conformance.Tester, learn learners.Learner, box learners.Teacher, _ int,
) (automata.Automaton, error) {
	return learnByVoting(ctx, t, learn, box, 1)
}

// onConflict returns the voting learner, with another end to a run that reports a conflict.
func onConflict(end func(last automata.Automaton, c *learners.ConflictError) error) boxLearner {
	return func(
		ctx context.Context, t conformance.Tester, learn learners.Learner, box learners.Teacher, repeat int,
	) (automata.Automaton, error) {
		last, err := learnByVoting(ctx, t, learn, box, repeat)
		if conflict, ok := errors.AsType[*learners.ConflictError](err); ok {
			err = end(last, conflict)
		}
		return last, err
	}
}

// keepingQuiet passes off the last hypothesis as the result.
func keepingQuiet(last automata.Automaton, c *learners.ConflictError) error {
	if last == nil {
		return c
	}
	return nil
}

func showingOneAnswer(_ automata.Automaton, c *learners.ConflictError) error {
	c.Second = c.First
	return c
}

// Each planted fault must fail its claim for the reason given, with the other claims waived.
func TestFlakyClaimsCanFail(t *testing.T) {
	claims := []string{"one-wrong-answer", "asked-twice", "coin-does-no-harm", "coin-is-reported", "rare-wrong-answers"}
	const enoughCases = 5000 // for a wrong answer to fall on the only test that shows a difference
	for _, c := range []struct {
		claim, reason string
		learn         boxLearner
		kind          automata.Kind
	}{
		{"one-wrong-answer", "the run ended without a model", withoutVotes, automata.Mealy},
		{"one-wrong-answer", "the model is wrong", believing, automata.DFA},
		{"asked-twice", "the model is wrong", askingOnce, automata.DFA},
		{"coin-does-no-harm", "the model fails a test", onConflict(keepingQuiet), automata.Moore},
		{"coin-does-no-harm", "the report lacks", onConflict(showingOneAnswer), automata.Mealy},
		{"coin-is-reported", "no run reported", believing, automata.DFA},
		{"coin-is-reported", "the report lacks", onConflict(showingOneAnswer), automata.Moore},
		{"rare-wrong-answers", "too many runs miss", withoutVotes, automata.Mealy},
	} {
		t.Run(c.claim+"/"+c.reason, func(t *testing.T) {
			others := slices.DeleteFunc(slices.Clone(claims), func(name string) bool { return name == c.claim })
			s := props.On(flakySubject(c.learn), props.Machines(c.kind, maxFlakyStates, maxFlakySymbols), nil)
			o := props.Options{Seed: 1, Cases: enoughCases, Waive: others}
			report := checktest.FirstFailure(t, s, o, checktest.Concerning(c.claim))
			if len(report.Failures) != 1 || !strings.HasPrefix(report.Failures[0].Fixture.Cause, c.reason) {
				t.Error(report)
			}
		})
	}
}

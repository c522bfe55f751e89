package selfcheck

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/conformance"
	"github.com/nerode/nerode/props"
	"github.com/nerode/nerode/props/gen"
)

// A boxLearner learns a black box that may err, and asks it every word repeat times.
type boxLearner func(
	ctx context.Context, t conformance.Tester, learn learners.Learner, box learners.Teacher, repeat int,
) (automata.Automaton, error)

func learnByVoting(
	ctx context.Context, t conformance.Tester, learn learners.Learner, box learners.Teacher, repeat int,
) (automata.Automaton, error) {
	return t.Learn(ctx, learn, learners.NewVotingCache(box, repeat))
}

// Each case is learned about ten times, with a complete test of each hypothesis, so the
// targets are small.
const (
	maxFlakyStates  = 6
	maxFlakySymbols = 3
)

// flakySubject checks what is promised of a black box that gives wrong answers.
func flakySubject(learn boxLearner) props.Subject {
	s := props.Claims("flaky-boxes", machineKinds()...)
	s = props.With(s, "one-wrong-answer", onTrial(learn, oneWrongAnswer))
	s = props.With(s, "asked-twice", onTrial(learn, askedTwice))
	s = props.With(s, "coin-does-no-harm", onTrial(learn, coinDoesNoHarm))
	s = props.With(s, "coin-is-reported", onTrial(learn, coinIsReported))
	s = props.With(s, "rare-wrong-answers", onTrial(learn, rareWrongAnswers))
	limits := props.Limits{MaxStates: maxFlakyStates, MinSymbols: 1, MaxSymbols: maxFlakySymbols}
	return builtIn(s, props.Options{Cases: 150, Complete: true, Limits: limits})
}

// oneWrongAnswer claims that one wrong answer ends in the right model, unless it hid the only
// test that shows a difference.
func oneWrongAnswer(t trial) error {
	o, err := t.withOneWrongAnswer(1)
	if err != nil {
		return err
	}
	failure := t.judge(o)
	if failure == nil || o.err != nil || errors.Is(failure, props.ErrOutside) {
		return failure
	}
	isHidden, err := t.isHidden(o)
	switch {
	case err != nil:
		return err
	case isHidden:
		return props.ErrOutside
	}
	return failure
}

// isHidden reports whether a wrong model is owed to a wrong answer that hid the only test
// against it: the model agrees with every answer that the box gave, and passes Wp's suite if
// those stand and all others are right. The H-method has no one suite to run again. A model with
// more states than the target needs is never excused, since there the wrong answer made a difference.
func (t trial) isHidden(o outcome) (isHidden bool, err error) {
	if o.model.Size() > t.minimal {
		return false, nil
	}
	asHeard := learners.NewCache(t.sound)
	for _, a := range o.answers {
		predicted, err := o.model.Value(a.word)
		if err != nil || !predicted.Equal(a.value) {
			return false, err
		}
		if err := asHeard.Add(a.word, a.value); err != nil {
			return false, err
		}
	}
	if t.tester.Method == conformance.H {
		return true, nil
	}
	isHidden, err = t.passes(asHeard, o.model)
	if _, isExposed := errors.AsType[*learners.ConflictError](err); isExposed {
		return false, nil
	}
	return isHidden, err
}

// askedTwice claims that one wrong answer hides nothing if every word is asked twice.
func askedTwice(t trial) error {
	o, err := t.withOneWrongAnswer(2)
	if err != nil {
		return err
	}
	return t.judge(o)
}

// withOneWrongAnswer spoils one of the answers that a sound box would be asked for.
func (t trial) withOneWrongAnswer(repeat int) (outcome, error) {
	sound := t.run(gen.Fault{}, repeat)
	if sound.err != nil {
		return outcome{}, sound.failure()
	}
	return t.run(gen.OneWrongAnswer(t.target, sound.queries).Example(t.seed), repeat), nil
}

// coinDoesNoHarm claims that a box that tosses a coin on one word is reported with both
// answers, or else gets a model that passes the complete suite with that word held to one of
// them. No more can be asked: the coin may fall the same way each time.
func coinDoesNoHarm(t trial) error {
	t.tester.Method = conformance.Wp // whose suite does not depend on what was asked before
	words, err := t.wordsAsked(1)
	if err != nil {
		return err
	}
	coin := gen.CoinTosses(t.target, words).Example(t.seed)
	o := t.run(coin, 1)
	if o.err != nil {
		return o.showsBothAnswers(t.target.Alphabet())
	}
	alwaysWrong := coin
	alwaysWrong.Rate = 1
	for _, box := range []learners.Teacher{t.sound, alwaysWrong.Wrap(t.sound)} {
		if isPassed, err := t.passes(box, o.model); isPassed || err != nil {
			return err
		}
	}
	return fmt.Errorf("the model fails a test however the coin falls, with the fault %+v", coin)
}

// A coin that is tossed twice shows both sides in half of the runs, and then fails the vote
// in seven of ten. So coinRuns make a false alarm, 0.65^50, rarer than one case in 10⁹.
const coinRuns = 50

// coinIsReported claims that some run that asks every word twice reports a coin.
func coinIsReported(t trial) error {
	const repeat = 2
	words, err := t.wordsAsked(repeat)
	if err != nil {
		return err
	}
	coin := gen.CoinTosses(t.target, words).Example(t.seed)
	for range coinRuns {
		if o := t.run(coin, repeat); o.err != nil {
			return o.showsBothAnswers(t.target.Alphabet())
		}
		coin.Seed++
	}
	return fmt.Errorf("no run reported the coin, of %d with the fault %+v", coinRuns, coin)
}

// wordsAsked returns the words that a sound box is asked.
func (t trial) wordsAsked(repeat int) (words []automata.Word, err error) {
	sound := t.run(gen.Fault{}, repeat)
	if sound.err != nil {
		return nil, sound.failure()
	}
	for _, a := range sound.answers {
		words = append(words, a.word)
	}
	return words, nil
}

// showsBothAnswers returns nil if the run ended with two answers that the box gave to a word.
func (o outcome) showsBothAnswers(alphabet automata.Alphabet) error {
	conflict, ok := errors.AsType[*learners.ConflictError](o.err)
	if !ok {
		return o.failure()
	}
	wasGiven := func(value automata.Value) bool {
		return slices.ContainsFunc(o.answers, func(a answer) bool {
			return a.value.Equal(value) && slices.Equal(alphabet.Spell(a.word), conflict.Word)
		})
	}
	if conflict.First.Equal(conflict.Second) || !wasGiven(conflict.First) || !wasGiven(conflict.Second) {
		return fmt.Errorf("the report lacks one of the box's two answers, with the fault %+v: %w", o.fault, o.err)
	}
	return nil
}

// The claim about rare wrong answers is decided by Wald's sequential test, of the promised
// share of misses against that of a learner which takes no care. If the promise holds, the
// likelihood ratio ever reaches 1/falseAlarm with a chance of at most falseAlarm.
const (
	rareRate       = 0.01
	promisedMisses = 0.05
	carelessMisses = 0.5
	falseAlarm     = 1e-9
)

// rareWrongAnswers claims that with one wrong answer in 100, 19 runs of 20 end in the right
// model, at the command's default reach. It accepts once the ratio is below 1, so most cases
// take one run.
func rareWrongAnswers(t trial) error {
	t.tester.ExtraStates = maxExtraStates
	fault := gen.WrongAnswers(t.target, rareRate).Example(t.seed)
	ratio := 1.0
	misses := 0
	for runs := 1; ratio >= 1; runs++ {
		miss := t.judge(t.run(fault, 1))
		switch {
		case errors.Is(miss, props.ErrOutside):
			return miss
		case miss == nil:
			ratio *= (1 - carelessMisses) / (1 - promisedMisses)
		default:
			ratio *= carelessMisses / promisedMisses
			misses++
		}
		if ratio >= 1/falseAlarm {
			return fmt.Errorf("too many runs miss the right model: %d of %d. In the last, %w", misses, runs, miss)
		}
		fault.Seed++
	}
	return nil
}

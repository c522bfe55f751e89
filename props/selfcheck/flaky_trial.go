package selfcheck

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/conformance"
	"github.com/nerode/nerode/learners/lsharp"
	"github.com/nerode/nerode/learners/lstar"
	"github.com/nerode/nerode/props"
	"github.com/nerode/nerode/props/gen"
)

// A trial is a target, with the way to learn it as a black box that its case's seed picks.
type trial struct {
	ctx      context.Context
	seed     int
	target   *automata.Machine
	minimal  int              // the size of the minimal target
	sound    learners.Teacher // the target, without a fault
	tester   conformance.Tester
	learner  learners.Learner
	learnBox boxLearner
}

// maxExtraStates is the command's default. With fewer, a difference more often shows in one
// test only.
const maxExtraStates = 2

// onTrial makes a property of a claim about trials.
func onTrial(learnBox boxLearner, claim func(trial) error) func(props.Sample) error {
	return func(s props.Sample) error {
		target := s.Target.(*automata.Machine)
		symbols := target.Alphabet().Len()
		if !target.IsComplete() || target.Size() > maxFlakyStates || symbols == 0 || symbols > maxFlakySymbols {
			return props.ErrOutside
		}
		minimal, err := automata.Minimize(s.Context(), target)
		if err != nil {
			return err
		}
		sound, err := learners.Simulate(target, learners.Examples{})
		if err != nil {
			return err
		}
		rng := rand.New(rand.NewPCG(s.Seed, 0))
		choices := []learners.Learner{lstar.Learn, lsharp.Learn}
		methods := []conformance.Method{conformance.H, conformance.Wp}
		return claim(trial{
			ctx:     s.Context(),
			seed:    int(s.Seed),
			target:  target,
			minimal: minimal.Size(),
			sound:   sound,
			tester: conformance.Tester{
				Method:      methods[rng.IntN(len(methods))],
				ExtraStates: rng.IntN(maxExtraStates + 1),
				Guided:      rng.IntN(2) == 0,
				Seed:        s.Seed,
			},
			learner:  choices[rng.IntN(len(choices))],
			learnBox: learnBox,
		})
	}
}

// An outcome is how one run on a faulty box ended, and what the box had said.
type outcome struct {
	transcript
	fault gen.Fault
	// model is minimised, since a tester's reach counts from the states that a model needs.
	model automata.Automaton
	err   error
}

func (t trial) run(fault gen.Fault, repeat int) outcome {
	box := &recordedBox{Teacher: fault.Wrap(t.sound)}
	model, err := t.learnBox(t.ctx, t.tester, t.learner, box, repeat)
	if err == nil {
		model, err = automata.Minimize(t.ctx, model)
	}
	return outcome{box.transcript, fault, model, err}
}

// failure is for a run that should not have ended in an error.
func (o outcome) failure() error {
	return fmt.Errorf("the run ended without a model, with the fault %+v: %w", o.fault, o.err)
}

// judge returns nil if a run ended in the right model. A wrong one is outside the premise if
// the target is beyond the reach of the tester's guarantee.
func (t trial) judge(o outcome) error {
	if o.err != nil {
		return o.failure()
	}
	w, differ, err := automata.Distinguish(t.ctx, t.target, o.model)
	switch {
	case err != nil || !differ:
		return err
	case t.minimal > o.model.Size()+t.tester.ExtraStates:
		return props.ErrOutside
	}
	return fmt.Errorf("the model is wrong on the word %s, with the fault %+v", t.target.Alphabet().Format(w), o.fault)
}

// passes reports whether a model passes the tester's complete suite on a box.
func (t trial) passes(box learners.Teacher, model automata.Automaton) (bool, error) {
	suite := conformance.Tester{Method: t.tester.Method, ExtraStates: t.tester.ExtraStates}
	found, err := suite.Test(t.ctx, box, model)
	return found == nil && err == nil, err
}

// A transcript is all that a box has said.
type transcript struct {
	// answers has each word that was run, together with the steps that continued it.
	answers []answer
	// queries counts words and steps.
	queries int
}

type answer struct {
	word  automata.Word
	value automata.Value
}

type recordedBox struct {
	learners.Teacher
	transcript
}

func (b *recordedBox) Membership(ctx context.Context, batch learners.Batch) ([]automata.Value, error) {
	values, err := b.Teacher.Membership(ctx, batch)
	for i, value := range values {
		b.answers = append(b.answers, answer{batch.Word(i), value})
	}
	b.queries += len(values)
	return values, err
}

func (b *recordedBox) Step(ctx context.Context, symbol int) (string, error) {
	if len(b.answers) == 0 {
		return "", fmt.Errorf("the step %d continues no word", symbol)
	}
	output, err := b.Teacher.Step(ctx, symbol)
	if err != nil {
		return "", err
	}
	last := &b.answers[len(b.answers)-1]
	last.word = append(last.word, symbol)
	last.value = automata.MealyValue(append(slices.Clip(last.value.Outputs()), output))
	b.queries++
	return output, nil
}

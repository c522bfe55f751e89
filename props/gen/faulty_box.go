package gen

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
)

// Wrap returns a black box that runs words and steps as t does, but for the fault. The same
// questions get the same answers from every box that one fault has made.
func (f Fault) Wrap(t learners.Teacher) learners.Teacher {
	return &faultyBox{sound: t, fault: f, rng: rand.New(rand.NewPCG(f.Seed, 0))}
}

type faultyBox struct {
	sound    learners.Teacher
	fault    Fault
	rng      *rand.Rand
	answered int
	last     automata.Word // the last word answered, which steps continue
}

func (b *faultyBox) Problem() learners.Problem { return b.sound.Problem() }

func (*faultyBox) Equivalence(context.Context, automata.Automaton) (*learners.Counterexample, error) {
	return nil, learners.ErrBlackBox
}

func (b *faultyBox) Membership(ctx context.Context, batch learners.Batch) ([]automata.Value, error) {
	values, err := b.sound.Membership(ctx, batch)
	if err != nil {
		return nil, err
	}
	if err := b.Problem().CheckAnswers(batch, values); err != nil {
		return nil, err
	}
	values = slices.Clone(values)
	for i, right := range values {
		b.last = batch.Word(i)
		if right.Kind() == automata.Mealy {
			values[i] = automata.MealyValue(b.answerOutputs(right.Outputs()))
		} else {
			values[i] = b.answer(right)
		}
	}
	return values, nil
}

func (b *faultyBox) Step(ctx context.Context, symbol int) (string, error) {
	right, err := b.sound.Step(ctx, symbol)
	if err != nil {
		return "", err
	}
	b.last = append(b.last, symbol)
	return b.answerOutputs([]string{right})[0], nil
}

// answer returns what the box says of the last word, which is no Mealy word.
func (b *faultyBox) answer(right automata.Value) automata.Value {
	if !b.countAnswer() && !b.errsOn(b.last) {
		return right
	}
	switch right.Kind() {
	case automata.DFA:
		return automata.DFAValue(!right.Accepted())
	case automata.Moore:
		return automata.MooreValue(b.wrongOutput(right.Output()))
	}
	f := b.Problem().Field
	return automata.WeightValue(f.Add(right.Weight(), f.Int(1)))
}

// answerOutputs returns what the box says in place of the final outputs of the last word.
func (b *faultyBox) answerOutputs(right []string) []string {
	spoiled := automata.None
	if b.countAnswer() && len(right) > 0 {
		spoiled = b.rng.IntN(len(right))
	}
	outputs := slices.Clone(right)
	earlier := len(b.last) - len(right)
	for i := range outputs {
		if i == spoiled || b.errsOn(b.last[:earlier+i+1]) {
			outputs[i] = b.wrongOutput(right[i])
		}
	}
	return outputs
}

// countAnswer counts one more answer, and decides whether it is wrong regardless of its word.
func (b *faultyBox) countAnswer() (isWrong bool) {
	b.answered++
	return b.answered == b.fault.Query || len(b.fault.Words) == 0 && b.rng.Float64() < b.fault.Rate
}

// errsOn decides whether a word is one of the fault's, and wrong this time.
func (b *faultyBox) errsOn(w automata.Word) bool {
	isListed := slices.ContainsFunc(b.fault.Words, func(listed automata.Word) bool { return slices.Equal(listed, w) })
	return isListed && b.rng.Float64() < b.fault.Rate
}

func (b *faultyBox) wrongOutput(right string) string {
	if right == b.fault.Output {
		return right + "'"
	}
	return b.fault.Output
}

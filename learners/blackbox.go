package learners

import (
	"context"
	"errors"
	"fmt"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
)

// ErrBlackBox is the error of an equivalence query to a black box, which is a
// teacher that can only run words. Package conformance stands in by testing.
var ErrBlackBox = errors.New("a black box cannot answer equivalence queries: learn it through package conformance")

// FromFunction returns the black box that answers a word, given as the names of
// its symbols, by calling f. Its problem is p without Steps.
func FromFunction(p Problem, f func(ctx context.Context, word []string) (automata.Value, error)) Teacher {
	p.Steps = false
	return &blackBox{problem: p, run: f}
}

// FromPredicate returns the black box of a language, to be learned as a DFA.
func FromPredicate(alphabet automata.Alphabet, accepts func(word []string) bool) Teacher {
	verdict := func(_ context.Context, word []string) (automata.Value, error) {
		return automata.DFAValue(accepts(word)), nil
	}
	return FromFunction(Problem{Kind: automata.DFA, Alphabet: alphabet}, verdict)
}

// A MealySystem answers each input with an output.
type MealySystem interface {
	// Reset returns the system to its start.
	Reset(context.Context) error
	// Step gives it one input.
	Step(ctx context.Context, input string) (output string, err error)
}

// FromMealySystem returns the black box that answers a word by resetting s and
// stepping through it. It has Steps.
func FromMealySystem(alphabet automata.Alphabet, s MealySystem) Teacher {
	run := func(ctx context.Context, word []string) (automata.Value, error) {
		err := s.Reset(ctx)
		outputs := make([]string, len(word))
		for i := 0; i < len(word) && err == nil; i++ {
			outputs[i], err = s.Step(ctx, word[i])
		}
		return automata.MealyValue(outputs), err
	}
	return &blackBox{problem: Problem{Kind: automata.Mealy, Alphabet: alphabet, Steps: true}, run: run, step: s.Step}
}

// A System takes inputs, and can be observed between them.
type System interface {
	// Reset returns the system to its start.
	Reset(context.Context) error
	// Step gives it one input.
	Step(ctx context.Context, input string) error
	// Observe returns the value of the inputs since the last reset.
	Observe(context.Context) (automata.Value, error)
}

// FromSystem returns the black box that answers a word by resetting s, stepping
// through the word and observing s. It suits DFAs, Moore machines and
// multiplicity automata.
func FromSystem(p Problem, s System) Teacher {
	return FromFunction(p, func(ctx context.Context, word []string) (automata.Value, error) {
		err := s.Reset(ctx)
		for i := 0; i < len(word) && err == nil; i++ {
			err = s.Step(ctx, word[i])
		}
		if err != nil {
			return automata.Value{}, err
		}
		return s.Observe(ctx)
	})
}

type blackBox struct {
	problem Problem
	run     func(context.Context, []string) (automata.Value, error)
	step    func(context.Context, string) (string, error)
	running bool // the last word ran to its end, so it can be continued
}

func (t *blackBox) Problem() Problem { return t.problem }

func (t *blackBox) Membership(ctx context.Context, b Batch) ([]automata.Value, error) {
	alphabet := t.problem.Alphabet
	if err := b.Check(alphabet); err != nil {
		return nil, err
	}
	values := make([]automata.Value, len(b.Queries))
	for i := range values {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		w := b.Word(i)
		v, err := t.run(ctx, alphabet.Spell(w))
		t.running = err == nil
		if err != nil {
			return nil, fmt.Errorf("on the word %s: %w", alphabet.Format(w), err)
		}
		values[i] = v
	}
	if err := t.problem.CheckAnswers(b, values); err != nil {
		return nil, err
	}
	return values, nil
}

func (t *blackBox) Step(ctx context.Context, symbol int) (string, error) {
	if err := errors.Join(ctx.Err(), t.problem.checkStep(symbol, t.running)); err != nil {
		return "", err
	}
	output, err := t.step(ctx, t.problem.Alphabet.Name(symbol))
	t.running = err == nil
	return output, err
}

func (t *blackBox) Equivalence(context.Context, automata.Automaton) (*Counterexample, error) {
	return nil, ErrBlackBox
}

// checkStep returns an error unless a teacher can step, given whether it has a
// word to continue.
func (p Problem) checkStep(symbol int, hasWord bool) error {
	switch {
	case !p.Steps:
		return errors.New("this teacher cannot continue a word")
	case !hasWord:
		return errors.New("no word has been answered, so there is none to continue")
	}
	return p.Alphabet.Check(automata.Word{symbol})
}

// AsWeighted presents the black box of a DFA to a Hankel learner, as a function
// over f that is 1 on the words accepted and 0 on the others.
func AsWeighted(dfa Teacher, f field.Field) (Teacher, error) {
	p := dfa.Problem()
	if p.Kind != automata.DFA {
		return nil, fmt.Errorf("only a DFA's verdicts count as weights, not a %s machine's outputs", p.Kind)
	}
	p.Kind = automata.Multiplicity
	p.Field = f
	return weightedView{&blackBox{problem: p}, dfa}, nil
}

type weightedView struct {
	*blackBox
	dfa Teacher
}

func (t weightedView) Membership(ctx context.Context, b Batch) ([]automata.Value, error) {
	verdicts, err := t.dfa.Membership(ctx, b)
	if err != nil {
		return nil, err
	}
	weights := make([]automata.Value, len(verdicts))
	for i, verdict := range verdicts {
		weights[i] = automata.WeightValue(verdict.Weight())
	}
	return weights, nil
}

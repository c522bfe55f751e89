// Package learners defines what automata learners ask and who answers them.
//
// A [Learner] sees only a [Teacher], which answers membership and equivalence
// queries. A [StatisticalLearner] sees only an [Oracle], which estimates
// probabilities. The learners themselves are in the sub-packages.
//
// Nobody changes a word, batch or value that was passed to them, and nobody
// keeps a word or batch past the call without copying it. A teacher serves one
// learner and need not be safe for concurrent use.
package learners

import (
	"context"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
)

// A Learner finds the automaton that a teacher has in mind. If it has to stop
// short, it returns its last hypothesis, or nil if it has none, with the error.
type Learner func(context.Context, Teacher) (automata.Automaton, error)

// A Teacher answers questions about a target that the learner cannot see.
type Teacher interface {
	// Problem returns what the learner knows from the start.
	Problem() Problem
	// Membership returns the target's value on each word of the batch, in
	// order. The slice is valid until the next call of any method; the values
	// in it stay valid.
	Membership(context.Context, Batch) ([]automata.Value, error)
	// Step continues the last word asked by one symbol and returns that
	// symbol's output. It fails unless the problem has Steps.
	Step(ctx context.Context, symbol int) (output string, err error)
	// Equivalence returns a word on which the hypothesis is wrong, or nil if
	// the teacher finds none.
	Equivalence(ctx context.Context, hypothesis automata.Automaton) (*Counterexample, error)
}

// A Problem is what a learner knows about its target before it asks.
type Problem struct {
	// Kind is DFA, Moore, Mealy or Multiplicity.
	Kind     automata.Kind
	Alphabet automata.Alphabet
	// Field holds the weights of a multiplicity automaton.
	Field field.Field
	// Real says that the weights are instead floating-point numbers, as in an [automata.Real].
	// Two of them are then the same if they are within the Tolerance, which is relative to the
	// scale of the function. Zero means [automata.DefaultTolerance].
	Real      bool
	Tolerance float64
	// MaxStates, if positive, bounds the size of the minimal target. It is for
	// learners that do their own conformance testing.
	MaxStates int
	// Steps says that the teacher, whose kind is Mealy, supports Step.
	Steps bool
}

// A Counterexample is a word on which a hypothesis is wrong, with the target's
// value on it.
type Counterexample struct {
	Word  automata.Word
	Value automata.Value
}

// UntilWrong ends a Mealy machine's counterexample at the first output that differs from the
// hypothesis's prediction. It returns any other as it is.
func (c *Counterexample) UntilWrong(predicted automata.Value) *Counterexample {
	if c.Value.Kind() != automata.Mealy || predicted.Kind() != automata.Mealy {
		return c
	}
	right, guessed := c.Value.Outputs(), predicted.Outputs()
	same := 0
	for same < min(len(right), len(guessed)) && right[same] == guessed[same] {
		same++
	}
	length := min(same+1, len(right))
	return &Counterexample{c.Word[:length], automata.MealyValue(right[:length])}
}

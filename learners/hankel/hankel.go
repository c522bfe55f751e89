// Package hankel learns multiplicity automata by Bshouty and Kushilevitz's method.
//
// The Hankel matrix of a function f has f(xy) in row x and column y. Its rank is
// the dimension of the smallest automaton for f. Both learners keep a square,
// non-singular part H of it, with rows X and columns Y, and enlarge H until the
// automaton built on it is right. [Textbook] follows the paper step for step,
// and [Learn] is the fast one. Neither asks for a word twice.
package hankel

import (
	"fmt"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
)

func checkKind(p learners.Problem) error {
	if p.Kind != automata.Multiplicity {
		return fmt.Errorf("a Hankel learner learns multiplicity automata, and the target's kind is %s", p.Kind)
	}
	return nil
}

// errFalse blames the teacher for a counterexample z that is none.
func errFalse(alphabet automata.Alphabet, z automata.Word) error {
	return fmt.Errorf("%w: %.200s is no counterexample, since the hypothesis gives it the same weight",
		learners.ErrTeacher, alphabet.Format(z))
}

// checkCounterexample blames the teacher for a word or a value that does not fit the problem.
func checkCounterexample(p learners.Problem, c *learners.Counterexample) error {
	if err := p.Alphabet.Check(c.Word); err != nil {
		return fmt.Errorf("%w: in its counterexample, %w", learners.ErrTeacher, err)
	}
	return p.CheckAnswers(learners.Words(c.Word), []automata.Value{c.Value})
}

package protocol

import (
	"context"
	"io"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
)

// ServeMinimizer is [Serve] for the role [Minimizer].
func ServeMinimizer(
	ctx context.Context, in io.Reader, out io.Writer,
	minimize func(context.Context, automata.Automaton) (automata.Automaton, error),
) error {
	return serve(in, out, Minimizer, func(s *suite, start message) (message, error) {
		a, err := decodeAutomaton("automaton", start.Automaton, s.alphabet)
		if err != nil {
			return message{}, err
		}
		result, err := minimize(ctx, a)
		if err != nil {
			return message{}, err
		}
		return propose(typeResult, result)
	})
}

// ServeEquivalenceTest is [Serve] for the role [EquivalenceTest].
func ServeEquivalenceTest(
	ctx context.Context, in io.Reader, out io.Writer,
	distinguish func(ctx context.Context, a, b automata.Automaton) (witness automata.Word, differ bool, err error),
) error {
	return serve(in, out, EquivalenceTest, func(s *suite, start message) (message, error) {
		a, err := decodeAutomaton("automaton", start.Automaton, s.alphabet)
		if err != nil {
			return message{}, err
		}
		b, err := decodeAutomaton("other", start.Other, s.alphabet)
		if err != nil {
			return message{}, err
		}
		w, differ, err := distinguish(ctx, a, b)
		if err != nil {
			return message{}, err
		}
		return encodeFinding(s.alphabet, w, differ)
	})
}

// ServeTester is [Serve] for the role [Tester].
func ServeTester(
	ctx context.Context, in io.Reader, out io.Writer,
	test func(
		ctx context.Context, box learners.Teacher, hypothesis automata.Automaton, extraStates int,
	) (*learners.Counterexample, error),
) error {
	return serve(in, out, Tester, func(s *suite, start message) (message, error) {
		problem, err := decodeProblem(start, s.alphabet)
		if err != nil {
			return message{}, err
		}
		hypothesis, err := decodeAutomaton("automaton", start.Automaton, s.alphabet)
		if err != nil {
			return message{}, err
		}
		box := wireBox{wireTeacher{problem, s.ask}}
		found, err := test(ctx, box, hypothesis, max(problem.MaxStates-hypothesis.Size(), 0))
		if err != nil {
			return message{}, err
		}
		if found == nil {
			return message{Type: typeEquivalent}, nil
		}
		return encodeFinding(s.alphabet, found.Word, true)
	})
}

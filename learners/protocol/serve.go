package protocol

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
	"github.com/nerode/nerode/learners"
)

// Serve plays the learner's side of the protocol until the end of the input. A
// main function that calls it with standard input and output can be run by
// "nerode check --exec", where a crash or a hang takes nothing else with it.
//
// Each basis that the learner gives to [learners.ShowBasis] is sent at once.
func Serve(ctx context.Context, in io.Reader, out io.Writer, learn learners.Learner) error {
	return serve(in, out, Learner, func(s *suite, start message) (message, error) {
		problem, err := decodeProblem(start, s.alphabet)
		if err != nil {
			return message{}, err
		}
		learned, err := learn(learners.WatchBasis(ctx, s.showBasis), wireTeacher{problem, s.ask})
		if err != nil {
			return message{}, err
		}
		return propose(typeResult, learned)
	})
}

func decodeProblem(start message, alphabet automata.Alphabet) (p learners.Problem, err error) {
	p = learners.Problem{Kind: start.Kind, Alphabet: alphabet, Steps: start.Kind == automata.Mealy}
	if start.MaxStates != nil {
		p.MaxStates = *start.MaxStates
	}
	if start.Kind != automata.Multiplicity {
		return p, nil
	}
	if start.Field != automata.RealField {
		p.Field, err = field.Parse(start.Field)
		if err != nil {
			return p, malformed("field", err)
		}
		return p, nil
	}
	p.Real = true
	if start.Tolerance != nil {
		p.Tolerance = *start.Tolerance
	}
	if err := learners.CheckTolerance(p.Tolerance); err != nil {
		return p, malformed("tolerance", err)
	}
	return p, nil
}

// ServeStatistical is [Serve] for a statistical learner. It sends the Fit of a
// recovery with its machine.
func ServeStatistical(ctx context.Context, in io.Reader, out io.Writer, learn learners.StatisticalLearner) error {
	return serve(in, out, Learner, func(s *suite, start message) (message, error) {
		if start.Tolerance == nil {
			return message{}, malformed("tolerance", errMissing)
		}
		problem := learners.StatisticalProblem{
			Alphabet:  s.alphabet,
			States:    start.States,
			Tolerance: *start.Tolerance,
		}
		recovery, err := learn(ctx, wireOracle{problem, s.ask})
		if err != nil {
			return message{}, err
		}
		return encodeRecovery(recovery, s.alphabet)
	})
}

func encodeRecovery(r *learners.Recovery, alphabet automata.Alphabet) (message, error) {
	if r == nil || r.Machine == nil {
		return message{}, errors.New("the learner returned neither a machine nor an error")
	}
	result, err := propose(typeResult, r.Machine)
	if err != nil {
		return message{}, err
	}
	result.Certain = r.Certain
	result.Fit, err = encodeFit(r.Fit, alphabet)
	return result, err
}

// serve calls solve for each start message, and sends its result.
func serve(in io.Reader, out io.Writer, role Role, solve func(s *suite, start message) (message, error)) error {
	c := newConn(in, out)
	for {
		start, err := c.receive()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		case start.Type != typeStart:
			return wrongType(start, "start")
		case start.Role != nil && *start.Role != role:
			return fmt.Errorf("this program needs --role %s, not %s", role, start.Role)
		}
		alphabet, err := automata.NewAlphabet(start.Alphabet...)
		if err != nil {
			return malformed("alphabet", err)
		}
		s := &suite{conn: c, alphabet: alphabet}
		if err := s.finish(solve(s, start)); err != nil {
			return err
		}
	}
}

func propose(as messageType, a automata.Automaton) (message, error) {
	raw, err := encodeAutomaton(a)
	return message{Type: as, Hypothesis: raw}, err
}

// ServeBlackBox answers membership and step messages from t until the end of the
// input, as a black box under "nerode learn --exec" does.
func ServeBlackBox(ctx context.Context, in io.Reader, out io.Writer, t learners.Teacher) error {
	c := newConn(in, out)
	for {
		question, err := c.receive()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		answer := answerWords
		if question.Type == typeStep {
			answer = answerStep
		}
		reply, err := answer(ctx, t, question)
		if err != nil {
			return err
		}
		if err := c.send(reply); err != nil {
			return err
		}
	}
}

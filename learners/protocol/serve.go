package protocol

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
	"github.com/nerode/nerode/formats"
	"github.com/nerode/nerode/learners"
)

// errStopped is what a served learner gets from its teacher after "stop".
var errStopped = errors.New("the suite stopped the case")

// Serve plays the learner's side of the protocol until the end of the input. A
// main function that calls it with standard input and output can be run by
// "nerode check --exec", where a crash or a hang takes nothing else with it.
func Serve(ctx context.Context, in io.Reader, out io.Writer, learn learners.Learner) error {
	return serve(in, out, func(s *suite, start message) (result message, err error) {
		t := wireTeacher{learners.Problem{Kind: start.Kind, Alphabet: s.alphabet, Steps: start.Kind == automata.Mealy}, s.ask}
		if start.MaxStates != nil {
			t.problem.MaxStates = *start.MaxStates
		}
		if start.Kind == automata.Multiplicity {
			if t.problem.Field, err = field.Parse(start.Field); err != nil {
				return result, malformed("field", err)
			}
		}
		learned, err := learn(ctx, t)
		if err != nil {
			return result, err
		}
		return propose(typeResult, learned)
	})
}

// ServeStatistical is [Serve] for a statistical learner.
func ServeStatistical(ctx context.Context, in io.Reader, out io.Writer, learn learners.StatisticalLearner) error {
	return serve(in, out, func(s *suite, start message) (result message, err error) {
		if start.Tolerance == nil {
			return result, malformed("tolerance", errMissing)
		}
		recovery, err := learn(ctx, suiteOracle{s, learners.StatisticalProblem{Alphabet: s.alphabet, States: start.States, Tolerance: *start.Tolerance}})
		if err != nil {
			return result, err
		}
		result, err = propose(typeResult, recovery.Machine)
		result.Certain = recovery.Certain
		return result, err
	})
}

func serve(in io.Reader, out io.Writer, solve func(*suite, message) (result message, err error)) error {
	c := newConn(in, out)
	for {
		start, err := c.receive()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		case start.Type != typeStart:
			return malformed("type", fmt.Errorf("%.40q is not start", start.Type))
		}
		s := &suite{conn: c}
		if s.alphabet, err = automata.NewAlphabet(start.Alphabet...); err != nil {
			return malformed("alphabet", err)
		}
		result, err := solve(s, start)
		if s.over {
			continue
		}
		if err == nil {
			err = c.send(result)
		}
		if err != nil {
			return err
		}
	}
}

func propose(as messageType, a automata.Automaton) (message, error) {
	raw, err := formats.JSON{Automaton: a}.MarshalJSON()
	return message{Type: as, Hypothesis: raw}, err
}

// A suite is the other side of one case.
type suite struct {
	conn
	alphabet automata.Alphabet
	over     bool
}

func (s *suite) ask(_ context.Context, question message) (message, error) {
	if s.over {
		return message{}, errStopped
	}
	if err := s.send(question); err != nil {
		return message{}, err
	}
	reply, err := s.receive()
	s.over = reply.Type == typeStop || reply.Type == typeEquivalent
	if reply.Type == typeStop {
		return reply, errStopped
	}
	return reply, err
}

// A wireTeacher asks the other side, which is the suite or a black box.
type wireTeacher struct {
	problem learners.Problem
	ask     func(context.Context, message) (message, error)
}

func (t wireTeacher) Problem() learners.Problem { return t.problem }

func (t wireTeacher) Membership(ctx context.Context, b learners.Batch) ([]automata.Value, error) {
	words, err := encodeWords(t.problem.Alphabet, b)
	if err != nil {
		return nil, err
	}
	reply, err := t.ask(ctx, message{Type: typeMembership, Words: words})
	if err != nil {
		return nil, err
	}
	return decodeValues(t.problem, reply.Values, len(b.Queries))
}

func (t wireTeacher) Step(ctx context.Context, symbol int) (string, error) {
	if err := t.problem.Alphabet.Check(automata.Word{symbol}); err != nil {
		return "", err
	}
	reply, err := t.ask(ctx, message{Type: typeStep, Symbol: new(t.problem.Alphabet.Name(symbol))})
	if err != nil {
		return "", err
	}
	return stepOutput(reply)
}

func (t wireTeacher) Equivalence(ctx context.Context, hypothesis automata.Automaton) (*learners.Counterexample, error) {
	question, err := propose(typeEquivalence, hypothesis)
	if err != nil {
		return nil, err
	}
	reply, err := t.ask(ctx, question)
	if err != nil || reply.Type == typeEquivalent {
		return nil, err
	}
	w, err := t.problem.Alphabet.Word(reply.Word...)
	if err != nil {
		return nil, malformed("word", err)
	}
	value, err := learners.Ask(ctx, t, w)
	if err != nil {
		return nil, err
	}
	return &learners.Counterexample{Word: w, Value: value}, nil
}

type suiteOracle struct {
	*suite
	problem learners.StatisticalProblem
}

func (o suiteOracle) Problem() learners.StatisticalProblem { return o.problem }

func (o suiteOracle) Estimate(ctx context.Context, suffixes []automata.Word, states []int) ([][]float64, error) {
	raw, err := encodeWords(o.alphabet, learners.Words(suffixes...))
	if err != nil {
		return nil, err
	}
	reply, err := o.ask(ctx, message{Type: typeStatistical, Suffixes: raw})
	if err != nil {
		return nil, err
	}
	rows, err := decodeList[[]float64]("values", reply.Values)
	for i, row := range rows {
		if states != nil {
			rows[i] = each(len(states), func(j int) float64 { return row[states[j]] })
		}
	}
	return rows, err
}

// ServeBlackBox answers membership and step messages from t until the end of the
// input, as a black box under "nerode learn --exec" does.
func ServeBlackBox(ctx context.Context, in io.Reader, out io.Writer, t learners.Teacher) error {
	for c := newConn(in, out); ; {
		m, err := c.receive()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
		case m.Type == typeStep:
			m, err = answerStep(ctx, t, m)
		default:
			m, err = answerWords(ctx, t, m)
		}
		if err == nil {
			err = c.send(m)
		}
		if err != nil {
			return err
		}
	}
}

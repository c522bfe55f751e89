package protocol

import (
	"context"
	"fmt"

	"encoding/json/jsontext"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/formats"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/internal/enum"
)

// A Role is the part that a process plays.
type Role uint8

// The roles.
const (
	Learner         Role = iota // learns from a teacher or an oracle
	Minimizer                   // returns an automaton with the same values
	EquivalenceTest             // says whether two automata differ, and where
	Tester                      // tests a black box against a hypothesis
	Passive                     // learns from a sample, and asks nothing
)

var roleNames = [...]string{"learner", "minimizer", "equivalence", "tester", "passive"}

// String returns the name that messages, files and commands use for r.
func (r Role) String() string { return enum.Name(r, roleNames[:]) }

// MarshalText returns r's name.
func (r Role) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText sets r from its name, in either letter case.
func (r *Role) UnmarshalText(name []byte) error { return enum.Set(r, name, "role", roleNames[:]) }

// startWith returns the start message that gives a process an automaton.
func startWith(role Role, a automata.Automaton) (start message, err error) {
	problem := learners.Problem{Kind: a.Kind(), Alphabet: a.Alphabet()}
	if w, ok := a.(*automata.Weighted); ok {
		problem.Field = w.Field()
	}
	_, problem.Real = a.(*automata.Real)
	start = startMessage(problem)
	start.Role = &role
	start.Automaton, err = encodeAutomaton(a)
	return start, err
}

func encodeAutomaton(a automata.Automaton) (jsontext.Value, error) {
	return formats.JSON{Automaton: a}.MarshalJSON()
}

// Minimize gives the child an automaton in the role [Minimizer], and returns its result.
func (r *Remote) Minimize(ctx context.Context, a automata.Automaton) (automata.Automaton, error) {
	start, err := startWith(Minimizer, a)
	if err != nil {
		return nil, err
	}
	return r.awaitResult(ctx, start, a.Alphabet())
}

// awaitResult runs a case in which the child sends nothing but its result.
func (r *Remote) awaitResult(
	ctx context.Context, start message, alphabet automata.Alphabet,
) (result automata.Automaton, err error) {
	err = r.runCase(ctx, start, alphabet, func(m message) (reply message, err error) {
		if m.Type != typeResult {
			return message{}, wrongType(m, "result")
		}
		result, err = decodeHypothesis(m, alphabet)
		return message{}, err
	})
	return result, err
}

// Distinguish gives the child two automata over one alphabet in the role [EquivalenceTest],
// and returns what it says of them.
func (r *Remote) Distinguish(ctx context.Context, a, b automata.Automaton) (w automata.Word, differ bool, err error) {
	start, err := startWith(EquivalenceTest, a)
	if err != nil {
		return nil, false, err
	}
	if start.Other, err = encodeAutomaton(b); err != nil {
		return nil, false, err
	}
	err = r.runCase(ctx, start, a.Alphabet(), func(m message) (reply message, err error) {
		w, differ, err = decodeFinding(m, a.Alphabet(), "counterexample or equivalent")
		return message{}, err
	})
	return w, differ, err
}

// Test gives the child a hypothesis in the role [Tester], and passes its questions to the
// box. The counterexample has only its word, and is nil if the child finds none.
func (r *Remote) Test(
	ctx context.Context, box learners.Teacher, hypothesis automata.Automaton, extraStates int,
) (found *learners.Counterexample, err error) {
	start, err := startWith(Tester, hypothesis)
	if err != nil {
		return nil, err
	}
	start.MaxStates = new(hypothesis.Size() + extraStates)
	err = r.runCase(ctx, start, hypothesis.Alphabet(), func(m message) (message, error) {
		switch m.Type {
		case typeMembership:
			return answerWords(ctx, box, m)
		case typeStep:
			return answerStep(ctx, box, m)
		}
		w, differ, err := decodeFinding(m, hypothesis.Alphabet(), "membership, step, counterexample or equivalent")
		if differ {
			found = &learners.Counterexample{Word: w}
		}
		return message{}, err
	})
	return found, err
}

// encodeFinding returns the message that says whether two automata differ, and where.
func encodeFinding(alphabet automata.Alphabet, w automata.Word, differ bool) (message, error) {
	if !differ {
		return message{Type: typeEquivalent}, nil
	}
	if err := alphabet.Check(w); err != nil {
		return message{}, fmt.Errorf("in a counterexample, %w", err)
	}
	return message{Type: typeCounterexample, Word: alphabet.Spell(w)}, nil
}

// decodeFinding reads such a message. Its error names the types that were expected.
func decodeFinding(m message, alphabet automata.Alphabet, expected string) (w automata.Word, differ bool, err error) {
	switch {
	case m.Type == typeEquivalent:
		return nil, false, nil
	case m.Type != typeCounterexample:
		return nil, false, wrongType(m, expected)
	case m.Word == nil:
		return nil, false, malformed("word", errMissing)
	}
	if w, err = alphabet.Word(m.Word...); err != nil {
		return nil, false, malformed("word", err)
	}
	return w, true, nil
}

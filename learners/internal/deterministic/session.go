// Package deterministic lets one learner serve DFA, Moore and Mealy machines.
//
// It sees all three as giving each word a [Label]: the verdict, or the last
// output. They differ in two ways only. A Mealy machine's answer also reveals
// the labels of the word's prefixes. And its label belongs to the word's last
// transition, so it says nothing about the state reached.
package deterministic

import (
	"context"
	"fmt"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/internal/numbering"
)

// A Label is a verdict (1 accepts, 0 rejects) or the number of an output.
type Label int32

// Unknown is the label of a word that has not been asked, and of the empty word
// in a Mealy machine.
const Unknown Label = -1

// A Session is a learner's conversation with a teacher. It checks the form of
// every answer, and numbers the outputs.
type Session struct {
	learners.Problem
	// Mealy says that the kind is Mealy.
	Mealy bool

	teacher learners.Teacher
	outputs numbering.Names
	last    automata.Automaton
	one     learners.Batch // reused by Ask
}

// Open starts a session, if the teacher has a deterministic machine in mind.
func Open(t learners.Teacher) (*Session, error) {
	p := t.Problem()
	if p.Kind != automata.DFA && p.Kind != automata.Moore && p.Kind != automata.Mealy {
		return nil, fmt.Errorf("this learner learns DFA, Moore and Mealy machines, and the target's kind is %s", p.Kind)
	}
	return &Session{Problem: p, Mealy: p.Kind == automata.Mealy, teacher: t, one: learners.Words(nil)}, nil
}

// Last returns the last hypothesis put to the teacher, or nil.
func (s *Session) Last() automata.Automaton { return s.last }

// Number returns the label of an output.
func (s *Session) Number(output string) Label { return Label(s.outputs.Number(output)) }

// Label returns the label of the word whose value is v.
func (s *Session) Label(v *automata.Value) Label {
	if s.Kind != automata.DFA {
		return s.lastOutput(v)
	}
	if v.Accepted() {
		return 1
	}
	return 0
}

func (s *Session) lastOutput(v *automata.Value) Label {
	if v.Len() == 0 {
		return Unknown
	}
	return s.Number(v.Output())
}

// Membership asks a batch. The slice is valid until the next query.
func (s *Session) Membership(ctx context.Context, b learners.Batch) ([]automata.Value, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	values, err := s.teacher.Membership(ctx, b)
	if err != nil {
		return nil, err
	}
	if len(values) != len(b.Queries) {
		return nil, fmt.Errorf("%w: it gave %d answers to %d queries", learners.ErrTeacher, len(values), len(b.Queries))
	}
	for i, q := range b.Queries {
		v := &values[i]
		hasWrongLength := s.Mealy && v.Len() != len(b.Prefixes[q.Prefix])+len(b.Suffixes[q.Suffix])
		if v.Kind() != s.Kind || !v.Defined() || hasWrongLength {
			return nil, s.malformed(b.Word(i), *v)
		}
	}
	return values, nil
}

// Ask asks one word. The value is valid until the next query.
func (s *Session) Ask(ctx context.Context, prefix, suffix automata.Word) (*automata.Value, error) {
	s.one.Prefixes[0] = prefix
	s.one.Suffixes[0] = suffix
	values, err := s.Membership(ctx, s.one)
	if err != nil {
		return nil, err
	}
	return &values[0], nil
}

// Step continues the last word asked, and returns the longer word's label.
func (s *Session) Step(ctx context.Context, symbol int) (Label, error) {
	output, err := s.teacher.Step(ctx, symbol)
	if err != nil {
		return Unknown, err
	}
	return s.Number(output), nil
}

// Equivalence returns a word on which the teacher's value is not h's, or nil if
// the teacher accepts h.
func (s *Session) Equivalence(ctx context.Context, h *Hypothesis) (*learners.Counterexample, error) {
	machine, err := s.machine(h)
	if err != nil {
		return nil, err
	}
	s.last = machine
	c, err := s.teacher.Equivalence(ctx, machine)
	if err != nil || c == nil {
		return nil, err
	}
	predicted, err := machine.Value(c.Word)
	switch {
	case err != nil:
		return nil, fmt.Errorf("%w: in its counterexample, %w", learners.ErrTeacher, err)
	case c.Value.Kind() != s.Kind || !c.Value.Defined() || c.Value.Len() != predicted.Len():
		return nil, s.malformed(c.Word, c.Value)
	case c.Value.Equal(predicted):
		return nil, fmt.Errorf("%w: %.200s is no counterexample, since the hypothesis also gives %.200s",
			learners.ErrTeacher, s.Alphabet.Format(c.Word), predicted)
	}
	return c, nil
}

func (s *Session) malformed(w automata.Word, v automata.Value) error {
	return fmt.Errorf("%w: it answered %.200s with %.200s, which no complete %s machine gives",
		learners.ErrTeacher, s.Alphabet.Format(w), v, s.Kind)
}

// Contradiction returns the error for a word that was given two labels.
func (s *Session) Contradiction(w automata.Word, first, second Label) error {
	return fmt.Errorf("%w: it gave two answers to %.200s: first %s, then %s",
		learners.ErrTeacher, s.Alphabet.Format(w), s.describe(first), s.describe(second))
}

func (s *Session) describe(label Label) automata.Value {
	if s.Kind == automata.DFA {
		return automata.DFAValue(label == 1)
	}
	return automata.MooreValue(s.outputs.List[label])
}

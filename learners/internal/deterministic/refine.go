package deterministic

import (
	"context"
	"fmt"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
)

// Learn proposes h until the teacher accepts it, and refines it on each counterexample. It
// returns the last hypothesis that it proposed, even with an error.
func (s *Session) Learn(ctx context.Context, h *Hypothesis, split func(Jump) error) (automata.Automaton, error) {
	for {
		counterexample, err := s.Equivalence(ctx, h)
		if counterexample == nil {
			return s.Last(), err
		}
		if err := s.refine(ctx, h, counterexample, split); err != nil {
			return s.Last(), err
		}
	}
}

// refine works off a counterexample. For as long as h is wrong on it, it finds a transition
// and a suffix that tells it from its supposed target, and calls split, which must use them to
// give h more states.
func (s *Session) refine(ctx context.Context, h *Hypothesis, c *learners.Counterexample, split func(Jump) error) error {
	for {
		w, observed := s.firstMistake(h, c)
		predicted := h.Label(w)
		if observed == predicted {
			return nil
		}
		jumps := h.Jumps(w)
		if len(jumps) == 0 {
			return s.Contradiction(w, predicted, observed)
		}
		culprit, err := Blame(jumps, func(j Jump) (bool, error) {
			v, err := s.Ask(ctx, h.Access[h.Next[j.Transition]], j.Suffix)
			return err == nil && s.Label(v) == predicted, err
		})
		if err != nil {
			return err
		}
		supposed := h.Next[culprit.Transition]
		if err := split(culprit); err != nil {
			return err
		}
		if h.Next[culprit.Transition] == supposed {
			return fmt.Errorf("%w: its counterexample %.200s, with the value %.200s, contradicts its other answers",
				learners.ErrTeacher, s.Alphabet.Format(c.Word), c.Value)
		}
	}
}

// firstMistake returns the shortest prefix of a counterexample that the
// hypothesis is known to mislabel, or else the whole word, and its true label.
func (s *Session) firstMistake(h *Hypothesis, c *learners.Counterexample) (automata.Word, Label) {
	if s.Mealy {
		q := 0
		for i, output := range c.Value.Outputs() {
			transition := q*h.Symbols + c.Word[i]
			if label := s.Number(output); label != h.Labels[transition] {
				return c.Word[:i+1], label
			}
			q = h.Next[transition]
		}
	}
	return c.Word, s.Label(&c.Value)
}

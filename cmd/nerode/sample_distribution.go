package main

import (
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/formats"
)

// writeDrawn writes words that are drawn from a probabilistic automaton's own distribution.
func (s *sampling) writeDrawn(operand string, a automata.Automaton, format formats.SampleFormat) error {
	distribution, err := automata.AsReal(a)
	if err == nil {
		err = distribution.Probabilistic()
	}
	if err != nil {
		return fmt.Errorf("%s: this needs a deterministic machine or a probabilistic automaton, but %w", operand, err)
	}
	const where = "to a machine: a probabilistic automaton chooses its own words"
	if err := onlyWith(s.cmd, false, where, "length", "min-length", "max-length", "distinct"); err != nil {
		return err
	}
	if s.values != "" && format.Values != formats.WordsAlone {
		return errors.New("a probabilistic automaton gives words alone, so --values can only be none")
	}
	format.Values = formats.WordsAlone
	rng := rand.New(rand.NewPCG(s.seed(), 0))
	return s.write(format, distribution, func(yield func(automata.Word, error) bool) {
		for range s.count {
			w, err := distribution.Draw(rng)
			if len(w) > maxSampleLength {
				err = fmt.Errorf("a word of %d symbols was drawn, and a sample's limit is %d", len(w), maxSampleLength)
			}
			if !yield(w, err) {
				return
			}
		}
	})
}

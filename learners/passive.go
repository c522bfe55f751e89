package learners

import (
	"context"
	"fmt"

	"github.com/nerode/nerode/automata"
)

// A PassiveLearner finds an automaton that agrees with a sample, and can ask nothing. Its
// result may be partial.
type PassiveLearner func(context.Context, Sample) (automata.Automaton, error)

// A Sample is a list of words with a target's values on them. A word may come more than once.
type Sample struct {
	Kind     automata.Kind
	Alphabet automata.Alphabet
	Words    []automata.Word
	// Values has an entry for each word.
	Values []automata.Value
}

// Check returns an error unless the words are over the alphabet, and each has a value of the
// sample's kind.
func (s Sample) Check() error {
	if len(s.Values) != len(s.Words) {
		return fmt.Errorf("the sample has %d values for %d words", len(s.Values), len(s.Words))
	}
	p := Problem{Kind: s.Kind, Alphabet: s.Alphabet}
	for i, w := range s.Words {
		if err := s.Alphabet.Check(w); err != nil {
			return fmt.Errorf("word %d of the sample: %w", i+1, err)
		}
		if err := p.checkValue(&s.Values[i], len(w)); err != nil {
			return fmt.Errorf("word %d of the sample: %w", i+1, err)
		}
	}
	return nil
}

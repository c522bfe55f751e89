// Package passive is the family of learners that get a sample of labelled words, and can
// ask nothing.
package passive

import (
	"context"
	"fmt"
	"slices"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/props/internal/characteristic"
	"github.com/nerode/nerode/props/internal/family"
	"github.com/nerode/nerode/props/internal/report"
	"github.com/nerode/nerode/props/internal/smaller"
	"github.com/nerode/nerode/props/internal/stored"
)

// A Case is a target and the words of a sample. Their values are the target's, so no edit
// can make a sample contradict itself.
type Case struct {
	Target automata.Automaton
	Words  []automata.Word
	Seed   uint64

	shape string // of the sample as it was drawn
	// refills makes the next edit take a characteristic sample of the new target.
	refills bool
}

// Automata returns the target.
func (c Case) Automata() []automata.Automaton { return []automata.Automaton{c.Target} }

// Edited keeps the words, without the symbols that the new target lacks.
func (c Case) Edited(e smaller.Edit) Case {
	edited := Case{Target: e.Automata[0], Seed: c.Seed}
	if c.refills {
		if minimal, err := minimize(context.Background(), edited.Target); err == nil {
			edited.Words = characteristic.Words(minimal)
			return edited
		}
	}
	isGone := func(symbol int) bool { return symbol >= edited.Target.Alphabet().Len() }
	for _, w := range c.Words {
		edited.Words = append(edited.Words, slices.DeleteFunc(slices.Clone(e.Word(w)), isGone))
	}
	return edited
}

func minimize(ctx context.Context, target automata.Automaton) (*automata.Machine, error) {
	minimal, err := automata.Minimize(ctx, target)
	machine, _ := minimal.(*automata.Machine)
	return machine, err
}

// The sample of a small case has at most so many symbols, in all and in one word. A learner
// in Python that copies its whole tree for each merge takes about a second on one.
const (
	smallSymbols = 256
	smallLength  = 32
)

// wordCost makes one word less worth a few more symbols in the others.
const wordCost = 4

// Rest describes the sample. Of two with as many words and symbols, a sorted one costs less.
func (c Case) Rest() family.Rest {
	rest := family.Rest{
		Sample: c.shape,
		Phrase: "a sample of " + report.Count(len(c.Words), "word"),
	}
	symbols := 0
	for _, w := range c.Words {
		symbols += len(w)
		rest.Large = rest.Large || len(w) > smallLength || symbols > smallSymbols
	}
	rest.Cost = 2 * (wordCost*len(c.Words) + symbols)
	if !slices.IsSortedFunc(c.Words, characteristic.Compare) {
		rest.Cost++
	}
	return rest
}

const wordsKey = "words"

// Keys lists the keys that this family adds to a saved case.
func Keys() []string { return []string{wordsKey} }

// Store returns the case as it is saved.
func (c Case) Store() stored.Case {
	spelt := make([][]string, len(c.Words))
	for i, w := range c.Words {
		spelt[i] = c.Target.Alphabet().Spell(w)
	}
	return stored.With(stored.Case{Target: c.Target, Seed: c.Seed}, wordsKey, spelt)
}

func load(saved stored.Case) (Case, error) {
	if err := stored.Expect(saved, Keys(), nil); err != nil {
		return Case{}, err
	}
	spelt, err := stored.Part[[][]string](saved, wordsKey)
	if err != nil {
		return Case{}, err
	}
	c := Case{Target: saved.Target, Seed: saved.Seed}
	for i, names := range spelt {
		w, err := c.Target.Alphabet().Word(names...)
		if err != nil {
			return Case{}, fmt.Errorf("word %d of the sample: %w", i+1, err)
		}
		c.Words = append(c.Words, w)
	}
	return c, nil
}

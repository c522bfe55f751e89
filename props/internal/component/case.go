// Package component is the family of the parts around a learner: minimisers, equivalence
// tests and conformance testers. It also has the subject that runs nothing, for claims
// about automata themselves.
package component

import (
	"fmt"

	"pgregory.net/rapid"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/formats"
	"github.com/nerode/nerode/props/gen"
	"github.com/nerode/nerode/props/internal/family"
	"github.com/nerode/nerode/props/internal/population"
	"github.com/nerode/nerode/props/internal/smaller"
	"github.com/nerode/nerode/props/internal/stored"
)

const otherKey = "other"

// Keys lists the keys that this family adds to a saved case.
func Keys() []string { return []string{otherKey} }

// A Single is the case of one automaton.
type Single struct {
	Target automata.Automaton
	Seed   uint64
}

// Automata returns the target.
func (c Single) Automata() []automata.Automaton { return []automata.Automaton{c.Target} }

// Edited returns the case with another target.
func (c Single) Edited(e smaller.Edit) Single { return Single{e.Automata[0], c.Seed} }

// Rest is empty.
func (Single) Rest() family.Rest { return family.Rest{} }

// Store returns the case as it is saved.
func (c Single) Store() stored.Case { return stored.Case{Target: c.Target, Seed: c.Seed} }

// loadSingle takes the target of a learner's case too.
func loadSingle(saved stored.Case) (Single, error) {
	return Single{saved.Target, saved.Seed}, stored.Expect(saved, nil, []string{stored.TeacherKey, stored.OracleKey})
}

func completeSingle(t *rapid.T, _ population.Population, d population.Draft) Single {
	return Single{d.Target, family.DrawSeed(t)}
}

// A Pair is the case of two automata that are hard to tell apart.
type Pair struct {
	Target, Other automata.Automaton
}

// Automata returns the two.
func (c Pair) Automata() []automata.Automaton { return []automata.Automaton{c.Target, c.Other} }

// Edited returns the case with two others.
func (Pair) Edited(e smaller.Edit) Pair { return Pair{e.Automata[0], e.Automata[1]} }

// Rest describes the second automaton.
func (c Pair) Rest() family.Rest {
	return family.Rest{Phrase: fmt.Sprintf("beside one of size %d", c.Other.Size())}
}

// Store returns the case as it is saved.
func (c Pair) Store() stored.Case {
	return stored.With(stored.Case{Target: c.Target}, otherKey, formats.JSON{Automaton: c.Other})
}

func loadPair(saved stored.Case) (Pair, error) {
	if err := stored.Expect(saved, Keys(), []string{stored.TeacherKey}); err != nil {
		return Pair{}, err
	}
	other, err := stored.Part[formats.JSON](saved, otherKey)
	if err != nil {
		return Pair{}, err
	}
	if err := family.Fits(saved.Target, other.Automaton); err != nil {
		return Pair{}, fmt.Errorf("the other automaton cannot be compared with the target: %w", err)
	}
	return Pair{saved.Target, other.Automaton}, nil
}

// neighbourTries is how many neighbours are drawn in search of one that the subject may
// be run on. If all fail, the target is paired with itself.
const neighbourTries = 30

func completePair(admits func(Pair) bool) family.Completer[Pair] {
	return func(t *rapid.T, p population.Population, d population.Draft) Pair {
		for range neighbourTries {
			c := Pair{d.Target, gen.Neighbours(d.Target).Draw(t, "other")}
			if p.Refuses(c.Other) != nil || len(p.Given) == 0 && !p.Fit(c.Other) {
				continue
			}
			if len(p.Given) == 0 && rapid.Bool().Draw(t, "swap") { // so that either may be the larger
				c = Pair{c.Other, c.Target}
			}
			if admits(c) {
				return c
			}
		}
		return Pair{d.Target, d.Target}
	}
}

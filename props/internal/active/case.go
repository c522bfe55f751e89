// Package active is the family of learners that ask a teacher.
package active

import (
	"fmt"
	"strings"

	"pgregory.net/rapid"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/props/gen"
	"github.com/nerode/nerode/props/internal/family"
	"github.com/nerode/nerode/props/internal/numeric"
	"github.com/nerode/nerode/props/internal/population"
	"github.com/nerode/nerode/props/internal/smaller"
	"github.com/nerode/nerode/props/internal/stored"
)

// A Case is a target and its teacher.
type Case struct {
	Target  automata.Automaton
	Teacher gen.Teacher
	Seed    uint64
}

// Automata returns the target.
func (c Case) Automata() []automata.Automaton { return []automata.Automaton{c.Target} }

// Edited keeps the counterexamples that are still words.
func (c Case) Edited(e smaller.Edit) Case {
	c.Target = e.Automata[0]
	words := c.Teacher.Words
	c.Teacher.Words = nil
	for _, w := range words {
		w = e.Word(w)
		if c.Target.Alphabet().Check(w) == nil {
			c.Teacher.Words = append(c.Teacher.Words, w)
		}
	}
	return c
}

// smallLength is the longest counterexample of a small case.
const smallLength = 32

// styleCost makes any script of counterexamples plainer than any style.
const styleCost = 1 << 20

// Rest describes the teacher.
func (c Case) Rest() family.Rest {
	t := c.Teacher
	rest := family.Rest{Name: t.Style.String(), Cost: t.Spare}
	for _, w := range t.Words {
		rest.Cost += 1 + len(w)
		rest.Large = rest.Large || len(w) > smallLength
	}
	var phrases []string
	switch {
	case t.Style != learners.Shortest:
		rest.Cost += styleCost + t.Length
		rest.Large = rest.Large || t.Length > smallLength
		phrases = append(phrases, t.Style.String()+" counterexamples")
	case len(t.Words) > 0:
		phrases = append(phrases, "with the counterexample "+c.Target.Alphabet().Format(t.Words[0])+" first")
	}
	if t.Spare > 0 {
		phrases = append(phrases, fmt.Sprintf("told a bound %d above the minimal size", t.Spare))
	}
	rest.Phrase = strings.Join(phrases, ", ")
	return rest
}

// Keys lists the keys that this family adds to a saved case.
func Keys() []string { return []string{stored.TeacherKey} }

type storedTeacher struct {
	Style  learners.Style `json:"style"`
	Length int            `json:"length,omitzero"`
	Words  [][]string     `json:"words,omitempty"`
	Spare  int            `json:"spare_states,omitzero"`
}

// Store returns the case as it is saved.
func (c Case) Store() stored.Case {
	t := storedTeacher{Style: c.Teacher.Style, Length: c.Teacher.Length, Spare: c.Teacher.Spare}
	for _, w := range c.Teacher.Words {
		t.Words = append(t.Words, c.Target.Alphabet().Spell(w))
	}
	return stored.With(stored.Case{Target: c.Target, Seed: c.Seed}, stored.TeacherKey, t)
}

func load(saved stored.Case) (Case, error) {
	c := Case{Target: saved.Target, Seed: saved.Seed}
	if err := stored.Expect(saved, nil, Keys()); err != nil {
		return c, err
	}
	t, err := stored.Part[storedTeacher](saved, stored.TeacherKey)
	if err != nil {
		return c, err
	}
	c.Teacher = gen.Teacher{Style: t.Style, Length: t.Length, Spare: t.Spare}
	for _, names := range t.Words {
		w, err := c.Target.Alphabet().Word(names...)
		if err != nil {
			return c, fmt.Errorf("teacher.words: %w", err)
		}
		c.Teacher.Words = append(c.Teacher.Words, w)
	}
	return c, nil
}

// Numbers over Q grow with the word, so counterexamples there are kept to about
// rationalWork ÷ dimension² symbols, and at least minRationalLength.
const (
	rationalWork      = 400
	minRationalLength = 4
)

func complete(t *rapid.T, _ population.Population, d population.Draft) Case {
	c := Case{Target: d.Target, Teacher: drawTeacher(t, d.Slot), Seed: family.DrawSeed(t)}
	if w, ok := c.Target.(*automata.Weighted); ok && w.Field() == field.Q() && !hasSmallWeights(d.Slot) {
		affordable := max(minRationalLength, rationalWork/(1+w.Size()*w.Size()))
		c.Teacher.Length = min(c.Teacher.Length, affordable)
	}
	if target, ok := c.Target.(*automata.Real); ok {
		c.Teacher.Length = min(c.Teacher.Length, numeric.FunctionOf(target).MaxLength(c.Teacher.Style))
	}
	return c
}

// hasSmallWeights reports whether a slot's target is a counter, whose weights are all 0 or 1.
func hasSmallWeights(slot population.Slot) bool {
	return slot.Tier == population.PastLength && slot.Variant != population.Varied
}

func drawTeacher(t *rapid.T, slot population.Slot) gen.Teacher {
	past := rapid.Just(slot.Boundary + 1)
	switch {
	case slot.Tier == population.Lengthy:
		return gen.LengthyTeachers().Draw(t, "teacher")
	case slot.Tier == population.PastLength && slot.Variant == population.Deep:
		return gen.Among(gen.LongTeachers, gen.PaddedTeachers).Draw(t, "style")(past).Draw(t, "teacher")
	case slot.Tier == population.PastLength:
		return gen.LateTeachers(past).Draw(t, "teacher")
	case slot.Tier.IsBoundary():
		return gen.Teacher{} // the cheapest, for a learner with its own tests too
	}
	teacher := gen.Teachers().Draw(t, "teacher")
	if slot.Tier == population.Tiny || slot.Tier == population.Narrow {
		teacher.Spare = 0 // slack would hide what a learner's own tests miss on so plain a target
	}
	return teacher
}

// TaughtBy returns the way to complete a case with one of these teachers.
func TaughtBy(teachers *rapid.Generator[gen.Teacher]) family.Completer[Case] {
	return func(t *rapid.T, _ population.Population, d population.Draft) Case {
		c := Case{Teacher: teachers.Draw(t, "teacher"), Seed: family.DrawSeed(t)}
		return c.Edited(smaller.Edit{Automata: []automata.Automaton{d.Target}})
	}
}

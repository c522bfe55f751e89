package active

import (
	"iter"
	"slices"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/props/gen"
	"github.com/nerode/nerode/props/internal/model"
	"github.com/nerode/nerode/props/internal/smaller"
)

// trimmedShare is the part of a length that is cut where half would be too much.
const trimmedShare = 8

// plainerTeacher yields shortest counterexamples, a tight bound, and shorter lengths.
func plainerTeacher(c Case) iter.Seq[Case] {
	shortest, tight, halved, trimmed := c, c, c, c
	shortest.Teacher = gen.Teacher{Spare: c.Teacher.Spare}
	tight.Teacher.Spare = 0
	halved.Teacher.Length = (c.Teacher.Length + 1) / 2
	trimmed.Teacher.Length -= c.Teacher.Length / trimmedShare
	return slices.Values([]Case{shortest, tight, halved, trimmed})
}

// longerTeachers returns the case with teachers whose counterexamples are as long as its
// longest was, since a fault may need a deep machine only for its long words.
func longerTeachers(c Case, r Run) (cases []Case) {
	length := max(c.Teacher.Length, r.Longest, smallLength)
	for _, style := range []learners.Style{learners.Late, learners.Long} {
		c.Teacher = gen.Teacher{Style: style, Length: length, Spare: c.Teacher.Spare}
		cases = append(cases, c)
	}
	return cases
}

// scripted returns the case with the counterexamples that it got as its script, so that
// they can be read and shortened.
func scripted(c Case, r Run) Case {
	c.Teacher = gen.Teacher{Spare: c.Teacher.Spare}
	for _, round := range r.Rounds {
		found := round.Counterexample
		if found == nil {
			continue
		}
		isFound := func(w automata.Word) bool { return slices.Equal(w, found.Word) }
		if !slices.ContainsFunc(c.Teacher.Words, isFound) {
			c.Teacher.Words = append(c.Teacher.Words, found.Word)
		}
	}
	return c
}

// shorterScript drops counterexamples, and symbols of them.
func shorterScript(c Case) iter.Seq[Case] {
	words := c.Teacher.Words
	return func(yield func(Case) bool) {
		for kept := range smaller.Cuts(len(words)) {
			c.Teacher.Words = model.Select(words, kept)
			if !yield(c) {
				return
			}
		}
		for i, w := range words {
			for kept := range smaller.Cuts(len(w)) {
				c.Teacher.Words = slices.Clone(words)
				c.Teacher.Words[i] = model.Select(w, kept)
				if !yield(c) {
					return
				}
			}
		}
	}
}

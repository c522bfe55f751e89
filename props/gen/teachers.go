package gen

import (
	"pgregory.net/rapid"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
)

// MaxSpare is the most by which the bound that a learner is told passes the size of
// the minimal target.
const MaxSpare = 2

// A Teacher says how a simulated teacher behaves.
type Teacher struct {
	// Style, Length and Words are those of [learners.Examples].
	Style  learners.Style
	Length int
	Words  []automata.Word
	// Spare, from 0 to [MaxSpare], is how far the bound that the learner is told lies
	// above the minimal size.
	Spare int
}

// Examples returns the settings for [learners.Simulate].
func (t Teacher) Examples(seed uint64) learners.Examples {
	return learners.Examples{Style: t.Style, Length: t.Length, Words: t.Words, Seed: seed}
}

func styled(style learners.Style, lengths *rapid.Generator[int]) *rapid.Generator[Teacher] {
	return custom(func(s source) Teacher {
		// A tight bound is the commonest, since it leaves a conformance test no slack.
		spare := pick(s, 0, 0, 1, MaxSpare)
		return Teacher{Style: style, Length: lengths.Draw(s.t, "length"), Spare: spare}
	})
}

// ShortestTeachers generates teachers whose counterexamples are as short as any.
func ShortestTeachers() *rapid.Generator[Teacher] {
	return styled(learners.Shortest, rapid.Just(0))
}

// RandomTeachers generates teachers whose counterexamples are random words of up to
// these lengths, as random testing would find.
func RandomTeachers(lengths *rapid.Generator[int]) *rapid.Generator[Teacher] {
	return styled(learners.Random, lengths)
}

// LongTeachers generates teachers whose counterexamples have these lengths, and are
// wrong at their end.
func LongTeachers(lengths *rapid.Generator[int]) *rapid.Generator[Teacher] {
	return styled(learners.Long, lengths)
}

// PaddedTeachers generates teachers whose counterexamples go on past the fault, to
// these lengths.
func PaddedTeachers(lengths *rapid.Generator[int]) *rapid.Generator[Teacher] {
	return styled(learners.Padded, lengths)
}

// LateTeachers generates teachers whose counterexamples take their first wrong step only
// after these lengths, wherever the hypothesis allows that.
func LateTeachers(lengths *rapid.Generator[int]) *rapid.Generator[Teacher] {
	return styled(learners.Late, lengths)
}

// Teachers generates teachers of every style, which aim for lengths of up to 33.
func Teachers() *rapid.Generator[Teacher] {
	return custom(func(s source) Teacher {
		lengths := Among(3, 4, 6, 9, 16, 33)
		shortest := ShortestTeachers()
		style := pick(s, shortest, shortest,
			RandomTeachers(lengths), LongTeachers(lengths), PaddedTeachers(lengths), LateTeachers(lengths))
		return style.Draw(s.t, "teacher")
	})
}

// LengthyTeachers generates teachers whose counterexamples have 70 to 1,024 symbols.
func LengthyTeachers() *rapid.Generator[Teacher] {
	return custom(func(s source) Teacher {
		lengths := Among(70, 128, 256, 300, 1024)
		return pick(s, LongTeachers, PaddedTeachers, LateTeachers)(lengths).Draw(s.t, "teacher")
	})
}

package gen

import (
	"slices"

	"pgregory.net/rapid"

	"github.com/nerode/nerode/automata"
)

// A Fault says which answers of a black box are wrong. The zero Fault spoils none.
// [Fault.Wrap] gives it to a box.
type Fault struct {
	// Query, if positive, is the number of one answer that is wrong. Words and steps count
	// alike, from 1.
	Query int
	// Rate is the chance that an answer is wrong, whatever the others were.
	Rate float64
	// Words, if any, confine Rate to these words. In a Mealy machine it then applies to the
	// last output of each, also where a longer word begins with it.
	Words []automata.Word
	// Output takes the place of a Moore output, or of one output of a Mealy word. Where it
	// is the right one, it gets a prime. A wrong verdict is the opposite one, and a wrong
	// weight is greater by 1.
	Output string
	Seed   uint64
}

// OneWrongAnswer generates faults that spoil one of the first so many answers about a target.
func OneWrongAnswer(target automata.Automaton, answers int) *rapid.Generator[Fault] {
	return custom(func(s source) Fault {
		f := s.fault(target)
		f.Query = s.between(1, answers)
		return f
	})
}

// WrongAnswers generates faults that spoil each answer about a target with this chance.
func WrongAnswers(target automata.Automaton, rate float64) *rapid.Generator[Fault] {
	return custom(func(s source) Fault {
		f := s.fault(target)
		f.Rate = rate
		return f
	})
}

// fairCoin is the rate at which neither of a word's two answers is the usual one.
const fairCoin = 0.5

// CoinTosses generates faults that make a target nondeterministic: on one of the words, it
// tosses a coin between two answers.
func CoinTosses(target automata.Automaton, words []automata.Word) *rapid.Generator[Fault] {
	return custom(func(s source) Fault {
		if len(words) == 0 {
			s.t.Fatalf("gen: there is no word on which to toss a coin")
		}
		f := s.fault(target)
		f.Rate = fairCoin
		f.Words = []automata.Word{slices.Clone(pick(s, words...))}
		return f
	})
}

// fault draws what all faults have. Only a wrong output that is one of the target's own can
// hide a difference, and only a foreign one is sure to make a difference.
func (s source) fault(target automata.Automaton) Fault {
	const foreign = "timeout"
	output := pick(s, append(outputsOf(target), foreign)...)
	return Fault{Output: output, Seed: s.bits(seedBits)}
}

// outputsOf lists the outputs of a Moore or Mealy machine, each once.
func outputsOf(target automata.Automaton) (outputs []string) {
	m, ok := target.(*automata.Machine)
	if !ok {
		return nil
	}
	for q := range m.Size() {
		if m.Kind() == automata.Moore {
			outputs = append(outputs, m.StateOutput(q))
		}
		for symbol := range m.Alphabet().Len() {
			if m.Kind() == automata.Mealy && m.Next(q, symbol) != automata.None {
				outputs = append(outputs, m.EdgeOutput(q, symbol))
			}
		}
	}
	slices.Sort(outputs)
	return slices.Compact(outputs)
}

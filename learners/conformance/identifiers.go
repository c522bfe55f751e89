package conformance

import (
	"slices"

	"github.com/nerode/nerode/automata"
)

func totalLength(words []automata.Word) (total int) {
	for _, w := range words {
		total += len(w)
	}
	return total
}

// firstDifference returns the length of the shortest prefix of w on which two states give
// different outputs, or 0 if there is none.
func firstDifference(m *automata.Machine, q, r int, w automata.Word) int {
	for i, symbol := range w {
		if m.EdgeOutput(q, symbol) != m.EdgeOutput(r, symbol) {
			return i + 1
		}
		q = m.Next(q, symbol)
		r = m.Next(r, symbol)
	}
	return 0
}

// An identifierSearch looks for few and short words that tell a state from its rivals.
type identifierSearch struct {
	machine    *automata.Machine
	state      int
	harmonised []automata.Word
	// overhead is what a test costs before its suffix: a reset, and the symbols up to there.
	overhead int
}

func (s identifierSearch) cost(words []automata.Word) int {
	return s.overhead*len(words) + totalLength(words)
}

// cheapest tries each candidate as the first word, and completes it greedily.
func (s identifierSearch) cheapest() []automata.Word {
	var rivals []int
	for r := range s.machine.Size() {
		if r != s.state {
			rivals = append(rivals, r)
		}
	}
	best := s.harmonised
	for _, first := range s.candidates(rivals) {
		words := []automata.Word{first}
		for left := s.untold(rivals, first); len(left) > 0 && s.cost(words) < s.cost(best); {
			next := slices.MinFunc(s.candidates(left), func(a, b automata.Word) int {
				if byRivals := len(s.untold(left, a)) - len(s.untold(left, b)); byRivals != 0 {
					return byRivals
				}
				return len(a) - len(b)
			})
			words = append(words, next)
			left = s.untold(left, next)
		}
		if s.cost(words) < s.cost(best) {
			best = words
		}
	}
	return best
}

// untold returns the rivals that give the state's own outputs on w.
func (s identifierSearch) untold(rivals []int, w automata.Word) []int {
	isTold := func(r int) bool { return firstDifference(s.machine, s.state, r, w) > 0 }
	return slices.DeleteFunc(slices.Clone(rivals), isTold)
}

// An attempt is a word, with where it has taken the state and the rivals not yet told apart.
type attempt struct {
	word   automata.Word
	state  int
	rivals []int
	// told counts the rivals that gave another output, and merged those that have joined
	// the state instead, and so never will.
	told, merged int
}

// A wider beam takes longer, and saves protocols under 1% of their symbols.
const beamWidth = 8

// candidates returns the harmonised words, and the best word of each length that a beam
// search finds. A word longer than twice the overhead would seldom beat two short ones.
func (s identifierSearch) candidates(rivals []int) []automata.Word {
	words := slices.Clone(s.harmonised)
	beam := []attempt{{state: s.state, rivals: rivals}}
	mostTold := 0
	for length := 0; length < 2*s.overhead && len(beam) > 0 && mostTold < len(rivals); length++ {
		var longer []attempt
		for _, a := range beam {
			for symbol := range s.machine.Alphabet().Len() {
				longer = append(longer, s.extend(a, symbol))
			}
		}
		if best := slices.MaxFunc(longer, func(a, b attempt) int { return a.told - b.told }); best.told > mostTold {
			mostTold = best.told
			words = append(words, best.word)
		}
		beam = mostPromising(longer, mostTold)
	}
	return words
}

func (s identifierSearch) extend(a attempt, symbol int) attempt {
	m := s.machine
	longer := attempt{
		word:   append(slices.Clip(a.word), symbol),
		state:  m.Next(a.state, symbol),
		told:   a.told,
		merged: a.merged,
	}
	for _, r := range a.rivals {
		switch {
		case m.EdgeOutput(r, symbol) != m.EdgeOutput(a.state, symbol):
			longer.told++
		case m.Next(r, symbol) == longer.state:
			longer.merged++
		default:
			longer.rivals = append(longer.rivals, m.Next(r, symbol))
		}
	}
	return longer
}

// mostPromising keeps a beam of distinct attempts that can still tell more rivals apart
// than the best so far.
func mostPromising(attempts []attempt, mostTold int) (beam []attempt) {
	slices.SortFunc(attempts, func(a, b attempt) int { return (b.told - b.merged) - (a.told - a.merged) })
	for _, a := range attempts {
		isSame := func(b attempt) bool { return a.state == b.state && slices.Equal(a.rivals, b.rivals) }
		if len(beam) < beamWidth && a.told+len(a.rivals) > mostTold && !slices.ContainsFunc(beam, isSame) {
			beam = append(beam, a)
		}
	}
	return beam
}

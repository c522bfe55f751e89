package gen

import (
	"pgregory.net/rapid"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
	"github.com/nerode/nerode/props/internal/model"
)

// DistributionShapes generates the shapes of probabilistic automata. All their probabilities
// are multiples of ⅛, so their sums are exact.
func DistributionShapes() *rapid.Generator[RealShape] {
	return Among(
		RealShape{"finite support", FiniteDistributions},
		RealShape{"deterministic", DeterministicDistributions},
		RealShape{"hidden states", HiddenDistributions},
	)
}

// Distributions generates probabilistic automata of every shape.
func Distributions(size Size) *rapid.Generator[*automata.Real] {
	return rapid.Custom(func(t *rapid.T) *automata.Real {
		return DistributionShapes().Draw(t, "shape").Automata(size).Draw(t, "automaton")
	})
}

// probabilistic generates the automata in which each state divides its probability into equal
// shares. Each share is added to the weight that placeOf returns for it.
func probabilistic(
	size Size, shares int, placeOf func(d draft, state, share int) *field.Element,
) *rapid.Generator[*automata.Real] {
	return custom(func(s source) *automata.Real {
		d := realDraft(s, size)
		d.States[0].Initial = model.Exact(1)
		for state := range d.States {
			for share := range shares {
				place := placeOf(d, state, share)
				*place = d.Field.Add(*place, model.Exact(1/float64(shares)))
			}
		}
		return build[*automata.Real](s.t, d.Model)
	})
}

// maxFiniteStates keeps every probability of a finite distribution a multiple of 4⁻⁴.
const maxFiniteStates = 5

// FiniteDistributions generates distributions on words of at most four symbols, whose
// probabilities are multiples of 1/256. A sample can show such a one exactly.
func FiniteDistributions(size Size) *rapid.Generator[*automata.Real] {
	const quarters = 4
	return probabilistic(size.atMost(maxFiniteStates), quarters, func(d draft, state, share int) *field.Element {
		last := len(d.States) - 1
		switch {
		case state == last || share > 0 && d.table.oneIn(4):
			return &d.States[state].Final
		case share == 0: // so that each state is reached
			return &pick(d.table, d.States[state].Rows...)[state+1]
		}
		return &pick(d.table, d.States[state].Rows...)[d.table.between(state+1, last)]
	})
}

// looping generates automata in which each state stops with a probability of at least ⅛, and
// goes on to the next state with at least as much. Each other share goes where next says.
func looping(size Size, next func(d draft, row []field.Element) int) *rapid.Generator[*automata.Real] {
	const eighths = 8
	return probabilistic(size, eighths, func(d draft, state, share int) *field.Element {
		row := pick(d.table, d.States[state].Rows...)
		switch {
		case share == 0 && state+1 < len(d.States):
			return &row[state+1]
		case share == 1 || d.table.oneIn(4):
			return &d.States[state].Final
		}
		return &row[next(d, row)]
	})
}

// DeterministicDistributions generates probabilistic automata in which each word has one path.
func DeterministicDistributions(size Size) *rapid.Generator[*automata.Real] {
	return looping(size, func(d draft, row []field.Element) int {
		for to, weight := range row {
			if !weight.IsZero() {
				return to
			}
		}
		return d.table.below(len(row))
	})
}

// HiddenDistributions generates probabilistic automata in which a word may have many paths, as
// in a hidden Markov model.
func HiddenDistributions(size Size) *rapid.Generator[*automata.Real] {
	return looping(size, func(d draft, row []field.Element) int { return d.table.below(len(row)) })
}

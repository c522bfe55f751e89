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

// probabilistic generates the automata in which each state deals its probability out in equal
// shares, each to the place that deal returns for it.
func probabilistic(
	size Size, shares int, deal func(c canvas, state, share int) *field.Element,
) *rapid.Generator[*automata.Real] {
	return custom(func(s source) *automata.Real {
		c := realCanvas(s, size)
		c.States[0].Initial = model.Exact(1)
		for state := range c.States {
			for share := range shares {
				place := deal(c, state, share)
				*place = c.Field.Add(*place, model.Exact(1/float64(shares)))
			}
		}
		return build[*automata.Real](s.t, c.Model)
	})
}

// maxFiniteStates keeps every probability of a finite distribution a multiple of 4⁻⁴.
const maxFiniteStates = 5

// FiniteDistributions generates distributions on words of at most four symbols, whose
// probabilities are multiples of 1/256. A sample can show such a one exactly.
func FiniteDistributions(size Size) *rapid.Generator[*automata.Real] {
	const quarters = 4
	return probabilistic(size.atMost(maxFiniteStates), quarters, func(c canvas, state, share int) *field.Element {
		last := len(c.States) - 1
		switch {
		case state == last || share > 0 && c.table.oneIn(4):
			return &c.States[state].Final
		case share == 0: // so that each state is reached
			return &pick(c.table, c.States[state].Rows...)[state+1]
		}
		return &pick(c.table, c.States[state].Rows...)[c.table.between(state+1, last)]
	})
}

// looping generates automata in which each state stops with a probability of at least ⅛, and
// goes on to the next state with at least as much. Each other share goes where next says.
func looping(size Size, next func(c canvas, row []field.Element) int) *rapid.Generator[*automata.Real] {
	const eighths = 8
	return probabilistic(size, eighths, func(c canvas, state, share int) *field.Element {
		row := pick(c.table, c.States[state].Rows...)
		switch {
		case share == 0 && state+1 < len(c.States):
			return &row[state+1]
		case share == 1 || c.table.oneIn(4):
			return &c.States[state].Final
		}
		return &row[next(c, row)]
	})
}

// DeterministicDistributions generates probabilistic automata in which each word has one path.
func DeterministicDistributions(size Size) *rapid.Generator[*automata.Real] {
	return looping(size, func(c canvas, row []field.Element) int {
		for to, weight := range row {
			if !weight.IsZero() {
				return to
			}
		}
		return c.table.below(len(row))
	})
}

// HiddenDistributions generates probabilistic automata in which a word may have many paths, as
// in a hidden Markov model.
func HiddenDistributions(size Size) *rapid.Generator[*automata.Real] {
	return looping(size, func(c canvas, row []field.Element) int { return c.table.below(len(row)) })
}

package smaller

import (
	"context"
	"iter"
	"math"
	"math/big"
	"strconv"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
	"github.com/nerode/nerode/props/internal/model"
)

// maxLowered is the most entries that are tried one by one. Nobody reads a case with more.
const maxLowered = 300

// LowerEntries lowers one label, target or weight.
func LowerEntries(_ context.Context, all []automata.Automaton) iter.Seq[Edit] {
	return oneAtATime(all, func(m model.Model) iter.Seq[model.Model] {
		return func(yield func(model.Model) bool) {
			offer := func() bool { return yield(m) }
			labels := func(string) []string { return []string{model.Reject, model.Accept} }
			targets := func(int) []int { return []int{0, 1} }
			weights := func(w field.Element) []field.Element { return plainerWeights(m.Field, w) }
			if replaceEach(m.Labels(), labels, offer) && replaceEach(m.Targets(), targets, offer) {
				replaceEach(m.Weights(), weights, offer)
			}
		}
	})
}

// replaceEach puts each replacement into each place in turn, for as long as offer
// returns true.
func replaceEach[T any](places []*T, replacements func(T) []T, offer func() bool) bool {
	for _, place := range places[:min(len(places), maxLowered)] {
		old := *place
		for _, replacement := range replacements(old) {
			*place = replacement
			if !offer() {
				return false
			}
		}
		*place = old
	}
	return true
}

// plainerWeights returns the small integers, and then w with a shorter numerator or
// denominator.
func plainerWeights(f field.Field, w field.Element) []field.Element {
	weights := []field.Element{f.Int(0), f.Int(1), f.Int(-1), f.Int(2)}
	add := func(numerator, denominator *big.Int) {
		if weight, err := f.Rat(new(big.Rat).SetFrac(numerator, denominator)); err == nil {
			weights = append(weights, weight)
		}
	}
	r := w.Rat()
	for _, denominator := range shorter(r.Denom()) {
		add(r.Num(), denominator)
	}
	for _, numerator := range shorter(r.Num()) {
		add(numerator, r.Denom())
	}
	return weights
}

// shorter returns the magnitude of n with all but one of its bits dropped, then half of
// them, a quarter and so on. Each stays odd, so that it is not zero, and has a low bit
// for a float to lose.
func shorter(n *big.Int) (numbers []*big.Int) {
	for dropped := n.BitLen() - 1; dropped > 0; dropped /= 2 {
		number := new(big.Int).Abs(n)
		number.Rsh(number, uint(dropped))
		numbers = append(numbers, number.SetBit(number, 0, 1))
	}
	return numbers
}

// A Cost says how hard automata are to read, by the parts that the steps can lower.
type Cost struct {
	States, Symbols int
	// Field ranks the field, Names counts the names that are not plain, and Entries
	// adds up the labels, the targets and the bits of the weights.
	Field, Names, Entries int
}

// rationalRank puts Q after GF(3), since it is easier to read than any larger field.
const rationalRank = 4

// CostOf returns the cost of the automata of one case.
func CostOf(all []automata.Automaton) Cost {
	cost := Cost{Symbols: all[0].Alphabet().Len()}
	letters := automata.Letters(cost.Symbols)
	for _, a := range all {
		m := model.Of(a)
		cost.States += len(m.States)
		cost.Field = int(min(m.Field.Characteristic(), math.MaxInt32))
		if cost.Field == 0 {
			cost.Field = rationalRank
		}
		cost.Names += len(m.Names)
		for symbol, name := range m.Symbols {
			if name != letters.Name(symbol) {
				cost.Names++
			}
		}
		cost.Entries += m.Start
		for _, label := range m.Labels() {
			number, err := strconv.ParseUint(*label, 10, 16)
			if err != nil || *label != strconv.Itoa(int(number)) {
				cost.Names++
			}
			cost.Entries += int(number)
		}
		for _, to := range m.Targets() {
			cost.Entries += max(*to, -*to)
		}
		for _, weight := range m.Weights() {
			cost.Entries += weightCost(weight.Rat())
		}
	}
	return cost
}

// weightCost is two for each bit, and one for a minus sign.
func weightCost(r *big.Rat) int {
	bits := r.Num().BitLen() + r.Denom().BitLen() - 1
	return 2*bits + max(-r.Sign(), 0)
}

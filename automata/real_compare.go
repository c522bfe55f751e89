package automata

import (
	"context"
	"fmt"
	"math"
	"math/big"
	"slices"
)

// DefaultTolerance is the tolerance of [Distinguish] and [Minimize] over R. It leaves seven of a
// float64's sixteen digits to rounding and conditioning, and shows the rounding of a float32.
const DefaultTolerance = 1e-9

// A Comparison is the result of [Real.Compare].
type Comparison struct {
	// Differ says whether a difference passes the tolerance. Witness is then the first word
	// compared on which one does, by length and then by alphabet.
	Differ  bool
	Witness Word
	// Largest is the largest relative difference, from 0 to about 2, and Worst is its word.
	Largest float64
	Worst   Word
	// Words is the number of words compared.
	Words int
}

// Compare evaluates two automata over one alphabet on the words of a joint basis, and on their
// extensions by one symbol. The pairs of vectors that these words reach span those of all words,
// so in exact arithmetic automata that agree on them agree everywhere. A difference within the
// tolerance can still grow on longer words.
//
// The tolerance is relative, at least 0 and below 1. The automata differ on w if
//
//	|a(w) − other(w)| > tolerance × min(S, T(w), E(w))
//
// S is the largest size of a weight that either gives to a word compared. T(w) is the size of the
// terms that make up w's weight in either: the largest product, over the ways to cut w at one
// symbol, of the largest entries of the vector before it, of the matrices, and of the vector
// after it, once the states are scaled alike. It holds a word to its own scale where weights grow
// or shrink with length. An automaton that grows faster than the other makes it large, and E(w)
// bounds the scale then. That is the largest weight of a word compared, carried to w's length at
// the slower automaton's rate of growth, with a factor of 8 to spare for each symbol. It does not
// apply to a difference that rounding explains.
//
// A weight that is smaller than the rounding of its own sum counts as 0.
// Multiplying both functions by one number changes nothing, even past the range of a float64.
func (a *Real) Compare(ctx context.Context, other *Real, tolerance float64) (Comparison, error) {
	if err := checkComparable(a, other); err != nil {
		return Comparison{}, err
	}
	if err := checkTolerance(tolerance); err != nil {
		return Comparison{}, err
	}
	var (
		words []Word
		sides []balanced
	)
	// Each automaton adds a basis of its own, since its half of the joint vectors can vanish beside the other's.
	for _, space := range []*Real{a, other, a.beside(other)} {
		balancings, err := space.balancings(ctx)
		if err != nil {
			return Comparison{}, err
		}
		words, err = appendBases(ctx, words, balancings)
		if err != nil {
			return Comparison{}, err
		}
		sides = append(sides, balancings[0])
	}
	slices.SortFunc(words, shortlex)
	words = slices.CompactFunc(words, slices.Equal)
	slower := min(sides[0].rates.upper(), sides[1].rates.upper())
	left := newWeigher(a.slowedTo(ctx, slower, sides[0]))
	right := newWeigher(other.slowedTo(ctx, slower, sides[1]))
	return compareOn(ctx, words, left, right, tolerance)
}

// compareOn needs words in order of length.
func compareOn(ctx context.Context, words []Word, left, right weigher, tolerance float64) (Comparison, error) {
	c := Comparison{Worst: Word{}, Words: len(words)}
	pairs := make([][2]weighing, len(words))
	largestWeight := new(big.Float)
	heaviest := slices.Repeat([]float64{math.Inf(-1)}, len(words[len(words)-1])+1) // exponents, by length
	for i, word := range words {
		if ctx.Err() != nil {
			return Comparison{}, ctx.Err()
		}
		x := left.weigh(word)
		y := right.weigh(word)
		pairs[i] = [2]weighing{x, y}
		weight := largestOf(size(x.significant()), size(y.significant()))
		largestWeight = largestOf(largestWeight, weight)
		heaviest[len(word)] = max(heaviest[len(word)], exponentAbove(weight))
	}
	bounds := envelope(heaviest, left.rates, right.rates)
	for i, word := range words {
		relative := relativeDifference(pairs[i][0], pairs[i][1], largestWeight, bounds[len(word)])
		if relative > c.Largest {
			c.Largest = relative
			c.Worst = word
		}
		if relative > tolerance && !c.Differ {
			c.Differ = true
			c.Witness = word
		}
	}
	return c, nil
}

// relativeDifference divides the difference on one word by min(S, T(w), E(w)). It takes S, and the
// exponent of the envelope at the word's length.
func relativeDifference(x, y weighing, largestWeight *big.Float, bound float64) float64 {
	// To take a weight for 0 may remove a difference, but must not make one.
	difference := smallestOf(distance(x.weight, y.weight), distance(x.significant(), y.significant()))
	if difference.Sign() == 0 {
		return 0
	}
	scale := smallestOf(largestWeight, largestOf(x.largestTerm, y.largestTerm))
	isRounding := difference.Cmp(new(big.Float).Add(x.rounding, y.rounding)) <= 0
	if !isRounding && bound < exponentAbove(scale) {
		scale = smallestOf(scale, scaled(1, int(math.Ceil(bound))))
	}
	relative, _ := difference.Quo(difference, scale).Float64()
	return relative
}

func checkTolerance(tolerance float64) error {
	if tolerance >= 0 && tolerance < 1 {
		return nil
	}
	return fmt.Errorf("a tolerance is relative, so it must be at least 0 and below 1, not %v", tolerance)
}

// beside returns the direct sum, whose vector for a word is a's followed by other's.
func (a *Real) beside(other *Real) *Real {
	w := zeroWeights(a.w.Alphabet, a.Size()+other.Size())
	w.Initial = slices.Concat(a.w.Initial, other.w.Initial)
	w.Final = slices.Concat(a.w.Final, other.w.Final)
	for symbol, m := range w.Matrices {
		for i := range a.Size() {
			copy(m.RawRowView(i), a.w.Matrices[symbol].RawRowView(i))
		}
		for i := range other.Size() {
			copy(m.RawRowView(a.Size() + i)[a.Size():], other.w.Matrices[symbol].RawRowView(i))
		}
	}
	return &Real{w: w}
}

// appendBases appends the spanning words of each balancing, and their frontier.
func appendBases(ctx context.Context, words []Word, balancings []balanced) ([]Word, error) {
	for _, b := range balancings {
		basis, frontier, err := b.spanningWords(ctx)
		if err != nil {
			return nil, err
		}
		words = append(words, wordsOf(basis)...)
		words = append(words, frontier...)
	}
	return words, nil
}

package automata

import (
	"context"
	"fmt"
	"math"
	"math/big"
	"slices"

	"gonum.org/v1/gonum/floats"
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
//	|a(w) − other(w)| > tolerance × min(S, T(w))
//
// S is the largest size of a weight that either gives to a word compared. T(w) is the size of the
// terms that make up w's weight in either: the largest product, over the ways to cut w at one
// symbol, of the largest entries of the vector before it, of the matrices, and of the vector
// after it, once the states are scaled alike. It holds a word to its own scale where weights grow
// or shrink with length. States of very different scales make it large, and then S decides.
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
		if words, err = appendBases(ctx, words, balancings); err != nil {
			return Comparison{}, err
		}
		sides = append(sides, balancings[0])
	}
	slices.SortFunc(words, shortlex)
	words = slices.CompactFunc(words, slices.Equal)
	return compareOn(ctx, words, newWeigher(sides[0]), newWeigher(sides[1]), tolerance)
}

func compareOn(ctx context.Context, words []Word, left, right weigher, tolerance float64) (Comparison, error) {
	// A big.Float serves for its range: it has the precision of a float64 here.
	differences := make([]*big.Float, len(words))
	terms := make([]*big.Float, len(words))
	largestWeight := new(big.Float)
	for i, word := range words {
		if ctx.Err() != nil {
			return Comparison{}, ctx.Err()
		}
		x, xTerms := left.weigh(word)
		y, yTerms := right.weigh(word)
		differences[i] = size(new(big.Float).Sub(x, y))
		terms[i] = largestOf(xTerms, yTerms)
		largestWeight = largestOf(largestWeight, size(x), size(y))
	}
	c := Comparison{Worst: Word{}, Words: len(words)}
	for i, word := range words {
		if differences[i].Sign() == 0 {
			continue
		}
		scale := slices.MinFunc([]*big.Float{largestWeight, terms[i]}, (*big.Float).Cmp)
		relative, _ := new(big.Float).Quo(differences[i], scale).Float64()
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
		for _, r := range basis {
			words = append(words, r.word)
		}
		words = append(words, frontier...)
	}
	return words, nil
}

// A weigher evaluates words from both ends.
type weigher struct {
	balanced
	reversed    RealWeights
	largestStep float64 // the largest entry of the matrices
}

func newWeigher(b balanced) weigher {
	return weigher{b, b.reverse(), largestEntry(slices.Concat(b.strongest()...))}
}

// weigh returns the weight of a word, or 0 if that is lost in rounding, and the size of its terms.
func (w weigher) weigh(word Word) (weight, terms *big.Float) {
	mirror := slices.Clone(word)
	slices.Reverse(mirror)
	forward, backward := w.trajectory(word), w.reversed.trajectory(mirror)
	exponent := w.exponent + w.growth*len(word)
	terms = new(big.Float)
	summed := new(big.Float) // the sizes of all that is added up, at each cut
	addCut := func(before, after scaledVector, between, sum float64) {
		shift := exponent + before.exponent + after.exponent
		summed.Add(summed, scaled(sum, shift))
		terms = largestOf(terms, scaled(largestEntry(before.vector)*between*largestEntry(after.vector), shift))
	}
	for i, before := range forward {
		after := backward[len(word)-i]
		addCut(before, after, 1, absoluteDot(before.vector, after.vector))
		if i == len(word) {
			break
		}
		after = backward[len(word)-i-1] // the cut across the next symbol
		sum := 0.0
		for q, x := range before.vector {
			if x != 0 {
				sum += math.Abs(x) * absoluteDot(w.Matrices[word[i]].RawRowView(q), after.vector)
			}
		}
		addCut(before, after, w.largestStep, sum)
	}
	last := forward[len(word)]
	weight = scaled(floats.Dot(last.vector, w.Final), exponent+last.exponent)
	rounding := summed.Mul(summed, big.NewFloat(roundingsPerTerm*epsilon))
	if size(weight).Cmp(rounding) <= 0 {
		return new(big.Float), terms
	}
	return weight, terms
}

// roundingsPerTerm allows for the rounding of a stored weight, of a product and of a sum, twice over.
const roundingsPerTerm = 4

// A scaledVector stands for vector × 2^exponent.
type scaledVector struct {
	vector   []float64
	exponent int
}

// trajectory returns the vector of each prefix of a word.
func (w RealWeights) trajectory(word Word) []scaledVector {
	vectors := []scaledVector{{w.Initial, 0}}
	for i, symbol := range word {
		next := w.step(vectors[i].vector, symbol)
		vectors = append(vectors, scaledVector{next, vectors[i].exponent + rescale(next)})
	}
	return vectors
}

func largestEntry(v []float64) float64 { return floats.Norm(v, math.Inf(1)) }

func absoluteDot(u, v []float64) (sum float64) {
	for i, x := range u {
		sum += math.Abs(x * v[i])
	}
	return sum
}

func scaled(x float64, exponent int) *big.Float {
	return new(big.Float).SetMantExp(big.NewFloat(x), exponent)
}

func size(x *big.Float) *big.Float { return new(big.Float).Abs(x) }

func largestOf(numbers ...*big.Float) *big.Float { return slices.MaxFunc(numbers, (*big.Float).Cmp) }

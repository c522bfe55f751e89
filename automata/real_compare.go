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
// or shrink with length. A weight that is smaller than the rounding of its own sum counts as 0.
// Multiplying both functions by one number changes nothing, even past the range of a float64.
func (a *Real) Compare(ctx context.Context, other *Real, tolerance float64) (Comparison, error) {
	if err := checkComparable(a, other); err != nil {
		return Comparison{}, err
	}
	if err := checkTolerance(tolerance); err != nil {
		return Comparison{}, err
	}
	ours, theirs := a.balance(), other.balance()
	words, err := jointWords(ctx, ours, theirs)
	if err != nil {
		return Comparison{}, err
	}
	// A big.Float serves for its range: it has the precision of a float64 here.
	differences := make([]*big.Float, len(words))
	terms := make([]*big.Float, len(words))
	largestWeight := new(big.Float)
	left, right := newWeigher(ours), newWeigher(theirs)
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

// jointWords returns the words to compare, in order. Each automaton adds a basis of its own,
// since its half of the joint vectors can vanish beside the other's.
func jointWords(ctx context.Context, a, b balanced) (words []Word, err error) {
	growth := max(a.growth, b.growth)
	jointStep := func(v []float64, symbol int) []float64 {
		x := a.step(v[:len(a.Initial)], symbol)
		y := b.step(v[len(a.Initial):], symbol)
		floats.Scale(math.Ldexp(1, a.growth-growth), x)
		floats.Scale(math.Ldexp(1, b.growth-growth), y)
		return append(x, y...)
	}
	for _, space := range []struct {
		initial []float64
		step    func([]float64, int) []float64
	}{{slices.Concat(a.Initial, b.Initial), jointStep}, {a.Initial, a.step}, {b.Initial, b.step}} {
		basis, frontier, err := spanningWords(ctx, a.Alphabet.Len(), space.initial, space.step)
		if err != nil {
			return nil, err
		}
		for _, r := range basis {
			words = append(words, r.word)
		}
		words = append(words, frontier...)
	}
	slices.SortFunc(words, shortlex)
	return slices.CompactFunc(words, slices.Equal), nil
}

// A weigher evaluates words from both ends.
type weigher struct {
	balanced
	reversed RealWeights
}

func newWeigher(b balanced) weigher { return weigher{b, b.reverse()} }

// weigh returns the weight of a word, or 0 if that is lost in rounding, and the size of its terms.
func (w weigher) weigh(word Word) (weight, terms *big.Float) {
	mirror := slices.Clone(word)
	slices.Reverse(mirror)
	forward, backward := w.trajectory(word), w.reversed.trajectory(mirror)
	exponent := w.exponent + w.growth*len(word)
	terms = new(big.Float)
	summed := new(big.Float) // the sizes of all that is added up, at each cut
	for i, before := range forward {
		after := backward[len(word)-i]
		sum := 0.0
		for q, x := range before.vector {
			sum += math.Abs(x * after.vector[q])
		}
		summed.Add(summed, scaled(sum, exponent+before.exponent+after.exponent))
		terms = largestOf(terms, before.bound(after, exponent))
		if i < len(word) { // across a symbol, whose largest weight is near 1
			terms = largestOf(terms, before.bound(backward[len(word)-i-1], exponent))
		}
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

// bound returns the product of the largest entries of two vectors, times 2^exponent.
func (v scaledVector) bound(other scaledVector, exponent int) *big.Float {
	product := floats.Norm(v.vector, math.Inf(1)) * floats.Norm(other.vector, math.Inf(1))
	return scaled(product, exponent+v.exponent+other.exponent)
}

func scaled(x float64, exponent int) *big.Float {
	return new(big.Float).SetMantExp(big.NewFloat(x), exponent)
}

func size(x *big.Float) *big.Float { return new(big.Float).Abs(x) }

func largestOf(numbers ...*big.Float) *big.Float { return slices.MaxFunc(numbers, (*big.Float).Cmp) }

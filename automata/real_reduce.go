package automata

import (
	"context"
	"errors"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// Reduce returns an automaton of lower dimension that [Real.Compare] cannot tell from a at this
// tolerance, or a itself if it finds none. It drops the states that no path uses. It then takes
// the SVD of a Hankel block on a basis of prefixes and one of suffixes, and keeps the singular
// values above tolerance times the largest, or more if the comparison needs them.
//
// The result is not canonical. Where the SVD lowers the dimension, the states are mixtures of
// a's: they have no names, and their weights can be negative though a is probabilistic.
func (a *Real) Reduce(ctx context.Context, tolerance float64) (*Real, error) {
	if a == nil {
		return nil, errors.New("cannot reduce a nil automaton")
	}
	if err := checkTolerance(tolerance); err != nil {
		return nil, err
	}
	a = a.trim()
	if a.Size() == 0 {
		return a, nil
	}
	balancings, err := a.balancings(ctx)
	if err != nil {
		return nil, err
	}
	best := a
	for _, b := range balancings {
		h, err := factorHankel(ctx, b)
		if err != nil {
			return nil, err
		}
		best, err = a.leastTruncation(ctx, h, best, tolerance)
		if err != nil {
			return nil, err
		}
	}
	return best, nil
}

// leastTruncation searches for the least rank at which h agrees with a. It returns best, which
// agrees, unless it finds a smaller one.
func (a *Real) leastTruncation(ctx context.Context, h *hankelFactors, best *Real, tolerance float64) (*Real, error) {
	low := h.rank(tolerance)
	high := min(len(h.values), best.Size()-1)
	for rank := low; low <= high; rank = (low + high) / 2 {
		weights, err := h.truncate(ctx, rank)
		if err != nil {
			return nil, err
		}
		reduced, err := NewReal(weights)
		if err != nil { // a singular value so small that dividing by it overflows
			high = rank - 1
			continue
		}
		c, err := a.Compare(ctx, reduced, tolerance)
		if err != nil {
			return nil, err
		}
		if c.Differ {
			low = rank + 1
		} else {
			best = reduced
			high = rank - 1
		}
	}
	return best, nil
}

// A hankelFactors is the SVD U Σ Vᵀ of a Hankel block F Bᵀ, where the rows of F are the vectors
// of prefixes and those of B the vectors of suffixes.
type hankelFactors struct {
	balanced
	left, right mat.Dense // Uᵀ F and Vᵀ B
	values      []float64
	rounding    float64 // the singular value that rounding alone can make
}

func factorHankel(ctx context.Context, b balanced) (*hankelFactors, error) {
	forward, err := b.basisVectors(ctx)
	if err != nil {
		return nil, err
	}
	backward, err := balanced{RealWeights: b.reverse()}.basisVectors(ctx)
	if err != nil {
		return nil, err
	}
	var (
		block, u, v mat.Dense
		svd         mat.SVD
	)
	block.Mul(forward, backward.T())
	if !svd.Factorize(&block, mat.SVDThin) {
		return nil, errors.New("the SVD of the Hankel block did not converge")
	}
	svd.UTo(&u)
	svd.VTo(&v)
	h := &hankelFactors{balanced: b, values: svd.Values(nil), rounding: epsilon * forward.Norm(2) * backward.Norm(2)}
	h.left.Mul(u.T(), forward)
	h.right.Mul(v.T(), backward)
	return h, nil
}

// basisVectors returns the vectors of the spanning words, as rows.
func (b balanced) basisVectors(ctx context.Context) (*mat.Dense, error) {
	basis, _, err := b.spanningWords(ctx)
	if err != nil {
		return nil, err
	}
	rows := mat.NewDense(len(basis), len(b.Initial), nil)
	for i, r := range basis {
		rows.SetRow(i, r.vector)
	}
	return rows, nil
}

func (h *hankelFactors) rank(tolerance float64) int {
	threshold := max(tolerance*h.values[0], h.rounding)
	return floats.Count(func(value float64) bool { return value > threshold }, h.values)
}

// truncate projects the automaton on its first singular vectors, and undoes the balancing's scale.
func (h *hankelFactors) truncate(ctx context.Context, rank int) (RealWeights, error) {
	w := zeroWeights(h.Alphabet, rank)
	if rank == 0 {
		return w, nil
	}
	left := mat.NewDense(rank, len(h.Initial), nil)
	right := mat.NewDense(rank, len(h.Initial), nil)
	for i, value := range h.values[:rank] {
		floats.ScaleTo(left.RawRowView(i), 1/math.Sqrt(value), h.left.RawRowView(i))
		floats.ScaleTo(right.RawRowView(i), 1/math.Sqrt(value), h.right.RawRowView(i))
		w.Initial[i] = math.Ldexp(floats.Dot(h.Initial, right.RawRowView(i)), h.exponent/2)
		w.Final[i] = math.Ldexp(floats.Dot(left.RawRowView(i), h.Final), h.exponent-h.exponent/2)
	}
	for symbol, m := range w.Matrices {
		if err := ctx.Err(); err != nil {
			return RealWeights{}, err
		}
		m.Product(left, h.Matrices[symbol], right.T())
		m.Apply(func(_, _ int, weight float64) float64 { return math.Ldexp(weight, h.growth) }, m)
	}
	return w, nil
}

package walk

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// MaxDense is the most states that a [Chain] may have. Its methods take cubic time.
const MaxDense = 1000

// minWeight is the lightest stationary weight whose square is still a normal float64.
const minWeight = 1e-150

// A Chain is the walk on a component, with its stationary distribution.
type Chain struct {
	graph
	phi   []float64
	pause float64 // the chance that a step stays where it is
}

// Chain returns the plain walk on c.
func (c Component) Chain(ctx context.Context) (*Chain, error) {
	if c.size > MaxDense {
		return nil, fmt.Errorf("the component has %d states, and dense figures are limited to %d", c.size, MaxDense)
	}
	phi, err := c.eliminate(ctx)
	if err != nil {
		return nil, err
	}
	if slices.Min(phi) < minWeight {
		return nil, errors.New("some stationary weights are too small for floating point")
	}
	return &Chain{graph: c.graph, phi: phi}, nil
}

// Lazy returns the walk that stays where it is on half of its steps.
func (c *Chain) Lazy() *Chain { return &Chain{c.graph, c.phi, (1 + c.pause) / 2} }

// Stationary returns φ.
func (c *Chain) Stationary() []float64 { return slices.Clone(c.phi) }

// edges calls visit with each u, v and part of P(u, v).
func (c *Chain) edges(visit func(u, v int, chance float64)) {
	for u := range c.size {
		visit(u, u, c.pause)
		for _, v := range c.successors(u) {
			visit(u, int(v), (1-c.pause)/float64(c.degree))
		}
	}
}

// step sets next to P·power, a row at a time.
func (c *Chain) step(next, power *mat.Dense) {
	next.Zero()
	c.edges(func(u, v int, chance float64) { floats.AddScaled(next.RawRowView(u), chance, power.RawRowView(v)) })
}

func (c *Chain) identity() *mat.Dense { return c.starts(c.size) }

// square returns m², with rows that sum to 1, so that rounding cannot build up.
func square(m *mat.Dense) *mat.Dense {
	var product mat.Dense
	product.Mul(m, m)
	for u := range product.RawMatrix().Rows {
		normalise(product.RawRowView(u))
	}
	return &product
}

// Distances says how far from φ a walk is after some steps, from its worst start.
type Distances struct{ L2, TotalVariation, ChiSquare float64 }

func (c *Chain) measure(power *mat.Dense) (d Distances) {
	for u := range c.size {
		row := power.RawRowView(u)
		chi := 0.0
		for v, p := range row {
			chi += (p - c.phi[v]) * (p - c.phi[v]) / c.phi[v]
		}
		d.L2 = max(d.L2, floats.Distance(row, c.phi, 2))
		d.TotalVariation = max(d.TotalVariation, floats.Distance(row, c.phi, 1)/2)
		d.ChiSquare = max(d.ChiSquare, math.Sqrt(chi))
	}
	return d
}

// Distances returns the paper's three distances after t steps.
func (c *Chain) Distances(ctx context.Context, t int) (Distances, error) {
	if t < 0 {
		return Distances{}, fmt.Errorf("a walk cannot take %d steps", t)
	}
	power, err := c.power(ctx, t)
	if err != nil {
		return Distances{}, err
	}
	return c.measure(power), nil
}

// singleSteps is about how many sparse steps cost as much as a dense product.
func (c *Chain) singleSteps() int { return 1 + c.size/(c.degree+1) }

func (c *Chain) power(ctx context.Context, t int) (power *mat.Dense, err error) {
	power = c.identity()
	if t > c.singleSteps() {
		power, err = c.power(ctx, t/2)
		if err != nil {
			return nil, err
		}
		power = square(power)
		t %= 2
	}
	spare := c.identity()
	for ; t > 0 && ctx.Err() == nil; t-- {
		c.step(spare, power)
		power, spare = spare, power
	}
	return power, ctx.Err()
}

// Laplacian returns Chung's I − (Φ^½ P Φ^−½ + Φ^−½ Pᵀ Φ^½)/2.
func (c *Chain) Laplacian() *mat.SymDense {
	l := mat.NewSymDense(c.size, c.identity().RawMatrix().Data)
	c.edges(func(u, v int, chance float64) {
		if u != v {
			chance *= math.Sqrt(c.phi[u]/c.phi[v]) / 2
		}
		l.SetSym(u, v, l.At(u, v)-chance)
	})
	return l
}

// Lambda1 returns the smallest eigenvalue of the Laplacian after the one that is
// zero. It needs two states.
func (c *Chain) Lambda1() (float64, error) {
	var eigen mat.EigenSym
	if c.size < 2 || !eigen.Factorize(c.Laplacian(), false) {
		return 0, fmt.Errorf("the Laplacian of %d states has no second eigenvalue", c.size)
	}
	return eigen.Values(nil)[1], nil
}

// Rayleigh returns the Rayleigh quotient of f, which has a value for each state.
func (c *Chain) Rayleigh(f []float64) (float64, error) {
	if len(f) != c.size {
		return 0, fmt.Errorf("%d states need as many values, not %d", c.size, len(f))
	}
	var above, below float64
	c.edges(func(u, v int, chance float64) {
		above += (f[u] - f[v]) * (f[u] - f[v]) * c.phi[u] * chance
		below += f[u] * f[u] * c.phi[u] * chance
	})
	return above / below, nil
}

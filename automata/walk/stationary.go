package walk

import (
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// ErrSlow is the error for a walk that is too large to solve by elimination, and
// too slow to settle by iteration.
var ErrSlow = errors.New(
	"the walk has more than 4,096 states and mixes too slowly for its stationary distribution to be found")

const (
	alwaysEliminate = 256           // states, up to which elimination is cheap
	maxEliminate    = 4096          // states, at which its matrix takes 128 MB
	maxIterated     = math.MaxInt32 // transitions followed in all
	// minIterated is the lightest weight of which iteration, whose error is absolute
	// and about 1e-15, still finds four digits.
	minIterated = 1e-11
	// minSteps lets a walk that mixes quickly settle, however many transitions it has.
	minSteps = 300
	// trialSteps is how long iteration may take where elimination can take over.
	trialSteps = 1000
)

func normalise(p []float64) { floats.Scale(1/floats.SumCompensated(p), p) }

// stationary solves a strongly connected graph.
func (g graph) stationary(ctx context.Context) ([]float64, error) {
	if g.size <= alwaysEliminate {
		return g.eliminate(ctx)
	}
	if g.size > maxEliminate {
		return g.iterate(ctx, max(minSteps, maxIterated/len(g.next)))
	}
	phi, err := g.iterate(ctx, trialSteps)
	if errors.Is(err, ErrSlow) || err == nil && slices.Min(phi) < minIterated {
		return g.eliminate(ctx)
	}
	return phi, err
}

// iterate runs the walk until it changes by no more than rounding. It pauses on
// one step in eight, which ends any periodicity.
func (g graph) iterate(ctx context.Context, steps int) ([]float64, error) {
	const (
		pause   = 0.125
		settled = 1e-15 // a few roundings of a distribution
	)
	p := slices.Repeat([]float64{1 / float64(g.size)}, g.size)
	next := make([]float64, g.size)
	for range steps {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		floats.ScaleTo(next, pause, p)
		for v, mass := range p {
			share := mass * (1 - pause) / float64(g.degree)
			for _, to := range g.successors(v) {
				next[to] += share
			}
		}
		p, next = next, p
		if floats.Distance(p, next, 1) < settled*math.Sqrt(float64(g.degree)) {
			normalise(p)
			return p, nil
		}
	}
	return nil, ErrSlow
}

// eliminate is Grassmann, Taksar and Heyman's method. It never subtracts, so even
// the lightest state gets a small relative error.
func (g graph) eliminate(ctx context.Context) ([]float64, error) {
	const tiny = 1e-280 // stands in for a chance that underflows
	n := g.size
	p := make([]float64, n*n)
	for i, to := range g.next {
		p[i/g.degree*n+int(to)]++
	}
	leaving := make([]float64, n)
	for k := n - 1; k > 0 && ctx.Err() == nil; k-- {
		row := p[k*n:][:k]
		leaving[k] = max(floats.Sum(row), tiny)
		for i := range k {
			if p[i*n+k] != 0 {
				floats.AddScaled(p[i*n:][:k], p[i*n+k]/leaving[k], row)
			}
		}
	}
	phi := make([]float64, n)
	phi[0] = 1
	for k := 1; k < n; k++ {
		for i, mass := range phi[:k] {
			phi[k] += mass * p[i*n+k] / leaving[k]
		}
		normalise(phi[:k+1])
	}
	return phi, ctx.Err()
}

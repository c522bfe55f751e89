package selfcheck

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/walk"
	"github.com/nerode/nerode/props"
)

// A chainClaim is a claim about the walk on a closed component of at least so many states.
type chainClaim struct {
	name      string
	minStates int
	holds     func(component) error
}

func chainClaims() []chainClaim {
	return []chainClaim{
		{"stationary", 1, stationary},
		{"period", 1, period},
		{"distance-order", 1, distanceOrder},
		{"rayleigh-quotient", 1, rayleighQuotient},
		{"eigenvectors", 2, eigenvectors},
		{"lightest-state", 1, lightestState},
		{"spectral-gap", 2, spectralGap},
		{"lazy-laplacian", 1, lazyLaplacian},
		{"lazy-convergence", 2, lazyConvergence},
		{"convergence", 2, convergence},
		{"merging", 2, mergingStates},
	}
}

// maxChainStates keeps the cubic methods of a chain within a millisecond.
const maxChainStates = 32

func (claim chainClaim) check(s props.Sample) error {
	m, err := s.Target.(*automata.Machine).Complete()
	if err != nil {
		return err
	}
	largest, err := largestComponent(m)
	switch {
	case err != nil:
		return err
	case len(largest.States) < claim.minStates || len(largest.States) > maxChainStates:
		return props.ErrOutside
	}
	c, err := newComponent(s.Context(), m, largest, s.Seed)
	if err != nil {
		return err
	}
	return claim.holds(c)
}

func largestComponent(m *automata.Machine) (walk.Component, error) {
	components, err := walk.Components(m)
	if err != nil {
		return walk.Component{}, err
	}
	return walk.Largest(components), nil
}

// A chain is what the claims ask of a [walk.Chain].
type chain interface {
	Distances(ctx context.Context, steps int) (walk.Distances, error)
	Lambda1() (float64, error)
	Laplacian() *mat.SymDense
	Rayleigh(f []float64) (float64, error)
}

// A component is the largest closed component of a case, in the paper's terms.
type component struct {
	walk.Component
	ctx         context.Context
	seed        uint64
	machine     *automata.Machine
	plain, lazy chain
	phi         []float64
	// n is the number of its states, and s of the symbols.
	n, s, diameter float64
}

func newComponent(ctx context.Context, m *automata.Machine, closed walk.Component, seed uint64) (component, error) {
	diameter, err := closed.Diameter(ctx)
	if err != nil {
		return component{}, err
	}
	plain, err := closed.Chain(ctx)
	if err != nil {
		return component{}, err
	}
	return component{
		Component: closed, ctx: ctx, seed: seed, machine: m, plain: plain, lazy: plain.Lazy(), phi: plain.Stationary(),
		n: float64(len(closed.States)), s: float64(m.Alphabet().Len()), diameter: float64(diameter),
	}, nil
}

// What rounding may add to a sum of a few terms, to a product of matrices, and to an
// eigenvector whose eigenvalue is at least minGap from the next.
const (
	sumSlack    = 1e-13
	slack       = 1e-9
	vectorSlack = 1e-7
	minGap      = 1e-6
)

func stationary(c component) error {
	after := make([]float64, len(c.phi))
	for i, q := range c.States {
		for symbol := range int(c.s) {
			after[slices.Index(c.States, c.machine.Next(q, symbol))] += c.phi[i] / c.s
		}
	}
	if floats.EqualApprox(after, c.phi, sumSlack) && math.Abs(floats.Sum(c.phi)-1) < sumSlack {
		return nil
	}
	return fmt.Errorf("the distribution is not stationary: φ is %v, and φP is %v", c.phi, after)
}

// period compares with the lengths of the closed walks through one state. Those of up to
// 3n steps can go round any cycle and back.
func period(c component) error {
	want := 0
	reached := []int{c.States[0]}
	for length := 1; length <= 3*len(c.States); length++ {
		var next []int
		for _, q := range reached {
			for symbol := range int(c.s) {
				next = append(next, c.machine.Next(q, symbol))
			}
		}
		slices.Sort(next)
		reached = slices.Compact(next)
		if reached[0] == c.States[0] {
			want = gcd(want, length)
		}
	}
	if c.Period() != want {
		return fmt.Errorf("the period is %d, not %d", want, c.Period())
	}
	return nil
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

func distanceOrder(c component) error {
	const maxSteps = 12 // after which most distances are lost in rounding
	steps := int(c.seed % maxSteps)
	d, err := c.plain.Distances(c.ctx, steps)
	if err != nil || d.L2 <= 2*d.TotalVariation+slack && 2*d.TotalVariation <= d.ChiSquare+slack {
		return err
	}
	return fmt.Errorf("the distances break L2 ≤ 2·TV ≤ χ²: after %d steps they are %+v", steps, d)
}

// rayleighQuotient is Lemma 3.
func rayleighQuotient(c component) error {
	rng := rand.New(rand.NewPCG(c.seed, 0))
	f := make([]float64, len(c.phi))
	g := mat.NewVecDense(len(c.phi), nil)
	for i := range f {
		f[i] = rng.NormFloat64()
		g.SetVec(i, f[i]*math.Sqrt(c.phi[i]))
	}
	got, err := c.plain.Rayleigh(f)
	want := 2 * mat.Inner(g, c.plain.Laplacian(), g) / mat.Dot(g, g)
	if err != nil || math.Abs(got-want) < slack {
		return err
	}
	return fmt.Errorf("the Rayleigh quotient R(f) is %g, and 2⟨gL, g⟩/‖g‖² is %g", got, want)
}

// eigenvectors is Lemma 4, for λ₁.
func eigenvectors(c component) error {
	lambda, err := c.plain.Lambda1()
	if err != nil {
		return err
	}
	var eigen mat.EigenSym
	if lambda < minGap || !eigen.Factorize(c.plain.Laplacian(), true) {
		return props.ErrOutside
	}
	var vectors mat.Dense
	eigen.VectorsTo(&vectors)
	f := mat.Col(nil, 1, &vectors)
	for i := range f {
		f[i] /= math.Sqrt(c.phi[i])
	}
	quotient, err := c.plain.Rayleigh(f)
	product := floats.Dot(f, c.phi)
	if err != nil || math.Abs(lambda-quotient/2) < slack && math.Abs(product) < vectorSlack {
		return err
	}
	return fmt.Errorf("the second eigenvalue λ₁ is %g, R(f₁)/2 is %g and ⟨f₁, φ⟩ is %g", lambda, quotient/2, product)
}

func lightestState(c component) error {
	lightest, bound := slices.Min(c.phi), 1/(c.n*math.Pow(c.s, c.diameter))
	if lightest >= bound*(1-slack) {
		return nil
	}
	return fmt.Errorf("the lightest state has %g, below 1/(n·s^Diam) = %g", lightest, bound)
}

// inverseGap is the inverse of Lemma 5's bound on λ₁.
func (c component) inverseGap() float64 { return 2 * c.n * c.diameter * math.Pow(c.s, 1+c.diameter) }

func spectralGap(c component) error {
	lambda, err := c.plain.Lambda1()
	if err != nil || lambda >= 1/c.inverseGap()-sumSlack {
		return err
	}
	return fmt.Errorf("the second eigenvalue λ₁ is %g, below Lemma 5's %g", lambda, 1/c.inverseGap())
}

func lazyLaplacian(c component) error {
	var doubled mat.Dense
	doubled.Scale(2, c.lazy.Laplacian())
	if mat.EqualApprox(&doubled, c.plain.Laplacian(), slack) {
		return nil
	}
	return errors.New("the lazy walk's Laplacian is not half of the plain one's")
}

// maxWalkSteps is about the most steps whose distances are not lost in rounding.
const maxWalkSteps = 1e9

// converges asks for χ² ≤ e^−k after the steps that a theorem names for k, from 1 to 3.
func (c component) converges(walk chain, stepsFor func(k float64) float64) error {
	k := float64(1 + c.seed%3)
	steps := math.Ceil(stepsFor(k))
	if !(steps > 0 && steps < maxWalkSteps) {
		return props.ErrOutside
	}
	d, err := walk.Distances(c.ctx, int(steps))
	if err != nil || d.ChiSquare <= math.Exp(-k) {
		return err
	}
	const format = "the walk has not converged: after %g steps the χ² distance is %g, above e^−%g"
	return fmt.Errorf(format, steps, d.ChiSquare, k)
}

// lazyConvergence is Theorem 2, which plain walks can break.
func lazyConvergence(c component) error {
	lambda, err := c.lazy.Lambda1()
	if err != nil {
		return err
	}
	return c.converges(c.lazy, func(k float64) float64 { return 2 / lambda * (2*k - math.Log(slices.Min(c.phi))) })
}

// convergence is Theorem 3.
func convergence(c component) error {
	if c.Period() > 1 {
		return props.ErrOutside
	}
	return c.converges(c.plain, func(k float64) float64 {
		return c.inverseGap() * (math.Log(c.n) + c.diameter*math.Log(c.s) + 2*k)
	})
}

// mergingStates is the step to Corollary 1: minimising a component keeps it connected,
// and raises neither its diameter nor its period.
func mergingStates(c component) error {
	table := c.machine.Table()
	table.Start = c.States[0]
	accepting := make([]bool, table.States)
	for q := range accepting {
		accepting[q] = c.machine.Accepts(q)
	}
	rooted, err := automata.NewDFA(table, accepting)
	if err != nil {
		return err
	}
	minimal, err := automata.Minimize(c.ctx, rooted)
	if err != nil {
		return err
	}
	merged, err := largestComponent(minimal.(*automata.Machine))
	if err != nil {
		return err
	}
	diameter, err := merged.Diameter(c.ctx)
	isConnected := len(merged.States) == minimal.Size()
	if err != nil || isConnected && float64(diameter) <= c.diameter && c.Period()%merged.Period() == 0 {
		return err
	}
	const format = "minimising gives a component of %d of %d states, with diameter %d and period %d"
	return fmt.Errorf(format, len(merged.States), minimal.Size(), diameter, merged.Period())
}

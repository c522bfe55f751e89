package props

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/walk"
)

// walkSubject checks section 3 of Angluin and Chen's paper, as far as it is true.
func walkSubject() Subject {
	return claims("random-walks", population{kinds: []automata.Kind{automata.DFA}, estimated: true, maxStates: 130, maxSymbols: 8},
		claim("closed-components", closedComponents), claim("giant-component", giantComponent),
		onChain("stationary", 1, stationary), onChain("period", 1, period), onChain("distance-order", 1, distanceOrder),
		onChain("rayleigh-quotient", 1, rayleighQuotient), onChain("eigenvectors", 2, eigenvectors),
		onChain("lightest-state", 1, lightestState), onChain("spectral-gap", 2, spectralGap),
		onChain("lazy-laplacian", 1, lazyLaplacian), onChain("lazy-convergence", 2, lazyConvergence),
		onChain("convergence", 2, convergence), onChain("merging", 2, merging))
}

// slack allows for rounding where a bound can be met exactly.
const slack = 1e-9

// A walkStudy is the largest closed component of a case.
type walkStudy struct {
	study
	walk.Component
	machine  *automata.Machine
	chain    *walk.Chain
	phi      []float64
	n, s     float64
	diameter float64
}

func largestComponent(m *automata.Machine) (walk.Component, int, error) {
	components, err := walk.Components(m)
	if err != nil {
		return walk.Component{}, 0, err
	}
	return slices.MaxFunc(components, func(a, b walk.Component) int { return len(a.States) - len(b.States) }), len(components), nil
}

func onChain(name string, minStates int, check func(walkStudy) (verdict, error)) rule[study] {
	const maxStates = 32
	return claim(name, func(s study) (_ verdict, err error) {
		w := walkStudy{study: s}
		if w.machine, err = s.Target.(*automata.Machine).Complete(); err != nil {
			return outside, err
		}
		if w.Component, _, err = largestComponent(w.machine); err != nil || len(w.States) < minStates || len(w.States) > maxStates {
			return outside, err
		}
		diameter, err := w.Diameter(s.ctx)
		if err == nil {
			w.chain, err = w.Chain(s.ctx)
		}
		if err != nil {
			return outside, err
		}
		w.phi, w.n, w.s, w.diameter = w.chain.Stationary(), float64(len(w.States)), float64(w.machine.Alphabet().Len()), float64(diameter)
		return check(w)
	})
}

// closedComponents compares with the definition: a state is in one if all that it
// reaches can reach it.
func closedComponents(s study) (verdict, error) {
	m := modelOf(s.Target)
	if len(m.states) > 300 {
		return outside, nil
	}
	reach := make([][]int, len(m.states))
	for m.start = range reach {
		reach[m.start] = slices.Sorted(slices.Values(m.reachable()))
	}
	var want [][]int
	for q, reached := range reach {
		if reached[0] == q && !slices.ContainsFunc(reached, func(p int) bool { return len(reach[p]) != len(reached) }) {
			want = append(want, reached)
		}
	}
	got := s.Target.(*automata.Machine).ClosedComponents()
	return demand(slices.EqualFunc(want, got, slices.Equal), "the closed components are %v, not %v", want, got), nil
}

// giantComponent is Lemmas 1 and 2: one closed component, aperiodic, with a share x
// of the states that solves x = 1 − e^(−sx).
func giantComponent(s study) (verdict, error) {
	return mostly(s.Case, 8, func(m *automata.Machine) verdict {
		c, count, err := largestComponent(m)
		if err != nil {
			return fails("%v", err)
		}
		n, x := float64(m.Size()), 1.0
		for range 50 {
			x = 1 - math.Exp(-float64(m.Alphabet().Len())*x)
		}
		share := float64(len(c.States)) / n
		return demand(count == 1 && c.Period() == 1 && math.Abs(share-x) < 1.5/math.Sqrt(n),
			"there are %d closed components, and the largest has period %d and a share of %.3f, not %.3f", count, c.Period(), share, x)
	}), nil
}

func stationary(w walkStudy) (verdict, error) {
	after := make([]float64, len(w.phi))
	for i, q := range w.States {
		for symbol := range int(w.s) {
			after[slices.Index(w.States, w.machine.Next(q, symbol))] += w.phi[i] / w.s
		}
	}
	return demand(floats.EqualApprox(after, w.phi, 1e-13) && math.Abs(floats.Sum(w.phi)-1) < 1e-13, "φ is %v, and φP is %v", w.phi, after), nil
}

// period compares with the lengths of the closed walks through one state.
func period(w walkStudy) (verdict, error) {
	want, reached := 0, []int{w.States[0]}
	for length := 1; length <= 3*len(w.States); length++ {
		var next []int
		for _, q := range reached {
			for symbol := range int(w.s) {
				next = append(next, w.machine.Next(q, symbol))
			}
		}
		slices.Sort(next)
		reached = slices.Compact(next)
		for divisor := length; reached[0] == w.States[0] && divisor != 0; {
			want, divisor = divisor, want%divisor
		}
	}
	return demand(w.Period() == want, "the period is %d, not %d", want, w.Period()), nil
}

func distanceOrder(w walkStudy) (verdict, error) {
	t := int(w.Seed % 12)
	d, err := w.chain.Distances(w.ctx, t)
	return demand(d.L2 <= 2*d.TotalVariation+slack && 2*d.TotalVariation <= d.ChiSquare+slack, "after %d steps the distances %+v break L2 ≤ 2·TV ≤ χ²", t, d), err
}

// rayleighQuotient is Lemma 3.
func rayleighQuotient(w walkStudy) (verdict, error) {
	rng, f, g := rand.New(rand.NewPCG(w.Seed, 0)), make([]float64, len(w.phi)), mat.NewVecDense(len(w.phi), nil)
	for i := range f {
		f[i] = rng.NormFloat64()
		g.SetVec(i, f[i]*math.Sqrt(w.phi[i]))
	}
	r, err := w.chain.Rayleigh(f)
	want := 2 * mat.Inner(g, w.chain.Laplacian(), g) / mat.Dot(g, g)
	return demand(math.Abs(r-want) < slack, "R(f) is %g, and 2⟨gL, g⟩/‖g‖² is %g", r, want), err
}

// eigenvectors is Lemma 4, for λ₁.
func eigenvectors(w walkStudy) (verdict, error) {
	var (
		eigen   mat.EigenSym
		vectors mat.Dense
	)
	lambda, err := w.chain.Lambda1()
	if err != nil || !eigen.Factorize(w.chain.Laplacian(), true) || lambda < 1e-6 {
		return outside, err
	}
	eigen.VectorsTo(&vectors)
	f := mat.Col(nil, 1, &vectors)
	for i := range f {
		f[i] /= math.Sqrt(w.phi[i])
	}
	r, err := w.chain.Rayleigh(f)
	return demand(math.Abs(lambda-r/2) < slack && math.Abs(floats.Dot(f, w.phi)) < 1e-7, "λ₁ is %g, R(f₁)/2 is %g and ⟨f₁, φ⟩ is %g", lambda, r/2, floats.Dot(f, w.phi)), err
}

func lightestState(w walkStudy) (verdict, error) {
	bound := 1 / (w.n * math.Pow(w.s, w.diameter))
	return demand(slices.Min(w.phi) >= bound*(1-slack), "the lightest state has %g, below 1/(n·s^Diam) = %g", slices.Min(w.phi), bound), nil
}

// inverseGap is the inverse of Lemma 5's bound on λ₁.
func (w walkStudy) inverseGap() float64 { return 2 * w.n * w.diameter * math.Pow(w.s, 1+w.diameter) }

func spectralGap(w walkStudy) (verdict, error) {
	lambda, err := w.chain.Lambda1()
	return demand(lambda >= 1/w.inverseGap()-1e-13, "λ₁ is %g, below Lemma 5's %g", lambda, 1/w.inverseGap()), err
}

func lazyLaplacian(w walkStudy) (verdict, error) {
	var doubled mat.Dense
	doubled.Scale(2, w.chain.Lazy().Laplacian())
	return demand(mat.EqualApprox(&doubled, w.chain.Laplacian(), slack), "the lazy walk's Laplacian is not half of the plain one's"), nil
}

// within asks for χ² ≤ e^−k after the steps that a theorem names for k.
func (w walkStudy) within(chain *walk.Chain, steps func(k float64) float64) (verdict, error) {
	k := float64(1 + w.Seed%3)
	t := math.Ceil(steps(k))
	if !(t > 0 && t < 1e9) {
		return outside, nil
	}
	d, err := chain.Distances(w.ctx, int(t))
	return demand(d.ChiSquare <= math.Exp(-k), "after %g steps the χ² distance is %g, above e^−%g", t, d.ChiSquare, k), err
}

// lazyConvergence is Theorem 2, which plain walks can break.
func lazyConvergence(w walkStudy) (verdict, error) {
	lambda, err := w.chain.Lazy().Lambda1()
	v, otherErr := w.within(w.chain.Lazy(), func(k float64) float64 { return 2 / lambda * (2*k - math.Log(slices.Min(w.phi))) })
	return v, errors.Join(err, otherErr)
}

// convergence is Theorem 3.
func convergence(w walkStudy) (verdict, error) {
	if w.Period() > 1 {
		return outside, nil
	}
	return w.within(w.chain, func(k float64) float64 { return w.inverseGap() * (math.Log(w.n) + w.diameter*math.Log(w.s) + 2*k) })
}

// merging is the step to Corollary 1: minimising a component keeps it connected,
// and raises neither its diameter nor its period.
func merging(w walkStudy) (verdict, error) {
	m := modelOf(w.machine)
	m.start = w.States[0]
	rooted, _ := m.build()
	minimal, err := automata.Minimize(w.ctx, rooted)
	if err != nil {
		return outside, nil // a semiautomaton has nothing to minimise
	}
	c, _, err := largestComponent(minimal.(*automata.Machine))
	if err != nil {
		return outside, err
	}
	diameter, err := c.Diameter(w.ctx)
	return demand(len(c.States) == minimal.Size() && float64(diameter) <= w.diameter && w.Period()%c.Period() == 0,
		"minimising gives a component of %d of %d states, with diameter %d and period %d", len(c.States), minimal.Size(), diameter, c.Period()), err
}

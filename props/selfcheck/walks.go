package selfcheck

import (
	"fmt"
	"math"
	"slices"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/walk"
	"github.com/nerode/nerode/props"
)

// walksSubject checks section 3 of Angluin and Chen's paper, as far as it is true.
func walksSubject() props.Subject {
	s := props.Claims("random-walks", automata.DFA)
	s = props.With(s, "closed-components", closedComponents((*automata.Machine).ClosedComponents))
	s = props.With(s, "giant-component", giantComponent(walk.Components))
	for _, claim := range chainClaims() {
		s = props.With(s, claim.name, claim.check)
	}
	return builtIn(s, props.Options{Cases: 600, Complete: true, Limits: props.Limits{MaxStates: 130, MaxSymbols: 8}})
}

// maxByDefinition is the most states for which everything that each one reaches is listed.
const maxByDefinition = 300

// closedComponents compares with the definition: a state is in one if all that it
// reaches can reach it.
func closedComponents(find func(*automata.Machine) [][]int) func(props.Sample) error {
	return func(s props.Sample) error {
		m, err := s.Target.(*automata.Machine).Complete()
		switch {
		case err != nil:
			return err
		case m.Size() > maxByDefinition:
			return props.ErrOutside
		}
		reach := make([][]int, m.Size())
		for q := range reach {
			reach[q] = reachable(m, q)
		}
		var want [][]int
		for q, reached := range reach {
			reachesLess := func(p int) bool { return len(reach[p]) < len(reached) }
			if reached[0] == q && !slices.ContainsFunc(reached, reachesLess) {
				want = append(want, reached)
			}
		}
		if got := find(m); !slices.EqualFunc(want, got, slices.Equal) {
			return fmt.Errorf("the closed components are %v, not %v", want, got)
		}
		return nil
	}
}

// reachable lists, in order, the states of a complete machine that q reaches.
func reachable(m *automata.Machine, q int) []int {
	states := []int{q}
	met := make([]bool, m.Size())
	met[q] = true
	for i := 0; i < len(states); i++ {
		for symbol := range m.Alphabet().Len() {
			if to := m.Next(states[i], symbol); !met[to] {
				met[to] = true
				states = append(states, to)
			}
		}
	}
	slices.Sort(states)
	return states
}

// The share of the giant component lies within shareDeviation/√n of its limit in over nine
// DFAs of ten, so giantDraws make a false alarm rarer than one case in 10⁸.
const (
	shareDeviation = 1.5
	giantDraws     = 8
)

// giantComponent is Lemmas 1 and 2: one closed component, aperiodic, with a share x
// of the states that solves x = 1 − e^(−sx).
func giantComponent(find func(*automata.Machine) ([]walk.Component, error)) func(props.Sample) error {
	return func(s props.Sample) error {
		return onMostUniformDFAs(s.Target, s.Seed, giantDraws, func(m *automata.Machine) error {
			components, err := find(m)
			if err != nil {
				return err
			}
			giant := walk.Largest(components)
			n := float64(m.Size())
			share := float64(len(giant.States)) / n
			limit := giantShare(m.Alphabet().Len())
			if len(components) > 1 || giant.Period() > 1 || math.Abs(share-limit) >= shareDeviation/math.Sqrt(n) {
				const format = "there are %d closed components, " +
					"and the largest has period %d and a share of %.3f, not %.3f"
				return fmt.Errorf(format, len(components), giant.Period(), share, limit)
			}
			return nil
		})
	}
}

// giantShare solves x = 1 − e^(−sx). Each step at least halves the error.
func giantShare(symbols int) float64 {
	const steps = 50
	x := 1.0
	for range steps {
		x = 1 - math.Exp(-float64(symbols)*x)
	}
	return x
}

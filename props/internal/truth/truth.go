// Package truth holds what is known of a statistical learner's target, and judges a
// result and a least-squares fit against it.
//
// The names are Angluin and Chen's. φ is the stationary distribution, and τ the
// oracle's tolerance. P has a row for each suffix y, which is the distribution p_y
// of the state after a long uniform word that ends in y. Z is a symbol's transition
// matrix, and z a column of it. A hat, as in P̂, marks an estimate.
package truth

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/walk"
)

// A Truth is what is known of one target. It is safe for concurrent use.
type Truth struct {
	// Machine is the target, with a sink if it was a partial DFA.
	Machine *automata.Machine
	// Component lists, in order, the states of the closed components that the start
	// reaches.
	Component []int
	// Phi holds φ for each state of Machine.
	Phi []float64
	// Lightest is the least φ in Component.
	Lightest float64
	// Part is Component as a semiautomaton: its state i is Component[i].
	Part *automata.Machine

	maxSources    int                // the greatest ‖z‖₁
	paperRows     func() [][]float64 // P for the paper's suffixes, or nil if that is large
	safeTolerance func() float64
}

// New works out the truth about a DFA, or about a complete machine of another kind.
func New(ctx context.Context, target *automata.Machine) (*Truth, error) {
	if target == nil {
		return nil, errors.New("there is no target")
	}
	m, err := target.Complete()
	if err != nil {
		return nil, err
	}
	phi, err := walk.Limit(ctx, m, max(m.Start(), 0))
	if err != nil {
		return nil, err
	}
	part, err := m.RecurrentPart()
	if err != nil {
		return nil, err
	}
	t := &Truth{Machine: m, Component: m.RecurrentStates(), Phi: phi, Lightest: 1, Part: part}
	for _, q := range t.Component {
		t.Lightest = min(t.Lightest, phi[q])
	}
	t.maxSources = maxSources(part)
	t.paperRows = sync.OnceValue(t.distributions)
	t.safeTolerance = sync.OnceValue(t.findSafeTolerance)
	return t, nil
}

// maxSources returns the most states that one symbol leads to the same state.
func maxSources(m *automata.Machine) int {
	most := 0
	for symbol := range m.Alphabet().Len() {
		sources := make([]int, m.Size())
		for q := range m.Size() {
			to := m.Next(q, symbol)
			sources[to]++
			most = max(most, sources[to])
		}
	}
	return most
}

// Sound returns an error if the result has a state outside the closed component, or
// a transition that is wrong. It allows states and transitions to be missing.
func (t *Truth) Sound(result *automata.Machine) error {
	d, err := automata.CompareTables(t.Part, result)
	if err != nil {
		return err
	}
	return joinFaults(t.wrongParts(result, d))
}

// Whole returns an error unless the result is exactly the closed component.
func (t *Truth) Whole(result *automata.Machine) error {
	d, err := automata.CompareTables(t.Part, result)
	if err != nil {
		return err
	}
	faults := t.wrongParts(result, d)
	if len(d.OnlyInA) > 0 {
		faults = append(faults, "the result lacks states of the closed component: "+list(d.OnlyInA, t.Describe))
	}
	if len(d.Unresolved) > 0 {
		unresolved := func(p automata.TransitionPair) string { return t.transition(p.A) }
		faults = append(faults, "the result leaves transitions unresolved: "+list(d.Unresolved, unresolved))
	}
	return joinFaults(faults)
}

// Describe names state i of Part, with its stationary weight.
func (t *Truth) Describe(i int) string {
	return fmt.Sprintf("%q (φ = %.3g)", t.Part.Name(i), t.Phi[t.Component[i]])
}

func (t *Truth) transition(in automata.Transition) string {
	return fmt.Sprintf("%q on %q", t.Part.Name(in.State), t.Part.Alphabet().Name(in.Symbol))
}

// wrongParts has a sentence for each kind of false statement that the result makes.
func (t *Truth) wrongParts(result *automata.Machine, d automata.TableDifference) []string {
	var faults []string
	if len(d.OnlyInB) > 0 {
		name := func(q int) string { return fmt.Sprintf("%q", result.Name(q)) }
		faults = append(faults, "the result has a transient state: "+list(d.OnlyInB, name))
	}
	if len(d.Conflicts) > 0 {
		conflict := func(p automata.TransitionPair) string {
			want := t.Part.Name(t.Part.Next(p.A.State, p.A.Symbol))
			got := result.Name(result.Next(p.B.State, p.B.Symbol))
			return fmt.Sprintf("%s leads to %q (the result says %q)", t.transition(p.A), want, got)
		}
		faults = append(faults, "the result has a wrong transition: "+list(d.Conflicts, conflict))
	}
	return faults
}

func joinFaults(faults []string) error {
	if len(faults) == 0 {
		return nil
	}
	return errors.New(strings.Join(faults, "; "))
}

// maxListed keeps an error to a few lines. A shrunk case has fewer faults than this.
const maxListed = 12

// list describes the first items, and says how many it leaves out.
func list[T any](items []T, describe func(T) string) string {
	var texts []string
	for _, item := range items[:min(len(items), maxListed)] {
		texts = append(texts, describe(item))
	}
	if len(items) > maxListed {
		texts = append(texts, fmt.Sprintf("and %d more", len(items)-maxListed))
	}
	return strings.Join(texts, ", ")
}

package main

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/nerode/nerode/automata"
)

// A tableDifference is the result of diff when one side is a semiautomaton.
type tableDifference struct {
	difference
	StatesOnlyInA []string        `json:"states_only_in_a,omitempty"`
	StatesOnlyInB []string        `json:"states_only_in_b,omitempty"`
	Conflicts     []twoSuccessors `json:"conflicts,omitempty"`
	Unresolved    []twoSuccessors `json:"unresolved,omitempty"`
}

// twoSuccessors says where one transition leads on each side: nil where it is unresolved.
type twoSuccessors struct {
	State  string  `json:"state"`
	Symbol string  `json:"symbol"`
	A      *string `json:"a"`
	B      *string `json:"b"`
}

// diffTables compares two automata, of which at least one is a semiautomaton, by the
// names of their states.
func (c *comparing) diffTables(paths []string, a, b automata.Automaton) error {
	first, err := tableOf(a)
	if err != nil {
		return fmt.Errorf("%s: %w", paths[0], err)
	}
	second, err := tableOf(b)
	if err != nil {
		return fmt.Errorf("%s: %w", paths[1], err)
	}
	alignedA, alignedB, err := automata.Align(first, second)
	if err != nil {
		return err
	}
	first = alignedA.(*automata.Machine)
	second = alignedB.(*automata.Machine)
	found, err := automata.CompareTables(first, second)
	if err != nil {
		return err
	}
	d := tableDifference{
		difference:    difference{Equivalent: found.Same(), OnlyInA: onlyIn(a, b), OnlyInB: onlyIn(b, a)},
		StatesOnlyInA: stateNames(first, found.OnlyInA),
		StatesOnlyInB: stateNames(second, found.OnlyInB),
		Conflicts:     successors(first, second, found.Conflicts),
		Unresolved:    successors(first, second, found.Unresolved),
	}
	if *c.asJSON {
		err = printJSON(c.cmd, d)
	} else {
		d.noteSymbols(c.cmd, paths)
		err = d.print(c.cmd.OutOrStdout(), sideName(paths[0], a), sideName(paths[1], b))
	}
	if err != nil || d.Equivalent {
		return err
	}
	c.out.MarkedStates = found.OnlyInA
	for _, pair := range slices.Concat(found.Conflicts, found.Unresolved) {
		c.out.MarkedTransitions = append(c.out.MarkedTransitions, pair.A)
	}
	return c.drawDifference(first)
}

// tableOf returns a semiautomaton as it is, and of another machine its closed component.
func tableOf(a automata.Automaton) (*automata.Machine, error) {
	m, isMachine := a.(*automata.Machine)
	switch {
	case !isMachine:
		return nil, errors.New("a multiplicity automaton has no transition table to compare with a semiautomaton")
	case m.Kind() == automata.Semiautomaton:
		return m, nil
	}
	return m.RecurrentPart()
}

// sideName says what [tableOf] takes of the automaton in a file.
func sideName(path string, a automata.Automaton) string {
	if a.Kind() == automata.Semiautomaton {
		return path
	}
	return path + " (closed component)"
}

func stateNames(m *automata.Machine, states []int) []string {
	var names []string
	for _, q := range states {
		names = append(names, m.Name(q))
	}
	return names
}

func successors(a, b *automata.Machine, pairs []automata.TransitionPair) []twoSuccessors {
	successor := func(m *automata.Machine, t automata.Transition) *string {
		to := m.Next(t.State, t.Symbol)
		if to == automata.None {
			return nil
		}
		return new(m.Name(to))
	}
	var list []twoSuccessors
	for _, pair := range pairs {
		list = append(list, twoSuccessors{
			State:  a.Name(pair.A.State),
			Symbol: a.Alphabet().Name(pair.A.Symbol),
			A:      successor(a, pair.A),
			B:      successor(b, pair.B),
		})
	}
	return list
}

func (d tableDifference) print(w io.Writer, nameOfA, nameOfB string) error {
	out := newTable(w)
	if d.Equivalent {
		fmt.Fprintln(out, "equivalent")
		return out.Flush()
	}
	fmt.Fprintln(out, "different")
	printStates(out, "states only in "+nameOfA, d.StatesOnlyInA)
	printStates(out, "states only in "+nameOfB, d.StatesOnlyInB)
	printTransitions(out, "transitions that lead to different states", nameOfA, nameOfB, d.Conflicts)
	printTransitions(out, "unresolved transitions", nameOfA, nameOfB, d.Unresolved)
	return out.Flush()
}

func printStates(out io.Writer, title string, names []string) {
	printList(out, title, "", names, quoteName)
}

func printTransitions(out io.Writer, title, nameOfA, nameOfB string, list []twoSuccessors) {
	successor := func(name *string) string {
		if name == nil {
			return "(unresolved)"
		}
		return quoteName(*name)
	}
	header := fmt.Sprintf("  state\tsymbol\t%s\t%s\n", nameOfA, nameOfB)
	printList(out, title, header, list, func(t twoSuccessors) string {
		cells := []string{quoteName(t.State), quoteName(t.Symbol), successor(t.A), successor(t.B)}
		return strings.Join(cells, "\t")
	})
}

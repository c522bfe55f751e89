package automata

import (
	"context"
	"errors"
	"fmt"
	"slices"
)

// Minimize returns the smallest automaton with the values of a, in a canonical
// form: automata of one kind and alphabet that have the same values give
// identical results.
//
// A machine's states are numbered breadth first from the start, and named by
// their numbers. The result for a DFA is complete. That for a partial Moore or
// Mealy machine is undefined on the same words. Over R the result is that of
// [Real.Reduce] at [DefaultTolerance], which is not canonical.
func Minimize(ctx context.Context, a Automaton) (Automaton, error) {
	if isNil(a) {
		return nil, errors.New("cannot minimise a nil automaton")
	}
	var (
		minimal Automaton
		err     error
	)
	switch a := a.(type) {
	case *Machine:
		minimal, err = a.minimize(ctx)
	case *Weighted:
		minimal, err = a.minimize(ctx)
	case *Real:
		minimal, err = a.Reduce(ctx, DefaultTolerance)
	default:
		err = fmt.Errorf("cannot minimise a %T", a)
	}
	if err != nil {
		return nil, err
	}
	return minimal, nil
}

func (m *Machine) minimize(ctx context.Context) (*Machine, error) {
	switch m.kind {
	case Semiautomaton:
		return nil, errors.New("a semiautomaton has no start and no outputs, so it cannot be minimised")
	case DFA:
		m = m.withSink()
	}
	own := make([]int32, m.states)
	for q := range own {
		own[q] = int32(q)
	}
	reachable := m.quotient(own)
	class, err := reachable.withSink().equivalenceClasses(ctx)
	if err != nil {
		return nil, err
	}
	return reachable.quotient(class), nil
}

// quotient merges the states q that have the same class[q], and drops what is
// unreachable. States and outputs are numbered in the order that they are met.
func (m *Machine) quotient(class []int32) *Machine {
	number := slices.Repeat([]int32{None}, len(class))
	number[class[m.start]] = 0
	representatives := append(make([]int32, 0, m.states), int32(m.start))
	next := make([]int32, 0, len(m.next))
	labels := make([]int32, 0, len(m.labels))
	for i := 0; i < len(representatives); i++ {
		q := int(representatives[i])
		labels = append(labels, m.labelsOf(q)...)
		for _, to := range m.next[q*m.symbols : (q+1)*m.symbols] {
			if to == None {
				next = append(next, None)
				continue
			}
			if number[class[to]] == None {
				number[class[to]] = int32(len(representatives))
				representatives = append(representatives, to)
			}
			next = append(next, number[class[to]])
		}
	}
	result := &Machine{
		kind: m.kind, alphabet: m.alphabet, states: len(representatives), symbols: m.symbols,
		next: next, labels: labels,
	}
	if m.kind != DFA {
		result.outputs = renumberOutputs(labels, m.outputs)
	}
	return result
}

// renumberOutputs rewrites labels, which index outputs, to index the list that
// it returns: the outputs in use, in order of first use.
func renumberOutputs(labels []int32, outputs []string) (used []string) {
	number := slices.Repeat([]int32{None}, len(outputs))
	for i, label := range labels {
		if label == None {
			continue
		}
		if number[label] == None {
			number[label] = int32(len(used))
			used = append(used, outputs[label])
		}
		labels[i] = number[label]
	}
	return used
}

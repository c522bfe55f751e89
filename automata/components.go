package automata

import (
	"math"
	"slices"
)

// ClosedComponents returns the sets of states that reach one another and nothing
// else. Each is sorted, and they are in order of their first states. It is
// Tarjan's algorithm without recursion, in linear time and memory.
func (m *Machine) ClosedComponents() [][]int {
	s := componentSearch{m: m, order: make([]int32, m.states)}
	for root := range int32(m.states) {
		if s.order[root] == undiscovered {
			s.enter(root)
		}
		for len(s.path) > 0 {
			top := &s.path[len(s.path)-1]
			if int(top.symbol) < m.symbols {
				s.followEdge(top)
			} else {
				s.leave()
			}
		}
	}
	slices.SortFunc(s.closed, func(a, b []int) int { return a[0] - b[0] })
	return s.closed
}

// A componentSearch is the depth-first search of Tarjan's algorithm.
type componentSearch struct {
	m          *Machine
	order      []int32 // of each state's discovery, from 1
	discovered int32
	open       []int // the states discovered whose component is not yet complete
	path       []searchFrame
	closed     [][]int
}

// These are the orders of a state before it is discovered, and once its component is complete.
const (
	undiscovered = 0
	finished     = math.MaxInt32
)

type searchFrame struct {
	state  int32
	symbol int32 // of the next edge to follow
	low    int32 // the least order that an edge reaches from the state or below
	leaks  bool  // an edge leaves the component from the state or below
}

func (s *componentSearch) enter(q int32) {
	s.discovered++
	s.order[q] = s.discovered
	s.open = append(s.open, int(q))
	s.path = append(s.path, searchFrame{state: q, low: s.discovered})
}

func (s *componentSearch) followEdge(top *searchFrame) {
	to := s.m.Next(int(top.state), int(top.symbol))
	top.symbol++
	switch {
	case to == None:
	case s.order[to] == undiscovered:
		s.enter(int32(to))
	case s.order[to] == finished:
		top.leaks = true
	default:
		top.low = min(top.low, s.order[to])
	}
}

// leave steps back from the last state of the path, all of whose edges have been followed.
func (s *componentSearch) leave() {
	left := s.path[len(s.path)-1]
	s.path = s.path[:len(s.path)-1]
	isRoot := left.low == s.order[left.state]
	if isRoot {
		component := s.popComponent(int(left.state))
		if !left.leaks {
			s.closed = append(s.closed, slices.Sorted(slices.Values(component)))
		}
	}
	if len(s.path) > 0 {
		parent := &s.path[len(s.path)-1]
		parent.low = min(parent.low, left.low)
		parent.leaks = parent.leaks || left.leaks || isRoot
	}
}

// popComponent finishes the open states from root on. The result is valid until the next enter.
func (s *componentSearch) popComponent(root int) []int {
	first := len(s.open) - 1
	for s.open[first] != root {
		first--
	}
	component := s.open[first:]
	s.open = s.open[:first]
	for _, q := range component {
		s.order[q] = finished
	}
	return component
}

// Transitions returns the number of transitions that are not missing.
func (m *Machine) Transitions() (count int) {
	for _, to := range m.next {
		if to != None {
			count++
		}
	}
	return count
}

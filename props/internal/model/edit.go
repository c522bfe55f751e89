package model

import (
	"slices"

	"github.com/nerode/nerode/automata"
)

// UpTo returns the indices below n.
func UpTo(n int) []int {
	indices := make([]int, n)
	for i := range indices {
		indices[i] = i
	}
	return indices
}

// Select returns the items at these indices, or nil if items is nil.
func Select[T any](items []T, indices []int) []T {
	if items == nil {
		return nil
	}
	selected := make([]T, len(indices))
	for i, index := range indices {
		selected[i] = items[index]
	}
	return selected
}

// Clone returns a copy that shares no state with m.
func (m Model) Clone() Model { return m.WithStates(UpTo(len(m.States)), nil) }

// WithStates returns a copy with these states, in this order. A transition to a
// state that is left out goes where redirect says, and a weight is dropped.
func (m Model) WithStates(kept []int, redirect func(from, to int) int) Model {
	number := slices.Repeat([]int{automata.None}, len(m.States))
	for i, q := range slices.Backward(kept) {
		number[q] = i
	}
	c := m
	c.Names = Select(m.Names, kept)
	c.States = Select(m.States, kept)
	if len(kept) > 0 {
		c.Start = max(number[m.Start], 0)
	}
	for i := range c.States {
		state := &c.States[i]
		state.Next = slices.Clone(state.Next)
		state.Outputs = slices.Clone(state.Outputs)
		state.Rows = slices.Clone(state.Rows)
		for symbol, to := range state.Next {
			if to == automata.None {
				continue
			}
			if number[to] == automata.None {
				to = redirect(kept[i], to)
			}
			state.Next[symbol] = number[to]
		}
		for symbol, row := range state.Rows {
			state.Rows[symbol] = Select(row, kept)
		}
	}
	return c
}

// Merged returns a copy without state q, whose place state p takes.
func (m Model) Merged(q, p int) Model {
	if m.Start == q {
		m.Start = p
	}
	others := slices.Delete(UpTo(len(m.States)), q, q+1)
	return m.WithStates(others, func(_, _ int) int { return p })
}

// WithSymbols returns a copy with these symbols, in this order.
func (m Model) WithSymbols(kept []int) Model {
	c := m.Clone()
	c.Symbols = Select(m.Symbols, kept)
	for q := range c.States {
		state := &c.States[q]
		state.Next = Select(state.Next, kept)
		state.Outputs = Select(state.Outputs, kept)
		state.Rows = Select(state.Rows, kept)
	}
	return c
}

// RenameOutputs numbers the outputs of Moore or Mealy machines in order of first use,
// and gives each the name for its number.
func RenameOutputs(name func(int) string, models ...Model) {
	numbers := map[string]int{}
	for _, m := range models {
		if m.Kind == automata.DFA {
			continue
		}
		for _, label := range m.Labels() {
			if _, known := numbers[*label]; !known {
				numbers[*label] = len(numbers)
			}
			*label = name(numbers[*label])
		}
	}
}

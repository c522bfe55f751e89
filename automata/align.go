package automata

import (
	"fmt"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/nerode/nerode/automata/field"
)

// Over returns a with its symbols in the order of another alphabet, matched by
// name. That alphabet must have all of a's symbols. Those that only it has get
// missing transitions, or weight zero.
func Over(a Automaton, alphabet Alphabet) (Automaton, error) {
	if a.Alphabet().Equal(alphabet) {
		return a, nil
	}
	position, err := alphabet.Word(a.Alphabet().names...)
	if err != nil {
		return nil, err
	}
	switch a := a.(type) {
	case *Machine:
		if err := checkSize(a.kind, a.states, alphabet.Len()); err != nil {
			return nil, err
		}
		return a.over(alphabet, position), nil
	case *Weighted:
		return a.over(alphabet, position), nil
	case *Real:
		return a.over(alphabet, position), nil
	}
	return nil, fmt.Errorf("cannot change the alphabet of a %T", a)
}

// over returns m with each symbol at the given position of a wider alphabet.
func (m *Machine) over(alphabet Alphabet, position Word) *Machine {
	wider := *m
	wider.alphabet = alphabet
	wider.symbols = alphabet.Len()
	spread := func(entries []int32) []int32 {
		table := slices.Repeat([]int32{None}, wider.states*wider.symbols)
		for i, entry := range entries {
			q, symbol := i/m.symbols, i%m.symbols
			table[q*wider.symbols+position[symbol]] = entry
		}
		return table
	}
	wider.next = spread(m.next)
	if m.kind == Mealy {
		wider.labels = spread(m.labels)
	}
	return &wider
}

// over returns a with each symbol at the given position of a wider alphabet.
func (a *Weighted) over(alphabet Alphabet, position Word) *Weighted {
	w := a.w
	w.Alphabet = alphabet
	zero := make([]field.Vector, w.Dimension)
	w.Matrices = slices.Repeat([][]field.Vector{zero}, alphabet.Len())
	for symbol, rows := range a.w.Matrices {
		w.Matrices[position[symbol]] = rows
	}
	return &Weighted{w}
}

// over returns a with each symbol at the given position of a wider alphabet.
func (a *Real) over(alphabet Alphabet, position Word) *Real {
	w := a.w
	w.Alphabet = alphabet
	if n := a.Size(); n > 0 {
		w.Matrices = slices.Repeat([]*mat.Dense{mat.NewDense(n, n, nil)}, alphabet.Len())
	}
	for symbol, m := range a.w.Matrices {
		w.Matrices[position[symbol]] = m
	}
	return &Real{w: w}
}

// Align puts two automata on common ground for [Distinguish]. Both get the
// symbols of both, a's first. A DFA beside a multiplicity automaton becomes one
// over the same field, and a Moore machine beside a Mealy machine becomes one
// that gives the output of each state entered. Beside a [Real], a DFA or an
// automaton over Q is rounded to one.
func Align(a, b Automaton) (Automaton, Automaton, error) {
	names := a.Alphabet().Names()
	for _, name := range b.Alphabet().names {
		if _, shared := a.Alphabet().Symbol(name); !shared {
			names = append(names, name)
		}
	}
	alphabet, err := NewAlphabet(names...)
	if err != nil {
		return nil, nil, err
	}
	a, err = alignWith(a, b, alphabet)
	if err != nil {
		return nil, nil, err
	}
	b, err = alignWith(b, a, alphabet)
	if err != nil {
		return nil, nil, err
	}
	return a, b, nil
}

func alignWith(a, other Automaton, alphabet Alphabet) (Automaton, error) {
	a, err := asKindOf(a, other)
	if err != nil {
		return nil, err
	}
	return Over(a, alphabet)
}

func asKindOf(a, other Automaton) (Automaton, error) {
	if _, ok := other.(*Real); ok && (a.Kind() == DFA || a.Kind() == Multiplicity) {
		return AsReal(a)
	}
	m, ok := a.(*Machine)
	if !ok {
		return a, nil
	}
	if w, ok := other.(*Weighted); ok && m.kind == DFA {
		return m.Weighted(w.Field())
	}
	if m.kind != Moore || other.Kind() != Mealy {
		return a, nil
	}
	outputs := make([]string, len(m.next))
	for i, to := range m.next {
		if to != None {
			outputs[i] = m.StateOutput(int(to))
		}
	}
	return NewMealy(m.Table(), outputs)
}

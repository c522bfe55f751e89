package automata

import (
	"fmt"
	"slices"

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
		m := *a
		m.alphabet, m.symbols = alphabet, alphabet.Len()
		spread := func(entries []int32) []int32 {
			table := slices.Repeat([]int32{None}, m.states*m.symbols)
			for i, entry := range entries {
				table[i/a.symbols*m.symbols+position[i%a.symbols]] = entry
			}
			return table
		}
		m.next = spread(a.next)
		if m.kind == Mealy {
			m.labels = spread(a.labels)
		}
		return &m, nil
	case *Weighted:
		w := a.w
		w.Alphabet, w.Matrices = alphabet, slices.Repeat([][]field.Vector{make([]field.Vector, w.Dimension)}, alphabet.Len())
		for symbol, rows := range a.w.Matrices {
			w.Matrices[position[symbol]] = rows
		}
		return &Weighted{w}, nil
	case *Real:
		return a.over(alphabet, position), nil
	}
	return nil, fmt.Errorf("cannot change the alphabet of a %T", a)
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
	pair := [2]Automaton{a, b}
	for i := 0; i < len(pair) && err == nil; i++ {
		if pair[i], err = asKindOf(pair[i], pair[1-i]); err == nil {
			pair[i], err = Over(pair[i], alphabet)
		}
	}
	return pair[0], pair[1], err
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

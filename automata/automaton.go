// Package automata holds finite automata and the algorithms on them.
//
// There are three types. A [Machine] is deterministic: a DFA, a Moore or Mealy
// machine, or a bare transition table. A [Weighted] is a multiplicity automaton
// over an exact field, and a [Real] is one in floating point. Each is an
// [Automaton], a function from words to values, which [Distinguish] compares and
// [Minimize] reduces.
//
// Automata and alphabets are immutable and safe for concurrent use.
// Constructors validate and copy what they are given. Accessors that take a
// state or a symbol index like a slice does: the index must be in range.
package automata

import (
	"fmt"
	"strings"
)

// An Automaton computes a value for every word over its alphabet. It is a
// *[Machine], a *[Weighted] or a *[Real].
type Automaton interface {
	Kind() Kind
	Alphabet() Alphabet
	// Size is the number of states, or the dimension.
	Size() int
	// Value evaluates a word. It fails if the word has a symbol outside the
	// alphabet, or if the automaton is a semiautomaton, which has no outputs.
	Value(Word) (Value, error)
}

// A Kind says what an automaton computes.
type Kind uint8

// The kinds of automaton. The zero Kind is none of them.
const (
	DFA           Kind = iota + 1 // accepts or rejects a word
	Moore                         // gives the output of the state reached
	Mealy                         // gives one output for each symbol
	Multiplicity                  // gives an element of a field
	Semiautomaton                 // has transitions but no start and no outputs
)

// ParseKind reads a kind's name, in either letter case.
func ParseKind(name string) (Kind, error) {
	for k := DFA; k <= Semiautomaton; k++ {
		if strings.EqualFold(name, k.String()) {
			return k, nil
		}
	}
	return 0, fmt.Errorf("unknown kind %q: want dfa, moore, mealy, multiplicity or semiautomaton", name)
}

// String returns the name that files and commands use for k.
func (k Kind) String() string {
	if k < DFA || k > Semiautomaton {
		return fmt.Sprintf("Kind(%d)", uint8(k))
	}
	return [...]string{"dfa", "moore", "mealy", "multiplicity", "semiautomaton"}[k-DFA]
}

// MarshalText returns k's name.
func (k Kind) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// UnmarshalText sets k from its name.
func (k *Kind) UnmarshalText(name []byte) (err error) {
	*k, err = ParseKind(string(name))
	return err
}

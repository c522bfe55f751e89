package formats

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/formats/internal/dot"
)

// A move is one symbol of an edge.
type move struct {
	automata.Move
	output string
	offset int
}

// A sketch is a machine that has yet to be found deterministic.
type sketch struct {
	kind      automata.Kind
	names     []string
	offsets   []int // of the states in the source
	starts    []int
	accepting []bool
	outputs   []string // of a Moore machine's states
	symbols   []string
	index     map[string]int
	moves     []move
}

// symbol returns the index of a symbol, which it adds if that is new.
func (s *sketch) symbol(name string) int {
	a, known := s.index[name]
	if !known {
		if s.index == nil {
			s.index = map[string]int{}
		}
		a = len(s.symbols)
		s.symbols = append(s.symbols, strings.Clone(name))
		s.index[name] = a
	}
	return a
}

func (s *sketch) add(e dot.Edge, symbol int, output string) {
	s.moves = append(s.moves, move{automata.Move{From: e.From, Symbol: symbol, To: e.To}, output, e.Offset})
}

// A nondeterminism is an error that [ReadOptions] Determinize cures in a DFA.
type nondeterminism struct{ error }

func (n nondeterminism) Unwrap() error { return n.error }

func (s *sketch) nondeterministic(offset int, cause string) error {
	what := "a nondeterministic " + s.kind.String() + " machine, which Nerode does not support"
	if s.kind == automata.DFA {
		what = "an NFA (nondeterministic), which --determinize turns into a DFA"
	}
	return nondeterminism{problemAt(offset, "%s: this is %s", cause, what)}
}

// build returns the sketch's machine, by the subset construction if it is an NFA and may have that.
func (s *sketch) build(ctx context.Context, determinize bool) (*automata.Machine, error) {
	m, err := s.machine()
	if !determinize || s.kind != automata.DFA || !errors.As(err, new(nondeterminism)) {
		return m, err
	}
	alphabet, err := automata.NewAlphabet(s.symbols...)
	if err != nil {
		return nil, err
	}
	nfa := automata.NFA{Alphabet: alphabet, Starts: s.starts, Accepting: s.accepting}
	for _, m := range s.moves {
		nfa.Moves = append(nfa.Moves, m.Move)
	}
	return automata.Determinize(ctx, nfa, maxDeterminized)
}

// machine returns the sketch's machine, or says where it is not deterministic.
func (s *sketch) machine() (*automata.Machine, error) {
	alphabet, err := automata.NewAlphabet(s.symbols...)
	if err != nil {
		return nil, err
	}
	if err := checkTable(len(s.names), len(s.symbols)); err != nil {
		return nil, err
	}
	if len(s.starts) > 1 {
		const format = "both %q and %q are starts (--start chooses one)"
		cause := fmt.Sprintf(format, s.names[s.starts[0]], s.names[s.starts[1]])
		return nil, s.nondeterministic(s.offsets[s.starts[1]], cause)
	}
	next, edgeOutputs, err := s.transitions()
	if err != nil {
		return nil, err
	}
	t := automata.Table{Alphabet: alphabet, States: len(s.names), Names: s.names, Start: s.starts[0], Next: next}
	switch s.kind {
	case automata.DFA:
		return automata.NewDFA(t, s.accepting)
	case automata.Moore:
		return automata.NewMoore(t, s.outputs)
	case automata.Mealy:
		return automata.NewMealy(t, edgeOutputs)
	}
	return automata.NewSemiautomaton(t)
}

// transitions returns the target for each state and symbol, and in a Mealy machine the output.
func (s *sketch) transitions() (next []int, outputs []string, err error) {
	next = slices.Repeat([]int{automata.None}, len(s.names)*len(s.symbols))
	isMealy := s.kind == automata.Mealy
	if isMealy {
		outputs = make([]string, len(next))
	}
	for _, m := range s.moves {
		if m.Symbol == automata.None {
			return nil, nil, s.nondeterministic(m.offset, fmt.Sprintf("state %q has an ε-edge", s.names[m.From]))
		}
		i := m.From*len(s.symbols) + m.Symbol
		differs := next[i] != m.To || isMealy && outputs[i] != m.output
		if next[i] != automata.None && differs {
			cause := fmt.Sprintf("state %q has two transitions on %q", s.names[m.From], s.symbols[m.Symbol])
			return nil, nil, s.nondeterministic(m.offset, cause)
		}
		next[i] = m.To
		if isMealy {
			outputs[i] = m.output
		}
	}
	return next, outputs, nil
}

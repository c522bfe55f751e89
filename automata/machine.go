package automata

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
)

// None stands for a missing transition, and for a semiautomaton's start.
const None = -1

// A Table describes the states and transitions of a [Machine].
type Table struct {
	Alphabet Alphabet
	// States is the number of states.
	States int
	// Names holds a distinct name for each state. If it is nil, a state's name
	// is its index.
	Names []string
	// Start is the first state. A semiautomaton ignores it.
	Start int
	// Next[q*Alphabet.Len()+a] is the state after symbol a from state q, or None.
	Next []int
}

// A Machine is a deterministic automaton: a DFA, a Moore or Mealy machine, or a
// semiautomaton. It may be partial. After a missing transition a DFA rejects,
// and the value of a Moore or Mealy machine is not [Value.Defined].
type Machine struct {
	kind     Kind
	alphabet Alphabet
	states   int
	symbols  int
	names    []string // nil when names are indices
	start    int
	next     []int32
	// labels has one entry for each state of a DFA (1 accepts, 0 rejects) or a
	// Moore machine, and for each transition of a Mealy machine (None if it is
	// missing). Those of Moore and Mealy machines index outputs.
	labels  []int32
	outputs []string // distinct
}

// NewDFA returns the DFA that accepts in the states q with accepting[q].
func NewDFA(t Table, accepting []bool) (*Machine, error) {
	m, err := newMachine(DFA, t)
	if err != nil {
		return nil, err
	}
	if len(accepting) != m.states {
		return nil, fmt.Errorf("%d states need as many accepting flags, not %d", m.states, len(accepting))
	}
	m.labels = make([]int32, m.states)
	for q, accepts := range accepting {
		if accepts {
			m.labels[q] = 1
		}
	}
	return m, nil
}

// NewMoore returns the Moore machine that gives outputs[q] in state q.
func NewMoore(t Table, outputs []string) (*Machine, error) {
	return newTransducer(Moore, t, outputs)
}

// NewMealy returns the Mealy machine that gives outputs[i] on the transition
// t.Next[i]. The output of a missing transition is ignored.
func NewMealy(t Table, outputs []string) (*Machine, error) {
	return newTransducer(Mealy, t, outputs)
}

// NewSemiautomaton returns a machine with transitions only. It is the one kind
// that may have no states.
func NewSemiautomaton(t Table) (*Machine, error) {
	t.Start = None
	return newMachine(Semiautomaton, t)
}

func newTransducer(kind Kind, t Table, outputs []string) (*Machine, error) {
	var distinct []string
	numbers := make([]int32, len(outputs))
	index := map[string]int32{}
	for i, output := range outputs {
		number, known := index[output]
		if !known {
			number = int32(len(distinct))
			index[output] = number
			distinct = append(distinct, output)
		}
		numbers[i] = number
	}
	return NewNumbered(kind, t, distinct, numbers)
}

// NewNumbered is [NewMoore] or [NewMealy], where each output is given by its index in a list of
// distinct ones. That is much faster for a caller that builds many large machines.
func NewNumbered[N ~int32](kind Kind, t Table, outputs []string, numbers []N) (*Machine, error) {
	m, err := newMachine(kind, t)
	switch {
	case kind != Moore && kind != Mealy:
		return nil, fmt.Errorf("a %s has no outputs", kind)
	case err != nil:
		return nil, err
	case kind == Moore && len(numbers) != t.States:
		return nil, fmt.Errorf("%d states need as many outputs, not %d", t.States, len(numbers))
	case kind == Mealy && len(numbers) != len(t.Next):
		return nil, fmt.Errorf("%d transitions need as many outputs, not %d", len(t.Next), len(numbers))
	}
	// The machine keeps only the outputs that it gives, in the order of their first use.
	m.labels = make([]int32, len(numbers))
	labels := slices.Repeat([]int32{None}, len(outputs))
	for i, number := range numbers {
		if kind == Mealy && m.next[i] == None {
			m.labels[i] = None
			continue
		}
		if number < 0 || int(number) >= len(outputs) {
			return nil, fmt.Errorf("output %d is not one of the %d listed", number, len(outputs))
		}
		if labels[number] == None {
			labels[number] = int32(len(m.outputs))
			m.outputs = append(m.outputs, outputs[number])
		}
		m.labels[i] = labels[number]
	}
	if _, err := indexNames("output", m.outputs); err != nil {
		return nil, err
	}
	return m, nil
}

func newMachine(kind Kind, t Table) (*Machine, error) {
	n, s := t.States, t.Alphabet.Len()
	if err := checkSize(kind, n, s); err != nil {
		return nil, err
	}
	switch {
	case len(t.Next) != n*s:
		return nil, fmt.Errorf("%d states and %d symbols need %d transitions, not %d", n, s, n*s, len(t.Next))
	case t.Names != nil && len(t.Names) != n:
		return nil, fmt.Errorf("%d states need as many names, not %d", n, len(t.Names))
	case kind != Semiautomaton && (t.Start < 0 || t.Start >= n):
		return nil, fmt.Errorf("start state %d is not one of the %d states", t.Start, n)
	}
	m := &Machine{kind: kind, alphabet: t.Alphabet, states: n, symbols: s, start: t.Start, next: make([]int32, n*s)}
	if !areIndices(t.Names) {
		if _, err := indexNames("state", t.Names); err != nil {
			return nil, err
		}
		m.names = slices.Clone(t.Names)
	}
	for i, to := range t.Next {
		if to < None || to >= n {
			return nil, fmt.Errorf("symbol %q leads from state %d to %d, which is not one of the %d states",
				t.Alphabet.Name(i%s), i/s, to, n)
		}
		m.next[i] = int32(to)
	}
	return m, nil
}

func checkSize(kind Kind, n, s int) error {
	switch {
	case n < 0 || n == 0 && kind != Semiautomaton:
		return fmt.Errorf("a %s machine cannot have %d states", kind, n)
	case n >= math.MaxInt32/max(s, 1):
		return fmt.Errorf("%d states and %d symbols pass the limit of 2^31 transitions", n, s)
	}
	return nil
}

func areIndices(names []string) bool {
	var digits [20]byte
	for q, name := range names {
		if name != string(strconv.AppendInt(digits[:0], int64(q), 10)) {
			return false
		}
	}
	return true
}

// Kind returns DFA, Moore, Mealy or Semiautomaton.
func (m *Machine) Kind() Kind { return m.kind }

// Alphabet returns the machine's input symbols.
func (m *Machine) Alphabet() Alphabet { return m.alphabet }

// Size returns the number of states.
func (m *Machine) Size() int { return m.states }

// Start returns the first state, or None for a semiautomaton.
func (m *Machine) Start() int { return m.start }

// Name returns the name of state q.
func (m *Machine) Name(q int) string {
	if m.names == nil {
		return strconv.Itoa(q)
	}
	return m.names[q]
}

// Next returns the state after a symbol from state q, or None.
func (m *Machine) Next(q, symbol int) int { return int(m.next[q*m.symbols+symbol]) }

// Reach returns the state after w from state q, or None.
func (m *Machine) Reach(q int, w Word) int {
	for _, symbol := range w {
		if q == None {
			break
		}
		q = m.Next(q, symbol)
	}
	return q
}

// IsComplete reports whether no transition is missing.
func (m *Machine) IsComplete() bool { return !slices.Contains(m.next, None) }

// Accepts reports whether q is an accepting state of a DFA.
func (m *Machine) Accepts(q int) bool { return m.kind == DFA && q != None && m.labels[q] == 1 }

// StateOutput returns a Moore machine's output in state q, and "" for other kinds.
func (m *Machine) StateOutput(q int) string {
	if m.kind != Moore {
		return ""
	}
	return m.outputs[m.labels[q]]
}

// EdgeOutput returns a Mealy machine's output on a symbol from state q, and ""
// for a missing transition or another kind.
func (m *Machine) EdgeOutput(q, symbol int) string {
	if m.kind != Mealy || m.Next(q, symbol) == None {
		return ""
	}
	return m.outputs[m.labels[q*m.symbols+symbol]]
}

// Table returns a copy of the machine's states and transitions.
func (m *Machine) Table() Table {
	t := Table{
		Alphabet: m.alphabet,
		States:   m.states,
		Names:    slices.Clone(m.names),
		Start:    m.start,
		Next:     make([]int, len(m.next)),
	}
	for i, to := range m.next {
		t.Next[i] = int(to)
	}
	return t
}

// Value evaluates w from the start state.
func (m *Machine) Value(w Word) (Value, error) {
	if m.kind == Semiautomaton {
		return Value{}, errors.New("a semiautomaton has no start and no outputs, so words have no value")
	}
	if err := m.alphabet.Check(w); err != nil {
		return Value{}, err
	}
	return m.ValueFrom(m.start, w), nil
}

// ValueFrom evaluates w as if q, which may be None, were the start state.
func (m *Machine) ValueFrom(q int, w Word) Value {
	if m.kind == Mealy {
		outputs, _ := m.AppendOutputs(make([]string, 0, len(w)), q, w)
		return Value{kind: Mealy, outputs: outputs, partial: len(outputs) < len(w)}
	}
	q = m.Reach(q, w)
	switch {
	case m.kind == DFA:
		return DFAValue(m.Accepts(q))
	case m.kind == Moore && q != None:
		return Value{kind: Moore, outputs: m.outputs[m.labels[q]:][:1]}
	}
	return Value{kind: m.kind, partial: true}
}

// AppendOutputs appends a Mealy machine's outputs on w from state q, as far as it has
// transitions. It also returns the state reached, or None.
func (m *Machine) AppendOutputs(outputs []string, q int, w Word) ([]string, int) {
	for _, symbol := range w {
		if q == None || m.Next(q, symbol) == None {
			return outputs, None
		}
		transition := q*m.symbols + symbol
		outputs = append(outputs, m.outputs[m.labels[transition]])
		q = int(m.next[transition])
	}
	return outputs, q
}

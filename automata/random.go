package automata

import (
	"fmt"
	"math/rand/v2"
	"strconv"
)

// RandomMachine returns a complete machine whose transitions, accepting states
// and outputs are all uniform and independent. Its start is state 0. Like most
// such machines, it is likely to have unreachable and equivalent states.
//
// A Moore or Mealy machine draws from the given number of outputs, named 0, 1,
// 2 and so on. Other kinds ignore that number.
func RandomMachine(rng *rand.Rand, kind Kind, alphabet Alphabet, states, outputs int) (*Machine, error) {
	if err := checkSize(kind, states, alphabet.Len()); err != nil {
		return nil, err
	}
	if (kind == Moore || kind == Mealy) && outputs < 1 {
		return nil, fmt.Errorf("a %s machine needs at least one output, not %d", kind, outputs)
	}
	next := draw(states*alphabet.Len(), func() int { return rng.IntN(states) })
	t := Table{Alphabet: alphabet, States: states, Next: next}
	output := func() string { return strconv.Itoa(rng.IntN(outputs)) }
	switch kind {
	case DFA:
		return NewDFA(t, draw(states, func() bool { return rng.IntN(2) == 1 }))
	case Moore:
		return NewMoore(t, draw(states, output))
	case Mealy:
		return NewMealy(t, draw(len(t.Next), output))
	case Semiautomaton:
		return NewSemiautomaton(t)
	}
	return nil, fmt.Errorf("%s is not a kind of deterministic machine", kind)
}

func draw[T any](n int, one func() T) []T {
	drawn := make([]T, n)
	for i := range drawn {
		drawn[i] = one()
	}
	return drawn
}

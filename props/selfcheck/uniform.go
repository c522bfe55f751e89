package selfcheck

import (
	"fmt"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/props"
)

// The claims that hold with high probability are asymptotic. From this size on they miss
// seldom enough.
const (
	minUniformStates  = 64
	minUniformSymbols = 2
)

// onMostUniformDFAs decides a claim that holds with high probability on uniform DFAs as
// large as the target. It fails only if the claim does on every draw, so one that misses
// with chance p raises false alarms with chance p^draws.
func onMostUniformDFAs(target automata.Automaton, seed uint64, draws int, claim func(*automata.Machine) error) error {
	states, symbols := target.Size(), target.Alphabet().Len()
	if states < minUniformStates || symbols < minUniformSymbols {
		return props.ErrOutside
	}
	var err error
	for i := range draws {
		err = claim(props.UniformDFAs(states, symbols).Example(int(seed) + i))
		if err == nil {
			return nil
		}
	}
	return fmt.Errorf("on each uniform DFA of this size, %d in all, %w", draws, err)
}

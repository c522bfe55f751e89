package props_test

import (
	"testing"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners/lstar"
	"github.com/nerode/nerode/props"
)

func TestLearner(t *testing.T) {
	learn := lstar.Learn // your func(context.Context, learners.Teacher) (automata.Automaton, error)
	props.Test(t, props.Learner("mine", learn, automata.DFA), props.Options{})
}

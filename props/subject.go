package props

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/protocol"
	"github.com/nerode/nerode/props/internal/active"
	"github.com/nerode/nerode/props/internal/component"
	"github.com/nerode/nerode/props/internal/distribution"
	"github.com/nerode/nerode/props/internal/passive"
	"github.com/nerode/nerode/props/internal/statistical"
)

// A Subject is something to check, with its properties and the source of its cases.
// The functions that change one return a copy.
type Subject struct {
	name     string
	family   binding
	defaults Options
	// role is the part that the subject would play in another process.
	role protocol.Role
	// command starts a subject in another process, and restart ends its processes.
	command string
	restart func()
	// err is a mistake in making the subject. Every runner reports it.
	err error
}

// Name returns the name under which s is reported.
func (s Subject) Name() string { return s.name }

// Has reports whether s has a property of this name, asked by default or not.
func (s Subject) Has(property string) bool {
	_, found := s.claim(property)
	return found
}

// broken returns s with a mistake, unless it has one already or err is nil.
func (s Subject) broken(err error) Subject {
	if s.err == nil {
		s.err = err
	}
	return s
}

// newSubject returns a subject whose function is given, or missing.
func newSubject(name string, role protocol.Role, b binding, missing bool) Subject {
	s := Subject{name: name, role: role, family: b}
	if missing {
		return s.broken(errors.New("its function is nil"))
	}
	return s
}

// Learner returns the subject for a learner of these kinds: DFA, Moore, Mealy or
// Multiplicity. The suite calls it from several goroutines at once. Its evidence is a [Run].
func Learner(name string, learn learners.Learner, kinds ...automata.Kind) Subject {
	return newSubject(name, protocol.Learner, bind(active.Family(learn, learn, kinds)), learn == nil)
}

// StatisticalLearner returns the subject for a learner from statistical queries. Its
// evidence is a [StatisticalRun].
func StatisticalLearner(name string, learn learners.StatisticalLearner) Subject {
	return newSubject(name, protocol.Learner, bind(statistical.Family(learn, learn)), learn == nil)
}

// PassiveLearner returns the subject for a learner from labelled words, of these kinds: DFA,
// Moore or Mealy. Its result may be partial. Its evidence is a [PassiveRun].
//
// With the one kind Multiplicity it is a learner of distributions. That gets words without
// values, and returns an [automata.Real]. Its evidence is a [DistributionRun].
func PassiveLearner(name string, learn learners.PassiveLearner, kinds ...automata.Kind) Subject {
	family, err := bindPassive(learn, learn, kinds)
	return newSubject(name, protocol.Passive, family, learn == nil).broken(err)
}

// bindPassive returns the family that learns these kinds from a sample.
func bindPassive(learn, repeat learners.PassiveLearner, kinds []automata.Kind) (binding, error) {
	if slices.Equal(kinds, []automata.Kind{automata.Multiplicity}) {
		return bind(distribution.Family(learn, repeat)), nil
	}
	if slices.Contains(kinds, automata.Multiplicity) || slices.Contains(kinds, automata.Semiautomaton) {
		const format = "a passive learner has the kind dfa, moore or mealy, or else multiplicity alone, and not %v"
		return nil, fmt.Errorf(format, kinds)
	}
	return bind(passive.Family(learn, repeat, kinds)), nil
}

// Minimizer returns the subject for a function that minimises automata of these kinds.
// Some of the machines that it gets are partial. Its evidence is a [MinimizerRun].
func Minimizer(
	name string,
	minimize func(context.Context, automata.Automaton) (automata.Automaton, error),
	kinds ...automata.Kind,
) Subject {
	return newSubject(name, protocol.Minimizer, bind(component.Minimizer(minimize, kinds)), minimize == nil)
}

// EquivalenceTest returns the subject for a function that, like [automata.Distinguish],
// finds a word on which two automata differ. Some of the machines that it gets are
// partial. Its evidence is an [EquivalenceRun].
func EquivalenceTest(
	name string,
	distinguish func(ctx context.Context, a, b automata.Automaton) (witness automata.Word, differ bool, err error),
	kinds ...automata.Kind,
) Subject {
	family := bind(component.EquivalenceTest(distinguish, kinds))
	return newSubject(name, protocol.EquivalenceTest, family, distinguish == nil)
}

// ConformanceTester returns the subject for a function that tests a black box against
// a minimal, complete hypothesis by membership queries. It must find a difference
// whenever the box needs at most extraStates more states. Its evidence is a [TesterRun].
func ConformanceTester(
	name string,
	test func(
		ctx context.Context, box learners.Teacher, hypothesis automata.Automaton, extraStates int,
	) (*learners.Counterexample, error),
	kinds ...automata.Kind,
) Subject {
	return newSubject(name, protocol.Tester, bind(component.Tester(test, kinds)), test == nil)
}

// Claims returns a subject that runs nothing, for properties of automata of these kinds
// that [With] adds. Some of its machines are partial. Its evidence is a [Sample].
func Claims(name string, kinds ...automata.Kind) Subject {
	return newSubject(name, protocol.Learner, bind(component.Claims(kinds)), false)
}

package props_test

import (
	"bytes"
	"context"
	"errors"
	"os"
	"testing"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/props"
)

const distributionCase = `{"format": "nerode-case/1", "role": "passive", "sample": {"sampling": "drawn", "size": 4},
	"target": {"format": "nerode/1", "kind": "multiplicity", "field": "R", "alphabet": ["a"],
	"initial": [1], "matrices": {"a": [[0.5]]}, "final": [0.5]}}`

// refusingSubjects has a subject of each family, so that each reads its own part of a case. They
// fail at once, which also makes the suite describe the case.
func refusingSubjects() []props.Subject {
	refusal := errors.New("it refuses")
	kinds := []automata.Kind{automata.DFA, automata.Moore, automata.Mealy, automata.Multiplicity}
	active := func(context.Context, learners.Teacher) (automata.Automaton, error) { return nil, refusal }
	passive := func(context.Context, learners.Sample) (automata.Automaton, error) { return nil, refusal }
	statistical := func(context.Context, learners.Oracle) (*learners.Recovery, error) { return nil, refusal }
	minimize := func(context.Context, automata.Automaton) (automata.Automaton, error) { return nil, refusal }
	distinguish := func(_ context.Context, _, _ automata.Automaton) (automata.Word, bool, error) {
		return nil, false, refusal
	}
	return []props.Subject{
		props.Learner("exact", active, kinds...),
		props.Defaults(props.Learner("real", active, kinds...), props.Options{Real: true}),
		props.PassiveLearner("passive", passive, labelledKinds...),
		props.PassiveLearner("distribution", passive, automata.Multiplicity),
		props.StatisticalLearner("statistical", statistical),
		props.Minimizer("minimizer", minimize, kinds...),
		props.EquivalenceTest("equivalence", distinguish, kinds...),
	}
}

// FuzzFixture checks that a saved case is refused, or else is saved again as it was read, and can
// be replayed without a panic.
func FuzzFixture(f *testing.F) {
	f.Add([]byte(smallCase))
	f.Add([]byte(distributionCase))
	for _, folder := range []string{"fixtures", "findings", "released/cases"} {
		for _, path := range must(props.FindFixtures("../testdata/" + folder)) {
			f.Add(must(os.ReadFile(path)))
		}
	}
	subjects := refusingSubjects()
	f.Fuzz(func(t *testing.T, data []byte) {
		var read, again props.Fixture
		if read.UnmarshalJSON(data) != nil {
			return
		}
		saved := must(read.MarshalJSON())
		if err := again.UnmarshalJSON(saved); err != nil {
			t.Fatalf("%v, in\n%s", err, saved)
		}
		if savedAgain := must(again.MarshalJSON()); !bytes.Equal(saved, savedAgain) {
			t.Fatalf("the case\n%s\nreads back as\n%s", saved, savedAgain)
		}
		for _, s := range subjects {
			failures, err := props.Replay(t.Context(), s, read, props.Options{})
			if err == nil && len(failures) == 0 {
				t.Errorf("the subject %s fails on every case, but passed this one", s.Name())
			}
		}
	})
}

package learners_test

import (
	"context"
	"errors"
	"testing"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/conformance"
)

// A mute teacher gives the zero value for every word.
type mute struct{ learners.Teacher }

func (mute) Membership(_ context.Context, b learners.Batch) ([]automata.Value, error) {
	return make([]automata.Value, len(b.Queries)), nil
}

func TestAMalformedAnswerIsNeverACounterexample(t *testing.T) {
	table := automata.Table{Alphabet: automata.Letters(1), States: 1, Next: []int{0}}
	model := must(automata.NewDFA(table, []bool{true}))
	box := mute{must(learners.Simulate(model, learners.Examples{}))}
	for _, teacher := range []learners.Teacher{box, must(learners.Parallel(box, box))} {
		found, err := conformance.Tester{}.Test(t.Context(), teacher, model)
		if found != nil || !errors.Is(err, learners.ErrTeacher) {
			t.Errorf("%T: %v, %v", teacher, found, err)
		}
	}
	values, err := must(learners.Parallel(box, box)).Membership(t.Context(), learners.Words(nil, automata.Word{0}))
	if values != nil || err == nil {
		t.Errorf("%v, %v", values, err)
	}
}

package conformance_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/conformance"
)

// rejectsAll returns a model over a, b and c, and a tester whose words are long.
func rejectsAll(seed uint64) (*automata.Machine, conformance.Tester) {
	table := automata.Table{Alphabet: automata.Letters(3), States: 1, Next: []int{0, 0, 0}}
	tester := conformance.Tester{Method: conformance.RandomWords, Tests: 1000, Length: 40, Seed: seed}
	return must(automata.NewDFA(table, []bool{false})), tester
}

func hasCAC(word []string) bool { return strings.Contains(strings.Join(word, ""), "cac") }

func TestCompareShortensItsWitness(t *testing.T) {
	t.Parallel()
	for seed := range uint64(20) {
		model, tester := rejectsAll(seed)
		box := learners.FromPredicate(model.Alphabet(), hasCAC)
		found := must(tester.Compare(t.Context(), learners.NewVotingCache(box, 1), model))
		got := model.Alphabet().Spell(found.Word)
		if !slices.Equal(got, []string{"c", "a", "c"}) || !found.Value.Accepted() {
			t.Errorf("seed %d: %v gives %v", seed, got, found.Value)
		}
	}
}

func TestADifferenceStandsIfTheBoxFailsWhileItIsShortened(t *testing.T) {
	t.Parallel()
	model, tester := rejectsAll(1)
	meter := learners.NewMeter(learners.FromPredicate(model.Alphabet(), hasCAC), learners.Budget{})
	long := must(tester.Test(t.Context(), meter, model))
	toConfirm := 1
	budget := learners.Budget{Queries: meter.Counts().Queries + toConfirm}

	box := learners.NewMeter(learners.FromPredicate(model.Alphabet(), hasCAC), budget)
	found, err := tester.Compare(t.Context(), learners.NewVotingCache(box, 1), model)
	if err != nil || found == nil || !slices.Equal(found.Word, long.Word) {
		t.Errorf("got %v and %v, want %v", found, err, long.Word)
	}
}

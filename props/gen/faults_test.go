package gen_test

import (
	"context"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/props/gen"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func targetOfEachKind(seed int) []automata.Automaton {
	size := gen.Size{MaxStates: 4, MinSymbols: 2, MaxSymbols: 2}
	return []automata.Automaton{
		gen.Uniform(automata.DFA, size).Example(seed),
		gen.Uniform(automata.Moore, size).Example(seed),
		gen.Uniform(automata.Mealy, size).Example(seed),
		gen.Dense(field.GF2(), size).Example(seed),
	}
}

func boxWith(f gen.Fault, target automata.Automaton) learners.Teacher {
	return f.Wrap(must(learners.Simulate(target, learners.Examples{})))
}

// wrongAnswers asks a new box one word many times, and numbers its wrong answers from 1.
func wrongAnswers(t *testing.T, f gen.Fault, target automata.Automaton, w automata.Word, times int) (wrong []int) {
	batch := learners.Words(slices.Repeat([]automata.Word{w}, times)...)
	right := must(target.Value(w))
	for i, value := range must(boxWith(f, target).Membership(t.Context(), batch)) {
		if !value.Equal(right) {
			wrong = append(wrong, i+1)
		}
	}
	return wrong
}

func TestOneWrongAnswerIsAtItsQuery(t *testing.T) {
	const answers = 5
	drawn := map[int]bool{}
	for seed := range 50 {
		for _, target := range targetOfEachKind(seed) {
			f := gen.OneWrongAnswer(target, answers).Example(seed)
			drawn[f.Query] = true
			wrong := wrongAnswers(t, f, target, automata.Word{0, 1}, 2*answers)
			if !slices.Equal(wrong, []int{f.Query}) {
				t.Errorf("%+v spoils the answers %v of %v", f, wrong, target)
			}
		}
	}
	if len(drawn) != answers {
		t.Errorf("the queries drawn are %v", drawn)
	}
}

func TestFaultsKeepTheirRates(t *testing.T) {
	const (
		times      = 4000
		deviations = 5 // which a right count passes once in a million
	)
	coin := automata.Word{0, 1}
	for _, target := range targetOfEachKind(1) {
		tossing := gen.CoinTosses(target, []automata.Word{coin}).Example(1)
		beyondCoin := 0.0
		if target.Kind() == automata.Mealy {
			beyondCoin = 0.5
		}
		for _, c := range []struct {
			fault gen.Fault
			word  automata.Word
			rate  float64
		}{
			{gen.Fault{}, coin, 0},
			{gen.WrongAnswers(target, 0.1).Example(1), coin, 0.1},
			{tossing, coin, 0.5},
			{tossing, automata.Word{0}, 0},
			{tossing, automata.Word{1, 1}, 0},
			{tossing, automata.Word{0, 1, 0}, beyondCoin},
		} {
			wrong := wrongAnswers(t, c.fault, target, c.word, times)
			if math.Abs(float64(len(wrong))-times*c.rate) > deviations*math.Sqrt(times*c.rate*(1-c.rate)) {
				t.Errorf("%s: %+v spoils %d of %d answers to %v", target.Kind(), c.fault, len(wrong), times, c.word)
			}
			if !slices.Equal(wrong, wrongAnswers(t, c.fault, target, c.word, times)) {
				t.Errorf("%s: %+v spoils other answers in a second box", target.Kind(), c.fault)
			}
		}
	}
}

func TestFaultsSpoilSteps(t *testing.T) {
	table := automata.Table{Alphabet: automata.Letters(1), States: 1, Next: []int{0}}
	target := must(automata.NewMealy(table, []string{"ok"}))
	for _, c := range []struct {
		fault gen.Fault
		want  []string
	}{
		{gen.Fault{Query: 3, Output: "lost"}, []string{"ok", "lost", "ok"}},
		{gen.Fault{Rate: 1, Words: []automata.Word{{0, 0}}, Output: "ok"}, []string{"ok'", "ok", "ok"}},
	} {
		box := boxWith(c.fault, target)
		must(learners.Ask(t.Context(), box, automata.Word{0}))
		var got []string
		for range c.want {
			got = append(got, must(box.Step(t.Context(), 0)))
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%+v gives %v, not %v", c.fault, got, c.want)
		}
	}
}

func ExampleFault() {
	everything := learners.FromPredicate(automata.Letters(1), func([]string) bool { return true })
	box := gen.Fault{Query: 2}.Wrap(everything)
	for range 3 {
		value, err := learners.Ask(context.Background(), box, automata.Word{0})
		fmt.Println(value.Accepted(), err)
	}
	// Output:
	// true <nil>
	// false <nil>
	// true <nil>
}

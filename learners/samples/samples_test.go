package samples_test

import (
	"context"
	"errors"
	"flag"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners/samples"
)

var targets = flag.Int("targets", 12, "targets of each shape that TestNoTransitionIsWrong tries in each way")

func pick(rng *rand.Rand, choices ...int) int { return choices[rng.IntN(len(choices))] }

func hasDoubt(r *samples.Result, text string) bool {
	return strings.Contains(strings.Join(r.Doubts, "\n"), text)
}

func longPlan(rng *rand.Rand) plan {
	return plan{
		pairs:    pick(rng, 100, 300, 1000, 3000, 10_000),
		shortest: pick(rng, 20, 40, 40),
		lengths:  pick(rng, 1, 2, 3, 8, 13),
	}
}

func shortPlan(rng *rand.Rand) plan {
	return plan{pairs: pick(rng, 30, 100, 300, 1000, 3000), shortest: rng.IntN(7), lengths: 1 + rng.IntN(4)}
}

// A transition may be wrong only if the result says that the lengths cannot show a period.
// Any other doubt is about the unresolved transitions, and excuses nothing.
func TestNoTransitionIsWrong(t *testing.T) {
	plans := map[string]func(*rand.Rand) plan{"long": longPlan, "short": shortPlan}
	for i, shape := range shapes {
		for way, draw := range plans {
			t.Run(shape.name+"/"+way, func(t *testing.T) {
				t.Parallel()
				refused := 0
				for seed := range *targets {
					rng := rand.New(rand.NewPCG(uint64(seed), uint64(i)))
					target := shape.make(rng, 2+rng.IntN(2))
					p := draw(rng)
					r, err := p.learn(t, rng, target)
					if err != nil && strings.Contains(err.Error(), "unless the words are too short") {
						refused++
						continue
					}
					if err != nil {
						t.Fatalf("seed %d, %v: %v", seed, p, err)
					}
					wrong, missing := compare(target, r.Machine)
					if len(wrong) > 0 && !hasDoubt(r, "cannot show a period") || missing > 0 && r.Doubts == nil {
						t.Errorf("seed %d, %v, target %v: wrong %q, %d missing, doubts %q",
							seed, p, target.Table().Next, wrong, missing, r.Doubts)
					}
				}
				if refused > *targets/10 {
					t.Errorf("%d of %d right samples are refused", refused, *targets)
				}
			})
		}
	}
}

// In each of these, a wrong guess explains the words by letting one state stand in for another.
func TestStandInsAreUnresolved(t *testing.T) {
	for _, c := range []struct {
		shape string
		seed  uint64
		plan  plan
	}{
		{"counter", 43, plan{pairs: 1000, shortest: 40, lengths: 8}},
		{"counter", 51, plan{pairs: 300, shortest: 40, lengths: 2}},
		{"counter", 292, plan{pairs: 100, shortest: 40, lengths: 2}},
		{"rarely flipped", 56, plan{pairs: 10_000, shortest: 40, lengths: 3}},
		{"rarely flipped", 78, plan{pairs: 3000, shortest: 40, lengths: 8}},
	} {
		i := slices.IndexFunc(shapes, func(s shape) bool { return s.name == c.shape })
		rng := rand.New(rand.NewPCG(c.seed, uint64(i)))
		target := shapes[i].make(rng, 2+rng.IntN(2))
		longPlan(rng) // the words come after these draws
		if wrong, _ := compare(target, must(c.plan.learn(t, rng, target)).Machine); len(wrong) > 0 {
			t.Errorf("%s, seed %d: %q", c.shape, c.seed, wrong)
		}
	}
}

// At one length, the states of two periods look like one machine that a few words do not fit.
func TestRightPairsOfOneLengthAreNotRefused(t *testing.T) {
	i := slices.IndexFunc(shapes, func(s shape) bool { return s.name == "two periods" })
	rng := rand.New(rand.NewPCG(17, uint64(i)))
	target := shapes[i].make(rng, 2+rng.IntN(2))
	longPlan(rng) // the words come after these draws
	r, err := plan{pairs: 1000, shortest: 40, lengths: 1}.learn(t, rng, target)
	if err != nil {
		t.Fatal(err)
	}
	if !hasDoubt(r, "do not fit") || !hasDoubt(r, "cannot show a period") {
		t.Errorf("the doubts are %q", r.Doubts)
	}
}

// Each of these needs one part of the learner, without which it is wrong or incomplete.
func TestEnoughPairsGiveEveryTransition(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	long := plan{pairs: 15_000, shortest: 40, lengths: 8}
	seventeen := randomDFA(rand.New(rand.NewPCG(0, 1)), 17, 2)
	favourA := func(w automata.Word) {
		for i := range w {
			w[i] *= min(rng.IntN(3), 1)
		}
	}
	for _, c := range []struct {
		name   string
		target *automata.Machine
		plan   plan
		merged string
	}{
		{"two symbols", randomDFA(rng, 48, 2), long, ""},
		{"four symbols", randomDFA(rng, 48, 4), long, ""},
		{"even length", periodic(rng, 2, 1, 2), plan{pairs: 1000, shortest: 40, lengths: 3}, ""},
		{"one symbol", periodic(rng, 5, 1, 1), plan{pairs: 1000, shortest: 40, lengths: 8}, ""},
		{"period 3", skew(counter(4, 2), 3, func(_, _ int) int { return 1 }), long, ""},
		{"equal components", fork(counter(4, 2), counter(4, 2)), long, ""},
		{"two sinks", fork(counter(1, 2), counter(1, 2)), long, ""},
		{"far states", counter(8, 2), long, ""},
		{"lock, with some short words", lock(rng, 5, 2), plan{pairs: 10_000, lengths: 60}, ""},
		{"short", randomDFA(rng, 20, 2), plan{pairs: 3000, lengths: 10}, "too short"},
		{"short and sparse", counter(2, 8), plan{pairs: 5000, shortest: 6, lengths: 2}, "too short"},
		{"biased", counter(4, 2), plan{pairs: 2000, shortest: 10, lengths: 8, spoil: favourA}, "not uniform"},
		{"long and biased", seventeen, plan{pairs: 5000, shortest: 40, lengths: 8, spoil: favourA}, "not uniform"},
	} {
		r, err := c.plan.learn(t, rng, c.target)
		if err != nil {
			t.Fatalf("%s: %v", c.name, err)
		}
		if wrong, missing := compare(c.target, r.Machine); len(wrong)+missing > 0 || r.Doubts != nil {
			t.Errorf("%s: wrong %q, %d missing, doubts %q", c.name, wrong, missing, r.Doubts)
		}
		if !strings.Contains(r.MergedBecause, c.merged) || c.merged == "" && r.MergedBecause != "" {
			t.Errorf("%s: merged because %q, want %q", c.name, r.MergedBecause, c.merged)
		}
	}
}

func TestDoubtsGiveTheTrueReason(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	parity := func(_, a int) int { return 1 - a }
	long := plan{pairs: 10_000, shortest: 40, lengths: 8}
	for _, c := range []struct {
		target *automata.Machine
		plan   plan
		want   string
	}{
		{counter(8, 2), plan{pairs: 300, shortest: 40, lengths: 8}, "more pairs may settle"},
		{randomDFA(rng, 8, 2), plan{pairs: 5000, shortest: 40, lengths: 1}, "one length, 40"},
		{periodic(rng, 9, 1, 2), long, "a period of 8 or more"},
		{skew(counter(1, 2), 2, parity), long, "permutation automaton"},
		{skew(counter(4, 2), 2, parity), long, "permutation automaton"},
		{lock(rng, 6, 2), plan{pairs: 20_000, shortest: 40, lengths: 8}, "into a sink"},
		{randomDFA(rng, 40, 2), plan{pairs: 20, shortest: 4, lengths: 3}, "too few words that witness"},
	} {
		r := must(c.plan.learn(t, rng, c.target))
		if wrong, _ := compare(c.target, r.Machine); len(wrong) > 0 || !hasDoubt(r, c.want) {
			t.Errorf("wrong %q, doubts %q; want a doubt with %q", wrong, r.Doubts, c.want)
		}
		if !strings.Contains(c.want, "more pairs") && hasDoubt(r, "more pairs") {
			t.Errorf("doubts %q advise more pairs, where the reason is %q", r.Doubts, c.want)
		}
	}
}

func TestPeriodsRuledOut(t *testing.T) {
	for _, c := range []struct {
		words map[int]int // by length
		want  int
	}{
		{map[int]int{40: 100}, 1},
		{map[int]int{40: 100, 42: 100, 44: 100}, 1},
		{map[int]int{40: 1000, 41: 1}, 1},
		{map[int]int{40: 100, 43: 100}, 2},
		{map[int]int{40: 100, 41: 100, 42: 100, 43: 100, 44: 100}, 5},
	} {
		set := samples.NewSet(1)
		for length, words := range c.words {
			for range words {
				if err := set.Add(strings.Split(strings.Repeat("a", length), ""), "q"); err != nil {
					t.Fatal(err)
				}
			}
		}
		r := must(set.Learn(t.Context()))
		if r.PeriodsRuledOut != c.want || (c.want == 1) != hasDoubt(r, "cannot show a period") {
			t.Errorf("%v: up to %d, with doubts %q; want %d", c.words, r.PeriodsRuledOut, r.Doubts, c.want)
		}
	}
}

// learnRows learns from rows such as "abb q1".
func learnRows(ctx context.Context, rows ...string) (*samples.Result, error) {
	set := samples.NewSet(1)
	for _, row := range rows {
		word, state, _ := strings.Cut(row, " ")
		if err := set.Add(strings.Split(word, ""), state); err != nil {
			return nil, err
		}
	}
	return set.Learn(ctx)
}

// That a and b both lead to p makes "bb" the continuation of "a" too.
func TestFewShortWordsProveWhatTheyForce(t *testing.T) {
	r := must(learnRows(t.Context(), "a p", "b p", "bb q", "aba p"))
	const p, q, a, b = 0, 1, 0, 1
	m := r.Machine
	if m.Next(p, b) != q || m.Next(q, a) != p || m.Transitions() != 2 {
		t.Errorf("got %v, want only p on b to q, and q on a to p", m)
	}
}

func TestBadPairsNameTheCause(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	target := must(automata.RandomMachine(rng, automata.DFA, automata.Letters(2), 20, 0))
	component := target.ClosedComponents()[0]
	mislabel := func(q int) int {
		if rng.IntN(40) == 0 {
			return component[rng.IntN(len(component))]
		}
		return q
	}
	withTotal := []string{"total 1000"}
	for range 1000 {
		withTotal = append(withTotal, strings.Join(target.Alphabet().Spell(randomWord(rng, 40, 2)), "")+" q")
	}
	noisy := plan{pairs: 20_000, shortest: 40, lengths: 8, mislabel: mislabel}
	errorOf := func(_ *samples.Result, err error) error { return err }
	for want, err := range map[string]error{
		"no pairs":        errorOf(learnRows(t.Context())),
		"leads both to":   errorOf(learnRows(t.Context(), "ab p", "ab q")),
		"lead to both":    errorOf(learnRows(t.Context(), "a p", "b p", "aa q", "ba r")),
		"such as a total": errorOf(learnRows(t.Context(), withTotal...)),
		"do not fit":      errorOf(noisy.learn(t, rng, target)),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got error %v, want %q", err, want)
		}
	}
}

func TestLearningStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := learnRows(ctx, strings.Repeat("a", 40)+" q"); !errors.Is(err, context.Canceled) {
		t.Errorf("got error %v", err)
	}
}

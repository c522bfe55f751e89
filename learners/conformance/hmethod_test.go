package conformance_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/conformance"
	"github.com/nerode/nerode/learners/lsharp"
)

// A spy keeps every word that a Mealy box runs, with its prefixes, as text.
type spy struct {
	learners.Teacher
	ran map[string]bool
}

func (s spy) Problem() learners.Problem {
	p := s.Teacher.Problem()
	p.Steps = false
	return p
}

func (s spy) Membership(ctx context.Context, b learners.Batch) ([]automata.Value, error) {
	for i := range b.Queries {
		w := b.Word(i)
		for length := range len(w) + 1 {
			s.ran[fmt.Sprint(w[:length])] = true
		}
	}
	return s.Teacher.Membership(ctx, b)
}

// apart says whether two words were run with a suffix on which m's outputs differ.
func (s spy) apart(m *automata.Machine, u, v automata.Word) bool {
	for symbol := range m.Alphabet().Len() {
		x, y := append(slices.Clip(u), symbol), append(slices.Clip(v), symbol)
		if !s.ran[fmt.Sprint(x)] || !s.ran[fmt.Sprint(y)] {
			continue
		}
		if must(m.Value(x)).Output() != must(m.Value(y)).Output() || s.apart(m, x, y) {
			return true
		}
	}
	return false
}

// stateCover returns the first word to each state, breadth first.
func stateCover(m *automata.Machine) []automata.Word {
	cover := []automata.Word{{}}
	reached := map[int]bool{m.Start(): true}
	for i := 0; i < len(cover); i++ {
		for symbol := range m.Alphabet().Len() {
			w := append(slices.Clip(cover[i]), symbol)
			if q := m.Reach(m.Start(), w); !reached[q] {
				reached[q] = true
				cover = append(cover, w)
			}
		}
	}
	return cover
}

// checkCondition checks the premise of Dorofeeva, El-Fakih and Yevtushenko's theorem for a
// word and its extensions by up to depth symbols. Rivals are P and the word's prefixes.
func (s spy) checkCondition(m *automata.Machine, w automata.Word, rivals []automata.Word, depth int) error {
	if len(w) > 0 && !s.ran[fmt.Sprint(w)] {
		return fmt.Errorf("%v was not run", w)
	}
	for _, rival := range rivals {
		if m.Reach(m.Start(), w) != m.Reach(m.Start(), rival) && !s.apart(m, w, rival) {
			return fmt.Errorf("%v is not apart from %v", w, rival)
		}
	}
	for symbol := 0; symbol < m.Alphabet().Len() && depth > 0; symbol++ {
		if err := s.checkCondition(m, append(slices.Clip(w), symbol), append(slices.Clip(rivals), w), depth-1); err != nil {
			return err
		}
	}
	return nil
}

func TestTheHMethodMeetsItsTheoremAfterWhateverWasAsked(t *testing.T) {
	t.Parallel()
	for seed := range uint64(150) {
		rng := rand.New(rand.NewPCG(seed, 0))
		target := must(automata.RandomMachine(rng, automata.Mealy, automata.Letters(1+rng.IntN(4)), 1+rng.IntN(12), 2))
		box := spy{must(learners.Simulate(target, learners.Examples{})), map[string]bool{}}
		h := conformance.Tester{Method: conformance.H, ExtraStates: rng.IntN(3), Tests: 20 * rng.IntN(3), Guided: seed%2 == 0, Seed: seed}
		learned := must(h.Learn(t.Context(), lsharp.Learn, learners.NewVotingCache(box, 1))).(*automata.Machine)
		cover := stateCover(learned)
		for _, access := range cover {
			if err := box.checkCondition(learned, access, cover, h.ExtraStates+1); err != nil {
				t.Fatalf("seed %d: %v\n%v", seed, err, learned)
			}
		}
	}
}

func TestTheHMethodCostsLessThanWp(t *testing.T) {
	t.Parallel()
	for kind, maxRatio := range map[automata.Kind]float64{automata.DFA: 1, automata.Mealy: 0.7} {
		model := must(automata.RandomMachine(rand.New(rand.NewPCG(1, 0)), kind, automata.Letters(5), 20, 2))
		cost := func(method conformance.Method) int {
			box := learners.NewMeter(must(learners.Simulate(model, learners.Examples{})), learners.Budget{})
			tester := conformance.Tester{Method: method, ExtraStates: 2}
			if found, err := tester.Test(t.Context(), learners.NewCache(box), model); found != nil || err != nil {
				t.Fatal(found, err)
			}
			return box.Counts().Queries + box.Counts().Symbols
		}
		if h, wp := cost(conformance.H), cost(conformance.Wp); float64(h) >= maxRatio*float64(wp) {
			t.Errorf("%s: H costs %d, and Wp %d", kind, h, wp)
		}
	}
}

func TestAStoppedRunClaimsOnlyWhatItReached(t *testing.T) {
	t.Parallel()
	model := handshake(false)
	for _, method := range []conformance.Method{conformance.H, conformance.Wp, conformance.W} {
		var reaches []int
		for budget := 1; !slices.Contains(reaches, 1); budget *= 2 {
			var last conformance.Progress
			watch := func(p conformance.Progress) {
				if last.Size > 0 && (p.Left > last.Left || p.ExtraStates < last.ExtraStates) {
					t.Errorf("%s: progress went from %v to %v", method, last, p)
				}
				last = p
			}
			box := spy{must(learners.Simulate(model, learners.Examples{})), map[string]bool{}}
			tester := conformance.Tester{Method: method, ExtraStates: 1, Watch: watch}
			_, err := tester.Test(t.Context(), learners.NewMeter(box, learners.Budget{Queries: budget}), model)
			if isStopped := errors.Is(err, learners.ErrBudget); isStopped == (last.ExtraStates == 1) {
				t.Fatalf("%s, %d queries: %v with %v", method, budget, err, last)
			}
			if slices.Contains(reaches, last.ExtraStates) {
				continue
			}
			reaches = append(reaches, last.ExtraStates)
			cover := stateCover(model)
			for _, access := range cover {
				if err := box.checkCondition(model, access, cover, last.ExtraStates+1); last.ExtraStates >= 0 && err != nil {
					t.Errorf("%s claims %d extra states, but %v", method, last.ExtraStates, err)
				}
			}
		}
		if want := []int{conformance.NoGuarantee, 0, 1}; !slices.Equal(reaches, want) {
			t.Errorf("%s reached %v", method, reaches)
		}
	}
}

package hankel_test

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"testing"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/hankel"
)

func TestQueriesStayNearTheFloor(t *testing.T) {
	for _, name := range []string{"GF(2)", "GF(2147483647)"} {
		for _, c := range []struct {
			examples learners.Examples
			limit    float64
		}{{learners.Examples{}, 1.05}, {learners.Examples{Style: learners.Long, Length: 1000}, 1.25}} {
			for _, n := range []int{20, 35, 70} {
				a := target("dense", name, n, 2+n%3)
				learned, ratio, _ := learn(t, hankel.Learn, a, c.examples)
				_, differ, err := automata.Distinguish(t.Context(), a, learned)
				if differ || err != nil || ratio > c.limit {
					t.Errorf("%s, n = %d, %s: %.3f times the floor; differs %t, %v",
						name, n, c.examples.Style, ratio, differ, err)
				}
			}
		}
	}
}

// Most rows of a DFA's frontier are settled. Probes that dwelt on them would leave
// most of the rank to counterexamples.
func TestProbesFindMostOfADFA(t *testing.T) {
	for _, name := range []string{"GF(2)", "GF(2147483647)"} {
		for _, symbols := range []int{2, 5} {
			learned, ratio, counts := learn(t, hankel.Learn, target("dfa", name, 200, symbols), learners.Examples{})
			if int(counts.Rounds) > learned.Size()/10 || ratio > 1.02 {
				t.Errorf("%s, %d symbols: rank %d took %d rounds and %.3f times the floor",
					name, symbols, learned.Size(), counts.Rounds, ratio)
			}
		}
	}
}

func TestMemoryIsLinearInTheAlphabet(t *testing.T) {
	allocated := func(symbols int) uint64 {
		a := target("dense", "GF(251)", 3, symbols)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		learn(t, hankel.Learn, a, learners.Examples{})
		runtime.ReadMemStats(&after)
		return after.TotalAlloc - before.TotalAlloc
	}
	if small, large := allocated(400), allocated(4000); large > 20*small {
		t.Errorf("ten times the symbols took %d bytes, against %d", large, small)
	}
}

// On [w = aaa] the hypotheses are zero until the last, though the basis grows.
func TestTextbookRounds(t *testing.T) {
	q := field.Q()
	aaa := must(automata.NewWeighted(automata.Weights{
		Alphabet: automata.Letters(1), Dimension: 4, Initial: q.Unit(0),
		Matrices: [][]field.Vector{{q.Unit(1), q.Unit(2), q.Unit(3), {}}}, Final: q.Unit(3),
	}))
	var sizes []int
	ctx := learners.WatchBasis(t.Context(), func(b learners.Basis) { sizes = append(sizes, len(b.Rows)) })
	must(hankel.Textbook(ctx, must(learners.Simulate(aaa, learners.Examples{}))))
	if !slices.Equal(sizes, []int{0, 2, 3, 4}) {
		t.Errorf("the dimensions are %v", sizes)
	}
}

// A liar calls a word on which the hypothesis is right a counterexample.
type liar struct{ learners.Teacher }

func (l liar) Equivalence(ctx context.Context, h automata.Automaton) (*learners.Counterexample, error) {
	if c, err := l.Teacher.Equivalence(ctx, h); c != nil || err != nil {
		return c, err
	}
	w := automata.Word{0, 1, 1, 0, 1}
	return &learners.Counterexample{Word: w, Value: must(h.Value(w))}, nil
}

func TestFalseCounterexampleBlamesTheTeacher(t *testing.T) {
	for _, learner := range []learners.Learner{hankel.Learn, hankel.Textbook} {
		for _, n := range []int{0, 3} {
			honest := must(learners.Simulate(target("dense", "GF(251)", n, 2), learners.Examples{}))
			last, err := learner(t.Context(), liar{honest})
			if !errors.Is(err, learners.ErrTeacher) || last.Size() != n {
				t.Errorf("got size %d and error %v", last.Size(), err)
			}
		}
	}
}

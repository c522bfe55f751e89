package merging_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/merging"
)

func learn(t *testing.T, s learners.Sample, o merging.Options) *merging.Result {
	t.Helper()
	r := must(treeOf(s).Learn(t.Context(), o))
	if wrong := countWrong(r.Machine, s); wrong > 0 {
		t.Fatalf("the result contradicts %d words of its sample", wrong)
	}
	return r
}

var greedy = merging.Options{Effort: -1}

func TestGreedyEDSMSolvesWhatRPNICannot(t *testing.T) {
	t.Parallel()
	solved := map[merging.Method]int{}
	for seed := range uint64(10) {
		p := newAbbadingo(64, 3000, seed)
		for _, method := range []merging.Method{merging.EvidenceDriven, merging.InOrder} {
			r := learn(t, p.train, merging.Options{Method: method, Effort: -1})
			if countWrong(r.Machine, p.test) <= maxWrong {
				solved[method]++
			}
		}
	}
	if solved[merging.EvidenceDriven] < 7 || solved[merging.InOrder] > 3 {
		t.Errorf("of 10 problems, EDSM and RPNI solved %v", solved)
	}
}

func TestTheSearchSolvesWhatGreedyEDSMCannot(t *testing.T) {
	t.Parallel()
	p := newAbbadingo(64, 1521, 8)
	if r := learn(t, p.train, greedy); r.Doubts == nil || countWrong(r.Machine, p.test) < testWords/3 {
		t.Fatalf("the problem is too easy: %d states", r.Machine.Size())
	}
	r := learn(t, p.train, merging.Options{Effort: 0.05})
	if wrong := countWrong(r.Machine, p.test); wrong > maxWrong || r.Doubts != nil {
		t.Errorf("%d words are wrong, with the doubts %q", wrong, r.Doubts)
	}
}

// It cannot run beside other tests, since it sets the number of processors.
func TestTheSearchDoesNotDependOnTheCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	p := newAbbadingo(32, 400, 1)
	var results []string
	for _, cores := range []int{1, 3} {
		runtime.GOMAXPROCS(cores)
		results = append(results, fmt.Sprintf("%#v", learn(t, p.train, merging.Options{Effort: 0.003}).Machine))
	}
	if results[0] != results[1] {
		t.Errorf("one core gives\n%s\nand three give\n%s", results[0], results[1])
	}
}

func TestTheStatedAccuracyHolds(t *testing.T) {
	t.Parallel()
	const slack = 0.08 // three standard errors on the fewest words held out here
	for _, words := range []int{300, 1000, 2000, 6000} {
		for seed := range uint64(5) {
			p := newAbbadingo(32, words, seed)
			r := learn(t, p.train, greedy)
			accuracy := 1 - float64(countWrong(r.Machine, p.test))/testWords
			if r.Doubts == nil && accuracy < max(r.Accuracy-slack, 0.9) || r.HeldOut == 0 && accuracy < r.Accuracy {
				t.Errorf("%d words, seed %d: %.3f are right, and the result says %+v", words, seed, accuracy, r)
			}
			if words == 300 && r.Doubts == nil || words == 6000 && (r.Doubts != nil || r.Accuracy < 0.97) {
				t.Errorf("%d words, seed %d: accuracy %.3f, and the doubts %q", words, seed, r.Accuracy, r.Doubts)
			}
		}
	}
}

func traces(target *automata.Machine, count, length int, rng *rand.Rand) learners.Sample {
	s := learners.Sample{Kind: target.Kind(), Alphabet: target.Alphabet()}
	for range count {
		w := make(automata.Word, rng.IntN(length+1))
		for i := range w {
			w[i] = rng.IntN(target.Alphabet().Len())
		}
		s.Words = append(s.Words, w)
		s.Values = append(s.Values, must(target.Value(w)))
	}
	return s
}

func TestMooreAndMealyMachinesFromRandomWords(t *testing.T) {
	t.Parallel()
	for seed := range uint64(10) {
		rng := rand.New(rand.NewPCG(seed, 0))
		kind := []automata.Kind{automata.Moore, automata.Mealy}[seed%2]
		target := must(automata.RandomMachine(rng, kind, automata.Letters(4), 20, 3))
		r := learn(t, traces(target, 8000, 12, rng), merging.Options{})
		if w, differ, err := automata.Distinguish(t.Context(), target, r.Machine); differ || err != nil || r.Doubts != nil {
			t.Errorf("seed %d: wrong on %v (%v), with the doubts %q", seed, w, err, r.Doubts)
		}
	}
}

func TestWhatNoWordDecidesStaysUndefined(t *testing.T) {
	t.Parallel()
	tree := must(merging.NewTree(automata.Moore))
	tree.Declare("b", "a")
	for line, w := range []string{"a", "aa", "aaa"} {
		if err := tree.Add(strings.Split(w, ""), automata.MooreValue(w), line); err != nil {
			t.Fatal(err)
		}
	}
	r := must(tree.Learn(t.Context(), greedy))
	if v := must(r.Machine.Value(automata.Word{0})); v.Defined() || r.Doubts == nil {
		t.Errorf("b gives %v, with the doubts %q", v, r.Doubts)
	}
	empty := must(must(merging.NewTree(automata.DFA)).Learn(t.Context(), merging.Options{}))
	if empty.Machine.Name(0) != "q0?" || !slices.Equal(empty.Undecided, []int{0}) || empty.Doubts == nil {
		t.Errorf("no words give %+v", empty)
	}
}

func TestTwoValuesGiveBothLines(t *testing.T) {
	t.Parallel()
	tree := must(merging.NewTree(automata.Mealy))
	first := tree.Add([]string{"a", "b", "c"}, automata.MealyValue([]string{"x", "y", "z"}), 4)
	second := tree.Add([]string{"a", "b", "c"}, automata.MealyValue([]string{"x", "z", "y"}), 9)
	if want := "the word a b has two values: y in line 4, and z in line 9"; first != nil || fmt.Sprint(second) != want {
		t.Errorf("got %v and %v", first, second)
	}
}

func TestAStoppedSearchReturnsItsBest(t *testing.T) {
	t.Parallel()
	p := newAbbadingo(64, 1000, 1)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	r, err := treeOf(p.train).Learn(ctx, merging.Options{Watch: func(p merging.Progress) {
		if p.Done > 0 {
			cancel()
		}
	}})
	if !errors.Is(err, context.Canceled) || r == nil || countWrong(r.Machine, p.train) > 0 {
		t.Errorf("got %v, %v", r, err)
	}
}

func TestAMooreTraceMayLackItsFirstOutput(t *testing.T) {
	t.Parallel()
	word := []string{"a", "a", "a"}
	for _, outputs := range [][]string{{"x", "y", "x", "y"}, {"y", "x", "y"}} {
		tree := must(merging.NewTree(automata.Moore))
		if err := tree.AddTrace(word, outputs, 1); err != nil {
			t.Fatal(err)
		}
		m := must(tree.Learn(t.Context(), greedy)).Machine
		if got := must(m.Value(automata.Word{0, 0})).Output(); got != "x" || m.Size() != 2 {
			t.Errorf("%v gives %v", outputs, m)
		}
	}
	if must(merging.NewTree(automata.Moore)).AddTrace(word, []string{"x", "y"}, 1) == nil {
		t.Error("a trace of three symbols was taken with two outputs")
	}
}

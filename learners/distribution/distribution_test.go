package distribution_test

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/corpus"
	"github.com/nerode/nerode/learners/distribution"
	"github.com/nerode/nerode/learners/merging"
)

func learn(t *testing.T, s learners.Sample, m distribution.Method) *distribution.Result {
	t.Helper()
	r, err := distribution.Learn(t.Context(), must(corpus.FromSample(s)), distribution.Options{Method: m})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestEachShapeGetsTheLearnerThatSuitsIt(t *testing.T) {
	t.Parallel()
	for s, want := range map[shape]distribution.Method{deterministic: distribution.Alergia, general: distribution.EM} {
		rng := rand.New(rand.NewPCG(5, uint64(s)))
		p := newProblem(rng, newTarget(rng, s, 20, 8), 8000)
		best, rough := learn(t, p.train, distribution.Best), learn(t, p.train, distribution.Spectral)
		excess, roughExcess := p.excess(best.Automaton), p.excess(rough.Automaton)
		if best.Method != want || excess > 0.5 || excess > roughExcess || roughExcess > 5 {
			t.Errorf("shape %d: %s has an excess of %.2f%%, and spectral %.2f%%", s, best.Method, excess, roughExcess)
		}
	}
}

// The passes over the prefix tree drop unlikely states, and must still find what whole words give.
func TestTheLikelihoodIsThatOfTheAutomaton(t *testing.T) {
	t.Parallel()
	rng := rand.New(rand.NewPCG(1, 0))
	p := newProblem(rng, newTarget(rng, general, 10, 4), 1000)
	heldOut := must(corpus.FromSample(p.train)).Split(0)
	split := corpus.Split{All: heldOut.Training, Training: heldOut.Training, HeldOut: heldOut.HeldOut}
	fit := must(merging.FitAlergia(t.Context(), split))
	sum := 0.0
	for i, w := range split.HeldOut.Words {
		log, _, _ := fit.Automaton.LogWeight(w)
		sum += float64(split.HeldOut.Counts[i]) * log
	}
	if want := sum / float64(split.HeldOut.Size()); math.Abs(fit.LogLikelihood-want) > 1e-4 {
		t.Errorf("got %v, want %v", fit.LogLikelihood, want)
	}
}

func TestOddSamplesGiveADistributionWithoutZeros(t *testing.T) {
	t.Parallel()
	long := make(automata.Word, 3000)
	for name, words := range map[string][]automata.Word{
		"the empty word": {{}},
		"one word":       {{0, 1}},
		"repeats":        slices.Repeat([]automata.Word{{1}}, 100),
		"a long word":    {long, {1}, {}},
	} {
		for _, m := range []distribution.Method{distribution.EM, distribution.Alergia} {
			a := learn(t, learners.Sample{Alphabet: automata.Letters(3), Words: words}, m).Automaton
			if err := a.Probabilistic(); err != nil {
				t.Errorf("%s, %s: %v", name, m, err)
			}
			for _, w := range []automata.Word{{}, {2}, {2, 2, 0, 1, 2}, append(long, 2)} {
				if _, sign, err := a.LogWeight(w); sign != 1 || err != nil {
					t.Errorf("%s, %s: a word of %d symbols has the sign %d (%v)", name, m, len(w), sign, err)
				}
			}
		}
	}
}

func TestSpectralRecoversAnExactSample(t *testing.T) {
	t.Parallel()
	counts := map[string]int{"": 8, "0": 16, "01": 4, "110": 32, "1101": 4}
	s := learners.Sample{Alphabet: must(automata.NewAlphabet("0", "1"))}
	for text, count := range counts {
		s.Words = append(s.Words, slices.Repeat([]automata.Word{must(s.Alphabet.Word(strings.Split(text, "")...))}, count)...)
	}
	a := learn(t, s, distribution.Spectral).Automaton
	for _, text := range []string{"", "0", "1", "01", "10", "110", "111", "1101", "11011"} {
		got, _ := must(a.Value(must(s.Alphabet.Word(strings.Split(text, "")...)))).Real()
		if want := float64(counts[text]) / 64; math.Abs(got-want) > 1e-12 {
			t.Errorf("%q has the weight %v, want %v", text, got, want)
		}
	}
}

// It cannot run beside other tests, since it sets the number of processors.
func TestTheResultDoesNotDependOnTheCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	rng := rand.New(rand.NewPCG(2, 0))
	p := newProblem(rng, newTarget(rng, general, 8, 4), 500)
	var results []automata.RealWeights
	for _, cores := range []int{1, 3} {
		runtime.GOMAXPROCS(cores)
		results = append(results, learn(t, p.train, distribution.EM).Automaton.Weights())
	}
	if !reflect.DeepEqual(results[0], results[1]) {
		t.Error("one core and three give different weights")
	}
}

func TestAStoppedRunReturnsADistribution(t *testing.T) {
	t.Parallel()
	rng := rand.New(rand.NewPCG(3, 0))
	p := newProblem(rng, newTarget(rng, general, 8, 4), 500)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	watch := func(_ distribution.Method, step int) {
		if step == 3 {
			cancel()
		}
	}
	r, err := distribution.Learn(ctx, must(corpus.FromSample(p.train)), distribution.Options{Method: distribution.EM, Watch: watch})
	if !errors.Is(err, context.Canceled) || r == nil || r.Automaton.Probabilistic() != nil {
		t.Errorf("got %v, %v", r, err)
	}
}

// BenchmarkWords shows that time and memory are linear in the sample.
func BenchmarkWords(b *testing.B) {
	for _, words := range []int{20_000, 200_000, 2_000_000} {
		b.Run(strconv.Itoa(words), func(b *testing.B) {
			rng := rand.New(rand.NewPCG(2, 7))
			p := newProblem(rng, newTarget(rng, general, 30, 10), words)
			for b.Loop() {
				r := must(distribution.Learn(b.Context(), must(corpus.FromSample(p.train)), distribution.Options{}))
				b.ReportMetric(p.excess(r.Automaton), "%excess")
			}
		})
	}
}

package hankel_test

import (
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/conformance"
	"github.com/nerode/nerode/learners/hankel"
)

func valid[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func randomReal(seed uint64, symbols, rank int) *automata.Real {
	return valid(automata.RandomReal(rand.New(rand.NewPCG(seed, 1)), automata.Letters(symbols), rank))
}

// rescaled multiplies a function by scale, and by growth for each symbol of a word.
func rescaled(a *automata.Real, scale, growth float64) *automata.Real {
	w := a.Weights()
	floats.Scale(scale, w.Final)
	for _, m := range w.Matrices {
		m.Scale(growth, m)
	}
	return valid(automata.NewReal(w))
}

// mixed writes a function in a random orthogonal basis, where its zeros become rounding errors.
func mixed(a *automata.Real, seed uint64) *automata.Real {
	rng, n := rand.New(rand.NewPCG(seed, 2)), a.Size()
	var (
		qr mat.QR
		q  mat.Dense
	)
	random := mat.NewDense(n, n, nil)
	random.Apply(func(int, int, float64) float64 { return rng.NormFloat64() }, random)
	qr.Factorize(random)
	qr.QTo(&q)
	w, old := a.Weights(), a.Weights()
	mat.NewVecDense(n, w.Initial).MulVec(q.T(), mat.NewVecDense(n, old.Initial))
	mat.NewVecDense(n, w.Final).MulVec(q.T(), mat.NewVecDense(n, old.Final))
	for symbol, m := range w.Matrices {
		m.Product(q.T(), old.Matrices[symbol], &q)
	}
	return valid(automata.NewReal(w))
}

// chain gives weight 1 to the word of n − 1 a's, and 0 to all others.
func chain(n int) *automata.Real {
	a := mat.NewDense(n, n, nil)
	for i := 1; i < n; i++ {
		a.Set(i-1, i, 1)
	}
	w := automata.RealWeights{Alphabet: automata.Letters(2), Initial: make([]float64, n), Final: make([]float64, n)}
	w.Matrices = []*mat.Dense{a, mat.NewDense(n, n, nil)}
	w.Initial[0] = 1
	w.Final[n-1] = 1
	return valid(automata.NewReal(w))
}

// exponentials is a sum of n powers whose bases lie this far apart, which is ill conditioned.
func exponentials(n int, spacing float64) *automata.Real {
	a, ones := mat.NewDense(n, n, nil), make([]float64, n)
	for i := range n {
		a.Set(i, i, 1-float64(i)*spacing)
		ones[i] = 1
	}
	w := automata.RealWeights{Alphabet: automata.Letters(1), Initial: ones, Matrices: []*mat.Dense{a}, Final: ones}
	return valid(automata.NewReal(w))
}

func weightOf(a automata.Automaton, w automata.Word) float64 {
	weight, _ := valid(a.Value(w)).Real()
	return weight
}

// worstError returns the greatest difference on random words of up to 12 symbols, as a share of
// the largest weight of a word that is no longer, or of least if that is more.
func worstError(target, learned automata.Automaton, least float64) (worst float64) {
	rng := rand.New(rand.NewPCG(3, 3))
	largest := least
	for length := range 13 {
		difference := 0.0
		for range 30 {
			w := make(automata.Word, length)
			for i := range w {
				w[i] = rng.IntN(target.Alphabet().Len())
			}
			largest = max(largest, math.Abs(weightOf(target, w)))
			difference = max(difference, math.Abs(weightOf(target, w)-weightOf(learned, w)))
		}
		worst = max(worst, difference/largest)
	}
	return worst
}

// learnBox learns a target as a black box, whose weights pass through distort.
func learnBox(
	ctx context.Context, target *automata.Real, tolerance float64, distort func(word []string, weight float64) float64,
) (automata.Automaton, error) {
	p := learners.Problem{Kind: automata.Multiplicity, Alphabet: target.Alphabet(), Real: true, Tolerance: tolerance}
	box := learners.FromFunction(p, func(_ context.Context, word []string) (automata.Value, error) {
		value, err := target.Value(valid(p.Alphabet.Word(word...)))
		weight, _ := value.Real()
		return automata.RealValue(distort(word, weight)), err
	})
	tester := conformance.Tester{ExtraStates: 2, Tests: 200, Length: 5}
	return tester.Learn(ctx, hankel.Learn, learners.NewVotingCache(box, 1))
}

func undistorted(_ []string, weight float64) float64 { return weight }

func TestRealAtEveryScaleAndStyle(t *testing.T) {
	for seed := range uint64(200) {
		rank, symbols := 1+int(seed%7), 1+int(seed%3)
		scale := []float64{1, 1e-100, 1e100, -3}[seed%4]
		growth := []float64{1, 1e-3, 1e3, 0.1, 7}[seed/5%5]
		target := rescaled(randomReal(seed, symbols, rank), scale, growth)
		examples := learners.Examples{Style: learners.Style(seed % 5), Seed: seed, Tolerance: 1e-11}
		ranks := []int{}
		ctx := learners.WatchBasis(t.Context(), func(b learners.Basis) { ranks = append(ranks, len(b.Rows)) })
		learned, err := hankel.Learn(ctx, valid(learners.Simulate(target, examples)))
		if err != nil || learned.Size() != rank || ranks[len(ranks)-1] != rank {
			t.Errorf("seed %d: the ranks are %v, and the target's is %d: %v", seed, ranks, rank, err)
			continue
		}
		level := func(a *automata.Real) *automata.Real { return rescaled(a, 1/scale, 1/growth) }
		if e := worstError(level(target), level(learned.(*automata.Real)), 0); !(e < 1e-10) {
			t.Errorf("seed %d: the error is %g", seed, e)
		}
	}
}

func TestRealBlackBoxAtEveryScale(t *testing.T) {
	for seed := range uint64(60) {
		rank, symbols := 1+int(seed%7), 2+int(seed%2)
		scale := []float64{1, 1e-100, 1e100}[seed%3]
		growth := []float64{1, 1e3, 0.2, 7, 0.05}[seed%5]
		target := rescaled(randomReal(seed, symbols, rank), scale, growth)
		learned, err := learnBox(t.Context(), target, 0, undistorted)
		if err != nil || learned.Size() != rank {
			t.Errorf("seed %d: %v, for rank %d: %v", seed, learned, rank, err)
		} else if e := worstError(target, learned, 0); !(e < 1e-10) {
			t.Errorf("seed %d: the error is %g", seed, e)
		}
	}
}

func TestRealWhereZerosAreRounding(t *testing.T) {
	for seed := range uint64(40) {
		rank := 2 + int(seed%8)
		target := mixed(chain(rank), seed)
		learned, err := hankel.Learn(t.Context(), valid(learners.Simulate(target, learners.Examples{})))
		if err != nil || learned.Size() != rank || !(worstError(target, learned, 1) < 1e-10) {
			t.Errorf("seed %d: %v, for rank %d: %v", seed, learned, rank, err)
		}
		learned, err = learnBox(t.Context(), target, 0, undistorted)
		if err != nil || learned.Size() != rank || !(worstError(target, learned, 1) < 1e-10) {
			t.Errorf("seed %d, as a box: %v, for rank %d: %v", seed, learned, rank, err)
		}
	}
}

// sparse has small integer weights, so that many words have the weight 0 exactly.
func sparse(seed uint64) *automata.Real {
	rng := rand.New(rand.NewPCG(seed, 6))
	n := 2 + rng.IntN(7)
	symbols := 1 + rng.IntN(3)
	row := func(length int) []float64 {
		weights := make([]float64, length)
		for i := range weights {
			if rng.IntN(3) == 0 {
				weights[i] = float64(rng.IntN(5) - 2)
			}
		}
		return weights
	}
	w := automata.RealWeights{Alphabet: automata.Letters(symbols), Initial: row(n), Final: row(n)}
	for range symbols {
		w.Matrices = append(w.Matrices, mat.NewDense(n, n, row(n*n)))
	}
	return valid(automata.NewReal(w))
}

// In a rotated basis the shortest words can weigh nothing but rounding, so the target is no measure
// of the result. The exact function is, and its least weight other than 0 is 1.
func TestRealOnRotatedSparseTargets(t *testing.T) {
	for seed := range uint64(200) {
		exact := sparse(seed)
		rank := valid(automata.Minimize(t.Context(), exact.Weighted())).Size()
		if rank == 0 { // the teacher has only rounding to show
			continue
		}
		// Where the weights shrink steeply, an early hypothesis shrinks more slowly than its target.
		for _, growth := range []float64{1, 1e-3} {
			target := rescaled(mixed(exact, seed), 1, growth)
			learned, err := hankel.Learn(t.Context(), valid(learners.Simulate(target, learners.Examples{})))
			if err != nil || learned.Size() != rank {
				t.Errorf("seed %d, growth %g: %v, for rank %d: %v", seed, growth, learned, rank, err)
			} else if e := worstError(exact, rescaled(learned.(*automata.Real), 1, 1/growth), 1); !(e < 1e-8) {
				t.Errorf("seed %d, growth %g: the error is %g", seed, growth, e)
			}
		}
	}
}

func TestRealIllConditioned(t *testing.T) {
	for _, spacing := range []float64{0.1, 0.03, 1e-3, 1e-6} {
		for _, n := range []int{2, 5, 10, 20} {
			target := exponentials(n, spacing)
			learned, err := learnBox(t.Context(), target, 0, undistorted)
			if err != nil || learned.Size() > n || !(worstError(target, learned, 0) < 1e-9) {
				t.Errorf("%d bases, %g apart: %v, error %g: %v",
					n, spacing, learned, worstError(target, learned, 0), err)
			}
			learned, err = hankel.Learn(t.Context(), valid(learners.Simulate(target, learners.Examples{})))
			if err != nil || learned.Size() > n {
				t.Errorf("%d bases, %g apart, with a teacher: %v: %v", n, spacing, learned, err)
			}
		}
	}
}

// fixedNoise adds to each word's weight an error of up to this size, which is always the same.
func fixedNoise(size float64) func([]string, float64) float64 {
	return func(word []string, weight float64) float64 {
		hash := fnv.New64()
		fmt.Fprint(hash, word)
		return weight + size*(2*rand.New(rand.NewPCG(hash.Sum64(), 0)).Float64()-1)
	}
}

func TestRealNoise(t *testing.T) {
	for seed := range uint64(2) {
		target, rng := randomReal(seed, 2, 5), rand.New(rand.NewPCG(seed, 4))
		single := func(_ []string, weight float64) float64 { return float64(float32(weight)) }
		fresh := func(_ []string, weight float64) float64 { return weight + 1e-8*rng.NormFloat64() }
		for name, distort := range map[string]func([]string, float64) float64{
			"fixed": fixedNoise(1e-7), "float32": single, "fresh": fresh,
		} {
			learned, err := learnBox(t.Context(), target, 1e-4, distort)
			if err != nil || learned.Size() != 5 || !(worstError(target, learned, 0) < 1e-4) {
				t.Errorf("seed %d, %s noise within the tolerance: %v: %v", seed, name, learned, err)
			}
			learned, err = learnBox(t.Context(), target, 1e-10, distort)
			if !errors.Is(err, learners.ErrPrecision) && !errors.Is(err, learners.ErrTeacher) {
				t.Errorf("seed %d, %s noise beyond the tolerance: %v: %v", seed, name, learned, err)
			}
		}
	}
}

func TestRealGlitchesAreOutvoted(t *testing.T) {
	for seed := range uint64(10) {
		target, rng := randomReal(seed, 2, 5), rand.New(rand.NewPCG(seed, 5))
		learned, err := learnBox(t.Context(), target, 0, func(_ []string, weight float64) float64 {
			if rng.IntN(100) == 0 {
				return weight + 1
			}
			return weight
		})
		if err != nil || learned.Size() != 5 || !(worstError(target, learned, 0) < 1e-10) {
			t.Errorf("seed %d: %v: %v", seed, learned, err)
		}
	}
}

func TestTextbookRefusesReal(t *testing.T) {
	learned, err := hankel.Textbook(t.Context(), valid(learners.Simulate(chain(2), learners.Examples{})))
	if err == nil {
		t.Errorf("it learned %v", learned)
	}
}

func BenchmarkReal(b *testing.B) {
	for _, rank := range []int{10, 30, 100, 300} {
		b.Run(fmt.Sprint("rank=", rank), func(b *testing.B) {
			target := randomReal(1, 2, rank)
			for b.Loop() {
				meter := learners.NewMeter(valid(learners.Simulate(target, learners.Examples{})), learners.Budget{})
				learned := valid(hankel.Learn(b.Context(), meter)).(*automata.Real)
				b.ReportMetric(float64(meter.Counts().Queries), "queries")
				b.ReportMetric(float64(learned.Size()), "rank")
				b.ReportMetric(1e15*valid(target.Compare(b.Context(), learned, 0)).Largest, "error/1e-15")
			}
		})
	}
}

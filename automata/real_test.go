package automata_test

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
)

func realOf(initial, final []float64, matrices ...[]float64) *automata.Real {
	w := automata.RealWeights{Alphabet: automata.Letters(len(matrices)), Initial: initial, Final: final}
	for _, entries := range matrices {
		w.Matrices = append(w.Matrices, mat.NewDense(len(initial), len(initial), entries))
	}
	return must(automata.NewReal(w))
}

func edited(a *automata.Real, edit func(w automata.RealWeights)) *automata.Real {
	w := a.Weights()
	edit(w)
	return must(automata.NewReal(w))
}

// sparseIntegers has few and small weights, so it is often not minimal, and often equal to an edit of itself.
func sparseIntegers(rng *rand.Rand, n, symbols int) *automata.Real {
	row := func(length int) []float64 {
		weights := make([]float64, length)
		for i := range weights {
			if rng.IntN(3) == 0 {
				weights[i] = float64(rng.IntN(5) - 2)
			}
		}
		return weights
	}
	var matrices [][]float64
	for range symbols {
		matrices = append(matrices, row(n*n))
	}
	return realOf(row(n), row(n), matrices...)
}

// mixed has a's function, to within rounding, in a random dense basis.
func mixed(rng *rand.Rand, a *automata.Real) *automata.Real {
	n := a.Size()
	change := must(automata.RandomReal(rng, automata.Letters(1), n)).Weights().Matrices[0]
	var inverse mat.Dense
	if err := inverse.Inverse(change); err != nil {
		panic(err)
	}
	return edited(a, func(w automata.RealWeights) {
		mat.NewVecDense(n, w.Initial).MulVec(change.T(), mat.NewVecDense(n, slices.Clone(w.Initial)))
		mat.NewVecDense(n, w.Final).MulVec(&inverse, mat.NewVecDense(n, slices.Clone(w.Final)))
		for _, m := range w.Matrices {
			m.Product(&inverse, mat.DenseCopyOf(m), change)
		}
	})
}

// noisy has an error of rounding in every weight, even the zeros, as a learner's result has.
func noisy(rng *rand.Rand, a *automata.Real) *automata.Real {
	return edited(a, func(w automata.RealWeights) {
		rows := [][]float64{w.Initial, w.Final}
		for _, m := range w.Matrices {
			rows = append(rows, m.RawMatrix().Data)
		}
		for _, row := range rows {
			for i := range row {
				row[i] += 1e-16 * rng.NormFloat64()
			}
		}
	})
}

// A scaling multiplies the weight of w by 2^(2 × ends + step × |w|), and each state by up to 2^±states.
type scaling struct{ ends, step, states int }

var scalings = []scaling{
	{}, {ends: 900}, {ends: -900}, {step: 300}, {step: -300}, {states: 100}, {ends: -400, states: 60},
	{step: 300, states: 100}, {step: 20, states: 100}, {step: -300, states: 100}, {step: -8, states: 20},
}

// canPassForRounding reports whether the scaling can give true weights the look of rounding errors.
// A cycle with the weights 1 and 2^-60 is also what rounding makes of a single step of weight 1.
func (s scaling) canPassForRounding() bool { return s.step < 0 && s.states > 0 }

// withoutTinyWeights returns a over Q, without the weights that are within the tolerance of 0 beside the
// largest of the initial vector, of the final vector or of the matrices.
func withoutTinyWeights(a *automata.Real) *automata.Weighted {
	drop := func(rows ...[]float64) {
		tiny := automata.DefaultTolerance * floats.Norm(slices.Concat(rows...), math.Inf(1))
		for _, row := range rows {
			for i, weight := range row {
				if math.Abs(weight) < tiny {
					row[i] = 0
				}
			}
		}
	}
	return edited(a, func(w automata.RealWeights) {
		var matrices [][]float64
		for _, m := range w.Matrices {
			matrices = append(matrices, m.RawMatrix().Data)
		}
		drop(w.Initial)
		drop(w.Final)
		drop(matrices...)
	}).Weighted()
}

func (s scaling) apply(rng *rand.Rand, a *automata.Real) *automata.Real {
	return edited(a, func(w automata.RealWeights) {
		shifts := make([]int, a.Size())
		for q := range shifts {
			shifts[q] = rng.IntN(2*s.states+1) - s.states
			w.Initial[q] = math.Ldexp(w.Initial[q], s.ends+shifts[q])
			w.Final[q] = math.Ldexp(w.Final[q], s.ends-shifts[q])
		}
		for _, m := range w.Matrices {
			m.Apply(func(i, j int, x float64) float64 { return math.Ldexp(x, s.step+shifts[j]-shifts[i]) }, m)
		}
	})
}

func randomWord(rng *rand.Rand, symbols, length int) automata.Word {
	w := make(automata.Word, length)
	for i := range w {
		w[i] = rng.IntN(symbols)
	}
	return w
}

func realWeight(a *automata.Real, w automata.Word) float64 {
	weight, _ := must(a.Value(w)).Real()
	return weight
}

func TestRealValuesAgreeWithExactArithmetic(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 50 {
		exact := must(automata.RandomWeighted(rng, field.Q(), automata.Letters(2), rng.IntN(5)))
		rounded := must(exact.Real())
		w := randomWord(rng, 2, rng.IntN(6))
		want, _ := must(exact.Value(w)).Weight().Rat().Float64()
		if got := realWeight(rounded, w); math.Abs(got-want) > 1e-10*max(1, math.Abs(want)) {
			t.Errorf("%v on %v: got %v, want %v", exact, w, got, want)
		}
	}
}

func TestLogWeightOfALongWord(t *testing.T) {
	const length = 100_001
	for _, step := range []float64{-1e-3, -1e300} {
		log, sign, err := realOf([]float64{1}, []float64{1}, []float64{step}).LogWeight(make(automata.Word, length))
		if want := length * math.Log(-step); err != nil || sign != -1 || math.Abs(log/want-1) > 1e-12 {
			t.Errorf("got %v, %d and %v, want %v and -1", log, sign, err, want)
		}
	}
}

func TestCompareAgreesWithExactArithmeticAtEveryScale(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	verdicts := map[bool]int{}
	for range 600 {
		n, symbols := 1+rng.IntN(6), 1+rng.IntN(3)
		a := sparseIntegers(rng, n, symbols)
		b := edited(a, func(w automata.RealWeights) {
			w.Matrices[rng.IntN(symbols)].RawRowView(rng.IntN(n))[rng.IntN(n)]++
		})
		exactA, exactB := a.Weighted(), b.Weighted()
		_, want, err := automata.Distinguish(t.Context(), exactA, exactB)
		if err != nil {
			t.Fatal(err)
		}
		verdicts[want]++
		for _, other := range []*automata.Real{b, mixed(rng, b)} {
			for _, s := range scalings {
				x, y := s.apply(rng, a), s.apply(rng, other)
				c := must(x.Compare(t.Context(), y, automata.DefaultTolerance))
				if want && !c.Differ && s.canPassForRounding() {
					_, differ, err := automata.Distinguish(t.Context(), withoutTinyWeights(x), withoutTinyWeights(y))
					if !differ && err == nil {
						continue
					}
				}
				isFalseWitness := c.Differ && must(exactA.Value(c.Witness)).Equal(must(exactB.Value(c.Witness)))
				if c.Differ != want || isFalseWitness {
					t.Errorf("at %+v got %+v, but differ is %v for\n%v\n%v\n%v", s, c, want, a, b, other)
				}
			}
		}
	}
	if min(verdicts[true], verdicts[false]) < 100 {
		t.Errorf("the verdicts are lopsided: %v", verdicts)
	}
}

func TestRoundingErrorsInZerosAreNoDifference(t *testing.T) {
	rng := rand.New(rand.NewPCG(9, 9))
	for range 2000 {
		sparse := sparseIntegers(rng, 2+rng.IntN(6), 1+rng.IntN(3))
		a := must(must(automata.Minimize(t.Context(), sparse.Weighted())).(*automata.Weighted).Real())
		if a.Size() < 2 { // a matrix of nothing but errors has no scale to be measured by
			continue
		}
		if c := must(a.Compare(t.Context(), noisy(rng, a), automata.DefaultTolerance)); c.Differ {
			t.Errorf("got %+v for %v", c, a)
		}
	}
}

func TestToleranceIsRelative(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	a := must(automata.RandomReal(rng, automata.Letters(2), 6))
	b := edited(a, func(w automata.RealWeights) { floats.Scale(1+1e-6, w.Final) })
	for _, s := range scalings {
		x, y := s.apply(rng, a), s.apply(rng, b)
		loose, tight := must(x.Compare(t.Context(), y, 1e-5)), must(x.Compare(t.Context(), y, 1e-7))
		if loose.Differ || !tight.Differ || loose.Largest != tight.Largest {
			t.Errorf("at %+v got %+v and %+v", s, loose, tight)
		}
	}
}

// The two differ only on a word whose weight is 10^-120 of the empty word's.
func TestCompareFindsADifferenceFarDownAChain(t *testing.T) {
	const n = 61
	initial, final, steps := make([]float64, n), slices.Repeat([]float64{1}, n), make([]float64, n*n)
	initial[0] = 1
	for q := range n - 1 {
		steps[q*n+q+1] = 0.01
	}
	a := realOf(initial, final, steps)
	b := edited(a, func(w automata.RealWeights) { w.Final[n-1] = 1.001 })
	rng := rand.New(rand.NewPCG(11, 11))
	for _, s := range scalings {
		c := must(s.apply(rng, a).Compare(t.Context(), s.apply(rng, b), 1e-6))
		if !c.Differ || len(c.Witness) != n-1 {
			t.Errorf("at %+v got %+v", s, c)
		}
	}
}

// The second has a state that is too faint to show, and grows by 2^20 with each symbol. The terms of
// all its words are large, and the word of weight 2^-40 is light beside the empty word.
func TestAFastAutomatonDoesNotExcuseItsOwnError(t *testing.T) {
	type row = []float64
	slow := realOf(row{1, 0}, row{1, 0x1p-20}, row{0, 0x1p-20, 0, 0})
	fast := realOf(row{1, 0, 0x1p-200}, row{1, 0x1.01p-20, 0x1p-200}, row{0, 0x1p-20, 0, 0, 0, 0, 0, 0, 0x1p20})
	for _, pair := range [][2]*automata.Real{{slow, fast}, {fast, slow}} {
		c := must(pair[0].Compare(t.Context(), pair[1], automata.DefaultTolerance))
		if !c.Differ || !slices.Equal(c.Witness, automata.Word{0}) {
			t.Errorf("got %+v", c)
		}
	}
}

func TestReduceFindsTheExactRankAtEveryScale(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 4))
	for range 400 {
		symbols := 1 + rng.IntN(3)
		a := sparseIntegers(rng, 1+rng.IntN(7), symbols)
		want := must(automata.Minimize(t.Context(), a.Weighted())).Size()
		for _, form := range []*automata.Real{a, mixed(rng, a)} {
			for _, s := range scalings {
				x := s.apply(rng, form)
				got := must(automata.Minimize(t.Context(), x)).Size()
				least := want
				if got < want && s.canPassForRounding() {
					least = must(automata.Minimize(t.Context(), withoutTinyWeights(x))).Size()
				}
				// Under steep growth, rounding on a word of weight 0 can outweigh all true weights.
				// The comparison then rightly refuses the truncation.
				if got < least || got > want && s.step == 0 {
					t.Errorf("at %+v got dimension %d, want %d for\n%v\n%v", s, got, want, a, form)
				}
			}
			reduced := must(form.Reduce(t.Context(), automata.DefaultTolerance))
			w := randomWord(rng, symbols, rng.IntN(5))
			if got, want := realWeight(reduced, w), realWeight(a, w); math.Abs(got-want) > 1e-8*max(1, math.Abs(want)) {
				t.Errorf("on %v got %v, want %v for %v", w, got, want, a)
			}
		}
	}
}

func TestReduceDropsAWeakStateOnlyWithinItsTolerance(t *testing.T) {
	a := realOf([]float64{1, 1}, []float64{1, 1e-6}, []float64{0.5, 0, 0, -0.4})
	for tolerance, want := range map[float64]int{1e-4: 1, 1e-9: 2, 0: 2} {
		if got := must(a.Reduce(t.Context(), tolerance)).Size(); got != want {
			t.Errorf("at %v got dimension %d, want %d", tolerance, got, want)
		}
	}
}

func TestRealAlgorithmsOnLargeDFAs(t *testing.T) {
	rng := rand.New(rand.NewPCG(10, 10))
	for symbols := 1; symbols <= 3; symbols++ {
		a := must(must(automata.RandomMachine(rng, automata.DFA, automata.Letters(symbols), 80, 0)).Real())
		want := must(automata.Minimize(t.Context(), a.Weighted())).Size()
		if got := must(automata.Minimize(t.Context(), mixed(rng, a))).Size(); got != want {
			t.Errorf("with %d symbols got dimension %d, want %d", symbols, got, want)
		}
	}
}

// FuzzReal requires that no finite weights, however extreme, make an automaton differ from itself or its reduction.
func FuzzReal(f *testing.F) {
	const huge, tiny = math.MaxFloat64, math.SmallestNonzeroFloat64
	f.Add(1.0, 0.0, 0.5, 0.5, 0.0, 0.5, 0.5, 0.0)
	f.Add(huge, huge, huge, -huge, huge, huge, huge, huge)
	f.Add(tiny, huge, huge, tiny, tiny, huge, tiny, 0.0)
	f.Add(tiny, tiny, tiny, tiny, tiny, tiny, tiny, tiny)
	f.Fuzz(func(t *testing.T, i0, i1, f0, f1, m00, m01, m10, m11 float64) {
		a, err := automata.NewReal(automata.RealWeights{
			Alphabet: automata.Letters(1), Initial: []float64{i0, i1}, Final: []float64{f0, f1},
			Matrices: []*mat.Dense{mat.NewDense(2, 2, []float64{m00, m01, m10, m11})},
		})
		if err != nil {
			t.Skip(err)
		}
		if c := must(a.Compare(t.Context(), a, 0)); c.Differ || c.Largest != 0 {
			t.Errorf("%v differs from itself: %+v", a, c)
		}
		reduced := must(a.Reduce(t.Context(), automata.DefaultTolerance))
		if c := must(reduced.Compare(t.Context(), a, automata.DefaultTolerance)); c.Differ {
			t.Errorf("%v differs from its reduction: %+v", a, c)
		}
	})
}

func TestRandomRealIsMinimalAndKeepsItsScale(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 5))
	for n := 1; n <= 12; n++ {
		a := must(automata.RandomReal(rng, automata.Letters(2), n))
		if got := must(a.Reduce(t.Context(), 1e-4)).Size(); got != n {
			t.Errorf("dimension %d reduces to %d", n, got)
		}
		const length = 100
		if log, _, _ := a.LogWeight(randomWord(rng, 2, length)); math.Abs(log) > -length*math.Log(0.9) {
			t.Errorf("dimension %d has a weight of e^%.1f", n, log)
		}
	}
}

func TestAlignRoundsAnExactAutomatonBesideAReal(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 7))
	dfa := must(automata.RandomMachine(rng, automata.DFA, must(automata.NewAlphabet("b", "a")), 6, 0))
	wider := must(automata.Over(must(dfa.Real()), automata.Letters(3)))
	for _, exact := range []automata.Automaton{dfa, must(dfa.Weighted(field.Q()))} {
		a, b, err := automata.Align(exact, wider)
		if err != nil {
			t.Fatal(err)
		}
		if w, differ, err := automata.Distinguish(t.Context(), a, b); differ || err != nil {
			t.Errorf("they differ on %v: %v", w, err)
		}
	}
}

func TestBadRealInputIsAnError(t *testing.T) {
	rng := rand.New(rand.NewPCG(8, 8))
	a := must(automata.RandomReal(rng, automata.Letters(2), 3))
	q := field.Q()
	huge := automata.Weights{Dimension: 1, Initial: q.Vector(must(q.Parse("1e400"))), Final: q.Unit(0)}
	notANumber := automata.RealWeights{Initial: []float64{math.NaN()}, Final: []float64{1}}
	stopped, stop := context.WithCancel(t.Context())
	stop()
	for name, err := range map[string]error{
		"NaN":            errorOf(automata.NewReal(notANumber)),
		"GF(2)":          errorOf(must(automata.RandomWeighted(rng, field.GF2(), automata.Letters(1), 1)).Real()),
		"out of range":   errorOf(must(automata.NewWeighted(huge)).Real()),
		"nil":            errorOf(a.Compare(t.Context(), nil, 0)),
		"other alphabet": errorOf(a.Compare(t.Context(), realOf(nil, nil), 0)),
		"NaN tolerance":  errorOf(a.Compare(t.Context(), a, math.NaN())),
		"tolerance of 1": errorOf(a.Reduce(t.Context(), 1)),
		"no states":      errorOf(automata.RandomProbabilistic(rng, automata.Letters(1), 0)),
		"stop Compare":   errorOf(a.Compare(stopped, a, 0)),
		"stop Reduce":    errorOf(a.Reduce(stopped, 0)),
	} {
		if err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}

func ExampleReal_Compare() {
	halving := func(ratio float64) *automata.Real {
		a, _ := automata.NewReal(automata.RealWeights{
			Alphabet: automata.Letters(1),
			Initial:  []float64{1},
			Matrices: []*mat.Dense{mat.NewDense(1, 1, []float64{ratio})},
			Final:    []float64{0.5},
		})
		return a
	}
	a := halving(0.5)
	c, _ := a.Compare(context.Background(), halving(0.5001), 1e-6)
	fmt.Println(a)
	fmt.Printf("differ on %s, by %.1g\n", a.Alphabet().Format(c.Witness), c.Largest)
	// Output:
	// multiplicity{field R, alphabet [a], initial [1], final [0.5], weights [a: [0.5]]}
	// differ on a, by 0.0004
}

func BenchmarkReal(b *testing.B) {
	for _, n := range []int{10, 100, 300} {
		rng := rand.New(rand.NewPCG(1, 1))
		a := must(automata.RandomReal(rng, automata.Letters(2), n))
		other := mixed(rng, a)
		b.Run(fmt.Sprintf("compare/n=%d", n), func(b *testing.B) {
			for b.Loop() {
				if must(a.Compare(b.Context(), other, automata.DefaultTolerance)).Differ {
					b.Fatal("a change of basis changed the function")
				}
			}
		})
		b.Run(fmt.Sprintf("reduce/n=%d", n), func(b *testing.B) {
			for b.Loop() {
				must(a.Reduce(b.Context(), automata.DefaultTolerance))
			}
		})
	}
}

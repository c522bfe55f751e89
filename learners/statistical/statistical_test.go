package statistical_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/statistical"
)

func oracleOf(t *testing.T, settings statistical.Settings, next ...int) *statistical.Simulation {
	m := must(automata.NewSemiautomaton(automata.Table{Alphabet: automata.Letters(2), States: len(next) / 2, Next: next}))
	return must(statistical.Simulate(t.Context(), m, settings))
}

func TestToyExampleOfTheAppendix(t *testing.T) {
	next := []int{1, 1, 0, 2, 0, 1}
	oracle := oracleOf(t, statistical.Settings{}, next...)
	rows := must(oracle.Estimate(t.Context(), []automata.Word{{}, {0, 0}, {0, 1}, {1, 0}, {1, 1}}, nil))
	want := []float64{3. / 9, 4. / 9, 2. / 9, 1. / 3, 2. / 3, 0, 0, 2. / 3, 1. / 3, 1, 0, 0, 0, 4. / 9, 5. / 9}
	if got := slices.Concat(rows...); !floats.EqualApprox(got, want, 1e-14) {
		t.Errorf("the distributions are %v", got)
	}
	r := must(statistical.LeastSquares(t.Context(), oracle))
	if !r.Certain || !slices.Equal(r.Machine.Table().Next, next) || !floats.EqualApprox(r.Fit.Solution[0], []float64{0, 1, 0, 1, 0, 0, 1, 0, 0}, 1e-12) {
		t.Errorf("got %+v", r.Fit)
	}
}

// Noise gives the parity DFA's system full rank, and sometimes a clean, wrong rounding.
func TestParityIsNeverCertain(t *testing.T) {
	for seed := range uint64(100) {
		oracle := oracleOf(t, statistical.Settings{Tolerance: 1e-9, Seed: seed}, 1, 0, 0, 1)
		if r := must(statistical.LeastSquares(t.Context(), oracle)); r.Certain || !strings.Contains(r.Doubts[0], "rank-deficient") {
			t.Fatalf("seed %d: least squares is certain %t, with the doubts %q", seed, r.Certain, r.Doubts)
		}
		if r := must(statistical.Sieve{}.Learn(t.Context(), oracle)); r.Machine.Size() != 2 || r.Machine.Transitions() != 0 || r.Doubts == nil {
			t.Fatalf("seed %d: the sieve resolves %d transitions", seed, r.Machine.Transitions())
		}
	}
}

func TestSieveIsExactOnUniformDFAs(t *testing.T) {
	for _, c := range []trial{{512, 2, 1, statistical.Uniform}, {512, 2, 10, statistical.Extreme}, {40, 75, 1, statistical.Uniform}} {
		for seed := range 20 {
			if isExact, _ := c.run(t, statistical.Sieve{}.Learn, seed); !isExact {
				t.Errorf("%+v, seed %d: not exact", c, seed)
			}
		}
	}
}

// A boaster claims a hundredth of its tolerance.
type boaster struct{ learners.Oracle }

func (b boaster) Problem() learners.StatisticalProblem {
	p := b.Oracle.Problem()
	p.Tolerance /= 100
	return p
}

// A forgetter spreads the weight of one state over two, which no DFA can do.
type forgetter struct{ learners.Oracle }

func (f forgetter) Estimate(_ context.Context, suffixes []automata.Word, _ []int) (rows [][]float64, err error) {
	for _, y := range suffixes {
		rows = append(rows, [][]float64{{1, 0}, {0.5, 0.5}}[min(len(y), 1)])
	}
	return rows, nil
}

func TestSieveBlamesAnOracleThatLies(t *testing.T) {
	oracle := oracleOf(t, statistical.Settings{Tolerance: 0.01}, 0, 1, 0, 0)
	for _, liar := range []learners.Oracle{boaster{oracle}, forgetter{oracle}} {
		if _, err := (statistical.Sieve{}).Learn(t.Context(), liar); !errors.Is(err, learners.ErrTeacher) {
			t.Errorf("%T: got %v", liar, err)
		}
	}
}

func TestMixingErrorCountsIntoTheTolerance(t *testing.T) {
	m := randomDFA(64, 2, 1)
	limit, short := must(statistical.Simulate(t.Context(), m, statistical.Settings{})), must(statistical.Simulate(t.Context(), m, statistical.Settings{Length: 20}))
	y := []automata.Word{{0, 1, 1}}
	gap := floats.Distance(must(limit.Estimate(t.Context(), y, nil))[0], must(short.Estimate(t.Context(), y, nil))[0], math.Inf(1))
	if tolerance := short.Problem().Tolerance; tolerance < 1e-6 || gap > tolerance {
		t.Errorf("the answers are %g apart, and the tolerance is %g", gap, tolerance)
	}
}

func TestLeastSquaresRefusesPastItsLimit(t *testing.T) {
	oracle := must(statistical.Simulate(t.Context(), randomDFA(9000, 2, 1), statistical.Settings{}))
	if _, err := statistical.LeastSquares(t.Context(), oracle); err == nil || !strings.Contains(err.Error(), "sieve") || oracle.Queries() > 0 {
		t.Errorf("got %v after %d queries", err, oracle.Queries())
	}
}

func ExampleSieve() {
	ctx := context.Background()
	target, err := automata.RandomMachine(rand.New(rand.NewPCG(1, 2)), automata.DFA, automata.Letters(2), 1000, 0)
	if err != nil {
		log.Fatal(err)
	}
	oracle, err := statistical.Simulate(ctx, target, statistical.Settings{Tolerance: statistical.PaperTolerance(1000, 2)})
	if err != nil {
		log.Fatal(err)
	}
	r, err := statistical.Sieve{}.Learn(ctx, oracle)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(r.Machine.Size() == len(target.ClosedComponents()[0]), r.Machine.IsComplete(), r.Certain)
	// Output: true true true
}

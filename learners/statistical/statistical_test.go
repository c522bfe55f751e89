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
	table := automata.Table{Alphabet: automata.Letters(2), States: len(next) / 2, Next: next}
	m := must(automata.NewSemiautomaton(table))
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
	if !r.Certain || !slices.Equal(r.Machine.Table().Next, next) {
		t.Errorf("got %v, certain %t", r.Machine, r.Certain)
	}
	if got := r.Fit.Solution[0]; !floats.EqualApprox(got, []float64{0, 1, 0, 1, 0, 0, 1, 0, 0}, 1e-12) {
		t.Errorf("the first matrix is %v", got)
	}
}

// Noise gives the parity DFA's system full rank, and sometimes a clean, wrong rounding.
func TestParityIsNeverCertain(t *testing.T) {
	for seed := range uint64(100) {
		oracle := oracleOf(t, statistical.Settings{Tolerance: 1e-9, Seed: seed}, 1, 0, 0, 1)
		r := must(statistical.LeastSquares(t.Context(), oracle))
		if r.Certain || !strings.Contains(r.Doubts[0], "rank-deficient") {
			t.Fatalf("seed %d: least squares is certain %t, with the doubts %q", seed, r.Certain, r.Doubts)
		}
		r = must(statistical.Sieve{}.Learn(t.Context(), oracle))
		if r.Machine.Size() != 2 || r.Machine.Transitions() != 0 || r.Doubts == nil {
			t.Fatalf("seed %d: the sieve resolves %d transitions", seed, r.Machine.Transitions())
		}
	}
}

func TestSieveIsExactOnUniformDFAs(t *testing.T) {
	for _, c := range []trial{
		{n: 512, s: 2, factor: 1},
		{n: 512, s: 2, factor: 10, noise: statistical.Extreme},
		{n: 40, s: 75, factor: 1},
	} {
		for seed := range 20 {
			if isExact, _ := c.run(t, statistical.Sieve{}.Learn, seed); !isExact {
				t.Errorf("%+v, seed %d: not exact", c, seed)
			}
		}
	}
}

// An overclaimingOracle claims a hundredth of its tolerance.
type overclaimingOracle struct{ learners.Oracle }

func (o overclaimingOracle) Problem() learners.StatisticalProblem {
	p := o.Oracle.Problem()
	p.Tolerance /= 100
	return p
}

// A splittingOracle spreads the weight of one state over two, which no DFA can do.
type splittingOracle struct{ learners.Oracle }

func (splittingOracle) Estimate(_ context.Context, suffixes []automata.Word, _ []int) ([][]float64, error) {
	var rows [][]float64
	for _, y := range suffixes {
		rows = append(rows, [][]float64{{1, 0}, {0.5, 0.5}}[min(len(y), 1)])
	}
	return rows, nil
}

func TestSieveBlamesAnOracleThatLies(t *testing.T) {
	oracle := oracleOf(t, statistical.Settings{Tolerance: 0.01}, 0, 1, 0, 0)
	for _, liar := range []learners.Oracle{overclaimingOracle{oracle}, splittingOracle{oracle}} {
		if _, err := (statistical.Sieve{}).Learn(t.Context(), liar); !errors.Is(err, learners.ErrTeacher) {
			t.Errorf("%T: got %v", liar, err)
		}
	}
}

func TestMixingErrorCountsIntoTheTolerance(t *testing.T) {
	m := randomDFA(64, 2, 1)
	limit := must(statistical.Simulate(t.Context(), m, statistical.Settings{}))
	short := must(statistical.Simulate(t.Context(), m, statistical.Settings{Length: 20}))
	answer := func(o learners.Oracle) []float64 {
		return must(o.Estimate(t.Context(), []automata.Word{{0, 1, 1}}, nil))[0]
	}
	gap := floats.Distance(answer(limit), answer(short), math.Inf(1))
	if tolerance := short.Problem().Tolerance; tolerance < 1e-6 || gap > tolerance {
		t.Errorf("the answers are %g apart, and the tolerance is %g", gap, tolerance)
	}
}

func TestLeastSquaresRefusesPastItsLimit(t *testing.T) {
	oracle := must(statistical.Simulate(t.Context(), randomDFA(9000, 2, 1), statistical.Settings{}))
	_, err := statistical.LeastSquares(t.Context(), oracle)
	if err == nil || !strings.Contains(err.Error(), "sieve") || oracle.Queries() > 0 {
		t.Errorf("got %v after %d queries", err, oracle.Queries())
	}
}

func ExampleSieve() {
	ctx := context.Background()
	rng := rand.New(rand.NewPCG(1, 2))
	target, err := automata.RandomMachine(rng, automata.DFA, automata.Letters(2), 1000, 0)
	if err != nil {
		log.Fatal(err)
	}
	settings := statistical.Settings{Tolerance: statistical.PaperTolerance(1000, 2)}
	oracle, err := statistical.Simulate(ctx, target, settings)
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

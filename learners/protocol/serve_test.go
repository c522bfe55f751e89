package protocol_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/hankel"
	"github.com/nerode/nerode/learners/lsharp"
	"github.com/nerode/nerode/learners/merging"
	"github.com/nerode/nerode/learners/protocol"
	"github.com/nerode/nerode/learners/statistical"
)

// A program is the main function of a child.
type program func(context.Context, io.Reader, io.Writer) error

func serving[F any](serve func(context.Context, io.Reader, io.Writer, F) error, f F) program {
	return func(ctx context.Context, in io.Reader, out io.Writer) error { return serve(ctx, in, out, f) }
}

var servedPrograms = map[string]program{
	"hankel":        serving(protocol.Serve, hankel.Textbook),
	"lsharp":        serving(protocol.Serve, lsharp.Learn),
	"least-squares": serving(protocol.ServeStatistical, statistical.LeastSquares),
	"rpni":          serving(protocol.ServePassive, merging.RPNI),
	"alergia":       serving(protocol.ServeDistribution, merging.Alergia),
	"minimizer":     serving(protocol.ServeMinimizer, automata.Minimize),
	"equivalence":   serving(protocol.ServeEquivalenceTest, automata.Distinguish),
	"tester":        serving(protocol.ServeTester, testShortWords),
}

// TestMain lets the test binary run one of the servedPrograms in another process.
func TestMain(m *testing.M) {
	serve, isChild := servedPrograms[os.Getenv("SERVED_PROGRAM")]
	if !isChild {
		m.Run()
		return
	}
	if err := serve(context.Background(), os.Stdin, os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func served(t *testing.T, name string) *protocol.Remote {
	t.Helper()
	return scripted(t, fmt.Sprintf("SERVED_PROGRAM=%s '%s'", name, must(os.Executable())))
}

func TestServedLearnerShowsTheSameBases(t *testing.T) {
	remote := served(t, "hankel")
	rng := rand.New(rand.NewPCG(1, 1))
	for dimension := range 6 {
		target := must(automata.RandomWeighted(rng, field.Q(), automata.Letters(1+dimension%3), dimension))
		shownBy := func(learn learners.Learner) []string {
			return must(watch(t.Context(), learn, must(learners.Simulate(target, learners.Examples{}))))
		}
		got := shownBy(remote.Learn)
		want := shownBy(hankel.Textbook)
		if len(want) == 0 || !slices.Equal(got, want) {
			t.Errorf("%v: got %q, want %q", target, got, want)
		}
	}
}

func TestServedLearnerGivesTheSameFit(t *testing.T) {
	remote := served(t, "least-squares")
	rng := rand.New(rand.NewPCG(1, 1))
	for states := 1; states <= 12; states++ {
		target := must(automata.RandomMachine(rng, automata.DFA, automata.Letters(2), states, 0))
		recoveredBy := func(learn learners.StatisticalLearner) *learners.Recovery {
			oracle := must(statistical.Simulate(t.Context(), target, statistical.Settings{Tolerance: 1e-6}))
			return must(learn(t.Context(), oracle))
		}
		got := recoveredBy(remote.Recover)
		want := recoveredBy(statistical.LeastSquares)
		if want.Fit == nil || !reflect.DeepEqual(got.Fit, want.Fit) || got.Certain != want.Certain {
			t.Errorf("%v: got %+v, want %+v", target, got.Fit, want.Fit)
		}
	}
}

func TestServedLearnerCannotEstimateAnUnknownState(t *testing.T) {
	suite := `{"type": "start", "kind": "semiautomaton", "alphabet": ["a"], "states": ["p"], "tolerance": 0}
		{"type": "answers", "values": [[1]]}`
	learn := func(ctx context.Context, o learners.Oracle) (*learners.Recovery, error) {
		_, err := o.Estimate(ctx, []automata.Word{{}}, []int{1})
		return nil, err
	}
	err := protocol.ServeStatistical(t.Context(), strings.NewReader(suite), new(strings.Builder), learn)
	if err == nil || !strings.Contains(err.Error(), "state 1 is not one of the 1") {
		t.Errorf("got %v", err)
	}
}

func TestWeightedResultOfAStatisticalLearnerIsMalformed(t *testing.T) {
	if _, err := recoverFrom(t, zeroResult); !errors.Is(err, protocol.ErrMalformed) {
		t.Errorf("got %v", err)
	}
}

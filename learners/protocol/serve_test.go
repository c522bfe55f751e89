package protocol_test

import (
	"context"
	"errors"
	"fmt"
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
	"github.com/nerode/nerode/learners/protocol"
	"github.com/nerode/nerode/learners/statistical"
)

// TestMain lets the test binary serve a learner in another process.
func TestMain(m *testing.M) {
	var err error
	switch os.Getenv("SERVED_LEARNER") {
	case "hankel":
		err = protocol.Serve(context.Background(), os.Stdin, os.Stdout, hankel.Textbook)
	case "least-squares":
		err = protocol.ServeStatistical(context.Background(), os.Stdin, os.Stdout, statistical.LeastSquares)
	default:
		m.Run()
	}
	if err != nil {
		log.Fatal(err)
	}
}

func served(t *testing.T, learner string) *protocol.Remote {
	t.Helper()
	return scripted(t, fmt.Sprintf("SERVED_LEARNER=%s '%s'", learner, must(os.Executable())))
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

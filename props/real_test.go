package props_test

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/merging"
	"github.com/nerode/nerode/props"
	"github.com/nerode/nerode/props/internal/checktest"
)

// failsOverR checks that a run fails the property, and that the saved case fails again.
func failsOverR(t *testing.T, s props.Subject, o props.Options, property string) {
	t.Helper()
	o.Real = true
	isWanted := checktest.Concerning(property)
	report := checktest.FirstFailure(t, s, o, isWanted)
	i := slices.IndexFunc(report.Failures, isWanted)
	if i < 0 {
		t.Fatal(report)
	}
	var saved props.Fixture
	if err := saved.UnmarshalJSON(must(report.Failures[i].Fixture.MarshalJSON())); err != nil {
		t.Fatal(err)
	}
	o.Out = t.TempDir() // so that the report on a failure over R is written too
	if len(checktest.Replay(t, s, saved, o)) == 0 {
		t.Error("the saved case passes")
	}
}

func rightRealLearners() map[string]learners.Learner {
	return map[string]learners.Learner{
		"svd":      floatHankel{cutoff: relative(1e-10)}.learn,
		"textbook": floatTextbook,
	}
}

// TestMeasureRealFalseAlarms runs them on thousands of cases.
func TestRealRightLearnersPass(t *testing.T) {
	t.Parallel()
	for name, learn := range rightRealLearners() {
		s := props.Learner(name, learn, automata.Multiplicity)
		if report := check(t, s, props.Options{Real: true, Cases: 400}); !report.Passed() {
			t.Error(report)
		}
	}
}

func TestRealFaultsFail(t *testing.T) {
	t.Parallel()
	for i, fault := range []struct {
		name, property string
		floatHankel
	}{
		{"float32", "rounding-error", floatHankel{cutoff: relative(1e-10), single: true}},
		{"high threshold", "basis-rank", floatHankel{cutoff: relative(1e-3)}},
		{"no threshold", "small-hypotheses", floatHankel{cutoff: relative(0), hidden: true}},
		{"transposed", "terminates", floatHankel{cutoff: relative(1e-10), transposed: true, hidden: true}},
	} {
		t.Run(fault.name, func(t *testing.T) {
			s := props.Learner(fault.name, fault.learn, automata.Multiplicity)
			failsOverR(t, s, props.Options{Seed: uint64(1 + i%3)}, fault.property)
		})
	}
}

func TestRealNumPyExample(t *testing.T) {
	pythons := []string{"python3", "/usr/bin/python3"} // a system's packages are for the latter
	hasNumPy := func(python string) bool { return exec.Command(python, "-c", "import numpy").Run() == nil }
	i := slices.IndexFunc(pythons, hasNumPy)
	if i < 0 {
		t.Skip("python3 with NumPy is not installed")
	}
	t.Setenv("OPENBLAS_NUM_THREADS", "1")
	source, err := os.ReadFile("../testdata/examples/hankel_numpy.py")
	if err != nil {
		t.Fatal(err)
	}
	planted := func(right, wrong string) props.Subject {
		path := filepath.Join(t.TempDir(), "learner.py")
		if err := os.WriteFile(path, []byte(strings.Replace(string(source), right, wrong, 1)), 0o666); err != nil {
			t.Fatal(err)
		}
		return props.Exec(pythons[i]+` "`+path+`"`, automata.Multiplicity)
	}
	// Each further worker would load NumPy again.
	o := props.Options{Real: true, Cases: 100, Workers: 1, Require: []string{"basis-rank"}}
	if report := checkProcess(t, planted("", ""), o); !report.Passed() {
		t.Fatal(report)
	}
	for name, s := range map[string]props.Subject{
		"float32":    planted(".tolist()", ".astype(np.float32).tolist()"),
		"threshold":  planted("1e-10", "1e-3"),
		"transposed": planted("vt[:rank].T", "(vt[:, :rank] if len(vt) == len(vt.T) else vt[:rank].T)"),
	} {
		t.Run(name, func(t *testing.T) {
			// These are the first cases of a default run, which goes on for long after a failure.
			failsUnshrunk(t, s, props.Options{Real: true, Seed: 2, Cases: 24, Workers: 1})
		})
	}
}

// failsUnshrunk checks that a run fails on what the subject computes. It ends the run before
// shrinking, which would start a process for each failing case.
func failsUnshrunk(t *testing.T, s props.Subject, o props.Options) {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	o.Progress = func(news string) {
		if strings.Contains(news, "shrinking") {
			cancel()
		}
	}
	report, err := props.Check(ctx, o, s)
	if len(report.Failures) == 0 {
		t.Fatal(report, err)
	}
	if f := report.Failures[0]; f.Concerns("no-crash") || f.Concerns("well-formed") {
		t.Error(f)
	}
}

func TestRealDistributionFaultsFail(t *testing.T) {
	firstWords := func(ctx context.Context, s learners.Sample) (automata.Automaton, error) {
		s.Words = s.Words[:min(len(s.Words), 3)]
		return merging.Alergia(ctx, s)
	}
	halved := func(ctx context.Context, s learners.Sample) (automata.Automaton, error) {
		a, err := merging.Alergia(ctx, s)
		if err != nil {
			return nil, err
		}
		w := a.(*automata.Real).Weights()
		w.Initial[0] /= 2
		return automata.NewReal(w)
	}
	waivable := []string{"exact-recovery", "convergence", "hidden-convergence"}
	for property, learn := range map[string]learners.PassiveLearner{
		"exact-recovery":     firstWords,
		"convergence":        firstWords,
		"hidden-convergence": firstWords,
		"distribution":       halved,
	} {
		t.Run(property, func(t *testing.T) {
			others := slices.DeleteFunc(slices.Clone(waivable), func(name string) bool { return name == property })
			o := props.Options{Seed: 1, Cases: 30, Require: []string{property}, Waive: others}
			failsOverR(t, props.PassiveLearner(property, learn, automata.Multiplicity), o, property)
		})
	}
}

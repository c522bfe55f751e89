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
)

func passesOverR(t *testing.T, s props.Subject, o props.Options) {
	t.Helper()
	o.Real = true
	report, err := props.Check(t.Context(), o, s)
	if err != nil || !report.Passed() {
		t.Fatal(report, err)
	}
}

// failsOverR checks that a run fails the property, and that the saved case fails again.
func failsOverR(t *testing.T, s props.Subject, o props.Options, property string) {
	t.Helper()
	o.Real = true
	o.Out = t.TempDir()
	report, err := props.Check(t.Context(), o, s)
	i := slices.IndexFunc(report.Failures, func(f *props.Failure) bool { return f.Concerns(property) })
	if err != nil || i < 0 {
		t.Fatal(report, err)
	}
	fixture, err := props.ReadFixture(filepath.Join(report.Failures[i].Dir, "case.json"))
	if err != nil {
		t.Fatal(err)
	}
	if failures, err := props.Replay(t.Context(), s, fixture, o); len(failures) == 0 {
		t.Error("the saved case passes:", err)
	}
}

func TestRealRightLearnersPass(t *testing.T) {
	for name, learn := range map[string]learners.Learner{
		"svd":      floatHankel{cutoff: relative(1e-10)}.learn,
		"textbook": floatTextbook,
	} {
		t.Run(name, func(t *testing.T) {
			for seed := range uint64(3) {
				passesOverR(t, props.Learner(name, learn, automata.Multiplicity), props.Options{Seed: seed + 1, Cases: 1000})
			}
		})
	}
}

func TestRealFaultsFail(t *testing.T) {
	for _, fault := range []struct {
		name, property string
		floatHankel
	}{
		{"float32", "rounding-error", floatHankel{cutoff: relative(1e-10), single: true}},
		{"high threshold", "basis-rank", floatHankel{cutoff: relative(1e-3)}},
		{"no threshold", "small-hypotheses", floatHankel{cutoff: relative(0), hidden: true}},
		{"transposed", "terminates", floatHankel{cutoff: relative(1e-10), transposed: true}},
	} {
		t.Run(fault.name, func(t *testing.T) {
			s := props.Learner(fault.name, fault.learn, automata.Multiplicity)
			for seed := range uint64(3) {
				failsOverR(t, s, props.Options{Seed: seed + 1}, fault.property)
			}
		})
	}
}

func TestRealNumPyExample(t *testing.T) {
	pythons := []string{"python3", "/usr/bin/python3"} // a system's packages are for the latter
	i := slices.IndexFunc(pythons, func(python string) bool { return exec.Command(python, "-c", "import numpy").Run() == nil })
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
	passesOverR(t, planted("", ""), props.Options{Seed: 1, Cases: 200, Require: []string{"basis-rank"}})
	for name, s := range map[string]props.Subject{
		"float32":    planted(".tolist()", ".astype(np.float32).tolist()"),
		"threshold":  planted("1e-10", "1e-3"),
		"transposed": planted("vt[:rank].T", "(vt[:, :rank] if len(vt) == len(vt.T) else vt[:rank].T)"),
	} {
		t.Run(name, func(t *testing.T) {
			for seed := range uint64(3) {
				// These are the first cases of a default run, which goes on for long after a failure.
				failsUnshrunk(t, s, props.Options{Real: true, Seed: seed + 1, Cases: 60})
			}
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
	if len(report.Failures) == 0 || report.Failures[0].Concerns("no-crash") || report.Failures[0].Concerns("well-formed") {
		t.Fatal(report, err)
	}
	t.Logf("seed %d: %s", o.Seed, report.Failures[0].Fixture.Property)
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

package props_test

import (
	"bytes"
	"path/filepath"
	"testing"

	"pgregory.net/rapid"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/props"
)

func TestPropPassesARightLearner(t *testing.T) {
	rapid.Check(t, props.Prop(props.On(lstarSubject(), permutations(1), isPermutation)))
	rapid.Check(t, props.Prop(lstarSubject()))
}

func TestInnerProp(t *testing.T) {
	onlyInside(t)
	rapid.Check(t, props.Prop(props.Learner("hasty", hasty, automata.DFA)))
}

func FuzzInnerProp(f *testing.F) {
	onlyInside(f)
	for seed := range 30 {
		f.Add(bytes.Join(rapid.SliceOfN(rapid.SliceOfN(rapid.Byte(), 8, 8), 3000, 3000).Example(seed), nil))
	}
	f.Fuzz(rapid.MakeFuzz(props.Prop(props.Learner("hasty", hasty, automata.DFA))))
}

func TestAFailureUnderPropLeavesOneShrunkFolder(t *testing.T) {
	t.Parallel()
	for _, args := range [][]string{
		{"-test.run=TestInnerProp", "-rapid.seed=1", "-rapid.shrinktime=1s"},
		{"-test.run=TestInnerProp", "-rapid.seed=2", "-rapid.shrinktime=1s", "-rapid.v"},
		{"-test.run=FuzzInnerProp"},
	} {
		output, folder, passed := goTest(t, nil, args...)
		cases := must(filepath.Glob(filepath.Join(folder, "nerode-failures", "*", "case.json")))
		if passed || len(cases) != 1 || must(props.ReadFixture(cases[0])).Target.Size() > 4 {
			t.Errorf("%s left %v:\n%s", args, cases, output)
		}
		mustContain(t, output, "hasty fails right-result", "[rapid] draw case: dfa of size", "report.html")
	}
}

func TestInnerPass(t *testing.T) {
	onlyInside(t)
	props.Test(t, lstarSubject(), props.Options{Seed: 5, Cases: 11})
}

func TestRapidsFlagsAreHonoured(t *testing.T) {
	t.Parallel()
	for want, c := range map[string]struct{ env, args []string }{
		"seed 5: 11 cases": {},
		"seed 7: 23 cases": {[]string{"NERODE_SEED=9"}, []string{"-rapid.seed=7", "-rapid.checks=23"}},
		"seed 8: 3 cases":  {[]string{"RAPID_SEED=8", "RAPID_CHECKS=3"}, []string{"-test.short"}},
		"seed 9: 11 cases": {[]string{"NERODE_SEED=9"}, nil},
	} {
		output, _, passed := goTest(t, c.env, append(c.args, "-test.run=TestInnerPass")...)
		if !passed {
			t.Errorf("it failed:\n%s", output)
		}
		mustContain(t, output, want)
	}
}

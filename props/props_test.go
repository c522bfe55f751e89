package props_test

import (
	"context"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/lstar"
	"github.com/nerode/nerode/props"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// hasty takes its second hypothesis for the answer.
func hasty(ctx context.Context, t learners.Teacher) (automata.Automaton, error) {
	return lstar.Learn(ctx, &credulous{Teacher: t})
}

type credulous struct {
	learners.Teacher
	asked bool
}

func (c *credulous) Equivalence(ctx context.Context, h automata.Automaton) (*learners.Counterexample, error) {
	if c.asked {
		return nil, nil
	}
	c.asked = true
	return c.Teacher.Equivalence(ctx, h)
}

func TestASeedGivesOneResultOnAnyNumberOfCores(t *testing.T) {
	var texts []string
	for _, workers := range []int{1, 7} {
		report := must(props.Check(t.Context(), props.Options{Seed: 5, Cases: 120, Workers: workers},
			props.Learner("lstar", lstar.Learn, automata.Mealy), props.Learner("hasty", hasty, automata.Moore)))
		for i := range report.Subjects {
			report.Subjects[i].Time = 0
		}
		texts = append(texts, report.String())
	}
	if texts[0] != texts[1] || !strings.Contains(texts[0], "FAILED hasty") {
		t.Errorf("%s\n%s", texts[0], texts[1])
	}
}

// Runs rest on rapid's Example, which is documented for examples only.
func TestExamplesOfRapidAreStable(t *testing.T) {
	if got := props.UniformDFAs(4, 2).Example(1).Table().Next; !reflect.DeepEqual(got, []int{0, 0, 1, 2, 1, 0, 1, 2}) {
		t.Errorf("got %#v: seeds no longer mean what they did", got)
	}
}

func TestUniformDFAsAreUniform(t *testing.T) {
	share := 0.0
	for seed := range 20 {
		share += float64(len(props.UniformDFAs(1000, 2).Example(seed).ClosedComponents()[0])) / 20_000
	}
	if share < 0.77 || share > 0.82 {
		t.Errorf("the closed component has a share of %.3f, not about 0.797", share)
	}
}

func TestFailureFolderKeepsTextAsText(t *testing.T) {
	const tag = `<img src=x onerror="alert(1)">`
	table := automata.Table{Alphabet: must(automata.NewAlphabet(tag)), States: 4, Next: []int{1, 2, 3, 3}}
	target := must(automata.NewMealy(table, []string{tag, "</pre>", tag, tag}))
	subject := props.Learner("../"+tag, hasty, automata.Mealy)
	out := t.TempDir()
	failure := must(props.Replay(t.Context(), subject, props.Fixture{Target: target}, props.Options{Out: out}))[0]
	page := string(must(os.ReadFile(filepath.Join(failure.Dir, "report.html"))))
	isEscaped := !strings.Contains(page, "<img src=x") && strings.Contains(page, "&lt;img src=x")
	if filepath.Dir(failure.Dir) != out || !isEscaped {
		t.Errorf("in %s the page is\n%s", failure.Dir, page)
	}
	for _, name := range []string{"conversation.txt", "target.dot", "hypothesis.dot"} {
		if !strings.Contains(string(must(os.ReadFile(filepath.Join(failure.Dir, name)))), "onerror") {
			t.Errorf("%s lacks the symbol", name)
		}
	}
	saved := must(props.ReadFixture(filepath.Join(failure.Dir, "case.json")))
	if saved.Target.Alphabet().Name(0) != tag {
		t.Error("the case has lost its symbol")
	}
}

func TestOptionsAreChecked(t *testing.T) {
	s := props.Learner("lstar", lstar.Learn, automata.DFA)
	for want, o := range map[string]props.Options{
		"unknown property": {Waive: []string{"minimal"}},
		"cannot be waived": {Waive: []string{"right-result"}},
		"negative":         {Cases: -1},
		"does not take":    {Targets: []automata.Automaton{props.Machines(automata.Mealy, 2, 2).Example(1)}},
	} {
		if _, err := props.Check(t.Context(), o, s); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

package props_test

import (
	"testing"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners/lstar"
	"github.com/nerode/nerode/learners/protocol"
	"github.com/nerode/nerode/props"
)

// The cases of docs/findings.md blame the libraries only if a right subject passes them.
func TestRightSubjectsPassTheFindings(t *testing.T) {
	t.Parallel()
	machines := []automata.Kind{automata.DFA, automata.Moore, automata.Mealy}
	right := map[protocol.Role]props.Subject{
		protocol.Learner:   props.Learner("right", lstar.Learn, machines...),
		protocol.Passive:   props.PassiveLearner("right", redBlue(""), machines...),
		protocol.Minimizer: props.Minimizer("right", automata.Minimize, machines...),
		protocol.Tester:    props.ConformanceTester("right", plainWp(""), machines...),
	}
	paths := must(props.FindFixtures("../testdata/findings"))
	if len(paths) == 0 {
		t.Fatal("no findings")
	}
	for _, path := range paths {
		fixture := must(props.ReadFixture(path))
		failures, err := props.Replay(t.Context(), right[fixture.Role], fixture, props.Options{Out: t.TempDir()})
		if err != nil || len(failures) > 0 {
			t.Errorf("%s: %v, %v", path, err, failures)
		}
	}
}

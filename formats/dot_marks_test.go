package formats_test

import (
	"strings"
	"testing"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/formats"
)

func TestOnlyWhatIsMarkedIsInColour(t *testing.T) {
	m := must(automata.NewSemiautomaton(automata.Table{
		Alphabet: automata.Letters(2), States: 2, Names: []string{"x", "y"}, Next: []int{1, 1, 0, 1},
	}))
	for _, tidy := range []bool{false, true} { // a tidy picture would merge the two edges from x
		options := formats.DOTOptions{
			Tidy:              tidy,
			MarkedStates:      []int{1},
			MarkedTransitions: []automata.Transition{{State: 0, Symbol: 1}},
		}
		var dot strings.Builder
		if err := formats.WriteDOT(&dot, m, options); err != nil {
			t.Fatal(err)
		}
		var coloured []string
		for line := range strings.Lines(dot.String()) {
			before, _, found := strings.Cut(line, ", color=")
			if found {
				coloured = append(coloured, strings.TrimSpace(before))
			}
		}
		if got := strings.Join(coloured, "; "); got != `y [label="y", shape=circle; x -> y [label="b"` {
			t.Errorf("tidy %t: in colour are %s", tidy, got)
		}
	}
	for _, bad := range []formats.DOTOptions{
		{MarkedStates: []int{2}},
		{MarkedTransitions: []automata.Transition{{State: 0, Symbol: 2}}},
	} {
		if formats.WriteDOT(new(strings.Builder), m, bad) == nil {
			t.Errorf("%+v was drawn", bad)
		}
	}
}

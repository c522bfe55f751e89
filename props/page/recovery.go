package page

import (
	"context"
	"strconv"
	"strings"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/props/internal/truth"
)

// Recovery shows a statistical learner's result beside the target's closed component. If
// the result has a fit, it also shows the working of least squares, rebuilt from the oracle,
// which must answer as it answered the learner. The recovery may be nil.
func Recovery(
	ctx context.Context, target *automata.Machine, oracle learners.Oracle, r *learners.Recovery,
) []Section {
	const heading = "The closed component and the result"
	if r == nil {
		r = &learners.Recovery{}
	}
	t, err := truth.New(ctx, target)
	if err != nil {
		return []Section{{heading, []Block{
			sayf("The closed component is not shown: %v.", err),
			Figures{{Title: "Result", Automaton: r.Machine}},
		}}}
	}
	blocks := []Block{recoveryFacts(t, oracle, r)}
	blocks = append(blocks, compare(t, r.Machine)...)
	sections := []Section{{heading, blocks}}
	if r.Fit != nil {
		sections = append(sections, leastSquares(ctx, t, oracle, r.Fit)...)
	}
	return sections
}

func recoveryFacts(t *truth.Truth, oracle learners.Oracle, r *learners.Recovery) Facts {
	facts := Facts{
		{"target", count(t.Machine.Size(), "state")},
		{"closed component", count(t.Part.Size(), "state")},
		{"least stationary weight φ", significant(t.Lightest)},
	}
	if oracle != nil {
		facts = append(facts, Fact{"tolerance τ", significant(oracle.Problem().Tolerance)})
	}
	if r.Machine != nil {
		facts = append(facts, Fact{"certified by the learner", yesOrNo(r.Certain)})
	}
	return append(facts, Fact{"the learner's doubts", strings.Join(r.Doubts, "; ")})
}

// compare draws the closed component beside a result, which may be nil, and names every
// difference.
func compare(t *truth.Truth, result *automata.Machine) []Block {
	want := Figure{Title: "The target's closed component", Automaton: t.Part}
	got := Figure{Title: "Result", Automaton: result}
	if result == nil {
		return []Block{Text("The learner returned no result."), Figures{want}}
	}
	d, err := automata.CompareTables(t.Part, result)
	if err != nil {
		return []Block{sayf("The result is malformed: %v.", err), Figures{want, got}}
	}
	if d.Same() {
		return []Block{Text("The result is the closed component."), Figures{want, got}}
	}
	want.States = d.OnlyInA
	got.States = d.OnlyInB
	for _, pair := range d.Conflicts {
		want.Transitions = append(want.Transitions, pair.A)
		got.Transitions = append(got.Transitions, pair.B)
	}
	quotedName := func(q int) string { return strconv.Quote(result.Name(q)) }
	return []Block{
		Text("The result is not the closed component. A state that only one of them has is red, and so is a " +
			"wrong transition, on both sides. An unresolved transition is a dashed edge."),
		Facts{
			{"missing states", join(d.OnlyInA, t.Describe)},
			{"transient states in the result", join(d.OnlyInB, quotedName)},
		},
		Figures{want, got},
		Tables{
			transitionTable("Wrong transitions", t.Part, result, d.Conflicts, Wrong),
			transitionTable("Unresolved transitions", t.Part, result, d.Unresolved, Plain),
		},
	}
}

func join(states []int, describe func(int) string) string {
	texts := make([]string, len(states))
	for i, q := range states {
		texts[i] = describe(q)
	}
	return strings.Join(texts, ", ")
}

// transitionTable shows where some transitions lead in the target and in the result.
func transitionTable(title string, want, got *automata.Machine, pairs []automata.TransitionPair, m Mark) Table {
	t := Table{Title: title, Corner: "from", Columns: Headings("on", "target goes to", "result goes to")}
	for _, pair := range pairs {
		t.Rows = append(t.Rows, Cell{Text: want.Name(pair.A.State)})
	}
	t.At = func(i, column int) Cell {
		a, b := pairs[i].A, pairs[i].B
		row := [...]Cell{
			{Text: want.Alphabet().Format(automata.Word{a.Symbol})},
			{Text: describeTransition(want, a.State, a.Symbol)},
			{Text: describeTransition(got, b.State, b.Symbol), Mark: m},
		}
		return row[column]
	}
	return t
}

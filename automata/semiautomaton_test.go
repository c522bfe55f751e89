package automata_test

import (
	"reflect"
	"slices"
	"testing"

	"github.com/nerode/nerode/automata"
)

func namedTable(names []string, next ...int) automata.Table {
	return automata.Table{Alphabet: automata.Letters(2), States: len(names), Names: names, Next: next}
}

func TestRecurrentPartIsWhatTheStartReaches(t *testing.T) {
	// The start leads to a cycle of two, and by a missing transition to the sink.
	table := namedTable([]string{"apart", "start", "x", "y"}, 0, 0, 2, automata.None, 3, 2, 2, 3)
	table.Start = 1
	dfa := must(automata.NewDFA(table, make([]bool, 4)))
	if got := dfa.RecurrentStates(); !slices.Equal(got, []int{2, 3}) {
		t.Errorf("the recurrent states are %v", got)
	}
	got := must(dfa.RecurrentPart()).Table()
	if !slices.Equal(got.Names, []string{"x", "y", "sink"}) || !slices.Equal(got.Next, []int{1, 0, 0, 1, 2, 2}) {
		t.Errorf("the recurrent part is %v %v", got.Names, got.Next)
	}

	partial := must(automata.NewSemiautomaton(table))
	if got := partial.RecurrentStates(); !slices.Equal(got, []int{0}) {
		t.Errorf("from a semiautomaton's first state, the recurrent states are %v", got)
	}
	if _, err := partial.RecurrentPart(); err == nil {
		t.Error("a partial semiautomaton has a recurrent part")
	}
	empty := must(automata.NewSemiautomaton(namedTable(nil)))
	if must(empty.RecurrentPart()).Size() != 0 {
		t.Error("a machine without states has recurrent ones")
	}
}

func TestCompareTablesMatchesStatesByName(t *testing.T) {
	semiautomaton := func(names []string, next ...int) *automata.Machine {
		return must(automata.NewSemiautomaton(namedTable(names, next...)))
	}
	pair := func(p, q, symbol int) []automata.TransitionPair {
		return []automata.TransitionPair{{
			A: automata.Transition{State: p, Symbol: symbol},
			B: automata.Transition{State: q, Symbol: symbol},
		}}
	}
	a := semiautomaton([]string{"x", "y"}, 1, 0, 0, 0)
	for name, c := range map[string]struct {
		b    *automata.Machine
		want automata.TableDifference
	}{
		"reordered": {semiautomaton([]string{"y", "x"}, 1, 1, 0, 1), automata.TableDifference{}},
		"conflict": {
			semiautomaton([]string{"y", "x"}, 1, 0, 0, 1),
			automata.TableDifference{Conflicts: pair(1, 0, 1)},
		},
		"unresolved": {
			semiautomaton([]string{"x", "y"}, automata.None, 0, 0, 0),
			automata.TableDifference{Unresolved: pair(0, 0, 0)},
		},
		"renamed": {
			semiautomaton([]string{"x", "z"}, 1, 0, 0, 0),
			automata.TableDifference{OnlyInA: []int{1}, OnlyInB: []int{1}, Conflicts: pair(0, 0, 0)},
		},
	} {
		got := must(automata.CompareTables(a, c.b))
		if !reflect.DeepEqual(got, c.want) || got.Same() != (name == "reordered") {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
	}
	wider := must(automata.Over(a, automata.Letters(3))).(*automata.Machine)
	if errorOf(automata.CompareTables(a, wider)) == nil || errorOf(automata.CompareTables(a, nil)) == nil {
		t.Error("another alphabet, or a nil machine, was compared")
	}
}

package numeric

import (
	"math"
	"slices"

	"github.com/nerode/nerode/automata"
)

// A Deviation is a word, and the [Target.Gap] between two weights of it.
type Deviation struct {
	Word automata.Word
	Size float64
}

// Gap returns how far a weight is from the target's, as a share of that or of the target's
// Scale, whichever is greater.
func (t Target) Gap(want, got float64) float64 {
	if gap := math.Abs(want-got) / max(t.Scale(), math.Abs(want)); !math.IsNaN(gap) {
		return gap
	}
	return math.Inf(1)
}

// WorstOnReference returns the largest deviation of an automaton on the words that determine the
// target: each row of the reference block, then a symbol or none, then each column. By the theorem
// of Eckart and Young, an automaton of a lower rank cannot be near the target on all of them.
func (t Target) WorstOnReference(a *automata.Real) Deviation {
	return t.worstAfter(FunctionOf(a), t.Rows)
}

// Worst also tries the words of a joint basis. In exact arithmetic, two automata that agree on
// those agree everywhere. The automaton adds a basis of its own, in case its half of the joint
// vectors is too small to count.
func (t Target) Worst(a *automata.Real) Deviation {
	f := FunctionOf(a)
	joint := func(w automata.Word) vector { return append(t.forward(w), f.forward(w)...) }
	return t.worstAfter(f, slices.Concat(
		t.Rows,
		spanning(a.Alphabet(), joint, appended),
		spanning(a.Alphabet(), f.forward, appended),
	))
}

// worstAfter tries each prefix, then a symbol or none, then each column or none.
func (t Target) worstAfter(f Function, prefixes []automata.Word) Deviation {
	rows := append([]automata.Word{{}}, prefixes...)
	for _, prefix := range prefixes {
		for symbol := range t.weights.Alphabet.Len() {
			rows = append(rows, appended(prefix, symbol))
		}
	}
	slices.SortFunc(rows, slices.Compare)
	rows = slices.CompactFunc(rows, slices.Equal)
	columns := append([]automata.Word{{}}, t.Columns...)
	want, got := t.Block(rows, columns), f.Block(rows, columns)
	worst := Deviation{Word: automata.Word{}}
	for i, row := range rows {
		for j, column := range columns {
			size := t.Gap(want(i, j), got(i, j))
			if size > worst.Size || size == worst.Size && len(row)+len(column) < len(worst.Word) {
				worst = Deviation{append(append(automata.Word{}, row...), column...), size}
			}
		}
	}
	return worst
}

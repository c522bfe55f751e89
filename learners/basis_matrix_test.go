package learners_test

import (
	"fmt"
	"testing"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
	"github.com/nerode/nerode/learners"
)

func TestBasisMatrixHoldsTheWeightOfRowThenColumn(t *testing.T) {
	q := field.Q()
	numeral := must(automata.NewWeighted(automata.Weights{ // a word's value in binary
		Field: q, Alphabet: automata.Letters(2), Dimension: 2, Initial: q.Ints(1, 0), Final: q.Ints(0, 1),
		Matrices: [][]field.Vector{{q.Ints(1, 0), q.Ints(0, 2)}, {q.Ints(1, 1), q.Ints(0, 2)}},
	}))
	teacher := must(learners.Simulate(numeral, learners.Examples{}))
	basis := learners.Basis{Rows: []automata.Word{{}, {1}}, Columns: []automata.Word{{1}, {0}, {0, 1}}}
	if got := fmt.Sprint(must(basis.Matrix(t.Context(), teacher))); got != "[[1 0 1] [3 2 5]]" {
		t.Errorf("the matrix is %s", got)
	}

	for _, bad := range []learners.Basis{{Rows: []automata.Word{{2}}}, {Columns: []automata.Word{{-1}}}} {
		if _, err := bad.Matrix(t.Context(), teacher); err == nil {
			t.Errorf("%v has a matrix", bad)
		}
	}
	mealy := must(learners.Simulate(randomMachine(automata.Mealy, 2, 1), learners.Examples{}))
	if _, err := basis.Matrix(t.Context(), mealy); err == nil {
		t.Error("a Mealy machine has a Hankel matrix")
	}
}

package page_test

import (
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/props/page"
)

func TestARealAutomatonHasATableOfRoundedWeights(t *testing.T) {
	a := must(automata.NewReal(automata.RealWeights{
		Alphabet: automata.Letters(1), Initial: []float64{1}, Final: []float64{2.0 / 3},
		Matrices: []*mat.Dense{mat.NewDense(1, 1, []float64{1.0 / 3})},
	}))
	figures := page.Figures{{Title: "thirds", Automaton: a}, {Automaton: (*automata.Real)(nil)}}
	wantText(t, []page.Section{blocks(figures)}, "final 0.666667", "from 0 on a 0.333333")
}

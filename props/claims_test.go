package props

import (
	"testing"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/walk"
)

// The claims about walks have no subject to break, so this spoils their evidence.
func TestWalkClaimsCanFail(t *testing.T) {
	studyOf := func(next ...int) (w walkStudy) {
		w.machine = must(automata.NewDFA(automata.Table{Alphabet: automata.Letters(2), States: 3, Next: next}, []bool{true, false, false}))
		w.study, w.Component = study{Case{Target: w.machine}, t.Context()}, must(walk.Components(w.machine))[0]
		w.chain = must(w.Chain(t.Context()))
		w.phi, w.n, w.s, w.diameter = w.chain.Stationary(), 3, 2, 2
		return w
	}
	wrongPhi := func(w *walkStudy) { w.phi = []float64{0.98, 0.01, 0.01} }
	for name, c := range map[string]struct {
		check func(walkStudy) (verdict, error)
		spoil func(*walkStudy)
	}{
		"stationary": {stationary, wrongPhi}, "rayleigh-quotient": {rayleighQuotient, wrongPhi},
		"eigenvectors": {eigenvectors, wrongPhi}, "lightest-state": {lightestState, wrongPhi},
		"period":       {period, func(w *walkStudy) { w.Component = studyOf(1, 1, 2, 2, 0, 0).Component }},
		"spectral-gap": {spectralGap, func(w *walkStudy) { w.diameter = 0.001 }},
		"convergence":  {convergence, func(w *walkStudy) { w.diameter = 0.001 }},
		"merging":      {merging, func(w *walkStudy) { w.diameter = 0.5 }},
	} {
		w := studyOf(1, 1, 0, 2, 0, 1)
		sound := must(c.check(w))
		if c.spoil(&w); sound.status != isHeld || must(c.check(w)).status != isFailed {
			t.Errorf("%s does not hold and then fail", name)
		}
	}
}

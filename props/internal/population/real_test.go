package population

import (
	"testing"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
	"github.com/nerode/nerode/props/gen"
	"github.com/nerode/nerode/props/internal/model"
)

// A right learner can fail on one symbol and a high rank, and so would still fail the saved case.
func TestAHighRankIsNotShrunkToOneSymbol(t *testing.T) {
	p := Population{Kinds: []automata.Kind{automata.Multiplicity}, Real: true, Reals: WellConditioned}
	for _, c := range []struct {
		dimension, symbols int
		want               bool
	}{
		{maxUnaryDimension, 1, true},
		{maxUnaryDimension + 1, 1, false},
		{maxUnaryDimension + 1, 2, true},
	} {
		size := gen.Size{MinStates: c.dimension, MaxStates: c.dimension, MinSymbols: c.symbols, MaxSymbols: c.symbols}
		counter := model.Of(gen.IdlingCounters(automata.Multiplicity, field.Q(), size).Example(1))
		counter.Real = true
		target, err := counter.Build()
		if err != nil {
			t.Fatal(err)
		}
		if got := p.MayShrinkTo(target); got != c.want {
			t.Errorf("%+v: got %t", c, got)
		}
	}
}

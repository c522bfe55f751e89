package gen_test

import (
	"testing"

	"github.com/nerode/nerode/props/gen"
)

var smallReals = gen.Size{MaxStates: 6, MaxSymbols: 3}

func TestRealsKeepTheirSize(t *testing.T) {
	sizes := map[int]bool{}
	for seed := range 300 {
		a := gen.Reals(smallReals).Example(seed)
		if a.Size() > smallReals.MaxStates || a.Alphabet().Len() > smallReals.MaxSymbols {
			t.Fatalf("%+v gave %v", smallReals, a)
		}
		sizes[a.Size()] = true
	}
	if len(sizes) < smallReals.MaxStates {
		t.Errorf("only the sizes %v were drawn", sizes)
	}
}

func TestDistributionsAreProbabilistic(t *testing.T) {
	for seed := range 300 {
		a := gen.Distributions(smallReals).Example(seed)
		if err := a.Probabilistic(); err != nil {
			t.Fatalf("%v: %v", a, err)
		}
	}
}

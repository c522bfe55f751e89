package naive

import (
	"slices"
	"testing"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
	"github.com/nerode/nerode/props/gen"
)

// wordsBelow lists the words of fewer symbols than the limit, shortest first.
func wordsBelow(symbols, limit int) []automata.Word {
	words := []automata.Word{{}}
	for i := 0; i < len(words) && len(words[i])+1 < limit; i++ {
		for symbol := range symbols {
			words = append(words, append(slices.Clip(words[i]), symbol))
		}
	}
	return words
}

func value(a automata.Automaton, w automata.Word) automata.Value {
	v, _ := a.Value(w)
	return v
}

// Two automata that agree on all words below the sum of their sizes, sinks included, are equal.
func TestWitnessesAreThoseOfTheDefinition(t *testing.T) {
	size := gen.Size{MaxStates: 3, MaxSymbols: 2}
	for seed := range 600 {
		var a automata.Automaton = gen.Weighted(gen.Fields().Example(seed), size).Example(seed)
		if kind := automata.Kind(1 + seed%4); kind != automata.Multiplicity {
			a = gen.Machines(kind, size).Example(seed)
		}
		b := gen.Mutants(a).Example(seed)
		words := wordsBelow(a.Alphabet().Len(), a.Size()+b.Size()+2)
		first := slices.IndexFunc(words, func(w automata.Word) bool { return !value(a, w).Equal(value(b, w)) })
		w, differ := Witness(a, b)
		if differ != (first >= 0) || differ && (len(w) != len(words[first]) || value(a, w).Equal(value(b, w))) {
			t.Fatalf("got %v, %t for\n%v\n%v", w, differ, a, b)
		}
	}
}

func TestSizeIsTheRankOfTheHankelMatrix(t *testing.T) {
	for seed := range 300 {
		a := gen.Weighted(gen.Fields().Example(seed), gen.Size{MaxStates: 4, MaxSymbols: 2}).Example(seed)
		words := wordsBelow(a.Alphabet().Len(), a.Size()+1)
		var matrix []field.Vector
		for _, x := range words {
			var row []field.Element
			for _, y := range words {
				row = append(row, value(a, slices.Concat(x, y)).Weight())
			}
			matrix = append(matrix, a.Field().Vector(row...))
		}
		if got, want := Size(a), a.Field().Rank(matrix); got != want {
			t.Fatalf("got %d, want %d, for %v", got, want, a)
		}
	}
}

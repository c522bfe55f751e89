package automata_test

import (
	"slices"
	"testing"

	"github.com/nerode/nerode/automata"
)

func TestAFollowedValueIsThatOfTheWholeWord(t *testing.T) {
	outputs := []string{"w", "x", "y", "z"}
	whole := automata.MealyValue(outputs)
	for first := range len(outputs) + 1 {
		for second := first; second <= len(outputs); second++ {
			prefix := automata.MealyValue(outputs[:first])
			longer := prefix.Followed(outputs[first:second])
			v := longer.Followed(outputs[second:])
			if !v.Equal(whole) || !whole.Equal(v) || v.String() != whole.String() || v.Len() != 4 || v.Output() != "z" {
				t.Errorf("cut at %d and %d: got %v", first, second, v)
			}
			for n := range len(outputs) + 1 {
				if got := v.LastOutputs(n); !slices.Equal(got, outputs[len(outputs)-n:]) {
					t.Errorf("cut at %d and %d: the last %d outputs are %v", first, second, n, got)
				}
			}
		}
	}
}

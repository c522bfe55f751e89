package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/cmd/internal/supervisor"
)

// A closeness holds the figures of a comparison over R. The first two are relative.
type closeness struct {
	Tolerance         float64 `json:"tolerance"`
	LargestDifference float64 `json:"largest_difference"`
	WordsCompared     int     `json:"words_compared"`
}

func (c closeness) describe() string {
	return fmt.Sprintf("the largest relative difference on the %d words of a joint basis is %.3g",
		c.WordsCompared, c.LargestDifference)
}

func isOverR(a automata.Automaton) bool {
	_, isReal := a.(*automata.Real)
	return isReal
}

// roundPair returns two exact automata as real ones, so that a tolerance applies to them.
func roundPair(a, b automata.Automaton) (automata.Automaton, automata.Automaton, error) {
	if a.Kind() != automata.Multiplicity && b.Kind() != automata.Multiplicity {
		return nil, nil, errors.New("--tolerance applies only to multiplicity automata")
	}
	first, err := automata.AsReal(a)
	if err != nil {
		return nil, nil, err
	}
	second, err := automata.AsReal(b)
	return first, second, err
}

// distinguish is [automata.Distinguish] with a tolerance of choice. The closeness is nil if the
// comparison is exact.
func distinguish(ctx context.Context, a, b automata.Automaton, tolerance float64) (
	witness automata.Word, differ bool, _ *closeness, _ error,
) {
	defer supervisor.ShowStep(ctx, "comparing")()
	if !isOverR(a) || !isOverR(b) {
		witness, differ, err := automata.Distinguish(ctx, a, b)
		return witness, differ, nil, err
	}
	c, err := a.(*automata.Real).Compare(ctx, b.(*automata.Real), tolerance)
	return c.Witness, c.Differ, &closeness{tolerance, c.Largest, c.Words}, err
}

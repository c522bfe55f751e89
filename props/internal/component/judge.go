package component

import (
	"context"
	"errors"
	"fmt"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/props/internal/naive"
	"github.com/nerode/nerode/props/internal/report"
)

// defaultCases is a few seconds' work for a fast component. Its cases are cheap, and
// some faults show in only one of thousands.
const defaultCases = 12_000

// shortestWitness uses the naive method where that is quick, and package automata beyond.
func shortestWitness(ctx context.Context, a, b automata.Automaton) (w automata.Word, differ bool, err error) {
	if naive.IsQuick(a) && naive.IsQuick(b) {
		w, differ = naive.Witness(a, b)
		return w, differ, nil
	}
	return automata.Distinguish(ctx, a, b)
}

// minimalSize uses the naive method where that is quick, and package automata beyond.
func minimalSize(ctx context.Context, a automata.Automaton) (int, error) {
	if naive.IsQuick(a) {
		return naive.Size(a), nil
	}
	minimal, err := automata.Minimize(ctx, a)
	if err != nil {
		return 0, err
	}
	return minimal.Size(), nil
}

// checkEquivalent fails, with this cause and a witness, if two automata differ.
func checkEquivalent(ctx context.Context, a, b automata.Automaton, cause string) error {
	w, differ, err := shortestWitness(ctx, a, b)
	if err != nil || !differ {
		return err
	}
	return report.OnWord(errors.New(cause), w, b)
}

// checkAnswer judges what a subject says of two automata: that they differ on a word, or
// that they are equivalent.
func checkAnswer(ctx context.Context, a, b automata.Automaton, w automata.Word, differ bool) error {
	if !differ {
		return checkEquivalent(ctx, a, b, "it found no difference, but there is one")
	}
	want, err := a.Value(w)
	if err != nil {
		return fmt.Errorf("its witness is not a word over the alphabet: %w", err)
	}
	got, _ := b.Value(w)
	switch {
	case !got.Equal(want):
		return nil
	case a.Kind() == automata.Moore:
		err := errors.New("the automata agree on its witness, whose value is its last output alone")
		return report.OnWord(err, w, b)
	}
	return report.OnWord(errors.New("the automata agree on its witness"), w, b)
}

package selfcheck

import (
	"bytes"
	"errors"
	"io"
	"slices"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
	"github.com/nerode/nerode/formats"
	"github.com/nerode/nerode/props"
)

type writeFunc func(io.Writer, automata.Automaton) error

func writeDOT(out io.Writer, a automata.Automaton) error {
	return formats.WriteDOT(out, a, formats.DOTOptions{})
}

func writeLearnLibDOT(out io.Writer, a automata.Automaton) error {
	return formats.WriteDOT(out, a, formats.DOTOptions{Dialect: formats.LearnLib})
}

func formatsSubject(json, dot writeFunc) props.Subject {
	s := props.Claims("formats", append(allKinds(), automata.Semiautomaton)...)
	s = props.With(s, "json-round-trip", RoundTrip(json))
	s = props.With(s, "dot-round-trip", func(sample props.Sample) error {
		if err := RoundTrip(dot)(sample); err != nil {
			return err
		}
		return RoundTrip(writeLearnLibDOT)(sample)
	})
	// Size finds no more faults here than names and shapes do.
	return builtIn(s, props.Options{Cases: 1000, Limits: props.Limits{MaxStates: 80, MaxDimension: 12}})
}

// RoundTrip returns the property that what a function writes reads back with every name,
// transition and weight as it was.
func RoundTrip(write func(io.Writer, automata.Automaton) error) func(props.Sample) error {
	return func(s props.Sample) error {
		var file bytes.Buffer
		if err := write(&file, s.Target); err != nil {
			return err
		}
		back, err := formats.Read(s.Context(), &file, formats.ReadOptions{})
		if err == nil && !identical(s.Target, back) {
			return errors.New("the automaton read back is not the one written")
		}
		return err
	}
}

// identical compares every name, transition and weight, without the writers.
func identical(a, b automata.Automaton) bool {
	if a.Kind() != b.Kind() || a.Size() != b.Size() || !a.Alphabet().Equal(b.Alphabet()) {
		return false
	}
	if a.Kind() == automata.Multiplicity {
		return identicalWeights(a.(*automata.Weighted).Weights(), b.(*automata.Weighted).Weights())
	}
	return identicalMachines(a.(*automata.Machine), b.(*automata.Machine))
}

func identicalWeights(a, b automata.Weights) bool {
	sameVector := func(v, w field.Vector) bool { return v.Key() == w.Key() }
	sameMatrix := func(m, n []field.Vector) bool { return slices.EqualFunc(m, n, sameVector) }
	return a.Field == b.Field && slices.Equal(a.Names, b.Names) &&
		sameVector(a.Initial, b.Initial) && sameVector(a.Final, b.Final) &&
		slices.EqualFunc(a.Matrices, b.Matrices, sameMatrix)
}

func identicalMachines(a, b *automata.Machine) bool {
	for q := range a.Size() {
		if a.Name(q) != b.Name(q) || a.Accepts(q) != b.Accepts(q) || a.StateOutput(q) != b.StateOutput(q) {
			return false
		}
		for symbol := range a.Alphabet().Len() {
			if a.Next(q, symbol) != b.Next(q, symbol) || a.EdgeOutput(q, symbol) != b.EdgeOutput(q, symbol) {
				return false
			}
		}
	}
	return a.Start() == b.Start()
}

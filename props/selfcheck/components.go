package selfcheck

import (
	"context"
	"errors"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/conformance"
	"github.com/nerode/nerode/props"
	"github.com/nerode/nerode/props/gen"
)

func components() []props.Subject {
	// Up to these sizes the suite judges by naive methods, and not by the very functions
	// that are being checked.
	naive := props.Limits{MaxStates: 40, MaxDimension: 4}
	return []props.Subject{
		builtIn(completeTester("w-method", conformance.W), props.Options{Cases: 600}),
		builtIn(completeTester("wp-method", conformance.Wp), props.Options{Cases: 600}),
		builtIn(completeTester("h-method", conformance.H), props.Options{Cases: 600}),
		builtIn(minimizer(automata.Minimize), props.Options{Cases: 800, Limits: naive}),
		builtIn(props.EquivalenceTest("distinguish", automata.Distinguish, allKinds()...),
			props.Options{Cases: 800, Limits: naive, Require: []string{"shortest-witness"}}),
	}
}

func completeTester(name string, method conformance.Method) props.Subject {
	test := func(
		ctx context.Context, box learners.Teacher, hypothesis automata.Automaton, extra int,
	) (*learners.Counterexample, error) {
		return conformance.Tester{Method: method, ExtraStates: extra}.Test(ctx, box, hypothesis)
	}
	return props.ConformanceTester(name, test, allKinds()...)
}

type minimizeFunc func(context.Context, automata.Automaton) (automata.Automaton, error)

// minimizer also asks that copying and renumbering states leave the result the same.
func minimizer(minimize minimizeFunc) props.Subject {
	const twins = 2
	s := props.Minimizer("minimize", minimize, allKinds()...)
	return props.With(s, "canonical", func(r props.MinimizerRun) error {
		disguised := r.Target
		if m, ok := disguised.(*automata.Machine); ok {
			disguised = gen.Twins(m, twins).Example(int(r.Seed))
		}
		disguised = gen.Renumbered(disguised).Example(int(r.Seed))
		minimal, err := minimize(r.Context(), disguised)
		if err == nil && !identical(minimal, r.Result) {
			return errors.New("an equivalent automaton has another minimal form")
		}
		return err
	})
}

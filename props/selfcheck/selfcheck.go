// Package selfcheck has the subjects of "nerode check": Nerode's learners, what they and
// their judges rest on, and the claims of the two papers. It uses only what package props
// exports, so it also shows how to write subjects, properties and premises.
package selfcheck

import (
	"slices"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/formats"
	"github.com/nerode/nerode/props"
)

// Subjects returns all the built-in subjects, the [Learners] first. Every property that
// applies is asked of them. Their numbers of cases make a run of a few seconds.
func Subjects() []props.Subject {
	return slices.Concat(Learners(), components(), []props.Subject{
		flakySubject(learnByVoting),
		formatsSubject(formats.WriteJSON, writeDOT),
		usualTheory().subject(),
		walksSubject(),
	})
}

// builtIn gives a subject its default run, and lets the command line replay its cases.
func builtIn(s props.Subject, o props.Options) props.Subject {
	o.ReplayCommand = "nerode replay"
	return props.Defaults(s, o)
}

func machineKinds() []automata.Kind {
	return []automata.Kind{automata.DFA, automata.Moore, automata.Mealy}
}

func allKinds() []automata.Kind { return append(machineKinds(), automata.Multiplicity) }

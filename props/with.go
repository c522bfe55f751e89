package props

import (
	"errors"
	"fmt"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/props/internal/active"
	"github.com/nerode/nerode/props/internal/component"
	"github.com/nerode/nerode/props/internal/distribution"
	"github.com/nerode/nerode/props/internal/engine"
	"github.com/nerode/nerode/props/internal/passive"
	"github.com/nerode/nerode/props/internal/report"
	"github.com/nerode/nerode/props/internal/statistical"
)

// A Run is the evidence on a [Learner]. It has these fields:
//
//	Target, Result automata.Automaton // what the teacher had in mind, and what the learner returned
//	Minimal        int                // the size of the minimal target
//	Rounds         []learners.Round   // the equivalence queries
//	Queries, Words int                // the membership queries, and the different ones
//	Repeats        int                // the queries and steps that had been asked before
//	Longest        int                // the length of the longest counterexample
//	Tolerance      float64            // the teacher's, over R
//	Teacher        gen.Teacher
//	Seed           uint64
//
// All evidence also has a method Context, for a property that does long work.
type Run = active.Run

// A StatisticalRun is the evidence on a [StatisticalLearner]. It has the fields Target,
// Result, Oracle, Tolerance and Queries. Its methods Solvable and Separable are the
// premises under which least squares and the sieve are exact, and Exact is that claim.
type StatisticalRun = statistical.Run

// A PassiveRun is the evidence on a [PassiveLearner]. It has these fields:
//
//	Target, Result automata.Automaton // what gave the sample its values, and what the learner returned
//	Sample         learners.Sample
//	Minimal        int                // the size of the minimal target
//	Seed           uint64
//
// Its method Characteristic reports whether RPNI must identify the target from the sample.
type PassiveRun = passive.Run

// A DistributionRun is the evidence on a [PassiveLearner] of distributions. It has these fields:
//
//	Target, Result *automata.Real // what the words came from, and what the learner returned
//	Sample         learners.Sample
//	Exact          bool           // each word is in the sample exactly as often as its probability says
//	Seed           uint64
type DistributionRun = distribution.Run

// A MinimizerRun is the evidence on a [Minimizer]. It has the fields Target, Result and Seed.
type MinimizerRun = component.MinimizerRun

// An EquivalenceRun is the evidence on an [EquivalenceTest]. It has the fields Target,
// Other, Witness and Differ.
type EquivalenceRun = component.EquivalenceRun

// A TesterRun is the evidence on a [ConformanceTester]. It has the fields Target,
// Hypothesis, ExtraStates, Counterexample and Queries.
type TesterRun = component.TesterRun

// A Sample is the evidence for [Claims]. It has the fields Target and Seed.
type Sample = component.Sample

// ErrOutside is what a property returns, or wraps, for a case that does not meet its
// premise. The report counts the cases that do, and a run with none does not pass.
var ErrOutside = engine.ErrOutside

// With returns s with one more property. Check returns nil if that holds, [ErrOutside],
// or an error that says why it fails. It is called, from several goroutines at once,
// with the evidence of each case on which the subject returned a result.
//
// Begin the error with fixed words: shrinking keeps those the same, so that it stays
// with one cause. The property can be waived by its name, and replaces one of the same
// name that can.
func With[E any](s Subject, name string, check func(E) error) Subject {
	judged, ok := s.family.(judgedBy[E])
	switch {
	case !ok:
		const format = "the property %q must take this subject's evidence, " +
			"such as a props.Run for a learner, and not a %T"
		return s.broken(fmt.Errorf(format, name, *new(E)))
	case name == "" || check == nil:
		return s.broken(errors.New("a property needs a name and a function"))
	}
	if old, found := s.claim(name); found && old.Level == engine.Always {
		return s.broken(fmt.Errorf("the property %s cannot be replaced: everything that is right has it", name))
	}
	claim := engine.Claim{Name: name, Level: engine.UnlessWaived, Added: true}
	s.family = judged.with(engine.Property[E]{Claim: claim, Check: check})
	return s
}

// OnWord adds to a property's failure the word that shows it. The report then gives
// both values on that word, and draws its path. It returns nil if err is nil.
func OnWord(w automata.Word, err error) error {
	if err == nil {
		return nil
	}
	return report.OnWord(err, w, nil)
}

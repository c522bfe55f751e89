package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/nerode/nerode/automata"
)

// checkUsage finds the mistakes that do not depend on the target.
func (l *learning) checkUsage(hasTarget bool) error {
	sources := 0
	for _, given := range []bool{hasTarget, l.box.command != "", l.samples != ""} {
		if given {
			sources++
		}
	}
	switch {
	case sources != 1:
		return errors.New("give one of a target file, --regex PATTERN, --samples FILE and --exec COMMAND")
	case l.learner != "" && l.chosen().name == "":
		return fmt.Errorf("unknown learner %q: want one of %s", l.learner, allLearners())
	case l.learner != "" && l.chosen().from.isSample() != (l.samples != ""):
		return fmt.Errorf("%s learns from %s, %s", l.learner, l.chosen().from, l.chosen().from.advice())
	case l.budget.Queries < 0 || l.budget.Rounds < 0 || l.timeout < 0:
		return errors.New("a budget cannot be negative")
	}
	return nil
}

// checkFlags refuses the flags that the source would ignore. Those of single learners are checked
// once the learner is settled.
func (l *learning) checkFlags(hasTarget bool) error {
	if l.isStatistical() && !hasTarget {
		return fmt.Errorf("%s and its flags need a target file", l.learner)
	}
	if l.learner != "" {
		if err := l.checkOwnFlags(); err != nil {
			return err
		}
	}
	hasSamples := l.samples != ""
	taught := !hasSamples && !l.isStatistical()
	isProcess := l.box.command != ""
	isSimulated := taught && hasTarget && !l.hidden
	isBox := isProcess || l.hidden
	return cmp.Or(
		onlyWith(l.cmd, taught, "to learners with a teacher", "max-queries", "max-rounds", "field", "as-dfa"),
		onlyWith(l.cmd, taught && hasTarget, "to a target file and a learner with a teacher", "black-box"),
		onlyWith(l.cmd, isSimulated, "to a simulated teacher", "counterexamples", "counterexample-length"),
		onlyWith(l.cmd, isProcess, "to --exec", append([]string{"log"}, processFlags...)...),
		onlyWith(l.cmd, isProcess || len(l.in.patterns) > 0, "to --exec and --regex", "alphabet"),
		onlyWith(l.cmd, isBox, "to --exec and --black-box", append([]string{"steps"}, testingFlags...)...))
}

// checkOwnFlags refuses the flags of other learners. Over R any learner takes --tolerance.
func (l *learning) checkOwnFlags() error {
	entry := l.chosen()
	if l.field.isReal {
		entry.flags = append(slices.Clip(entry.flags), "tolerance")
	} else if entry.learns(automata.Multiplicity) && l.cmd.Flags().Changed("tolerance") {
		return fmt.Errorf("%s takes --tolerance only with --field R", l.learner)
	}
	return entry.checkOwnFlags(l.cmd)
}

// checkField refuses --field for a target that has a field of its own.
func (l *learning) checkField(target automata.Automaton) error {
	return onlyWith(l.cmd, target.Kind() == automata.DFA || l.field.isReal, "to a DFA or to --exec", "field")
}

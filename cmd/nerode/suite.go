package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/nerode/nerode/formats/outfile"
	"github.com/nerode/nerode/learners/protocol"
	"github.com/nerode/nerode/props"
	"github.com/nerode/nerode/props/selfcheck"
)

// suiteFlags are those that check and replay share.
type suiteFlags struct {
	props.Options
	learners []string
	command  string
	role     protocol.Role
	asJSON   *bool
	junit    *junitFile
}

func addSuiteFlags(cmd *cobra.Command, out string) *suiteFlags {
	s := &suiteFlags{asJSON: jsonFlag(cmd), junit: junitFlag(cmd)}
	flags := cmd.Flags()
	flags.StringSliceVar(&s.learners, "learner", nil,
		"`names` of built-in subjects: "+strings.Join(builtinNames(), ", "))
	flags.StringVar(&s.command, "exec", "", "shell `command` of a subject that speaks the line protocol")
	flags.TextVar(&s.role, "role", protocol.Learner,
		"the `part` that the command plays: learner, passive, minimizer, equivalence or tester")
	flags.StringVar(&s.Out, "out", out, "`folder` in which each failure gets a folder")
	flags.StringSliceVar(&s.Waive, "waive", nil,
		"`properties` not to check, such as minimal-result, small-hypotheses, few-rounds, rounding-error")
	flags.StringSliceVar(&s.Require, "require", nil,
		"`properties` to check too, such as growth, repeatable, identification; "+
			"or to insist on: basis-rank, error-bound")
	flags.DurationVar(&s.Silence, "silence", 0,
		"how long a learner may be silent before it counts as hung (default 15s)")
	flags.DurationVar(&s.Startup, "startup", 0, "how long a process may take to send its first line (default 1m)")
	flags.IntVar(&s.Work, "work", 0,
		"`factor` on the number of queries past which a learner counts as looping (default 1)")
	cmd.MarkFlagsMutuallyExclusive("learner", "exec")
	completion := cobra.FixedCompletions(builtinNames(), cobra.ShellCompDirectiveNoFileComp)
	_ = cmd.RegisterFlagCompletionFunc("learner", completion)
	cmd.PreRunE = func(_ *cobra.Command, inputs []string) error {
		return cmp.Or(
			s.junit.begin(cmd, inputs),
			s.checkFolder(cmd),
			refuseBlank(cmd, "exec", "learner", "require", "field"),
			onlyWith(cmd, s.command != "", "to --exec", "role"),
		)
	}
	return s
}

// checkFolder refuses an --out in which no failure could be saved. The default is not
// checked, so that a run can pass in a read-only folder; a failure is then kept elsewhere.
func (s *suiteFlags) checkFolder(cmd *cobra.Command) error {
	if s.Out == "" || !cmd.Flags().Changed("out") {
		return nil
	}
	return outfile.CheckFolder(s.Out)
}

func builtinNames() (names []string) {
	for _, s := range selfcheck.Subjects() {
		names = append(names, s.Name())
	}
	return names
}

func builtinSubject(name string) (props.Subject, bool) {
	all := selfcheck.Subjects()
	i := slices.IndexFunc(all, func(s props.Subject) bool { return strings.EqualFold(s.Name(), name) })
	if i < 0 {
		return props.Subject{}, false
	}
	return all[i], true
}

func builtinSubjects(names []string) (subjects []props.Subject, err error) {
	for _, name := range names {
		s, found := builtinSubject(name)
		if !found {
			return nil, fmt.Errorf("unknown learner %q: want one of %s", name, strings.Join(builtinNames(), ", "))
		}
		subjects = append(subjects, s)
	}
	return subjects, nil
}

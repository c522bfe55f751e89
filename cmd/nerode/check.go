package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
	"github.com/nerode/nerode/props"
)

// suiteFlags are those that check and replay share.
type suiteFlags struct {
	props.Options
	learners []string
	command  string
	asJSON   *bool
}

func addSuiteFlags(cmd *cobra.Command, out string) *suiteFlags {
	s, flags := &suiteFlags{asJSON: jsonFlag(cmd)}, cmd.Flags()
	flags.StringSliceVar(&s.learners, "learner", nil, "`names` of built-in subjects: "+strings.Join(builtinNames(), ", "))
	flags.StringVar(&s.command, "exec", "", "shell `command` of a learner that speaks the line protocol")
	flags.StringVar(&s.Out, "out", out, "`folder` in which each failure gets a folder")
	flags.StringSliceVar(&s.Waive, "waive", nil, "`properties` not to check, such as minimal-result, small-hypotheses, few-rounds")
	flags.StringSliceVar(&s.Require, "require", nil, "`properties` to check too: growth, tight-rounds, query-bound, repeatable")
	flags.DurationVar(&s.Silence, "silence", 0, "how long a learner may be silent before it counts as hung (default 15s)")
	cmd.MarkFlagsMutuallyExclusive("learner", "exec")
	_ = cmd.RegisterFlagCompletionFunc("learner", cobra.FixedCompletions(builtinNames(), cobra.ShellCompDirectiveNoFileComp))
	return s
}

var builtinNames = sync.OnceValue(func() (names []string) {
	for _, s := range props.Builtin() {
		names = append(names, s.Name())
	}
	return names
})

func builtinSubjects(names []string) (subjects []props.Subject, err error) {
	all := props.Builtin()
	for _, name := range names {
		i := slices.Index(builtinNames(), strings.ToLower(name))
		if i < 0 {
			return nil, fmt.Errorf("unknown learner %q: want one of %s", name, strings.Join(builtinNames(), ", "))
		}
		subjects = append(subjects, all[i])
	}
	return subjects, nil
}

func checkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check [TARGET...]",
		Short: "Check learners on generated or given targets",
		Long: `Check learners on generated targets, or on the files given.

With no flags it checks every built-in learner, and what they rest on. With --exec
it checks your learner for 30 seconds. A failure is shrunk, and saved in a folder
with case.json, the conversation, DOT files and report.html.`,
		Example: `  nerode check
  nerode check --learner hankel --cases 10000 --seed 7
  nerode check --exec 'python3 learner.py' --kind mealy
  nerode check --exec ./learner --kind multiplicity --field 'GF(2)' --require growth
  nerode check tcp.dot`,
	}
	s, in, seed, flags := addSuiteFlags(cmd, "nerode-failures"), inputFlags(cmd), seedFlag(cmd), cmd.Flags()
	flags.IntVar(&s.Cases, "cases", 0, "cases for each learner and property")
	flags.DurationVar(&s.Time, "time", 0, "time budget of the whole run, shrinking aside, such as 10m")
	flags.IntVarP(&s.Workers, "jobs", "j", 0, "cases to run at once (default: one for each core)")
	fields := flags.StringSlice("field", nil, "the only `fields` of generated weights: Q, GF(2), GF(p)")
	cmd.RunE = func(_ *cobra.Command, paths []string) error {
		if flags.Changed("cases") && s.Cases < 1 {
			return errors.New("--cases must be at least 1")
		}
		for _, name := range *fields {
			f, err := field.Parse(name)
			if err != nil {
				return err
			}
			s.Fields = append(s.Fields, f)
		}
		kind := in.Kind
		if s.command != "" && (kind == automata.Multiplicity || kind == automata.Semiautomaton) {
			in.Kind = 0 // the learner's kind, which a DFA also serves
		}
		for _, path := range paths {
			target, err := in.read(path)
			if err != nil {
				return err
			}
			s.Targets, kind = append(s.Targets, target), cmp.Or(kind, target.Kind())
		}
		subjects, err := s.subjects(kind)
		if err != nil {
			return err
		}
		s.Seed = seed()
		return s.check(cmd, subjects)
	}
	return cmd
}

func (s *suiteFlags) subjects(kind automata.Kind) ([]props.Subject, error) {
	switch {
	case s.command != "" && kind == 0:
		return nil, errors.New("--exec needs --kind: dfa, moore, mealy, multiplicity or semiautomaton")
	case s.command != "":
		return []props.Subject{props.Exec(s.command, kind)}, nil
	case kind != 0 && s.Targets == nil:
		return nil, errors.New("--kind applies only to --exec and to target files")
	case s.learners != nil:
		return builtinSubjects(s.learners)
	case s.Targets != nil:
		return builtinSubjects(learnerNames)
	}
	return props.Builtin(), nil
}

func (s *suiteFlags) check(cmd *cobra.Command, subjects []props.Subject) error {
	var news atomic.Pointer[string]
	news.Store(new("starting"))
	s.Progress = func(line string) { news.Store(&line) }
	stop := showProgress(func() string { return *news.Load() })
	report, err := props.Check(cmd.Context(), s.Options, subjects...)
	if stop(); err != nil && cmd.Context().Err() == nil && report.Failures == nil {
		return err
	}
	if *s.asJSON {
		report.Failures = append([]*props.Failure{}, report.Failures...)
		err = cmp.Or(err, printJSON(cmd, struct {
			Passed bool `json:"passed"`
			*props.Report
		}{report.Passed(), report}))
	} else {
		fmt.Fprint(cmd.OutOrStdout(), report)
	}
	if err == nil && !report.Passed() {
		return errReported
	}
	return err
}

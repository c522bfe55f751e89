package main

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/props"
)

type replayed struct {
	Path     string           `json:"path"`
	Subject  string           `json:"subject"`
	Failures []*props.Failure `json:"failures"`
}

func replayCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "replay PATH...",
		Short: "Run saved cases again",
		Long: `Run saved cases again: case.json files, or all cases below a folder.

A case names its built-in subject. It never holds a command, so a case of your own
learner needs --exec. The exit status is 1 if any case fails.`,
		Example: `  nerode replay testdata/fixtures
  nerode replay --exec 'python3 learner.py' testdata`,
		Args: cobra.MinimumNArgs(1),
	}
	s := addSuiteFlags(cmd, "")
	cmd.RunE = func(_ *cobra.Command, roots []string) error {
		var results []replayed
		for _, root := range roots {
			paths, err := props.FindFixtures(root)
			if err == nil && paths == nil {
				err = fmt.Errorf("%s holds no case", root)
			}
			if err != nil {
				return err
			}
			for _, path := range paths {
				found, err := s.replay(cmd, path)
				if err != nil {
					return err
				}
				results = append(results, found...)
			}
		}
		passed := !slices.ContainsFunc(results, func(r replayed) bool { return len(r.Failures) > 0 })
		if *s.asJSON {
			if err := printJSON(cmd, struct {
				Passed bool       `json:"passed"`
				Cases  []replayed `json:"cases"`
			}{passed, results}); err != nil {
				return err
			}
		}
		if !passed {
			return errReported
		}
		return nil
	}
	return cmd
}

func (s *suiteFlags) replay(cmd *cobra.Command, path string) (results []replayed, err error) {
	f, err := props.ReadFixture(path)
	if err != nil {
		return nil, err
	}
	subjects, err := s.subjectsOf(f)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	for _, subject := range subjects {
		failures, err := props.Replay(cmd.Context(), subject, f, s.Options)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		results = append(results, replayed{path, subject.Name(), append([]*props.Failure{}, failures...)})
		if *s.asJSON {
			continue
		}
		if failures == nil {
			fmt.Fprintf(cmd.OutOrStdout(), "ok    %s (%s)\n", path, subject.Name())
		}
		for _, failure := range failures {
			fmt.Fprintf(cmd.OutOrStdout(), "FAIL  %s\n%s", path, failure)
		}
	}
	return results, nil
}

func (s *suiteFlags) subjectsOf(f props.Fixture) ([]props.Subject, error) {
	switch {
	case s.command != "" && f.Oracle != nil:
		return []props.Subject{props.Exec(s.command, automata.Semiautomaton)}, nil
	case s.command != "":
		return []props.Subject{props.Exec(s.command, f.Target.Kind())}, nil
	case s.learners != nil:
		return builtinSubjects(s.learners)
	case !slices.Contains(builtinNames(), f.Subject):
		return nil, fmt.Errorf("the case is of %q, which is not built in: name a learner with --exec 'COMMAND' or --learner", f.Subject)
	}
	return builtinSubjects([]string{f.Subject})
}

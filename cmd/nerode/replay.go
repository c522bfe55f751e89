package main

import (
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/cmd/internal/supervisor"
	"github.com/nerode/nerode/props"
)

// A replayed is the outcome of one case on one subject.
type replayed struct {
	Path     string           `json:"path"`
	Subject  string           `json:"subject"`
	Failures []*props.Failure `json:"failures"`
	// Note says why a case that passes shows less than it seems to.
	Note string `json:"note,omitempty"`
}

func replayCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "replay PATH...",
		Short: "Run saved cases again",
		Long: `Run saved cases again: case.json files, or all cases below a folder.

A case names its built-in subject. It never holds a command, so a case of your own
learner needs --exec. That plays the role that the case names, unless --role names
another. The exit status is 1 if any case fails.`,
		Example: `  nerode replay testdata/fixtures
  nerode replay --exec 'python3 learner.py' testdata`,
		Args: cobra.MinimumNArgs(1),
	}
	s := addSuiteFlags(cmd, "")
	allowEmpty := cmd.Flags().Bool("allow-empty", false, "accept a folder that exists and holds no case")
	cmd.RunE = func(_ *cobra.Command, roots []string) error {
		paths, err := s.findCases(cmd, roots, *allowEmpty)
		if err != nil {
			return err
		}
		results := []replayed{} // in JSON, an empty list and not null
		for _, path := range paths {
			found, err := s.replay(cmd, path)
			if err != nil {
				return err
			}
			results = append(results, found...)
		}
		return s.concludeReplay(cmd, results)
	}
	return cmd
}

func (s *suiteFlags) findCases(cmd *cobra.Command, roots []string, allowEmpty bool) ([]string, error) {
	var paths []string
	for _, root := range roots {
		found, err := props.FindFixtures(root)
		switch {
		case err != nil:
			return nil, err
		case len(found) > 0:
			paths = append(paths, found...)
		case allowEmpty:
			cmd.PrintErrf("nerode: %s holds no case\n", root)
			s.junit.record(func(d *junitDocument) { d.addNothingToReplay(root) })
		default:
			return nil, fmt.Errorf("%s holds no case (if it need not, add --allow-empty)", root)
		}
	}
	return paths, nil
}

func (s *suiteFlags) concludeReplay(cmd *cobra.Command, results []replayed) error {
	passed := !slices.ContainsFunc(results, func(r replayed) bool { return len(r.Failures) > 0 })
	if *s.asJSON {
		err := printJSON(cmd, struct {
			Passed bool       `json:"passed"`
			Cases  []replayed `json:"cases"`
		}{passed, results})
		if err != nil {
			return err
		}
	}
	if !passed {
		return errReported
	}
	return nil
}

func (s *suiteFlags) replay(cmd *cobra.Command, path string) (results []replayed, err error) {
	defer supervisor.ShowStep(cmd.Context(), "replaying "+path)()
	f, err := props.ReadFixture(path)
	if err != nil {
		return nil, err
	}
	subjects, err := s.subjectsOf(cmd, f)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if s.Out != "" {
		supervisor.FinishTidily(cmd.Context()) // a failure is saved in several files
	}
	options := s.Options
	_, options.Real = f.Target.(*automata.Real) // to name the case is to ask for its field
	for _, subject := range subjects {
		start := time.Now()
		failures, err := props.Replay(cmd.Context(), subject, f, options)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		result := replayed{Path: path, Subject: subject.Name(), Failures: append([]*props.Failure{}, failures...)}
		if len(failures) == 0 {
			result.Note = s.noteOnPass(f, subject)
		}
		if !*s.asJSON {
			fmt.Fprint(cmd.OutOrStdout(), result)
		}
		s.junit.record(func(d *junitDocument) { d.addReplayed(result, time.Since(start)) })
		results = append(results, result)
	}
	return results, nil
}

// noteOnPass says why a case that passes shows less than it seems to, if it does.
func (s *suiteFlags) noteOnPass(f props.Fixture, subject props.Subject) string {
	switch {
	case f.Property != "" && (!subject.Has(f.Property) || slices.Contains(s.Waive, f.Property)):
		return fmt.Sprintf("its own property, %.60q, was not judged", f.Property)
	case f.NotRepeatable:
		return "its failure was not repeatable, and may only have failed to show in many runs"
	}
	return ""
}

func (r replayed) String() string {
	if len(r.Failures) > 0 {
		return fmt.Sprintf("FAIL  %s\n%s", r.Path, r.Failures[0])
	}
	if r.Note != "" {
		return fmt.Sprintf("ok    %s (%s): %s\n", r.Path, r.Subject, r.Note)
	}
	return fmt.Sprintf("ok    %s (%s)\n", r.Path, r.Subject)
}

func (s *suiteFlags) subjectsOf(cmd *cobra.Command, f props.Fixture) ([]props.Subject, error) {
	named, isBuiltin := builtinSubject(f.Subject)
	switch {
	case isBuiltin && f.Property != "" && !named.Has(f.Property):
		return nil, fmt.Errorf("the case names the property %.60q, and %s has none of that name",
			f.Property, f.Subject)
	case cmd.Flags().Changed("role"):
		return []props.Subject{props.ExecRole(s.command, s.role, f.Kind())}, nil
	case s.command != "":
		return []props.Subject{props.ExecRole(s.command, f.Role, f.Kind())}, nil
	case s.learners != nil:
		return builtinSubjects(s.learners)
	case !isBuiltin:
		return nil, fmt.Errorf("the case is of %q, which is not built in: "+
			"name a learner with --exec 'COMMAND' or --learner", f.Subject)
	}
	return []props.Subject{named}, nil
}

package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/cmd/internal/supervisor"
	"github.com/nerode/nerode/props"
	"github.com/nerode/nerode/props/selfcheck"
)

// checkFlags holds the flags of check.
type checkFlags struct {
	*suiteFlags
	in      *input
	seed    func() uint64
	fields  []string
	verbose bool
	queries bool
}

func checkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check [TARGET...]",
		Short: "Check learners on generated or given targets",
		Long: `Check learners on generated targets, or on the files given.

With no flags it checks the built-in learners, and what they rest on. With --exec
it checks your learner for 30 seconds. A failure is shrunk, and saved in a folder
with case.json, the conversation, DOT files and report.html.

The verdict is PASS, with exit status 0, or else FAIL or INCOMPLETE, with 1.
INCOMPLETE means that nothing failed, but too little was checked to pass.`,
		Example: `  nerode check
  nerode check --learner hankel --cases 10000 --seed 7
  nerode check --exec 'python3 learner.py' --kind mealy
  nerode check --exec ./learner --kind multiplicity --field 'GF(2)' --require basis-rank
  nerode check --exec 'python3 svd.py' --kind multiplicity --field R
  nerode check --exec ./em --role passive --kind multiplicity --require distribution
  nerode check --exec ./rpni --role passive --kind dfa --require identification
  nerode check --exec ./hopcroft --role minimizer --kind dfa --complete
  nerode check --regex '(ab)*c'
  nerode check tcp.dot`,
	}
	c := &checkFlags{suiteFlags: addSuiteFlags(cmd, "nerode-failures"), in: inputFlags(cmd), seed: seedFlag(cmd)}
	flags := cmd.Flags()
	flags.IntVar(&c.Cases, "cases", 0, "the exact number of cases for each subject")
	flags.DurationVar(&c.Time, "time", 0,
		"time budget of the whole run, such as 10m; start-up and shrinking are extra")
	flags.IntVarP(&c.Workers, "jobs", "j", 0, "cases to run at once (default: one for each core)")
	flags.StringSliceVar(&c.fields, "field", nil,
		"the only `fields` of generated weights: Q, GF(2), GF(p), or R for floating point")
	flags.IntVar(&c.Limits.MaxStates, "max-states", 0,
		"the most states, or the largest dimension, of a generated target")
	flags.IntVar(&c.Limits.MaxSymbols, "max-symbols", 0, "the most symbols of a generated target")
	flags.BoolVar(&c.Complete, "complete", false, "give a minimizer or an equivalence test no partial machine")
	flags.BoolVar(&c.KeepGoing, "keep-going", false, "search on past a failure, and report one for each cause")
	flags.BoolVar(&c.queries, "queries", false,
		"show the queries by size of target; with one --seed and --cases, to compare learners")
	flags.BoolVarP(&c.verbose, "verbose", "v", false, "list every property of every subject")
	cmd.RunE = c.run
	return cmd
}

func (c *checkFlags) run(cmd *cobra.Command, paths []string) error {
	switch {
	case cmd.Flags().Changed("cases") && c.Cases < 1:
		return errors.New("--cases must be at least 1")
	case cmd.Flags().Changed("time") && c.Time <= 0:
		return errors.New("--time must be above 0")
	}
	c.Limits.MaxDimension = c.Limits.MaxStates
	for _, name := range c.fields {
		var f fieldValue
		if err := f.Set(name); err != nil {
			return err
		}
		if f.isReal {
			c.Real = true
		} else {
			c.Fields = append(c.Fields, f.Field)
		}
	}
	kind, err := c.readTargets(c.in.operands(paths))
	if err != nil {
		return err
	}
	subjects, err := c.subjects(kind)
	if err != nil {
		return err
	}
	c.Seed = c.seed()
	return c.check(cmd, subjects)
}

// readTargets returns the kind that --kind names, or else that of the first target.
func (c *checkFlags) readTargets(paths []string) (automata.Kind, error) {
	kind := c.in.Kind
	if c.command != "" && (kind == automata.Multiplicity || kind == automata.Semiautomaton) {
		c.in.Kind = 0 // it is the learner's kind, which a DFA also serves
	}
	for _, path := range paths {
		target, err := c.in.read(path)
		if err != nil {
			return 0, err
		}
		c.Targets = append(c.Targets, target)
		kind = cmp.Or(kind, target.Kind())
	}
	return kind, nil
}

func (c *checkFlags) subjects(kind automata.Kind) ([]props.Subject, error) {
	switch {
	case c.command != "" && kind == 0:
		return nil, errors.New("--exec needs --kind: dfa, moore, mealy, multiplicity or semiautomaton")
	case c.command != "":
		return []props.Subject{props.ExecRole(c.command, c.role, kind)}, nil
	case kind != 0 && c.Targets == nil:
		return nil, errors.New("--kind applies only to --exec and to target files")
	case c.learners != nil:
		return builtinSubjects(c.learners)
	case c.Targets != nil:
		return c.learnersOfTargets()
	case c.Real && c.Fields == nil:
		return selfcheck.OverReals(), nil
	}
	return selfcheck.Subjects(), nil
}

// learnersOfTargets returns the built-in learners that take some of the targets.
func (c *checkFlags) learnersOfTargets() ([]props.Subject, error) {
	takesNone := func(s props.Subject) bool { return !slices.ContainsFunc(c.Targets, s.Takes) }
	subjects := slices.DeleteFunc(selfcheck.Learners(), takesNone)
	if len(subjects) > 0 {
		return subjects, nil
	}
	return nil, errors.New("no built-in learner takes these targets: a machine other than a DFA must be complete")
}

func (c *checkFlags) check(cmd *cobra.Command, subjects []props.Subject) error {
	supervisor.FinishTidily(cmd.Context())
	send, stop := supervisor.ShowNews(cmd.Context(), "starting")
	c.Progress = send
	report, err := props.Check(cmd.Context(), c.Options, subjects...)
	stop()
	c.junit.record(func(d *junitDocument) { d.addReport(report) })
	if err != nil && cmd.Context().Err() == nil && report.Failures == nil {
		return err
	}
	err = cmp.Or(err, c.print(cmd, report))
	if err == nil && !report.Passed() {
		return errReported
	}
	return err
}

func (c *checkFlags) print(cmd *cobra.Command, report *props.Report) error {
	if *c.asJSON {
		report.Failures = append([]*props.Failure{}, report.Failures...)
		return printJSON(cmd, struct {
			Passed bool `json:"passed"`
			*props.Report
			Verdict props.Verdict `json:"verdict"`
		}{report.Passed(), report, report.Verdict()})
	}
	text := report.String()
	if c.verbose {
		text = report.Verbose()
	}
	if queries := report.Queries(); c.queries && queries != "" {
		text = queries + "\n" + text
	}
	_, err := fmt.Fprint(cmd.OutOrStdout(), text)
	return err
}

package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/cmd/internal/supervisor"
	"github.com/nerode/nerode/learners"
)

// A conformity is the outcome of testing a system against a model.
type conformity struct {
	Conforms          bool       `json:"conforms"`
	Witness           []string   `json:"witness,omitzero"`
	Model             *jsonValue `json:"model,omitempty"`
	System            *jsonValue `json:"system,omitempty"`
	MembershipQueries int        `json:"membership_queries"`
	QuerySymbols      int        `json:"query_symbols"`
	Tolerance         float64    `json:"tolerance,omitempty"`
	*boxFigures

	witness automata.Word
}

// diffSystem tests the system that --exec starts against the model in a file.
func (c *comparing) diffSystem(path string) error {
	a, err := c.in.read(path)
	if err != nil {
		return err
	}
	model, err := testable(c.cmd, a, c.field)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	problem := problemOf(model)
	if err := c.out.checkHolds(model.Kind(), problem.Field, model.Alphabet()); err != nil {
		return err
	}
	c.box.tester.Seed = c.seed()
	if c.cmd.Flags().Changed("tolerance") {
		problem.Tolerance = c.tolerance
		err := cmp.Or(onlyWith(c.cmd, problem.Real, "over R", "tolerance"), checkTolerance(c.tolerance))
		if err != nil {
			return err
		}
	}
	defer c.box.close()
	outcome, err := c.test(model, problem)
	if err != nil {
		return err
	}
	if outcome.Conforms {
		return printFigures(c.cmd.OutOrStdout(), outcome, *c.asJSON)
	}
	if *c.asJSON {
		err = printJSON(c.cmd, outcome)
	} else {
		err = outcome.printWitness(c.cmd.OutOrStdout(), model.Alphabet())
	}
	if err != nil {
		return err
	}
	c.out.Highlight = outcome.witness
	return c.drawDifference(model)
}

// test starts the system, and runs the tests that the model calls for.
func (c *comparing) test(model automata.Automaton, problem learners.Problem) (*conformity, error) {
	instances, err := c.box.start(problem)
	if err != nil {
		return nil, err
	}
	all, err := learners.Parallel(instances...)
	if err != nil {
		return nil, err
	}
	words := learners.NewMeter(all, learners.Budget{})
	cache := learners.NewVotingCache(words, c.box.repeat)

	ctx := c.cmd.Context()
	supervisor.FinishTidily(ctx) // to state the guarantee that has been reached
	defer supervisor.Show(ctx, func() string {
		return fmt.Sprintf("%d tests%s", words.Counts().Queries, c.box.suiteLeft())
	})()
	found, err := c.box.tester.Compare(ctx, cache, model)
	if reached := c.box.guaranteeSoFar(cache, err); reached != "" {
		return nil, fmt.Errorf("%w. So far the model is %s", err, reached)
	}
	if err != nil {
		return nil, cmp.Or(misuse(err), err)
	}

	counts := words.Counts()
	outcome := &conformity{
		Conforms:          found == nil,
		MembershipQueries: counts.Queries,
		QuerySymbols:      counts.Symbols,
		boxFigures:        c.box.figures(cache),
	}
	if problem.Real {
		outcome.Tolerance = problem.RealTolerance()
	}
	if outcome.Conforms {
		outcome.Guarantee = c.box.guarantee(cache)
		return outcome, nil
	}
	outcome.witness = found.Word
	outcome.Witness = model.Alphabet().Spell(found.Word)
	outcome.Model = &jsonValue{valueOf(model, found.Word)}
	outcome.System = &jsonValue{found.Value}
	return outcome, nil
}

func (c *conformity) printWitness(out io.Writer, alphabet automata.Alphabet) error {
	where := alphabet.Format(c.witness)
	if c.Tolerance != 0 {
		where += fmt.Sprintf(", beyond a relative tolerance of %g", c.Tolerance)
	}
	_, err := fmt.Fprintf(out, "different on %s\n\nmodel   %s\nsystem  %s\n", where, c.Model.Value, c.System.Value)
	return err
}

// testable returns a model that answers every word, or says why tests cannot be made from it.
func testable(cmd *cobra.Command, model automata.Automaton, chosen fieldValue) (automata.Automaton, error) {
	m, isMachine := model.(*automata.Machine)
	switch {
	case model.Kind() == automata.Semiautomaton:
		return nil, errors.New("a semiautomaton has no outputs to compare with a system's")
	case chosen.isReal:
		return automata.AsReal(model)
	case cmd.Flags().Changed("field") && (isMachine || problemOf(model).FieldName() != chosen.String()):
		return nil, errors.New("--field applies only to a multiplicity automaton, and must be its field or R")
	case !isMachine:
		return model, nil
	}
	complete, err := m.Complete()
	if err != nil {
		return nil, fmt.Errorf("a model must answer every word, but %w", err)
	}
	return complete, nil
}

func problemOf(model automata.Automaton) learners.Problem {
	p := learners.Problem{Kind: model.Kind(), Alphabet: model.Alphabet()}
	if w, ok := model.(*automata.Weighted); ok {
		p.Field = w.Field()
	}
	_, p.Real = model.(*automata.Real)
	return p
}

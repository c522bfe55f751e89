package main

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/nerode/nerode/automata"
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
}

// diffSystem tests the system that --exec starts against a model.
func diffSystem(cmd *cobra.Command, model automata.Automaton, box *blackBox, out *output, asJSON bool) error {
	ctx := cmd.Context()
	defer box.close()
	problem := problemOf(model)
	if cmd.Flags().Changed("tolerance") {
		problem.Tolerance, _ = cmd.Flags().GetFloat64("tolerance") // which is there, since it was given
		err := cmp.Or(onlyWith(cmd, problem.Real, "over R", "tolerance"), checkTolerance(problem.Tolerance))
		if err != nil {
			return err
		}
	}
	instances, err := box.start(problem)
	if err != nil {
		return err
	}
	all, err := learners.Parallel(instances...)
	if err != nil {
		return err
	}
	words := learners.NewMeter(all, learners.Budget{})
	cache := learners.NewVotingCache(words, box.repeat)
	finishTidily(ctx) // to state the guarantee that has been reached
	stop := showProgress(ctx, func() string {
		return fmt.Sprintf("%d tests%s", words.Counts().Queries, box.suiteLeft())
	})
	found, err := box.tester.Compare(ctx, cache, model)
	stop()
	if reached := box.guaranteeSoFar(cache, err); reached != "" {
		return fmt.Errorf("%w. So far the model is %s", err, reached)
	}
	if err != nil {
		return cmp.Or(misuse(err), err)
	}

	counts := words.Counts()
	c := conformity{MembershipQueries: counts.Queries, QuerySymbols: counts.Symbols, boxFigures: box.figures(cache)}
	if problem.Real {
		c.Tolerance = problem.RealTolerance()
	}
	if found == nil {
		c.Conforms = true
		c.Guarantee = box.guarantee(cache)
		return printFigures(cmd.OutOrStdout(), c, asJSON)
	}
	w := found.Word
	c.Witness = model.Alphabet().Spell(w)
	c.Model = &jsonValue{valueOf(model, w)}
	c.System = &jsonValue{found.Value}
	if asJSON {
		err = printJSON(cmd, c)
	} else {
		where := model.Alphabet().Format(w)
		if problem.Real {
			where += fmt.Sprintf(", beyond a relative tolerance of %g", c.Tolerance)
		}
		const format = "different on %s\n\nmodel   %s\nsystem  %s\n"
		_, err = fmt.Fprintf(cmd.OutOrStdout(), format, where, c.Model.Value, found.Value)
	}
	if err != nil {
		return err
	}
	out.Highlight = w
	return drawDifference(out, model)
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

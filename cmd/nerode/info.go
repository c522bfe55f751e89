package main

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/walk"
	"github.com/nerode/nerode/cmd/internal/supervisor"
	"github.com/nerode/nerode/formats"
)

// info holds the figures of an automaton. Those that don't apply stay nil.
type info struct {
	Kind             automata.Kind `json:"kind"`
	Field            string        `json:"field,omitempty"`
	States           int           `json:"states"`
	Symbols          int           `json:"symbols"`
	Transitions      int           `json:"transitions"`
	Accepting        *int          `json:"accepting,omitempty"`
	Start            *string       `json:"start,omitempty"`
	Complete         *bool         `json:"complete,omitempty"`
	MinimalStates    *int          `json:"minimal_states,omitempty"`
	Tolerance        *float64      `json:"tolerance,omitempty"` // of MinimalStates, over R
	Probabilistic    *bool         `json:"probabilistic,omitempty"`
	NotProbabilistic string        `json:"not_probabilistic,omitempty"`
	MeanLength       *float64      `json:"mean_length,omitempty"`
	ClosedComponents *int          `json:"closed_components,omitempty"`
	// The rest describe the largest closed component.
	ComponentStates *int               `json:"component_states,omitempty"`
	ComponentShare  *float64           `json:"component_share,omitempty"`
	Period          *int               `json:"period,omitempty"`
	Diameter        *int               `json:"diameter,omitempty"`
	StationaryMin   *float64           `json:"stationary_min,omitempty"`
	StationaryMax   *float64           `json:"stationary_max,omitempty"`
	Stationary      map[string]float64 `json:"stationary,omitempty"`
	Lambda1         *float64           `json:"lambda1,omitempty"`
	MixingTime      *int               `json:"mixing_time,omitempty"`
	Steps           *int               `json:"steps,omitempty"`
	L2              *float64           `json:"l2_distance,omitempty"`
	TotalVariation  *float64           `json:"total_variation_distance,omitempty"`
	ChiSquare       *float64           `json:"chi_square_distance,omitempty"`
	Omitted         []string           `json:"omitted,omitempty"`
}

// walkFlags choose the random-walk figures.
type walkFlags struct {
	steps      int
	lazy       bool
	stationary bool
}

// mixedDistance is the total-variation distance at which a walk counts as mixed, by the usual convention.
const mixedDistance = 0.25

func infoCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "info {FILE | --regex PATTERN}",
		Short: "Show an automaton's size, structure and random-walk figures",
		Long: `Show an automaton's size, structure and random-walk figures.

The walk figures are those of the largest closed component. The mixing time is
the first step at which the total-variation distance is at most 1/4. Diameter,
lambda1, mixing time and distances are left out above 1,000 states.

Over R it says whether the automaton is probabilistic, or why not, and its minimal
size is within the relative tolerance that is shown.`,
		Example: `  nerode info model.dot
  nerode info model.dot --steps 20 --lazy --json`,
		Args: cobra.ExactArgs(1),
	}
	in := inputFlags(cmd)
	asJSON := jsonFlag(cmd)
	in.needsOnlyTransitions = true
	var w walkFlags
	cmd.Flags().IntVar(&w.steps, "steps", 10,
		"give the distances from the stationary distribution after this many steps")
	cmd.Flags().BoolVar(&w.lazy, "lazy", false, "use the walk that stays put on half of its steps")
	cmd.Flags().BoolVar(&w.stationary, "stationary", false, "list the whole stationary distribution")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if w.steps < 0 {
			return fmt.Errorf("a walk cannot take %d steps", w.steps)
		}
		a, err := in.read(in.operands(args)[0])
		if err != nil {
			return err
		}
		ctx := cmd.Context()
		i := describe(ctx, a, w)
		if in.lacksAcceptance {
			i.omit("minimal size", formats.ErrNoAccepting)
		} else if a.Kind() != automata.Semiautomaton {
			i.describeMinimal(ctx, a)
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		return printFigures(cmd.OutOrStdout(), i, *asJSON)
	}
	return cmd
}

// describe returns all the figures of an automaton but its minimal size.
func describe(ctx context.Context, a automata.Automaton, flags walkFlags) *info {
	i := &info{Kind: a.Kind(), States: a.Size(), Symbols: a.Alphabet().Len()}
	switch a := a.(type) {
	case *automata.Machine:
		i.describeMachine(a)
		i.describeWalk(ctx, a, flags)
	case *automata.Weighted:
		i.describeWeighted(a)
	case *automata.Real:
		i.describeReal(a)
	}
	return i
}

// omit notes why some figures are missing.
func (i *info) omit(figures string, reason error) {
	i.Omitted = append(i.Omitted, figures+": "+reason.Error())
}

func (i *info) describeMinimal(ctx context.Context, a automata.Automaton) {
	defer supervisor.ShowStep(ctx, "minimising")()
	minimal, err := automata.Minimize(ctx, a)
	if err != nil {
		i.omit("minimal size", err)
		return
	}
	i.MinimalStates = new(minimal.Size())
}

func (i *info) describeMachine(m *automata.Machine) {
	i.Transitions = m.Transitions()
	i.Complete = new(m.IsComplete())
	if m.Kind() != automata.Semiautomaton {
		i.Start = new(m.Name(m.Start()))
	}
	if m.Kind() == automata.DFA {
		i.Accepting = new(0)
		for q := range m.Size() {
			if m.Accepts(q) {
				*i.Accepting++
			}
		}
	}
}

func (i *info) describeWeighted(a *automata.Weighted) {
	i.Field = a.Field().String()
	for _, row := range slices.Concat(a.Weights().Matrices...) {
		for _, weight := range row.Elements(row.Len()) {
			if !weight.IsZero() {
				i.Transitions++
			}
		}
	}
}

func (i *info) describeReal(a *automata.Real) {
	i.Field = automata.RealField
	i.Tolerance = new(automata.DefaultTolerance)
	for _, m := range a.Weights().Matrices {
		for _, weight := range m.RawMatrix().Data {
			if weight != 0 {
				i.Transitions++
			}
		}
	}
	err := a.Probabilistic()
	i.Probabilistic = new(err == nil)
	if err != nil {
		i.NotProbabilistic = err.Error()
		return
	}
	mean, err := a.MeanLength()
	if err != nil {
		i.omit("mean length", err)
		return
	}
	i.MeanLength = &mean
}

func (i *info) describeWalk(ctx context.Context, m *automata.Machine, flags walkFlags) {
	defer supervisor.ShowStep(ctx, "measuring the random walk")()
	components, err := walk.Components(m)
	if err != nil {
		i.omit("walk figures", err)
	}
	if err != nil || len(components) == 0 {
		i.ClosedComponents = new(len(m.ClosedComponents()))
		return
	}
	c := walk.Largest(components)
	i.ClosedComponents = new(len(components))
	i.ComponentStates = new(len(c.States))
	i.ComponentShare = new(float64(len(c.States)) / float64(m.Size()))
	i.Period = new(c.Period())
	i.describeStationary(ctx, m, c, flags)

	chain, err := c.Chain(ctx)
	if err != nil {
		i.omit("diameter, lambda1, mixing time and distances", err)
		return
	}
	if flags.lazy {
		chain = chain.Lazy()
	}
	if diameter, err := c.Diameter(ctx); err == nil {
		i.Diameter = &diameter
	}
	i.describeConvergence(ctx, chain, flags.steps)
}

func (i *info) describeStationary(ctx context.Context, m *automata.Machine, c walk.Component, flags walkFlags) {
	phi, err := c.Stationary(ctx)
	if err != nil {
		i.omit("stationary distribution", err)
		return
	}
	i.StationaryMin = new(slices.Min(phi))
	i.StationaryMax = new(slices.Max(phi))
	if !flags.stationary {
		return
	}
	i.Stationary = map[string]float64{}
	for v, share := range phi {
		i.Stationary[m.Name(c.States[v])] = share
	}
}

// describeConvergence says how fast a walk approaches its stationary distribution.
func (i *info) describeConvergence(ctx context.Context, chain *walk.Chain, steps int) {
	if lambda, err := chain.Lambda1(); err != nil {
		i.omit("lambda1", err)
	} else {
		i.Lambda1 = &lambda
	}
	if mixingTime, err := chain.MixingTime(ctx, mixedDistance); err != nil {
		i.omit("mixing time", err)
	} else {
		i.MixingTime = &mixingTime
	}
	distances, err := chain.Distances(ctx, steps)
	if err != nil {
		i.omit("distances", err)
		return
	}
	i.Steps = &steps
	i.L2 = &distances.L2
	i.TotalVariation = &distances.TotalVariation
	i.ChiSquare = &distances.ChiSquare
}

package main

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/walk"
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
	steps            int
	lazy, stationary bool
}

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
	in, asJSON := inputFlags(cmd), jsonFlag(cmd)
	in.needsOnlyTransitions = true
	var w walkFlags
	cmd.Flags().IntVar(&w.steps, "steps", 10, "give the distances from the stationary distribution after this many steps")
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
		ctx, i := cmd.Context(), &info{Kind: a.Kind(), States: a.Size(), Symbols: a.Alphabet().Len()}
		switch a := a.(type) {
		case *automata.Machine:
			i.describeMachine(a)
			i.describeWalk(ctx, a, w)
		case *automata.Weighted:
			i.describeWeighted(a)
		case *automata.Real:
			i.describeReal(a)
		}
		if in.lacksAcceptance {
			i.has("minimal size", formats.ErrNoAccepting)
		} else if a.Kind() != automata.Semiautomaton {
			if minimal, err := automata.Minimize(ctx, a); i.has("minimal size", err) {
				i.MinimalStates = new(minimal.Size())
			}
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		return printFigures(cmd.OutOrStdout(), i, *asJSON)
	}
	return cmd
}

// has reports whether some figures were found, and otherwise notes why not.
func (i *info) has(figures string, err error) bool {
	if err != nil {
		i.Omitted = append(i.Omitted, figures+": "+err.Error())
	}
	return err == nil
}

func (i *info) describeMachine(m *automata.Machine) {
	i.Transitions, i.Complete = m.Transitions(), new(m.IsComplete())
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
	if mean, err := a.MeanLength(); i.has("mean length", err) {
		i.MeanLength = &mean
	}
}

func (i *info) describeWalk(ctx context.Context, m *automata.Machine, flags walkFlags) {
	components, err := walk.Components(m)
	if !i.has("walk figures", err) || len(components) == 0 {
		i.ClosedComponents = new(len(m.ClosedComponents()))
		return
	}
	c := walk.Largest(components)
	i.ClosedComponents, i.ComponentStates = new(len(components)), new(len(c.States))
	i.ComponentShare, i.Period = new(float64(len(c.States))/float64(m.Size())), new(c.Period())
	if phi, err := c.Stationary(ctx); i.has("stationary distribution", err) {
		i.StationaryMin, i.StationaryMax, i.Stationary = new(slices.Min(phi)), new(slices.Max(phi)), map[string]float64{}
		for v := 0; v < len(phi) && flags.stationary; v++ {
			i.Stationary[m.Name(c.States[v])] = phi[v]
		}
	}
	chain, err := c.Chain(ctx)
	if !i.has("diameter, lambda1, mixing time and distances", err) {
		return
	}
	if flags.lazy {
		chain = chain.Lazy()
	}
	if diameter, err := c.Diameter(ctx); err == nil {
		i.Diameter = &diameter
	}
	if lambda, err := chain.Lambda1(); i.has("lambda1", err) {
		i.Lambda1 = &lambda
	}
	if t, err := chain.MixingTime(ctx, 0.25); i.has("mixing time", err) {
		i.MixingTime = &t
	}
	if d, err := chain.Distances(ctx, flags.steps); i.has("distances", err) {
		i.Steps, i.L2, i.TotalVariation, i.ChiSquare = &flags.steps, &d.L2, &d.TotalVariation, &d.ChiSquare
	}
}

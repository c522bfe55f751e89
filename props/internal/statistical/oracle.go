package statistical

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
	sq "github.com/nerode/nerode/learners/statistical"
	"github.com/nerode/nerode/props/internal/engine"
)

// A guarded oracle is the one that a subject gets. It passes questions to a simulated one.
type guarded struct {
	guard     *engine.Guard
	simulated learners.Oracle
	problem   learners.StatisticalProblem
	queries   int
}

func (o *guarded) Problem() learners.StatisticalProblem {
	p := o.problem
	p.States = slices.Clone(p.States)
	return p
}

// noSuffix is the hash under which a query of no suffix counts as a question.
const noSuffix = math.MaxUint64

func (o *guarded) Estimate(ctx context.Context, suffixes []automata.Word, states []int) ([][]float64, error) {
	var rows [][]float64
	err := o.guard.Answer(func() (err error) {
		if len(suffixes) == 0 {
			_, err := o.guard.Count(noSuffix, 0)
			return err
		}
		rows, err = o.simulated.Estimate(ctx, suffixes, states)
		if err != nil {
			return o.guard.Breach(engine.WellFormed, fmt.Errorf("in a statistical query, %w", err))
		}
		statesHash := engine.Mix(engine.Hash(0, states), uint64(len(states)))
		for i, y := range suffixes {
			if o.guard.Transcribes() {
				o.transcribe(slices.Clone(y), slices.Clone(rows[i]))
			}
			o.queries += len(rows[i])
			if _, err := o.guard.Count(engine.Hash(statesHash, y), len(y)); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return rows, nil
}

// maxTranscribed is how many probabilities fit on a line.
const maxTranscribed = 12

func (o *guarded) transcribe(y automata.Word, row []float64) {
	o.guard.Transcribe(func() string {
		shown := row[:min(len(row), maxTranscribed)]
		line := fmt.Sprintf("statistical  %s  →  %.4g", o.problem.Alphabet.Format(y), shown)
		if len(row) > len(shown) {
			line += fmt.Sprintf(" and %d more", len(row)-len(shown))
		}
		return line
	})
}

// workFactor is how many times the work of the paper's learner any learner may do.
const workFactor = 100

// bound allows for the paper's suffixes and their extensions, asked of each state apart.
func (o *guarded) bound() engine.Bound {
	n, s := len(o.problem.States), o.problem.Alphabet.Len()
	length := float64(sq.Depth(n, s) + 1)
	return engine.Bound{
		Questions:  workFactor * float64(n) * length * math.Pow(float64(s), length),
		MeanLength: workFactor * length,
	}
}

// fits says why a result is no recovery of this problem, or returns nil.
func (o *guarded) fits(r *learners.Recovery) error {
	switch {
	case r == nil || r.Machine == nil:
		return errors.New("it is nil")
	case r.Machine.Kind() != automata.Semiautomaton:
		return fmt.Errorf("its kind is %s, not semiautomaton", r.Machine.Kind())
	case !r.Machine.Alphabet().Equal(o.problem.Alphabet):
		return fmt.Errorf("its alphabet is %q, not %q", r.Machine.Alphabet().Names(), o.problem.Alphabet.Names())
	}
	names := slices.Sorted(slices.Values(o.problem.States))
	for q := range r.Machine.Size() {
		if _, known := slices.BinarySearch(names, r.Machine.Name(q)); !known {
			return fmt.Errorf("the target has no state %q", r.Machine.Name(q))
		}
	}
	return nil
}

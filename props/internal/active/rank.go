package active

import (
	"errors"
	"fmt"
	"slices"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/props/internal/engine"
)

// checkBasisRank rebuilds from the target each basis that the learner shows. The matrix
// must have the hypothesis's dimension as its rank, and gain rank with each counterexample.
func checkBasisRank(r Run) error {
	if r.Target.Kind() != automata.Multiplicity {
		return engine.ErrOutside
	}
	verdict := engine.ErrOutside
	var unshown error
	previous := -1      // the rank of the last basis
	nonSingular := true // so far every basis has been square, and of full rank
	for i, round := range r.withResult() {
		dimension := round.Hypothesis.Size()
		if round.Basis == nil {
			if dimension > 0 && unshown == nil {
				unshown = fmt.Errorf("%w: hypothesis %d came without a basis. Call learners.ShowBasis, "+
					"or send a basis message, before each one", engine.ErrNotShown, i+1)
			}
			continue
		}
		rank, err := r.rank(*round.Basis)
		rows, columns := len(round.Basis.Rows), len(round.Basis.Columns)
		switch {
		case errors.Is(err, errNoGap):
			nonSingular = false
			continue
		case err != nil:
			return err
		case rank != dimension:
			const format = "the basis matrix has the wrong rank: it is %d×%d and of rank %d, " +
				"and hypothesis %d has dimension %d"
			return r.after(i-1, fmt.Errorf(format, rows, columns, rank, i+1, dimension))
		case rank <= previous:
			return r.after(i-1, fmt.Errorf("the basis matrix gained no rank: counterexample %d left it at %d", i, rank))
		}
		verdict = nil
		previous = rank
		nonSingular = nonSingular && rows == rank && columns == rank
	}
	if r.pending != nil && r.guard.Failed() && nonSingular {
		if err := r.checkLastBasis(); err != nil {
			return err
		}
	}
	if unshown != nil && r.guard.Finished() {
		return unshown
	}
	return verdict
}

// withResult returns the rounds, and after them the result if that was never proposed.
func (r Run) withResult() []learners.Round {
	if !r.guard.Finished() || r.accepted != nil {
		return r.Rounds
	}
	return append(slices.Clip(r.Rounds), learners.Round{Hypothesis: r.Result, Basis: r.pending})
}

// checkLastBasis judges a basis on which the learner crashed or hung. If that is
// singular, it is the likely reason.
func (r Run) checkLastBasis() error {
	rank, err := r.rank(*r.pending)
	rows, columns := len(r.pending.Rows), len(r.pending.Columns)
	if errors.Is(err, errNoGap) {
		return nil
	}
	if err != nil || rank == min(rows, columns) {
		return err
	}
	const format = "the basis matrix has the wrong rank: it is %d×%d and of rank %d, " +
		"so it is singular, and no hypothesis came of it"
	return r.after(len(r.Rounds)-1, fmt.Errorf(format, rows, columns, rank))
}

func (r Run) rank(b learners.Basis) (int, error) {
	if r.real != nil {
		return r.numericalRank(b)
	}
	target, err := learners.Simulate(r.Target, learners.Examples{})
	if err != nil {
		return 0, err
	}
	matrix, err := b.Matrix(r.Context(), target)
	if err != nil {
		return 0, fmt.Errorf("the basis matrix cannot be rebuilt: %w", err)
	}
	return target.Problem().Field.Rank(matrix), nil
}

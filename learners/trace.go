package learners

import (
	"context"

	"github.com/nerode/nerode/automata"
)

// A Basis is the rows and columns of the Hankel matrix on which a learner has
// built a hypothesis: the entry in row x and column y is the weight of xy.
type Basis struct{ Rows, Columns []automata.Word }

type basisKey struct{}

// WatchBasis returns a context under which [ShowBasis] calls watch. The basis
// is valid only during the call.
func WatchBasis(ctx context.Context, watch func(Basis)) context.Context {
	return context.WithValue(ctx, basisKey{}, watch)
}

// ShowBasis tells whoever is watching what the next hypothesis is built on. A
// Hankel learner calls it before each equivalence query, which lets the
// properties rebuild its matrix from the target and check the rank.
func ShowBasis(ctx context.Context, b Basis) {
	if watch, ok := ctx.Value(basisKey{}).(func(Basis)); ok {
		watch(b)
	}
}

// A Round is one equivalence query.
type Round struct {
	Hypothesis automata.Automaton
	// Counterexample is nil if the teacher gave none.
	Counterexample *Counterexample
	// Basis is what the learner showed for the hypothesis, or nil.
	Basis *Basis
}

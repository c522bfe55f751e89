package learners

import (
	"context"

	"github.com/nerode/nerode/automata"
)

// A StatisticalLearner recovers the closed component of a machine from an
// oracle. If it has to stop short, it returns what it has, or nil, with the
// error.
type StatisticalLearner func(context.Context, Oracle) (*Recovery, error)

// An Oracle answers Angluin and Chen's statistical queries: with what
// probability does a long uniform word that ends in y lead to state q?
type Oracle interface {
	// Problem returns what the learner knows from the start.
	Problem() StatisticalProblem
	// Estimate returns one row for each suffix, which the caller then owns,
	// with one probability for each of the states, or for every state if
	// states is nil. Each is within the problem's tolerance of the truth.
	Estimate(ctx context.Context, suffixes []automata.Word, states []int) ([][]float64, error)
}

// A StatisticalProblem is what a statistical learner knows before it asks.
type StatisticalProblem struct {
	Alphabet automata.Alphabet
	// States names all of the target's states, transient ones too.
	States []string
	// Tolerance bounds the error of every answer from all causes: noise,
	// mixing at a finite word length, and floating point.
	Tolerance float64
}

// A Recovery is the result of a statistical learner.
type Recovery struct {
	// Machine is a semiautomaton on the recovered states, under the target's
	// names. A transition that is unresolved is missing.
	Machine *automata.Machine
	// Certain claims that every state of Machine is recurrent and that every
	// transition in it is right, provided that the oracle kept its tolerance.
	Certain bool
	// Doubts says in sentences what is uncertain or unresolved, and why.
	Doubts []string
	// Fit holds the working of a learner that solves by least squares, and is
	// nil for any other.
	Fit *Fit
}

// A Fit is the unrounded solution Ẑ of P̂·Z = B̂ in the least-squares sense,
// where P̂ has a row for each suffix and a column for each state.
type Fit struct {
	// Suffixes and States, which index the problem's, label P̂.
	Suffixes []automata.Word
	States   []int
	// Solution[a][i*len(States)+j] estimates whether symbol a leads from
	// States[i] to States[j].
	Solution [][]float64
	// FullRank says that P̂ has full column rank in floating point.
	FullRank bool
	// InverseNorm is ‖P̂†‖∞.
	InverseNorm float64
	// ErrorBound is the learner's bound on the error of every entry of the
	// solution, or +Inf if it has none.
	ErrorBound float64
}

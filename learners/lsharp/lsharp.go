// Package lsharp is Vaandrager, Garhewal, Rot and Wißmann's L#, for DFA, Moore and
// Mealy machines. It is built for few queries.
//
// It keeps every answer in one observation tree. Two words are apart if some suffix,
// their witness, has different labels after them. The basis is a set of words that are
// pairwise apart, and the frontier is their extensions by one symbol. A frontier word's
// candidates are the basis words that it is not apart from. It is isolated if it has
// none, and identified if it has one.
//
// The learner applies the paper's four rules until the teacher accepts a hypothesis:
//
//   - R1, promotion: an isolated frontier word joins the basis.
//   - R2, extension: a frontier word that has not been asked is asked.
//   - R3, separation: a frontier word with two candidates or more is asked with a suffix
//     that tells some of them apart.
//   - R4, equivalence: when all frontier words are identified, they define a hypothesis.
//     It is checked against the tree and then by the teacher, and a counterexample
//     isolates a frontier word.
package lsharp

import (
	"context"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/internal/deterministic"
)

// Learn returns the minimal machine with the teacher's values. It is a
// [learners.Learner]. Each hypothesis is larger than the last, so a target of n
// states takes at most n equivalence queries.
func Learn(ctx context.Context, teacher learners.Teacher) (automata.Automaton, error) {
	session, err := deterministic.Open(teacher)
	if err != nil {
		return nil, err
	}
	err = newLearner(session).run(ctx)
	return session.Last(), err
}

// MaxQueries bounds the membership queries of [Learn] on a target whose minimal
// machine has n states over s symbols, when no counterexample is longer than m:
//
//	2sn² + 1 + 2n⌈log₂ ℓ⌉, where ℓ = m + n²(2sn + 129)
//
// Each of the sn transitions takes a query for its label, and at most two for each
// state that it rules out. Each state costs one analysis, of a word that each earlier
// query has made at most n symbols longer.
func MaxQueries(states, symbols, longest int) int {
	// No word has 2⁶⁴ symbols, so an analysis takes at most 2·64 queries. One more
	// for each state covers the query of the empty word.
	const analysisCeiling = 2*64 + 1
	n, s := states, symbols
	queriesCeiling := n * (2*s*n + analysisCeiling)
	longestAnalysed := longest + n*queriesCeiling
	return 2*s*n*n + 1 + n*deterministic.MaxProbes(longestAnalysed)
}

// A state is a basis word, by its index in the basis and in the hypothesis.
type state = int32

type learner struct {
	observer
	planner    planner
	prior      prior
	hypothesis *deterministic.Hypothesis
	basis      []node
	// frontier has an entry for each transition of the hypothesis.
	frontier []frontierWord
	// unvisited lists the transitions that no rule has been applied to.
	unvisited []int
	// witnesses holds the witnesses of the pairs of states that have needed one.
	witnesses map[[2]state]automata.Word
	// lastConflict is the last counterexample that was found in the tree.
	lastConflict automata.Word
	// positions has, during a search for one, where the hypothesis is at each node.
	positions []position
}

type frontierWord struct {
	node node
	// candidates are the states that the word is not known to be apart from, among
	// the first few, with which it has been compared.
	candidates []state
	compared   int
}

func newLearner(session *deterministic.Session) *learner {
	t := newTree(session.Alphabet.Len())
	return &learner{
		observer:   observer{tree: t, session: session},
		planner:    newPlanner(t),
		prior:      newPrior(),
		hypothesis: deterministic.NewHypothesis(t.symbols),
		witnesses:  map[[2]state]automata.Word{},
	}
}

// run is the paper's main loop. As in its strategic L#, R4 waits until no other rule applies.
func (l *learner) run(ctx context.Context) error {
	empty, err := l.outputQuery(ctx, root, nil)
	if err != nil {
		return err
	}
	l.hypothesis.Empty = empty
	l.addToBasis(root)
	for {
		if err := l.identifyFrontier(ctx); err != nil { // R1, R2 and R3
			return err
		}
		accepted, err := l.checkHypothesis(ctx) // R4
		if accepted || err != nil {
			return err
		}
	}
}

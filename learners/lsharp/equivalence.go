package lsharp

import (
	"context"
	"math"
	"slices"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners/internal/deterministic"
)

// checkHypothesis is R4. It looks for a counterexample in the tree, and only if there
// is none asks the teacher. It reports whether the teacher accepts the hypothesis.
func (l *learner) checkHypothesis(ctx context.Context) (accepted bool, err error) {
	conflict := l.checkConsistency()
	if conflict == nil {
		counterexample, err := l.session.Equivalence(ctx, l.hypothesis)
		if err != nil {
			return false, err
		}
		if counterexample == nil {
			return true, nil
		}
		l.current = missing // The teacher may have run words of its own.
		if _, err := l.record(root, counterexample.Word, &counterexample.Value); err != nil {
			return false, err
		}
		conflict = l.checkConsistency()
	}
	return false, l.processCounterexample(ctx, conflict)
}

// longConflict is the length from which a conflict is used again for as long as it stays one.
// If the shortest is that long, it runs along a chain of unknown states, and is likely to
// reveal them one by one. Searching the whole tree for each would take most of the time.
const longConflict = 32

// checkConsistency is the paper's CheckConsistency. It returns a conflict, which is a word
// in the tree that the hypothesis mislabels, or nil if there is none.
func (l *learner) checkConsistency() automata.Word {
	last := l.lastConflict
	if len(last) < longConflict || l.lookup(root, last) == l.hypothesis.Label(last) {
		l.lastConflict = l.shortestConflict()
	}
	return l.lastConflict
}

// A position is where the hypothesis is after a word, and that word's length.
type position struct{ state, length int32 }

// shortestConflict runs the hypothesis on the whole tree, and returns a shortest conflict, or nil.
func (l *learner) shortestConflict() automata.Word {
	var conflict automata.Word
	shortest := int32(math.MaxInt32)
	l.positions = slices.Grow(l.positions[:0], len(l.nodes))[:len(l.nodes)]
	clear(l.positions)
	for i := range l.nodes {
		n := node(i)
		v := &l.nodes[n]
		if v.sharing == inTail {
			continue
		}
		if n != root {
			after, wrong := l.predict(l.positions[v.parent], v)
			l.positions[n] = after
			if wrong && after.length < shortest {
				conflict = l.appendWord(nil, n)
				shortest = after.length
			}
		}
		if v.sharing == aboveTail {
			if found := l.conflictInTail(n, shortest); found != nil {
				conflict = found
				shortest = int32(len(found))
			}
		}
	}
	return conflict
}

// conflictInTail returns the first conflict in the tail below n, if it is shorter than limit.
func (l *learner) conflictInTail(n node, limit int32) automata.Word {
	at := l.positions[n]
	l.word = l.word[:0]
	for next := l.nextInTail(n); next != missing && at.length+1 < limit; next = l.nextInTail(next) {
		l.word = append(l.word, int(l.nodes[next].symbol))
		after, wrong := l.predict(at, &l.nodes[next])
		if wrong {
			return append(l.appendWord(nil, n), l.word...)
		}
		// The rest needs no second run from the same state, unless its words are now shorter.
		before := l.positions[next]
		if before.state == after.state && 0 < before.length && before.length <= after.length {
			return nil
		}
		l.positions[next] = after
		at = after
	}
	return nil
}

// predict moves the hypothesis along the edge into v, and reports whether it mislabels v.
func (l *learner) predict(from position, v *vertex) (after position, wrong bool) {
	transition := int(from.state)*l.symbols + int(v.symbol)
	after = position{state(l.hypothesis.Next[transition]), from.length + 1}
	return after, differ(v.label, l.hypothesis.Labels[transition])
}

// processCounterexample is the paper's ProcCounterEx. It searches a conflict for a frontier
// word that is apart from its one candidate. That word is isolated, and so is promoted.
func (l *learner) processCounterexample(ctx context.Context, conflict automata.Word) error {
	jumps := l.hypothesis.Jumps(conflict)
	target := func(j deterministic.Jump) state { return state(l.hypothesis.Next[j.Transition]) }

	// The tree may show such a word already, without a query.
	isolated := slices.IndexFunc(jumps, func(j deterministic.Jump) bool {
		return l.apart(l.frontier[j.Transition].node, target(j))
	})
	if isolated >= 0 {
		l.promotion(jumps[isolated].Transition)
		return nil
	}

	predicted := l.hypothesis.Label(conflict)
	culprit, err := deterministic.Blame(jumps, func(j deterministic.Jump) (bool, error) {
		label, err := l.outputQuery(ctx, l.basis[target(j)], j.Suffix)
		return label == predicted, err
	})
	if err != nil {
		return err
	}
	l.promotion(culprit.Transition)
	return nil
}

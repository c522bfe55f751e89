package lsharp

import (
	"context"
	"slices"

	"github.com/nerode/nerode/automata"
)

// identifyFrontier applies R1, R2 and R3 until every frontier word is identified.
func (l *learner) identifyFrontier(ctx context.Context) error {
	for {
		states := len(l.basis)
		// New states are explored before older transitions are visited again,
		// which then need a further visit less often.
		if err := l.identifyUnvisited(ctx); err != nil {
			return err
		}
		for transition := 0; transition < len(l.frontier); transition++ {
			if err := l.identify(ctx, transition); err != nil {
				return err
			}
			if err := l.identifyUnvisited(ctx); err != nil {
				return err
			}
		}
		if len(l.basis) == states {
			return ctx.Err()
		}
	}
}

func (l *learner) identifyUnvisited(ctx context.Context) error {
	for len(l.unvisited) > 0 {
		transition := l.unvisited[0]
		l.unvisited = l.unvisited[1:]
		if err := l.identify(ctx, transition); err != nil {
			return err
		}
	}
	return nil
}

// identify applies rules to a transition's frontier word until it is identified or promoted.
func (l *learner) identify(ctx context.Context, transition int) error {
	f := &l.frontier[transition]
	if f.compared == len(l.basis) || l.hypothesis.Certain(transition) {
		return nil
	}
	// Where a Mealy word cannot be continued, R2 waits, since any query of R3 also does its work.
	if !l.session.Mealy || l.session.Steps {
		if err := l.extension(ctx, transition); err != nil {
			return err
		}
	}
	l.updateCandidates(f)
	if err := l.separation(ctx, transition); err != nil {
		return err
	}
	if err := l.extension(ctx, transition); err != nil {
		return err
	}
	if len(f.candidates) == 0 {
		l.promotion(transition)
		return ctx.Err()
	}
	l.setTarget(transition, f.candidates[0])
	return nil
}

// promotion is R1: it moves an isolated frontier word to the basis.
func (l *learner) promotion(transition int) {
	l.setTarget(transition, automata.None)
	l.hypothesis.Promote(transition)
	l.frontier[transition].candidates = nil
	l.addToBasis(l.frontier[transition].node)

	// The teacher may be inside one of the new frontier words. That goes first, to save a reset.
	added := l.unvisited[len(l.unvisited)-l.symbols:]
	i := slices.IndexFunc(added, func(t int) bool { return l.isBelow(l.current, l.frontier[t].node) })
	if i >= 0 {
		l.unvisited[0], added[i] = added[i], l.unvisited[0]
	}
}

// extension is R2: it asks a transition's frontier word, unless its label is known.
func (l *learner) extension(ctx context.Context, transition int) error {
	label, err := l.outputQuery(ctx, l.frontier[transition].node, nil)
	l.hypothesis.Labels[transition] = label
	return err
}

// addToBasis adds a word to the basis, and its extensions to the frontier.
func (l *learner) addToBasis(n node) {
	l.basis = append(l.basis, n)
	for symbol := range l.symbols {
		l.unvisited = append(l.unvisited, len(l.frontier))
		l.frontier = append(l.frontier, frontierWord{node: l.extend(n, symbol)})
	}
}

// updateCandidates compares a frontier word with the states that are new to it.
func (l *learner) updateCandidates(f *frontierWord) {
	wasIdentified := len(f.candidates) == 1
	for ; f.compared < len(l.basis); f.compared++ {
		if !l.apart(f.node, state(f.compared)) {
			f.candidates = append(f.candidates, state(f.compared))
		}
	}
	// The tree has grown, and may now rule out the old candidate without a query.
	if wasIdentified && len(f.candidates) > 1 && l.apart(f.node, f.candidates[0]) {
		f.candidates = f.candidates[1:]
	}
}

// apart reports whether a word is apart from a state. In a Mealy machine the empty
// suffix is no witness, since a word's label says nothing of the state that it reaches.
func (l *learner) apart(n node, q state) bool {
	if !l.session.Mealy && differ(l.label(n), l.label(l.basis[q])) {
		return true
	}
	return l.apartBelow(n, l.basis[q])
}

// setTarget makes a transition of the hypothesis lead to q, which may be None.
func (l *learner) setTarget(transition int, q state) {
	old := state(l.hypothesis.Next[transition])
	l.hypothesis.Next[transition] = int(q)
	if l.session.Mealy && old != q {
		l.prior.move(l.inputOutput(transition), old, q)
	}
}

func (l *learner) inputOutput(transition int) inputOutput {
	return inputOutput{int32(transition % l.symbols), l.label(l.frontier[transition].node)}
}

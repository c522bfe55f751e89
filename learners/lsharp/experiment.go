package lsharp

import (
	"context"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners/internal/deterministic"
)

// maxPlanned is the most candidates for which an experiment is planned.
const maxPlanned = 64

// separate runs on a frontier word the best experiment that planning finds, and
// returns its word.
func (l *learner) separate(ctx context.Context, transition int) (w automata.Word, err error) {
	f := &l.frontier[transition]
	suspects := make([]suspect, min(len(f.candidates), maxPlanned))
	for i := range suspects {
		q := f.candidates[i*len(f.candidates)/len(suspects)]
		suspects[i] = suspect{node: l.basis[q], odds: l.odds(transition, q)}
	}
	if !l.session.Mealy {
		w = l.plan.word(suspects)
	}
	for n := f.node; l.session.Mealy && len(suspects) > 1; {
		symbol, found := l.plan.input(suspects)
		if !found {
			break
		}
		output := deterministic.Unknown // a teacher without steps needs the whole word first
		if w = append(w, symbol); l.session.Steps {
			if n, err = l.observe(ctx, n, w[len(w)-1:]); err != nil {
				return nil, err
			}
			output = l.label(n)
		}
		suspects = l.plan.advance(suspects, symbol, output)
	}
	if w != nil {
		_, err = l.observe(ctx, f.node, w)
	}
	return w, err
}

// bisect runs on a frontier word the witness of two of its candidates, which rules
// out at least one. It serves where they differ too far away for planning.
func (l *learner) bisect(ctx context.Context, transition int) (automata.Word, error) {
	f := &l.frontier[transition]
	middle := len(f.candidates) / 2
	states := [2]int32{f.candidates[middle-1], f.candidates[middle]}
	if l.witnesses[states] == nil {
		l.witnesses[states] = l.witness(l.basis[states[0]], l.basis[states[1]])
	}
	_, err := l.observe(ctx, f.node, l.witnesses[states])
	return l.witnesses[states], err
}

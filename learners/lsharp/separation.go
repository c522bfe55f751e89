package lsharp

import (
	"context"
	"slices"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners/internal/deterministic"
)

// maxPlanned is the most candidates for which a suffix is planned. One that splits an even
// sample of this size splits the rest about as well.
const maxPlanned = 64

// separation is R3: it asks until a transition's frontier word has one candidate or none.
func (l *learner) separation(ctx context.Context, transition int) error {
	f := &l.frontier[transition]
	if len(f.candidates) <= 1 {
		return nil
	}
	if err := l.separateByPlans(ctx, transition); err != nil {
		return err
	}
	if err := l.separateByWitnesses(ctx, f); err != nil {
		return err
	}
	f.candidates = slices.Clone(f.candidates) // This frees the room of those ruled out.
	return nil
}

// separateByPlans asks suffixes that each tell many candidates apart, like the paper's
// L#_ADS. It stops at the first that rules out none.
func (l *learner) separateByPlans(ctx context.Context, transition int) error {
	f := &l.frontier[transition]
	for len(f.candidates) > 1 {
		suffix, err := l.planSuffix(ctx, transition)
		if err != nil || len(suffix) == 0 {
			return err
		}
		if _, err := l.outputQuery(ctx, f.node, suffix); err != nil {
			return err
		}
		before := len(f.candidates)
		f.candidates = slices.DeleteFunc(f.candidates, func(q state) bool {
			return l.apartOn(f.node, l.basis[q], suffix)
		})
		if len(f.candidates) == before {
			break
		}
	}
	return nil
}

// planSuffix returns the best suffix that the planner finds, or nil. If the teacher
// can continue a word, it asks each symbol before it chooses the next.
func (l *learner) planSuffix(ctx context.Context, transition int) (automata.Word, error) {
	cursors := l.sampleCandidates(transition)
	if !l.session.Mealy {
		return l.planner.separatingWord(cursors), nil
	}
	var suffix automata.Word
	for len(cursors) > 1 {
		input, found := l.planner.nextInput(cursors)
		if !found {
			break
		}
		suffix = append(suffix, input)
		output := deterministic.Unknown
		if l.session.Steps {
			var err error
			output, err = l.outputQuery(ctx, l.frontier[transition].node, suffix)
			if err != nil {
				return nil, err
			}
		}
		cursors = l.planner.advance(cursors, input, output)
	}
	return suffix, nil
}

// sampleCandidates returns cursors on a transition's candidates, or on an even sample of them.
func (l *learner) sampleCandidates(transition int) []cursor {
	candidates := l.frontier[transition].candidates
	cursors := make([]cursor, min(len(candidates), maxPlanned))
	for i := range cursors {
		q := candidates[i*len(candidates)/len(cursors)]
		cursors[i] = cursor{node: l.basis[q], weight: 1}
		if l.session.Mealy {
			cursors[i].weight = l.prior.weight(l.inputOutput(transition), q)
		}
	}
	return cursors
}

// separateByWitnesses is R3 as the paper first gives it: it asks the witness of two
// candidates, which rules out at least one. It serves where they differ too far away to plan.
//
// Each candidate in turn meets the survivor of those before it. So the same pairs recur for
// many frontier words, and a candidate is compared with the answers once, not after each.
func (l *learner) separateByWitnesses(ctx context.Context, f *frontierWord) error {
	if len(f.candidates) <= 1 {
		return nil
	}
	survivors := make([]state, 0, 2)
	for _, q := range f.candidates {
		if err := ctx.Err(); err != nil {
			return err
		}
		if l.apart(f.node, q) {
			continue
		}
		survivors = append(survivors, q)
		if len(survivors) == 1 {
			continue
		}
		witness := l.witnessOf(survivors[0], survivors[1])
		if _, err := l.outputQuery(ctx, f.node, witness); err != nil {
			return err
		}
		survivors = slices.DeleteFunc(survivors, func(q state) bool {
			return l.apartOn(f.node, l.basis[q], witness)
		})
	}
	f.candidates = survivors
	return nil
}

// witnessOf returns a witness of two candidates of one frontier word.
func (l *learner) witnessOf(p, q state) automata.Word {
	pair := [2]state{p, q}
	if l.witnesses[pair] == nil {
		l.witnesses[pair] = l.witness(l.basis[p], l.basis[q])
	}
	return l.witnesses[pair]
}

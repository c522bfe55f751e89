// Package merging learns from a sample alone, by merging the states of its prefix tree.
//
// [RPNI] and [EDSM] learn DFA, Moore and Mealy machines from labelled words. Their results
// always agree with the sample, and depend on neither the order of its words nor their
// repeats. To learn from a sample that is too large to hold, or to know how far to trust the
// result, add the words to a [Tree]. [Alergia] learns a distribution from words alone.
package merging

import (
	"cmp"
	"context"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
)

// RPNI is a [learners.PassiveLearner] that makes the first merge that the sample allows. From
// any sample that includes a characteristic one, it returns the target.
func RPNI(ctx context.Context, s learners.Sample) (automata.Automaton, error) {
	return learnSample(ctx, s, Options{Method: InOrder})
}

// EDSM is a [learners.PassiveLearner] that makes the merge with the most evidence, and searches
// on if the result does not compress the sample well. It needs far fewer words than [RPNI].
func EDSM(ctx context.Context, s learners.Sample) (automata.Automaton, error) {
	return learnSample(ctx, s, Options{})
}

func learnSample(ctx context.Context, s learners.Sample, o Options) (automata.Automaton, error) {
	t, err := NewTree(s.Kind)
	if err = cmp.Or(err, s.Check()); err != nil {
		return nil, err
	}
	t.Declare(s.Alphabet.Names()...)
	for i, w := range s.Words {
		if err := t.Add(s.Alphabet.Spell(w), s.Values[i], i+1); err != nil {
			return nil, err
		}
	}
	m, _, stop := t.learn(ctx, o)
	if m == nil {
		return nil, stop
	}
	machine, err := m.machine()
	if err != nil {
		return nil, err
	}
	return machine, stop
}

// A Method is an order of merges.
type Method uint8

// The methods.
const (
	EvidenceDriven Method = iota // that of [EDSM]
	InOrder                      // that of [RPNI]
)

// Options say how to learn from a [Tree]. The zero value is [EDSM].
type Options struct {
	Method Method
	// Effort bounds the work of EDSM's search, as a multiple of the default, which takes about
	// 20 s on two cores. Zero is the default, and a negative effort allows no search.
	Effort float64
	// Seed chooses the words that are held out. The machine does not depend on it.
	Seed uint64
	// Watch, if not nil, is told of the progress.
	Watch func(Progress)
}

// Progress says how far learning has come.
type Progress struct {
	// States counts those found so far or, in the search, those of the best machine.
	States int
	// Done is the share of the search's work that is spent.
	Done float64
}

func (o Options) report(p Progress) {
	if o.Watch != nil {
		o.Watch(p)
	}
}

// Learn returns a machine that agrees with the words added so far. If the context ends during
// the search, it returns the best so far, with the error.
func (t *Tree) Learn(ctx context.Context, o Options) (*Result, error) {
	m, isSearched, stop := t.learn(ctx, o)
	if m == nil {
		return nil, stop
	}
	r, err := m.result()
	if err != nil {
		return nil, err
	}
	if stop != nil || isSearched || r.Accuracy >= closeBound { // a second search would take as long again
		return r, stop
	}
	s, tree, err := t.layOut()
	if err != nil {
		return nil, err
	}
	right, heldOut, err := holdOut(ctx, s, tree, o)
	// Where the words barely suffice, the method can fail without a tenth of them.
	if measured := float64(right) / float64(heldOut); heldOut >= minHeldOut && measured > r.Accuracy {
		r.Accuracy = measured
		r.HeldOut = heldOut
	}
	return r, err
}

// minHeldOut is the fewest words on which an accuracy means anything.
const minHeldOut = 20

// learn returns the best model, and whether it took the search to find it.
func (t *Tree) learn(ctx context.Context, o Options) (m *model, isSearched bool, err error) {
	s, tree, err := t.layOut()
	if err != nil {
		return nil, false, err
	}
	greedy, err := o.greedy(ctx, newAutomaton(s, tree), func(states int) { o.report(Progress{States: states}) })
	if err != nil {
		return nil, false, err
	}
	maySearch := o.Method == EvidenceDriven && o.Effort >= 0
	if !maySearch || greedy.states == 1 || greedy.compression() <= goodCompression {
		return greedy, false, nil
	}
	m, err = t.search(ctx, greedy, o)
	return m, m != greedy, err
}

func (o Options) greedy(ctx context.Context, a *automaton, watch func(states int)) (*model, error) {
	merge := a.mergeByEvidence
	if o.Method == InOrder {
		merge = a.mergeInOrder
	}
	if err := merge(ctx, watch); err != nil {
		return nil, err
	}
	return a.model(), nil
}

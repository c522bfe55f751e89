package selfcheck

import (
	"errors"
	"fmt"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/hankel"
	"github.com/nerode/nerode/learners/lstar"
	"github.com/nerode/nerode/props"
	"github.com/nerode/nerode/props/gen"
)

// A theory is the claims that tie DFAs to multiplicity automata, with the functions that
// they are about.
type theory struct {
	minimize       minimizeFunc
	fast, textbook learners.Learner
}

func usualTheory() theory { return theory{automata.Minimize, hankel.Learn, hankel.Textbook} }

// subject lets L* learn each DFA, and compares the Hankel learners under the same teacher.
func (t theory) subject() props.Subject {
	s := props.Learner("hankel-theory", lstar.Learn, automata.DFA)
	s = props.With(s, "rank-within-size", t.rankWithinSize)
	s = props.With(s, "back-to-dfa", t.backToDFA)
	s = props.With(s, "learners-agree", t.learnersAgree)
	return builtIn(s, props.Options{
		Cases:  300,
		Limits: props.Limits{MaxStates: 24, MaxSymbols: 40}, // the textbook learner is slow over Q
		Waive:  []string{"minimal-result", "small-hypotheses", "few-rounds"},
	})
}

// asWeighted returns the case's DFA over a field that its seed picks.
func asWeighted(r props.Run) (*automata.Weighted, error) {
	fields := gen.UsualFields()
	return r.Target.(*automata.Machine).Weighted(fields[r.Seed%uint64(len(fields))])
}

func learnWeighted(r props.Run, learn learners.Learner) (automata.Automaton, error) {
	target, err := asWeighted(r)
	if err != nil {
		return nil, err
	}
	teacher, err := learners.Simulate(target, r.Teacher.Examples(r.Seed))
	if err != nil {
		return nil, err
	}
	return learn(r.Context(), teacher)
}

func (t theory) rankWithinSize(r props.Run) error {
	target, err := asWeighted(r)
	if err != nil {
		return err
	}
	minimal, err := t.minimize(r.Context(), target)
	if err == nil && minimal.Size() > r.Minimal {
		const format = "the Hankel rank over %s is %d, above the minimal DFA's %d states"
		return fmt.Errorf(format, target.Field(), minimal.Size(), r.Minimal)
	}
	return err
}

func (t theory) backToDFA(r props.Run) error {
	want, err := t.minimize(r.Context(), r.Target)
	if err != nil {
		return err
	}
	learned, err := learnWeighted(r, t.fast)
	if err != nil {
		return err
	}
	got, err := learned.(*automata.Weighted).DFA(r.Context(), want.Size())
	if err == nil && !identical(want, got) {
		return errors.New("the learned automaton does not turn back into the minimal DFA")
	}
	return err
}

func (t theory) learnersAgree(r props.Run) error {
	fast, err := learnWeighted(r, t.fast)
	if err != nil {
		return err
	}
	textbook, err := learnWeighted(r, t.textbook)
	if err != nil {
		return err
	}
	w, differ, err := automata.Distinguish(r.Context(), fast, textbook)
	switch {
	case differ:
		return fmt.Errorf("hankel and hankel-textbook give different weights to %s", r.Target.Alphabet().Format(w))
	case fast.Size() != textbook.Size():
		return fmt.Errorf("hankel finds dimension %d, and hankel-textbook %d", fast.Size(), textbook.Size())
	}
	return err
}

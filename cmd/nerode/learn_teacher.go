package main

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/cmd/internal/supervisor"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/props/page"
)

// maxDFAStates bounds the memory of --as-dfa, since a dimension r can take exponentially many states.
const maxDFAStates = 1_000_000

// choose settles the learner that asks about a kind, and says whether it learns weights.
func (l *learning) choose(kind automata.Kind) (weighted bool, err error) {
	l.learner = cmp.Or(l.learner, defaultLearner(queries, kind))
	if l.learner == "" {
		return false, fmt.Errorf("no learner that asks queries learns the kind %s", kind)
	}
	if !l.chosen().learns(kind) {
		return false, fmt.Errorf("%s does not learn the kind %s", l.learner, kind)
	}
	if l.field.isReal && l.chosen().needsExactField {
		return false, fmt.Errorf("%s tests weights for equality, so it needs an exact field: over R use %s",
			l.learner, defaultLearner(queries, automata.Multiplicity))
	}
	return l.chosen().learns(automata.Multiplicity), l.checkOwnFlags()
}

// fromTeacher learns a target from an exact teacher that is simulated.
func (l *learning) fromTeacher(ctx context.Context, original automata.Automaton) (*learned, error) {
	target := original // as the learner sees it
	weighted, err := l.choose(target.Kind())
	if err := cmp.Or(err, l.checkField(target), l.checkFormatFor(target, weighted)); err != nil {
		return nil, err
	}
	if m, ok := target.(*automata.Machine); ok && weighted {
		target, err = m.Weighted(l.field.Field)
		if err != nil {
			return nil, err
		}
	}
	if l.examples.Style != learners.Shortest {
		l.examples.Seed = l.seed()
	}
	l.examples.Tolerance = l.realTolerance()
	teacher, err := learners.Simulate(target, l.examples)
	if err != nil {
		return nil, err
	}
	meter := learners.NewMeter(teacher, l.budget)
	record := l.newRecorder(meter)
	if target.Kind() == automata.Mealy && !l.chosen().seldomRepeats { // whose words answer their prefixes
		record.Teacher = learners.NewCache(meter)
	}
	r := l.measure(ctx, meter.Counts, func() (automata.Automaton, error) {
		return record.run(ctx, l.chosen().ask)
	})
	switch {
	case r.result == nil:
		r.Correct = new(false)
	case r.result == record.accepted: // a simulated teacher is exact, and on weights that check is slow
		r.Correct = new(true)
	default:
		r.judge(ctx, target, r.result, l.realTolerance())
	}
	l.convertToDFA(ctx, r)
	if r.Rank != nil && original.Kind() == automata.DFA { // the conversion can be checked too
		r.judge(ctx, original, r.result, 0)
	}
	if l.reportPath != "" {
		rounds := page.Rounds(l.reportContext(), target, record.rounds, record.pending)
		r.working = append([]page.Section{resultSection(original, r.result)}, rounds...)
	}
	return r, nil
}

func (l *learning) newRecorder(t learners.Teacher) *recorder {
	return &recorder{Teacher: t, keepRounds: l.reportPath != ""}
}

// measure shows the progress of a run, and returns its figures.
func (l *learning) measure(
	ctx context.Context, counts func() learners.Counts, run func() (automata.Automaton, error),
) *learned {
	defer supervisor.Show(ctx, func() string {
		c := counts()
		return fmt.Sprintf("%s: round %d, %d states, %d queries%s",
			l.learner, c.Rounds, c.States, c.Queries, l.box.suiteLeft())
	})()
	start := l.startLearner(ctx)
	result, err := run()
	c := counts()
	return &learned{
		Seconds:            time.Since(start).Seconds(),
		MembershipQueries:  &c.Queries,
		QuerySymbols:       &c.Symbols,
		EquivalenceQueries: &c.Rounds,
		result:             result,
		stop:               err,
	}
}

// convertToDFA does what --as-dfa asks, if the run finished.
func (l *learning) convertToDFA(ctx context.Context, r *learned) {
	w, isWeighted := r.result.(*automata.Weighted)
	if !isWeighted || !l.toDFA || r.stop != nil {
		return
	}
	dfa, err := w.DFA(ctx, maxDFAStates)
	if err != nil {
		r.stop = err
		return
	}
	r.result = dfa
	r.Rank = new(w.Size())
}

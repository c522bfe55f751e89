package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/hankel"
	"github.com/nerode/nerode/learners/lsharp"
	"github.com/nerode/nerode/learners/lstar"
	"github.com/nerode/nerode/learners/protocol"
	"github.com/nerode/nerode/props/page"
)

const maxDFAStates = 1_000_000

// choose settles the learner for a kind, and says whether it learns weights.
func (l *learning) choose(kind automata.Kind, forMachines string) (weighted bool, err error) {
	if kind == automata.Multiplicity {
		l.learner = cmp.Or(l.learner, "hankel")
	}
	l.learner = cmp.Or(l.learner, forMachines)
	weighted = strings.HasPrefix(l.learner, "hankel")
	if kind == automata.Semiautomaton || kind != automata.DFA && weighted != (kind == automata.Multiplicity) {
		return false, fmt.Errorf("%s does not learn the kind %s", l.learner, kind)
	}
	return weighted, onlyWith(l.cmd, weighted, "to the Hankel learners", "field", "as-dfa")
}

func (l *learning) fromTeacher(ctx context.Context, original automata.Automaton) (*learned, error) {
	target := original // as the learner sees it
	weighted, err := l.choose(target.Kind(), "lstar")
	if m, ok := target.(*automata.Machine); ok && weighted && err == nil {
		target, err = m.Weighted(l.field.Field)
	} else if err == nil {
		err = onlyWith(l.cmd, false, "to a DFA or a black box", "field")
	}
	if err != nil {
		return nil, err
	}
	if l.examples.Style != learners.Shortest {
		l.examples.Seed = l.seed()
	}
	teacher, err := learners.Simulate(target, l.examples)
	if err != nil {
		return nil, err
	}
	meter := learners.NewMeter(teacher, l.budget)
	record := l.newRecorder(meter)
	if target.Kind() == automata.Mealy { // whose words answer their prefixes
		record.Teacher = learners.NewCache(meter)
	}
	r := l.teach(ctx, record, meter.Counts)
	switch {
	case r.result == nil:
		r.Correct = new(false)
	case r.result == record.accepted: // a simulated teacher is exact, and on weights that check is slow
		r.Correct = new(true)
	default:
		r.judge(ctx, target, r.result)
	}
	l.convertToDFA(ctx, r)
	if r.Rank != nil && original.Kind() == automata.DFA { // the conversion can be checked too
		r.judge(ctx, original, r.result)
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

func (l *learning) fromBlackBox(ctx context.Context) (r *learned, err error) {
	p := learners.Problem{Kind: l.in.Kind, Field: l.field.Field, Steps: l.steps}
	if p.Kind == 0 || len(l.alphabet) == 0 || l.instances < 1 || l.instances > 1024 {
		return nil, errors.New("--exec needs --kind and --alphabet, and from 1 to 1,024 jobs")
	}
	if len(l.alphabet) == 1 {
		l.alphabet = strings.Fields(l.alphabet[0])
	}
	for i, name := range l.alphabet {
		l.alphabet[i] = cmp.Or(strings.TrimSpace(name), name)
	}
	weighted, err := l.choose(p.Kind, "lsharp")
	if err == nil {
		p.Alphabet, err = automata.NewAlphabet(l.alphabet...)
	}
	if err = cmp.Or(err, onlyWith(l.cmd, p.Kind == automata.Mealy, "to --kind mealy", "steps"), l.tester.Check()); err != nil {
		return nil, err
	}
	asked := p // the problem as the learner sees it
	if weighted {
		asked.Kind = automata.Multiplicity
	}
	var log *protocol.Log
	if l.log != "" {
		if log, err = protocol.OpenLog(l.log, asked); err != nil {
			return nil, err
		}
		defer func() { err = errors.Join(err, log.Close()) }()
	}
	var instances []learners.Teacher
	for range l.instances {
		box, err := protocol.StartBlackBox(l.command, p, l.silence)
		if err != nil {
			return nil, err
		}
		defer box.Close()
		var instance learners.Teacher = box
		if asked.Kind != p.Kind {
			instance, _ = learners.AsWeighted(box, p.Field) // choose has seen that it is a DFA
		}
		if log != nil {
			instance = log.Record(instance)
		}
		instances = append(instances, instance)
	}
	all, err := learners.Parallel(instances...)
	if err != nil {
		return nil, err
	}
	words := learners.NewMeter(all, learners.Budget{Queries: l.budget.Queries})
	cache := learners.NewCache(words)
	if log != nil {
		if err := log.Restore(cache); err != nil {
			return nil, err
		}
	}
	if log == nil || l.cmd.Flags().Changed("seed") { // a resumed run should make the same tests
		l.tester.Seed = l.seed()
	}
	rounds := learners.NewMeter(l.tester.Teacher(cache), learners.Budget{Rounds: l.budget.Rounds})
	record := l.newRecorder(rounds)
	r = l.teach(ctx, record, func() learners.Counts {
		counts := rounds.Counts()
		counts.Queries, counts.Symbols = words.Counts().Queries, words.Counts().Symbols
		return counts
	})
	if errors.Is(r.stop, protocol.ErrCommand) {
		return nil, r.stop
	}
	l.convertToDFA(ctx, r)
	if r.stop == nil {
		r.Guarantee = l.tester.Guarantee(rounds.Counts().States)
	}
	if l.reportPath != "" { // the cache has the entries that the learner asked
		shown := page.BlackBoxRounds(l.reportContext(), cache, record.rounds, record.pending)
		r.working = append([]page.Section{resultSection(nil, r.result)}, shown...)
	}
	return r, nil
}

func (l *learning) teach(ctx context.Context, teacher *recorder, counts func() learners.Counts) *learned {
	learn := map[string]learners.Learner{
		"hankel": hankel.Learn, "hankel-textbook": hankel.Textbook, "lstar": lstar.Learn, "lsharp": lsharp.Learn,
	}[l.learner]
	defer showProgress(func() string {
		c := counts()
		return fmt.Sprintf("%s: round %d, %d states, %d queries", l.learner, c.Rounds, c.States, c.Queries)
	})()
	start := time.Now()
	result, err := teacher.run(ctx, learn)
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

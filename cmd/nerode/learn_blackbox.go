package main

import (
	"cmp"
	"context"
	"errors"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/protocol"
	"github.com/nerode/nerode/props/page"
)

// fromProcess learns the system that --exec starts.
func (l *learning) fromProcess(ctx context.Context) (*learned, error) {
	if l.in.Kind == 0 || len(l.in.alphabet) == 0 {
		return nil, errors.New("--exec needs --kind and --alphabet")
	}
	alphabet, err := parseAlphabet(l.in.alphabet)
	if err != nil {
		return nil, err
	}
	weighted, err := l.chooseForBox(l.in.Kind)
	if err != nil {
		return nil, err
	}
	if err := l.checkFormat(l.in.Kind, alphabet, weighted); err != nil {
		return nil, err
	}
	defer l.box.close()
	problem := learners.Problem{Kind: l.in.Kind, Alphabet: alphabet, Field: l.field.Field, Steps: l.steps}
	if l.field.isReal {
		problem.Real = true
		problem.Tolerance = l.realTolerance()
	}
	instances, err := l.box.start(problem)
	if err != nil {
		return nil, err
	}
	return l.fromInstances(ctx, instances, weighted)
}

// fromHiddenTarget learns a file as it would a system, and then says whether that went right.
func (l *learning) fromHiddenTarget(ctx context.Context, target automata.Automaton) (*learned, error) {
	weighted, err := l.chooseForBox(target.Kind())
	if err := cmp.Or(err, l.checkField(target), l.checkFormatFor(target, weighted)); err != nil {
		return nil, err
	}
	teacher, err := learners.Simulate(target, learners.Examples{Tolerance: l.realTolerance()})
	if err != nil {
		return nil, err
	}
	r, err := l.fromInstances(ctx, []learners.Teacher{steppingTeacher{teacher, l.steps}}, weighted)
	if err != nil {
		return nil, err
	}
	if r.result == nil {
		r.Correct = new(false)
		return r, nil
	}
	target, result, err := automata.Align(target, r.result)
	if err != nil {
		return nil, err
	}
	r.judge(ctx, target, result, l.realTolerance())
	return r, nil
}

// A steppingTeacher is a teacher that offers steps only if it is told to.
type steppingTeacher struct {
	learners.Teacher
	steps bool
}

func (s steppingTeacher) Problem() learners.Problem {
	p := s.Teacher.Problem()
	p.Steps = s.steps
	return p
}

func (l *learning) chooseForBox(kind automata.Kind) (weighted bool, err error) {
	forBoxes := firstLearner(func(e learnerEntry) bool { return e.defaultForBoxes && e.learns(kind) })
	l.learner = cmp.Or(l.learner, forBoxes)
	weighted, err = l.choose(kind)
	return weighted, cmp.Or(err, onlyWith(l.cmd, kind == automata.Mealy, "to --kind mealy", "steps"), l.box.check())
}

// fromInstances learns a system from instances of it, and keeps the log if there is one.
func (l *learning) fromInstances(
	ctx context.Context, instances []learners.Teacher, weighted bool,
) (r *learned, err error) {
	for i, instance := range instances {
		if weighted && instance.Problem().Kind == automata.DFA {
			instances[i], _ = learners.AsWeighted(instance, l.field.Field) // any DFA will do
		}
	}
	var log *protocol.Log
	if l.log != "" {
		log, err = protocol.OpenLog(l.log, instances[0].Problem())
		if err != nil {
			return nil, err
		}
		defer func() { err = errors.Join(err, log.Close()) }()
		for i, instance := range instances {
			instances[i] = log.Record(instance)
		}
	}
	all, err := learners.Parallel(instances...)
	if err != nil {
		return nil, err
	}
	words := learners.NewMeter(all, learners.Budget{Queries: l.budget.Queries})
	if log == nil || l.cmd.Flags().Changed("seed") { // a resumed run should make the same tests
		l.box.tester.Seed = l.seed()
	}
	if log == nil {
		return l.learnBox(ctx, learners.NewVotingCache(words, l.box.repeat), words)
	}
	return l.resume(ctx, log, words)
}

// resume learns on from a log. If the system has changed since, it starts afresh.
func (l *learning) resume(ctx context.Context, log *protocol.Log, words *learners.Meter) (*learned, error) {
	cache := learners.NewVotingCache(words, l.box.repeat)
	if err := log.Restore(cache); err != nil {
		return nil, err
	}
	if recalled := cache.Doubts().Recalled; recalled > 0 {
		l.cmd.PrintErrf("nerode: resuming from the %d answers in %s\n", recalled, l.log)
	}
	r, err := l.learnBox(ctx, cache, words)
	if err != nil || !errors.Is(r.stop, learners.ErrStale) {
		return r, err
	}
	aside, err := log.SetAside()
	if err != nil {
		return nil, errors.Join(r.stop, err)
	}
	l.cmd.PrintErrf("nerode: %v. Learning afresh; the old log is kept as %s\n", r.stop, aside)
	return l.learnBox(ctx, learners.NewVotingCache(words, l.box.repeat), words)
}

// A proposalMeter is a teacher that notes what the system had run before the last hypothesis.
type proposalMeter struct {
	learners.Teacher
	words      *learners.Meter
	beforeLast learners.Counts
}

func (p *proposalMeter) Equivalence(ctx context.Context, h automata.Automaton) (*learners.Counterexample, error) {
	p.beforeLast = p.words.Counts()
	return p.Teacher.Equivalence(ctx, h)
}

// learnBox learns from a cache, behind which words counts what the system runs.
func (l *learning) learnBox(ctx context.Context, cache *learners.VotingCache, words *learners.Meter) (*learned, error) {
	proposed := &proposalMeter{Teacher: cache, words: words}
	rounds := learners.NewMeter(proposed, learners.Budget{Rounds: l.budget.Rounds})
	record := l.newRecorder(rounds)
	attempt := func(ctx context.Context, tested learners.Teacher) (automata.Automaton, error) {
		proposed.Teacher = tested
		return record.run(ctx, l.chosen().ask)
	}
	counts := func() learners.Counts {
		c := rounds.Counts()
		run := words.Counts()
		c.Queries = run.Queries
		c.Symbols = run.Symbols
		return c
	}
	r := l.measure(ctx, counts, func() (automata.Automaton, error) {
		return l.box.tester.Learn(ctx, attempt, cache)
	})
	if err := misuse(r.stop); err != nil {
		return nil, err
	}
	l.convertToDFA(ctx, r)
	r.boxFigures = l.box.figures(cache)
	r.Guarantee = l.box.guaranteeSoFar(cache, r.stop)
	if r.stop == nil {
		r.Guarantee = l.box.guarantee(cache)
		r.QueriesToResult = &proposed.beforeLast.Queries
		r.SymbolsToResult = &proposed.beforeLast.Symbols
	}
	if l.reportPath != "" { // the cache has the entries that the learner asked
		shown := page.BlackBoxRounds(l.reportContext(), cache.Known(), record.rounds, record.pending)
		r.working = append([]page.Section{resultSection(nil, r.result)}, shown...)
	}
	return r, nil
}

package props

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
)

// Options say how to check. The zero Options is a good default run.
type Options struct {
	// Seed determines the cases.
	Seed uint64
	// Cases is the number of cases for each subject and property. Time is a budget
	// that all subjects share, shrinking aside. If both are zero, a subject gets 30
	// seconds, and a Go learner at most 3,000 cases (1,000 if it is statistical; 12,000
	// for other functions). Under a time budget a slow subject is spared some large
	// cases, so only Cases fixes a run exactly.
	Cases int
	Time  time.Duration
	// Waive and Require name properties to leave out and to add.
	Waive, Require []string
	// Targets, if any, replace the generated targets. The teacher still varies.
	Targets []automata.Automaton
	// Fields, if any, are the only ones over which weights are generated.
	Fields []field.Field
	// Silence is how long a subject may go without a new question before it counts as
	// hung. Zero means 15 seconds.
	Silence time.Duration
	// Workers is the number of cases that run at once. Zero means one for each core.
	Workers int
	// Out is the folder in which each failure gets a folder. If it is empty, Check
	// saves nothing and Test uses nerode-failures.
	Out string
	// Progress, if not nil, is called with a line of news, from any goroutine.
	Progress func(string)
}

const (
	defaultTime    = 30 * time.Second
	defaultSilence = 15 * time.Second
	casesPerTarget = 20
	timePerTarget  = 5 * time.Second
	// afterPromise is how many more cases run once a promise has failed, in search
	// of a worse fault.
	afterPromise = 200
)

// Check runs the subjects one after another, and shrinks and saves their failures.
// A failing property is in the report and is not an error. With an error, the
// report holds what was done before it.
func Check(ctx context.Context, o Options, subjects ...Subject) (*Report, error) {
	report := &Report{Seed: o.Seed, Unfinished: true}
	if o.Cases < 0 || o.Time < 0 || o.Silence < 0 || o.Workers < 0 {
		return report, errors.New("numbers of cases and workers, and times, cannot be negative")
	}
	if err := checkNames(subjects, o); err != nil {
		return report, err
	}
	runs, err := plan(o, subjects, report)
	if err != nil {
		return report, err
	}
	for i, r := range runs {
		if o.Time > 0 {
			r.Time = max(o.Time/time.Duration(len(runs)-i), 1)
		}
		err := r.execute(ctx, report)
		if o.Time > 0 {
			o.Time = max(o.Time-report.Subjects[i].Time, 1)
		}
		if err != nil {
			return report, err
		}
	}
	report.Unfinished = false
	return report, nil
}

// plan leaves out the subjects that take none of the given targets.
func plan(o Options, subjects []Subject, report *Report) (runs []*run, err error) {
	for _, s := range subjects {
		if s.judge == nil || len(s.population.kinds) == 0 {
			return nil, fmt.Errorf("the subject %q needs a kind of automaton", s.name)
		}
		runs = append(runs, newRun(s, o))
	}
	for i, target := range o.Targets {
		var refusal error
		taken := false
		for _, r := range runs {
			if refusal = r.population.admits(target); refusal == nil && !r.population.paired {
				r.targets, taken = append(r.targets, target), true
			} else if errors.Is(refusal, errTooLarge) {
				report.Skipped = append(report.Skipped, fmt.Sprintf("%s skipped target %d: %v", r.name, i+1, refusal))
			}
		}
		if !taken {
			return nil, fmt.Errorf("no learner here can be checked on target %d: %w", i+1, cmp.Or(refusal, errors.New("a pair is needed")))
		}
	}
	return slices.DeleteFunc(runs, func(r *run) bool { return len(o.Targets) > 0 && r.targets == nil }), nil
}

// A run is the check of one subject.
type run struct {
	Subject
	Options
	wanted  []property
	targets []automata.Automaton

	mu sync.Mutex
	// Cases below limit are to run, and those below next have started. Results
	// wait until those before them are in, so that the tally is repeatable.
	limit, next, tallied int
	waiting              map[int]*result
	costs                [tiers]cost
	tally                SubjectReport
	first                map[string]*result // to fail, for each property
}

// A result is nil for a case that was skipped to save time.
type result struct {
	draft
	*outcome
	index int
}

type cost struct {
	cases int
	time  time.Duration
}

func newRun(s Subject, o Options) *run {
	if s.population.fields = o.Fields; o.Fields == nil {
		s.population.fields = defaultFields()
	}
	o.Silence = cmp.Or(o.Silence, defaultSilence)
	if o.Progress == nil {
		o.Progress = func(string) {}
	}
	r := &run{Subject: s, Options: o, wanted: s.selected(o), waiting: map[int]*result{}, first: map[string]*result{}}
	r.tally = newSubjectReport(s.name, r.wanted)
	return r
}

func (r *run) execute(ctx context.Context, report *Report) error {
	if r.reset != nil {
		defer r.reset()
	}
	isDefault := r.Cases == 0 && r.Time == 0
	switch r.limit = cmp.Or(r.Cases, 1<<62); {
	case isDefault && r.targets != nil:
		r.limit, r.Time = casesPerTarget*len(r.targets), timePerTarget*time.Duration(len(r.targets))
	case isDefault && r.own:
		r.limit = r.cases
	case isDefault:
		r.limit, r.Time = cmp.Or(r.cases, r.limit), defaultTime
	}
	start := time.Now()
	group, working := errgroup.WithContext(ctx)
	for range cmp.Or(r.Workers, runtime.GOMAXPROCS(0)) {
		group.Go(func() error { return r.work(working, start) })
	}
	err := group.Wait()
	r.tally.Time = time.Since(start)
	r.markVacuous(isDefault && r.targets == nil && err == nil && len(r.first) == 0)
	for _, p := range r.wanted {
		if found := r.first[p.name]; found != nil && (err == nil || ctx.Err() != nil) {
			failure, failed := r.investigate(ctx, p, found)
			if failure != nil {
				report.Failures = append(report.Failures, failure)
			}
			err = cmp.Or(err, failed)
		}
	}
	report.Subjects = append(report.Subjects, r.tally)
	return err
}

func (r *run) work(ctx context.Context, start time.Time) error {
	for ctx.Err() == nil {
		i, affordable, more := r.take(time.Since(start))
		if !more {
			return nil
		}
		var found *result
		if affordable {
			began := time.Now()
			d, err := r.draft(ctx, i)
			if err != nil {
				return err
			}
			o, err := r.judge(ctx, r.trial(d.Case))
			if err != nil {
				return err
			}
			found = &result{d, o, i}
			r.spend(d.tier, time.Since(began))
		}
		r.deliver(i, found)
	}
	return ctx.Err()
}

func (r *run) draft(ctx context.Context, i int) (draft, error) {
	if r.targets != nil {
		return r.population.around(ctx, r.targets[i%len(r.targets)], r.Seed, i)
	}
	return r.population.generate(ctx, r.Seed, i)
}

// trial is most patient with the smallest targets, where slowness means a loop.
func (r *run) trial(c Case) trial {
	t := trial{Case: c, wanted: r.wanted, silence: r.Silence, patience: 20 * time.Second}
	if r.targets != nil {
		t.patience = 2 * time.Minute
	}
	if r.Time > 0 && r.targets == nil && (c.size() > 3 || c.Examples.Length > 40 || c.Target.Alphabet().Len() > 5) {
		t.patience = min(t.patience, max(r.Time/10, time.Second))
	}
	return t
}

// take returns the next case. Under a time budget, a dear tier gets a bounded share
// of it, and opens only when the tier below has proved quick.
func (r *run) take(elapsed time.Duration) (i int, affordable, more bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.next >= r.limit || r.Time > 0 && elapsed > r.Time && r.next >= max(len(r.targets), 1) {
		return 0, false, false
	}
	i, r.next = r.next, r.next+1
	t, _ := schedule(i / len(r.population.kinds))
	if r.Time == 0 || r.targets != nil || t < medium {
		return i, true, true
	}
	var total time.Duration
	for _, c := range r.costs {
		total += c.time
	}
	below := r.costs[[tiers]tier{medium: small, lengthy: small, large: medium, huge: large}[t]]
	return i, r.costs[t].time <= max(total/4, r.Time/8) && below.time < time.Duration(below.cases)*time.Second, true
}

func (r *run) spend(t tier, spent time.Duration) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.costs[t] = cost{r.costs[t].cases + 1, r.costs[t].time + spent}
}

func (r *run) deliver(i int, found *result) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if found != nil && !found.failed() {
		found.outcome = &outcome{verdicts: found.verdicts, inconclusive: found.inconclusive, longest: found.longest} // it may wait long
	}
	for r.waiting[i] = found; r.tallied < r.limit; r.tallied++ {
		found, ready := r.waiting[r.tallied]
		if !ready {
			break
		}
		if delete(r.waiting, r.tallied); found != nil {
			r.count(found)
		}
	}
	if i%16 == 0 {
		r.Progress(fmt.Sprintf("%s: %d cases, sizes up to %d", r.name, r.tally.Cases, r.tally.Coverage.MaxSize))
	}
}

func (o *outcome) failed() bool {
	for _, v := range o.verdicts {
		if v.status == isFailed {
			return true
		}
	}
	return false
}

func (r *run) count(found *result) {
	r.tally.add(found)
	for _, p := range r.wanted {
		if found.verdicts[p.name].status != isFailed || r.first[p.name] != nil {
			continue
		}
		if r.first[p.name] = found; p.level == always {
			r.limit = min(r.limit, found.index+1)
		}
		r.limit = min(r.limit, found.index+1+afterPromise)
	}
}

// markVacuous fails a property whose premise a full run never met, and in any run
// a subject that never finished a case.
func (r *run) markVacuous(full bool) {
	none := r.tally.Cases > 0 && r.tally.Inconclusive == r.tally.Cases
	for i, p := range r.wanted {
		line := &r.tally.Properties[i]
		line.Vacuous = line.Met == 0 && (full && (r.own || !p.optional) || none && p.level == always)
	}
}

package props

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"time"

	"pgregory.net/rapid"

	"github.com/nerode/nerode/automata"
)

// A shrinker looks for a smaller case on which the same property fails.
type shrinker struct {
	*run
	property string
	best     Case
	outcome  *outcome
	cost     []int
	tried    map[string]bool
	calls    int
	effort   int // calls, of which those on large cases count several times
	// A hang costs its whole limit of silence, so shrinking uses a short one.
	silence  time.Duration
	leaks    int
	deadline time.Time
}

// The shrinker's budgets. A Go function that hangs keeps a core busy for good.
const (
	maxShrinkEffort = 3000
	maxSearched     = 400
	maxShrinkTime   = time.Minute
	maxLeaks        = 3
)

// investigate shrinks a failure, and saves it. It returns nil for a hang that a
// second run does not repeat.
func (r *run) investigate(ctx context.Context, p property, found *result) (*Failure, error) {
	s := &shrinker{
		run: r, property: p.name, best: found.Case, outcome: found.outcome, cost: measure(found.Case),
		tried: map[string]bool{}, silence: r.Silence, deadline: time.Now().Add(maxShrinkTime),
	}
	if found.silent {
		s.silence = min(r.Silence, max(r.Silence/10, time.Second))
	}
	s.shrink(ctx)
	if found.silent && ctx.Err() == nil {
		s.silence = r.Silence
		confirmed := s.attempt(ctx, s.best)
		if confirmed == nil && s.outcome != found.outcome {
			s.best, confirmed = found.Case, s.attempt(ctx, found.Case)
		}
		if s.outcome = confirmed; confirmed == nil {
			r.tally.forgive(p.name)
			return nil, ctx.Err()
		}
	}
	f := newFailure(r.Subject, p.name, s.best, s.outcome)
	f.Index, f.OriginalSize, f.Calls = found.index, found.Target.Size(), s.calls
	if r.Out == "" {
		return f, nil
	}
	return f, f.save(context.WithoutCancel(ctx), r.Out)
}

// attempt returns the outcome of a case if the property fails on it.
func (s *shrinker) attempt(ctx context.Context, c Case) *outcome {
	t := s.trial(c)
	t.silence, s.calls, s.effort = s.silence, s.calls+1, s.effort+1+c.size()/16
	if !s.outcome.silent { // a candidate that is far slower than the best is of no use
		t.patience = min(t.patience, 20*s.outcome.took+time.Second/2)
		t.silence = min(t.silence, max(t.patience, t.silence/5)) // a process may have to start
	}
	s.Progress(fmt.Sprintf("%s: shrinking %s, at size %d after %d calls", s.name, s.property, s.best.Target.Size(), s.calls))
	o, err := s.judge(ctx, t)
	if err != nil {
		return nil
	}
	if o.leaked {
		s.leaks++
	}
	if o.verdicts[s.property].status != isFailed || o.silent && !s.outcome.silent {
		return nil
	}
	return o
}

func (s *shrinker) spent(ctx context.Context) bool {
	return ctx.Err() != nil || s.effort >= maxShrinkEffort || time.Now().After(s.deadline) || s.leaks >= maxLeaks
}

// improve takes the first candidate that is smaller and fails.
func (s *shrinker) improve(ctx context.Context, candidates iter.Seq[Case]) bool {
	for c := range candidates {
		if s.spent(ctx) {
			break
		}
		cost := measure(c)
		if slices.Compare(cost, s.cost) >= 0 || !s.population.holds(c) || c.Target.Alphabet().Len() < max(s.population.minSymbols, 1) {
			continue
		}
		key, _ := Fixture{Case: c}.MarshalJSON()
		if s.tried[string(key)] {
			continue
		}
		s.tried[string(key)] = true
		if o := s.attempt(ctx, c); o != nil {
			s.best, s.outcome, s.cost = c, o, cost
			return true
		}
	}
	return false
}

// descend applies each pass for as long as it helps, and all of them until none does.
func (s *shrinker) descend(ctx context.Context, passes ...func(Case) iter.Seq[Case]) {
	for improved := true; improved; {
		improved = false
		for _, pass := range passes {
			for s.improve(ctx, pass(s.best)) {
				improved = true
			}
		}
	}
}

func (s *shrinker) shrink(ctx context.Context) {
	passes := []func(Case) iter.Seq[Case]{
		func(c Case) iter.Seq[Case] { return minimised(ctx, c) }, plainerTeacher, fewerStates, fewerSymbols, plainerNames, smallerField(s.population.fields),
	}
	s.descend(ctx, passes...)
	if s.population.taught {
		s.descend(ctx, append(passes, statesForLength)...)
	}
	// Cutting can get stuck, where a fresh small case of another build also fails.
	for searched := 0; s.targets == nil && s.improve(ctx, s.search(ctx, &searched)); {
		s.descend(ctx, passes...)
	}
	s.improve(ctx, s.pinned)
	s.descend(ctx, append(passes, shorterScript, plainerEntries)...)
}

// search yields generated cases with fewer states than the best, half of them with
// its teacher.
func (s *shrinker) search(ctx context.Context, searched *int) iter.Seq[Case] {
	return func(yield func(Case) bool) {
		p, kind, size := s.population, s.best.Target.Kind(), s.best.Target.Size()
		p.maxStates, p.maxDimension = size-1, size-1
		if w, ok := s.best.Target.(*automata.Weighted); ok {
			p.fields = append(p.fields[:0:0], w.Field())
		}
		for ; *searched < maxSearched && size > 1 && size <= 12; *searched++ {
			var (
				d   draft
				err error
			)
			i := *searched
			p.through(^s.Seed, i, func(t *rapid.T, seed uint64) {
				d, err = p.draw(ctx, t, seed, kind, [...]tier{tiny, small, small}[i%3], i/3)
			})
			if i%2 == 0 && p.taught {
				d.Examples, d.Spare = s.best.Examples, s.best.Spare
				d.Examples.Words = nil
			}
			if err == nil && d.Target.Size() < size && !yield(d.Case) {
				*searched++
				return
			}
		}
	}
}

// pinned yields the best case with the counterexamples that it got as its script,
// so that they can be shortened.
func (s *shrinker) pinned(yield func(Case) bool) {
	c := s.best
	c.Examples.Style, c.Examples.Length, c.Examples.Words = 0, 0, nil
	for _, r := range s.outcome.rounds {
		if r.counterexample != nil && !slices.ContainsFunc(c.Examples.Words, func(w automata.Word) bool { return slices.Equal(w, r.counterexample.Word) }) {
			c.Examples.Words = append(c.Examples.Words, r.counterexample.Word)
		}
	}
	yield(c)
}

package learners

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/nerode/nerode/automata"
)

// An instance takes a batch in shares, which grow while it answers them within
// shareTime. So a fast black box gets few calls, and a slow one gets one word at
// a time, which keeps all instances busy and the counts of progress moving.
const (
	shareTime = 20 * time.Millisecond
	maxShare  = 512
)

// Parallel returns a teacher that spreads each batch over instances of one
// target, which run at the same time. Equivalence queries go to the first.
func Parallel(instances ...Teacher) (Teacher, error) {
	if len(instances) == 0 {
		return nil, errors.New("a black box needs at least one instance")
	}
	p := &parallel{Teacher: instances[0], last: instances[0]}
	want := p.Problem()
	for i, t := range instances {
		if got := t.Problem(); !got.sameTarget(want) || got.Steps != want.Steps {
			return nil, fmt.Errorf("instance %d poses another problem than instance 0", i)
		}
		p.instances = append(p.instances, &instance{t, 1})
	}
	return p, nil
}

// sameTarget reports whether one automaton could be the target of p and other.
func (p Problem) sameTarget(other Problem) bool {
	return p.Kind == other.Kind && p.Alphabet.Equal(other.Alphabet) &&
		(p.Kind != automata.Multiplicity || p.Field == other.Field)
}

type parallel struct {
	Teacher
	instances []*instance
	last      Teacher // the instance that answered the last word
}

type instance struct {
	Teacher
	share int
}

func (p *parallel) Membership(ctx context.Context, b Batch) ([]automata.Value, error) {
	if err := b.Check(p.Problem().Alphabet); err != nil {
		return nil, err
	}
	values := make([]automata.Value, len(b.Queries))
	fair := max(1, len(values)/len(p.instances))
	var taken atomic.Int64
	work := func(ctx context.Context, in *instance) error {
		for {
			size := min(in.share, fair)
			from := int(taken.Add(int64(size))) - size
			if from >= len(values) {
				return nil
			}
			to := min(from+size, len(values))
			if err := in.answer(ctx, b, from, values[from:to]); err != nil {
				return err
			}
			if to == len(values) {
				p.last = in.Teacher
			}
		}
	}
	busy := p.instances[:min(len(p.instances), len(values))]
	if err := share(ctx, busy, work); err != nil {
		return nil, err
	}
	return values, nil
}

// share has each instance work, in a goroutine of its own if there are several.
func share(ctx context.Context, instances []*instance, work func(context.Context, *instance) error) error {
	if len(instances) == 1 {
		return work(ctx, instances[0])
	}
	group, ctx := errgroup.WithContext(ctx)
	for _, in := range instances {
		group.Go(func() error { return work(ctx, in) })
	}
	return group.Wait()
}

// answer fills values with the answers to b's queries from this index on.
func (in *instance) answer(ctx context.Context, b Batch, from int, values []automata.Value) error {
	words := make([]automata.Word, len(values))
	for i := range words {
		words[i] = b.Word(from + i)
	}
	start := time.Now()
	batch := Words(words...)
	answers, err := in.Membership(ctx, batch)
	if err != nil {
		return err
	}
	if err := in.Problem().CheckAnswers(batch, answers); err != nil {
		return err
	}
	copy(values, answers)
	fits := int(shareTime * time.Duration(len(words)) / max(time.Since(start), 1))
	in.share = max(1, min(fits, 2*in.share, maxShare))
	return nil
}

func (p *parallel) Step(ctx context.Context, symbol int) (string, error) {
	return p.last.Step(ctx, symbol)
}

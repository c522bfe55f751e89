package learners

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/nerode/nerode/automata"
)

var (
	// ErrRevised is the error of a [VotingCache] whose earlier answers can no longer be
	// trusted. A learner must start again, which the cache makes cheap.
	ErrRevised = errors.New("the box has given a wrong answer, so the model must be rebuilt")
	// ErrStale is wrapped by the error for a box that no longer gives the answers that were
	// recalled of it.
	ErrStale = errors.New("the box no longer agrees with its log")
)

// A VotingCache is a [Cache] in front of a black box that now and then gives a wrong answer.
// Where two answers conflict, it asks again and takes the majority. A box that gives no
// clear majority is nondeterministic, and that is a [ConflictError].
//
// It trusts the box, but for a few spot checks, until it has seen one conflict. From then
// on it is wary: it gives a learner only answers that it has heard three times.
type VotingCache struct {
	cache *Cache
	// repeat is how often every word is asked.
	repeat int
	wary   bool
	// repeats counts, for each node, the times that its answer was heard again.
	repeats []uint8
	// recalled has, for each node, the lead of its answer among those that were recalled.
	recalled []int8
	// unchecked counts the words that a learner has asked since the last spot check.
	unchecked int
	last      automata.Word // the last word asked, which steps continue
	doubts    Doubts
}

// Doubts counts what a [VotingCache] has done to be sure.
type Doubts struct {
	// Retries is the number of times that a word was asked again.
	Retries int
	// Conflicts is the number of votes that were held.
	Conflicts int
	// Recalled is the number of answers from an earlier run, and Outvoted counts those of them
	// that the box has since contradicted.
	Recalled, Outvoted int
}

// MaxRepeat is the most times that a [VotingCache] can be told to ask every word.
const MaxRepeat = 100

// NewVotingCache returns an empty cache in front of a box, which asks every word this many
// times, from 1 to [MaxRepeat].
func NewVotingCache(box Teacher, repeat int) *VotingCache {
	return &VotingCache{cache: NewCache(box), repeat: min(max(repeat, 1), MaxRepeat)}
}

// Problem returns the box's problem.
func (v *VotingCache) Problem() Problem { return v.cache.problem }

// Doubts returns the counts so far.
func (v *VotingCache) Doubts() Doubts { return v.doubts }

// Assumption says what must hold for tests that have passed to mean what they would on a
// box that never errs.
func (v *VotingCache) Assumption() string {
	assumption := "no wrong answer hid the only test that shows a difference"
	if v.repeat > 1 {
		assumption = fmt.Sprintf("no test got the same wrong answer %d times", v.repeat)
	}
	if v.doubts.Recalled > 0 {
		assumption += ", and that the logged answers which were not asked again still hold"
	}
	return assumption
}

// Known returns the plain cache behind v, which answers what is known and asks nothing again.
func (v *VotingCache) Known() Teacher { return v.cache }

// Equivalence fails with [ErrBlackBox].
func (*VotingCache) Equivalence(context.Context, automata.Automaton) (*Counterexample, error) {
	return nil, ErrBlackBox
}

// spotCheckInterval costs a learner 3% more queries, and finds a box that errs on one word
// in 100 within some 1,600. Without it a learner could go on adding states for wrong answers,
// and never come to a test.
const spotCheckInterval = 32

// Membership answers a learner.
func (v *VotingCache) Membership(ctx context.Context, b Batch) ([]automata.Value, error) {
	values, err := v.Run(ctx, b)
	if err != nil {
		return nil, err
	}
	var doubtful []automata.Word
	for i := range b.Queries {
		v.unchecked++
		if v.wary || v.unchecked >= spotCheckInterval {
			v.unchecked = 0
			doubtful = append(doubtful, b.Word(i))
		}
	}
	if last := len(b.Queries) - 1; last >= 0 {
		v.last = b.Word(last)
	}
	if doubtful == nil {
		return values, nil
	}
	if err := v.hear(ctx, doubtful, v.hearings(waryHearings)); err != nil {
		return nil, err
	}
	return v.ask(ctx, b)
}

// How often an answer of a box that has erred must be heard. One that errs on a word in 100
// gives a wrong answer twice within 10,000 tests, so twice is not enough.
const (
	waryHearings      = 3 // before a learner gets it
	confirmedHearings = 5 // before a hypothesis stands or falls by it
)

// hearings returns how often to hear a doubtful answer.
func (v *VotingCache) hearings(ifWary int) int {
	if v.wary {
		return max(v.repeat, ifWary)
	}
	return max(v.repeat, 2)
}

// Run answers tests. Those need less care than a learner's queries: the caller can
// [VotingCache.Confirm] one that fails, and one that passes has agreed with a hypothesis.
func (v *VotingCache) Run(ctx context.Context, b Batch) ([]automata.Value, error) {
	values, err := v.ask(ctx, b)
	if err != nil || v.repeat == 1 {
		return values, err
	}
	words := make([]automata.Word, len(b.Queries))
	for i := range words {
		words[i] = b.Word(i)
	}
	if err := v.hear(ctx, words, v.repeat); err != nil {
		return nil, err
	}
	return v.ask(ctx, b)
}

// ask answers from the cache, and settles each conflict that this brings to light.
func (v *VotingCache) ask(ctx context.Context, b Batch) ([]automata.Value, error) {
	for {
		values, err := v.cache.Membership(ctx, b)
		conflict, ok := errors.AsType[*ConflictError](err)
		if !ok || conflict.word == nil {
			return values, err
		}
		if err := v.settle(ctx, conflict.word); err != nil {
			return nil, err
		}
	}
}

// Step continues the last word.
func (v *VotingCache) Step(ctx context.Context, symbol int) (string, error) {
	if err := v.Problem().checkStep(symbol, v.cache.asked != automata.None); err != nil {
		return "", err
	}
	w := append(slices.Clip(v.last), symbol)
	if !v.wary && v.repeat == 1 {
		output, err := v.cache.Step(ctx, symbol)
		if _, isConflict := errors.AsType[*ConflictError](err); !isConflict {
			v.last = w
			return output, err
		}
	}
	value, err := Ask(ctx, v, w)
	return value.Output(), err
}

// Confirm sees to it that the answer to each word has been heard twice, once at least from
// the box itself, or five times if the box has erred.
func (v *VotingCache) Confirm(ctx context.Context, words []automata.Word) error {
	if _, err := v.ask(ctx, Words(words...)); err != nil {
		return err
	}
	return v.hear(ctx, words, v.hearings(confirmedHearings))
}

// hear asks known words again until each has been heard so many times.
func (v *VotingCache) hear(ctx context.Context, words []automata.Word, times int) error {
	for {
		due := v.due(words, times)
		if len(due) == 0 {
			return nil
		}
		known, err := v.ask(ctx, Words(due...))
		if err != nil {
			return err
		}
		known = slices.Clone(known)
		heard, err := v.askAgain(ctx, due)
		if err != nil {
			return err
		}
		for i, w := range due {
			if v.cache.agree(len(w), heard[i], known[i]) {
				v.noteHeard(w, 1)
			} else if err := v.settle(ctx, w); err != nil {
				return err
			}
		}
	}
}

// due lists, each once, the words that have been heard fewer times.
func (v *VotingCache) due(words []automata.Word, times int) (due []automata.Word) {
	listed := map[int32]bool{}
	for _, w := range words {
		node := v.cache.node(w)
		hasNoAnswer := len(w) == 0 && v.Problem().Kind == automata.Mealy
		if 1+int(*at(&v.repeats, node)) < times && !listed[node] && !hasNoAnswer {
			listed[node] = true
			due = append(due, w)
		}
	}
	return due
}

func (v *VotingCache) askAgain(ctx context.Context, words []automata.Word) ([]automata.Value, error) {
	values, err := v.cache.askAgain(ctx, words)
	v.doubts.Retries += len(values)
	return values, err
}

// noteHeard counts hearings of a word's answer, and so of a Mealy word's prefixes.
func (v *VotingCache) noteHeard(w automata.Word, times int) {
	end := v.cache.node(w)
	repeats := uint8(min(int(*at(&v.repeats, end))+times, MaxRepeat))
	for _, node := range v.cache.answering(end) {
		count := at(&v.repeats, node)
		*count = max(*count, repeats)
	}
}

// at returns the entry for a node, and makes room for it.
func at[T any](entries *[]T, node int32) *T {
	if missing := int(node) + 1 - len(*entries); missing > 0 {
		*entries = append(*entries, make([]T, missing)...)
	}
	return &(*entries)[node]
}

package conformance_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/conformance"
	"github.com/nerode/nerode/learners/hankel"
	"github.com/nerode/nerode/learners/lsharp"
	"github.com/nerode/nerode/learners/lstar"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A flaky box answers as its target does, but for the words on which errs says otherwise.
type flaky struct {
	learners.Teacher
	errs  func(asked int) bool
	asked int
}

func (f *flaky) Membership(ctx context.Context, b learners.Batch) ([]automata.Value, error) {
	values, err := f.Teacher.Membership(ctx, b)
	values = slices.Clone(values)
	for i, v := range values {
		f.asked++
		if f.errs(f.asked) {
			values[i] = spoiled(v, f.Problem().Field, f.asked)
		}
	}
	return values, err
}

// spoiled returns another value. Of several outputs, where picks the one that changes.
func spoiled(v automata.Value, f field.Field, where int) automata.Value {
	switch v.Kind() {
	case automata.DFA:
		return automata.DFAValue(!v.Accepted())
	case automata.Moore:
		return automata.MooreValue("timeout")
	case automata.Multiplicity:
		return automata.WeightValue(f.Add(v.Weight(), f.Int(1)))
	}
	outputs := slices.Clone(v.Outputs())
	if len(outputs) > 0 {
		outputs[where%len(outputs)] = "timeout"
	}
	return automata.MealyValue(outputs)
}

// A trial is a seeded target, and a learner of its kind.
type trial struct {
	rng    *rand.Rand
	target automata.Automaton
	learn  learners.Learner
}

// Targets are small, and the tester's reach covers them from any hypothesis but the first few.
const (
	maxStates    = 8
	maxDimension = 4
)

var tester = conformance.Tester{Method: conformance.H, ExtraStates: 3, Tests: 300, Guided: true}

func newTrial(seed uint64) trial {
	rng := rand.New(rand.NewPCG(seed, 0))
	alphabet := automata.Letters(2 + rng.IntN(2))
	kind := []automata.Kind{automata.DFA, automata.Moore, automata.Mealy, automata.Multiplicity}[seed%4]
	if kind == automata.Multiplicity {
		return trial{rng, must(automata.RandomWeighted(rng, field.GF2(), alphabet, 1+rng.IntN(maxDimension))), hankel.Learn}
	}
	learn := []learners.Learner{lstar.Learn, lsharp.Learn}[rng.IntN(2)]
	return trial{rng, must(automata.RandomMachine(rng, kind, alphabet, 1+rng.IntN(maxStates), 3)), learn}
}

func (c trial) box(errs func(int) bool) *flaky {
	return &flaky{Teacher: must(learners.Simulate(c.target, learners.Examples{})), errs: errs}
}

func (c trial) mustLearn(t *testing.T, seed uint64, cache *learners.VotingCache) {
	t.Helper()
	learned, err := tester.Learn(t.Context(), c.learn, cache)
	if err != nil {
		t.Fatalf("seed %d: %v", seed, err)
	}
	if w, differ, err := automata.Distinguish(t.Context(), c.target, learned); differ || err != nil {
		t.Fatalf("seed %d: the result is wrong on %v (%v)\n%v", seed, w, err, c.target)
	}
}

func never(int) bool { return false }

func TestOneWrongAnswerEndsInTheRightModel(t *testing.T) {
	t.Parallel()
	for seed := range uint64(600) {
		c := newTrial(seed)
		when := 1 + c.rng.IntN(1+c.rng.IntN(200)) // mostly early, where the learner asks
		c.mustLearn(t, seed, learners.NewVotingCache(c.box(func(asked int) bool { return asked == when }), 1))
	}
}

func TestOneWrongAnswerInAHundredEndsInTheRightModel(t *testing.T) {
	t.Parallel()
	conflicts := 0
	for seed := range uint64(200) {
		c := newTrial(seed)
		cache := learners.NewVotingCache(c.box(func(int) bool { return c.rng.IntN(100) == 0 }), 1)
		c.mustLearn(t, seed, cache)
		conflicts += cache.Doubts().Conflicts
	}
	if conflicts < 200 {
		t.Errorf("only %d conflicts were met", conflicts)
	}
}

func TestASoundBoxPaysLittle(t *testing.T) {
	t.Parallel()
	retries, asked := 0, 0
	for seed := range uint64(40) {
		c := newTrial(seed)
		box := c.box(never)
		cache := learners.NewVotingCache(box, 1)
		c.mustLearn(t, seed, cache)
		retries += cache.Doubts().Retries
		asked += box.asked
	}
	if retries == 0 || retries > asked*3/100 {
		t.Errorf("%d of %d words were retries", retries, asked)
	}
}

func TestRepeatingUnmasksAHiddenDifference(t *testing.T) {
	t.Parallel()
	alphabet := automata.Letters(1)
	model := must(automata.NewDFA(automata.Table{Alphabet: alphabet, States: 1, Next: []int{0}}, []bool{false}))
	for repeat, isFound := range map[int]bool{1: false, 2: true} {
		hasLied := false
		box := learners.FromPredicate(alphabet, func(word []string) bool {
			accepts := len(word) == 2 && hasLied
			hasLied = hasLied || len(word) == 2
			return accepts
		})
		found, err := conformance.Tester{ExtraStates: 3}.Compare(t.Context(), learners.NewVotingCache(box, repeat), model)
		if err != nil || (found != nil) != isFound {
			t.Errorf("repeat %d: %v, %v", repeat, found, err)
		}
	}
}

func TestACoinIsReportedWithBothAnswers(t *testing.T) {
	t.Parallel()
	for seed := range uint64(40) {
		c := newTrial(seed)
		cache := learners.NewVotingCache(c.box(func(int) bool { return c.rng.IntN(2) == 0 }), 1)
		_, err := tester.Learn(t.Context(), c.learn, cache)
		if conflict, ok := errors.AsType[*learners.ConflictError](err); !ok || conflict.First.Equal(conflict.Second) {
			t.Errorf("seed %d: %v", seed, err)
		}
	}
}

// A diary keeps what a box has answered, as a log does.
type diary struct {
	learners.Teacher
	words  []automata.Word
	values []automata.Value
}

func (d *diary) Problem() learners.Problem {
	p := d.Teacher.Problem()
	p.Steps = false
	return p
}

func (d *diary) Membership(ctx context.Context, b learners.Batch) ([]automata.Value, error) {
	values, err := d.Teacher.Membership(ctx, b)
	for i, v := range values {
		d.words = append(d.words, b.Word(i))
		d.values = append(d.values, v)
	}
	return values, err
}

func (d *diary) recalledBy(t *testing.T, box learners.Teacher) *learners.VotingCache {
	cache := learners.NewVotingCache(box, 1)
	for i, w := range d.words {
		if err := cache.Recall(w, d.values[i]); err != nil {
			t.Fatal(err)
		}
	}
	return cache
}

func TestTheAnswersOfAFlakyRunCanBeResumed(t *testing.T) {
	t.Parallel()
	for seed := range uint64(100) {
		c := newTrial(seed)
		first := &diary{Teacher: c.box(func(int) bool { return c.rng.IntN(100) == 0 })}
		c.mustLearn(t, seed, learners.NewVotingCache(first, 1))
		box := c.box(never)
		c.mustLearn(t, seed, first.recalledBy(t, box))
		if box.asked == 0 {
			t.Fatalf("seed %d: nothing was checked against the box", seed)
		}
	}
}

func TestOldAnswersNeverGiveAStaleModel(t *testing.T) {
	t.Parallel()
	stale := 0
	for seed := range uint64(150) {
		c := newTrial(seed)
		old, ok := c.target.(*automata.Machine)
		if !ok {
			continue
		}
		first := &diary{Teacher: c.box(never)}
		c.mustLearn(t, seed, learners.NewVotingCache(first, 1))
		c.target = must(automata.RandomMachine(c.rng, old.Kind(), old.Alphabet(), must(automata.Minimize(t.Context(), old)).Size(), 3))
		learned, err := tester.Learn(t.Context(), c.learn, first.recalledBy(t, c.box(never)))
		if errors.Is(err, learners.ErrStale) {
			stale++
			continue
		}
		if _, differ, _ := automata.Distinguish(t.Context(), c.target, must(learned, err)); differ {
			t.Errorf("seed %d: the result is not the new target", seed)
		}
	}
	if stale == 0 {
		t.Error("no change was noticed")
	}
}

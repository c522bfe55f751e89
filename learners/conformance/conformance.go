// Package conformance learns black boxes: targets that run words, but cannot
// say whether a hypothesis is right. Tests stand in for that answer.
package conformance

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/internal/enum"
)

// A Method is a way of choosing tests.
type Method uint8

// The methods. The first two are complete: they find every difference in a target
// that has at most ExtraStates more states than the hypothesis needs.
const (
	Wp          Method = iota // Fujiwara and others' Wp-method
	W                         // Chow's and Vasilevskii's W-method, which needs more tests
	RandomWp                  // a word to a state, random symbols and a separating suffix
	RandomWords               // uniform symbols
)

var methodNames = [...]string{"wp", "w", "random-wp", "random-words"}

// String returns the name that commands use for m.
func (m Method) String() string { return enum.Name(m, methodNames[:]) }

// IsComplete reports whether m finds every difference within its reach.
func (m Method) IsComplete() bool { return m <= W }

// MarshalText returns m's name.
func (m Method) MarshalText() ([]byte, error) { return []byte(m.String()), nil }

// UnmarshalText sets m from its name, in either letter case.
func (m *Method) UnmarshalText(name []byte) error {
	return enum.Set(m, name, "tester", methodNames[:])
}

// A Tester looks for a counterexample with membership queries only.
type Tester struct {
	Method Method
	// ExtraStates is the reach of a complete method. Each one more multiplies the
	// tests by the number of symbols.
	ExtraStates int
	// Tests is the number of random tests. After a complete method they are
	// RandomWp's, and look beyond its reach.
	Tests int
	// Length is the mean number of random symbols in a test. Zero means 10.
	Length int
	// Guided runs tests of a machine's untried combinations of transitions before a complete
	// method. They find most differences at a fraction of its cost.
	Guided bool
	Seed   uint64
}

// Check returns an error if t's settings are out of range.
func (t Tester) Check() error {
	switch {
	case t.Method > RandomWords:
		return fmt.Errorf("unknown tester: %s", t.Method)
	case t.ExtraStates < 0 || t.Tests < 0:
		return fmt.Errorf("a tester cannot have %d extra states and %d tests", t.ExtraStates, t.Tests)
	case t.Length < 0 || t.Length > 100_000:
		return fmt.Errorf("the length of tests must be from 0 to 100,000, not %d", t.Length)
	}
	return nil
}

// Guarantee says what is known of a hypothesis of this size that has passed.
func (t Tester) Guarantee(size int) string {
	if !t.Method.IsComplete() {
		return fmt.Sprintf("none: the result passed %d random tests (%s)", t.Tests, t.Method)
	}
	return fmt.Sprintf("right if the target needs at most %d states (%s-method, %d extra)", size+t.ExtraStates, t.Method, t.ExtraStates)
}

// Test returns a word on which the box and the hypothesis differ, or nil. It makes
// its tests as it goes, the shallow ones first.
func (t Tester) Test(ctx context.Context, box learners.Teacher, hypothesis automata.Automaton) (*learners.Counterexample, error) {
	c, err := t.cover(ctx, hypothesis)
	if err != nil {
		return nil, err
	}
	return t.test(ctx, box, c, &history{})
}

func (t Tester) cover(ctx context.Context, hypothesis automata.Automaton) (*cover, error) {
	if err := t.Check(); err != nil {
		return nil, err
	}
	return newCover(ctx, hypothesis)
}

// defaultLength is the mean number of random symbols in a test.
const defaultLength = 10

func (t Tester) test(ctx context.Context, box learners.Teacher, c *cover, past *history) (*learners.Counterexample, error) {
	rng := rand.New(rand.NewPCG(t.Seed, uint64(c.hypothesis.Size())))
	if m, isMachine := c.hypothesis.(*automata.Machine); isMachine && t.Guided && t.Method.IsComplete() {
		tests := newGuide(c, m, rng, past).tests(t.guidedTests(m))
		if found, err := run(ctx, box, m, tests); found != nil || err != nil {
			return found, err
		}
	}
	for depth := 0; t.Method.IsComplete() && depth-1 <= t.ExtraStates; depth++ {
		after := c.allSuffixes
		if t.Method == Wp && depth > t.ExtraStates {
			after = c.identifier
		}
		if found, err := run(ctx, box, c.hypothesis, c.layer(depth, after)); found != nil || err != nil {
			return found, err
		}
	}
	length := cmp.Or(t.Length, defaultLength)
	if t.Method == RandomWords {
		uniform := func() automata.Word { return randomWord(rng, c.hypothesis.Alphabet(), length) }
		return run(ctx, box, c.hypothesis, repeat(t.Tests, uniform))
	}
	return run(ctx, box, c.hypothesis, c.randomWp(rng, t.Tests, length))
}

// Guided tests add about a tenth to the cost of a hypothesis that passes, and a few seconds at most.
const (
	guidedShare    = 0.25
	maxGuidedTests = 30_000
)

// guidedTests is a share of the words that a complete method extends.
func (t Tester) guidedTests(m *automata.Machine) int {
	words := float64(m.Size()) * math.Pow(float64(m.Alphabet().Len()), float64(t.ExtraStates)+1)
	return int(min(guidedShare*words, maxGuidedTests))
}

// maxBatch keeps the words of one batch, and what is asked past a failure, small.
const maxBatch = 1024

// run asks in batches that grow by an eighth of the tests passed, so that parallel
// instances have work, and little is asked past the first failure.
func run(
	ctx context.Context, box learners.Teacher, hypothesis automata.Automaton, tests iter.Seq[automata.Word],
) (*learners.Counterexample, error) {
	var (
		batch  []automata.Word
		passed int
	)
	for w := range tests {
		batch = append(batch, w)
		if len(batch) <= min(passed/8, maxBatch) {
			continue
		}
		if found, err := firstFailure(ctx, box, hypothesis, batch); found != nil || err != nil {
			return found, err
		}
		passed += len(batch)
		batch = batch[:0]
	}
	return firstFailure(ctx, box, hypothesis, batch)
}

// firstFailure runs a batch of tests. If the box can confirm an answer, a test fails only
// once that is done.
func firstFailure(
	ctx context.Context, box learners.Teacher, hypothesis automata.Automaton, tests []automata.Word,
) (*learners.Counterexample, error) {
	b := learners.Words(tests...)
	values, err := box.Membership(ctx, b)
	if err != nil {
		return nil, err
	}
	if err := box.Problem().CheckAnswers(b, values); err != nil {
		return nil, err
	}
	for i, got := range slices.Clone(values) {
		want, err := hypothesis.Value(tests[i])
		if err == nil && !got.Equal(want) {
			got, err = confirmed(ctx, box, tests[i], got)
		}
		if err != nil {
			return nil, err
		}
		if !got.Equal(want) {
			return untilDifferent(tests[i], want, got), nil
		}
	}
	return nil, nil
}

// untilDifferent returns a failed test as a counterexample, which for a Mealy machine ends
// with its first wrong output.
func untilDifferent(w automata.Word, want, got automata.Value) *learners.Counterexample {
	if got.Kind() != automata.Mealy || want.Kind() != automata.Mealy {
		return &learners.Counterexample{Word: w, Value: got}
	}
	length := 1
	for want.Outputs()[length-1] == got.Outputs()[length-1] {
		length++
	}
	return &learners.Counterexample{Word: w[:length], Value: automata.MealyValue(got.Outputs()[:length])}
}

func confirmed(ctx context.Context, box learners.Teacher, w automata.Word, heard automata.Value) (automata.Value, error) {
	cache, ok := box.(confirmer)
	if !ok {
		return heard, nil
	}
	if err := cache.Confirm(ctx, []automata.Word{w}); err != nil {
		return heard, err
	}
	return learners.Ask(ctx, box, w)
}

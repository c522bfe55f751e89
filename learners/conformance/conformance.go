// Package conformance learns black boxes: targets that run words, but cannot
// say whether a hypothesis is right. Tests stand in for that answer.
package conformance

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"math/rand/v2"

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
	if t.Method >= RandomWp {
		return fmt.Sprintf("none: the result passed %d random tests (%s)", t.Tests, t.Method)
	}
	return fmt.Sprintf("right if the target needs at most %d states (%s-method, %d extra)", size+t.ExtraStates, t.Method, t.ExtraStates)
}

// Test returns a word on which the box and the hypothesis differ, or nil. It makes
// its tests as it goes, the shallow ones first.
func (t Tester) Test(ctx context.Context, box learners.Teacher, hypothesis automata.Automaton) (*learners.Counterexample, error) {
	if err := t.Check(); err != nil {
		return nil, err
	}
	c, err := newCover(ctx, hypothesis)
	if err != nil {
		return nil, err
	}
	for depth := 0; t.Method <= W && depth-1 <= t.ExtraStates; depth++ {
		after := c.allSuffixes
		if t.Method == Wp && depth > t.ExtraStates {
			after = c.identifier
		}
		if found, err := run(ctx, box, c.hypothesis, c.layer(depth, after)); found != nil || err != nil {
			return found, err
		}
	}
	rng, length := rand.New(rand.NewPCG(t.Seed, uint64(hypothesis.Size()))), cmp.Or(t.Length, 10)
	if t.Method == RandomWords {
		return run(ctx, box, c.hypothesis, repeat(t.Tests, func() automata.Word { return randomWord(rng, hypothesis.Alphabet(), length) }))
	}
	return run(ctx, box, c.hypothesis, c.randomWp(rng, t.Tests, length))
}

// run asks in batches that grow by an eighth of the tests passed, so that parallel
// instances have work, and little is asked past the first failure.
func run(ctx context.Context, box learners.Teacher, hypothesis automata.Automaton, tests iter.Seq[automata.Word]) (*learners.Counterexample, error) {
	const maxBatch = 1024
	var (
		batch  []automata.Word
		passed int
	)
	flush := func() (*learners.Counterexample, error) {
		values, err := box.Membership(ctx, learners.Words(batch...))
		for i, got := range values {
			if want, err := hypothesis.Value(batch[i]); err != nil || !got.Equal(want) {
				return &learners.Counterexample{Word: batch[i], Value: got}, err
			}
		}
		passed, batch = passed+len(batch), batch[:0]
		return nil, err
	}
	for w := range tests {
		if batch = append(batch, w); len(batch) > min(passed/8, maxBatch) {
			if found, err := flush(); found != nil || err != nil {
				return found, err
			}
		}
	}
	return flush()
}

// Teacher returns a teacher that answers membership queries from a cache in front
// of a black box, and equivalence queries by testing.
//
// Mealy words overlap, so two answers to one word soon show. Other boxes are asked
// each counterexample a second time, unless the cache knew it beforehand.
func (t Tester) Teacher(cache *learners.Cache) learners.Teacher { return tested{cache, t} }

type tested struct {
	*learners.Cache
	tester Tester
}

func (t tested) Equivalence(ctx context.Context, hypothesis automata.Automaton) (*learners.Counterexample, error) {
	found, err := t.tester.Test(ctx, t.Cache, hypothesis)
	if found != nil && err == nil && t.Problem().Kind != automata.Mealy {
		err = t.Recheck(ctx, found.Word)
	}
	return found, err
}

package conformance

import (
	"cmp"
	"context"
	"iter"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
)

// An examination is the testing of one hypothesis.
type examination struct {
	Tester
	*cover
	box  learners.Teacher
	seen *observations
	rng  *rand.Rand
	// planner is the H-method's, once it has begun on a Mealy machine.
	planner *hPlanner
	// guide makes the guided tests, if there are any.
	guide    *guide
	progress Progress
	// passed counts the tests that have. A failure among the first trusted ones is not asked again.
	passed, trusted int
}

func (t Tester) examine(
	ctx context.Context,
	box learners.Teacher,
	hypothesis automata.Automaton,
	seen *observations,
) (*examination, error) {
	if err := t.Check(); err != nil {
		return nil, err
	}
	c, err := newCover(ctx, hypothesis, box.Problem().RealTolerance())
	if err != nil {
		return nil, err
	}
	e := &examination{Tester: t, cover: c, box: box, seen: seen, rng: rand.New(rand.NewPCG(t.Seed, uint64(c.size)))}
	e.progress = Progress{Size: c.size, ExtraStates: NoGuarantee, Left: 1}
	e.report(e.progress)
	return e, nil
}

// A stage is a kind of test. It returns a counterexample, or nil.
type stage func(context.Context) (*learners.Counterexample, error)

// counterexample runs the stages in order, until one finds a difference.
func (e *examination) counterexample(ctx context.Context) (*learners.Counterexample, error) {
	for s := range e.stages {
		found, err := s(ctx)
		if found != nil {
			e.progress.ExtraStates = NoGuarantee
			e.report(e.progress)
		}
		if found != nil || err != nil {
			return found, err
		}
	}
	return nil, nil
}

// stages yields the cheap tests first. The random ones come before the last layer, which
// has most of the cost, and in which the H-method makes use of them.
func (e *examination) stages(yield func(stage) bool) {
	if !yield(e.known) {
		return
	}
	if !e.Method.IsComplete() {
		yield(e.random)
		return
	}
	for depth := 0; depth <= e.ExtraStates; depth++ {
		if !yield(e.layerOf(depth)) {
			return
		}
	}
	if yield(e.random) {
		yield(e.layerOf(e.ExtraStates + 1))
	}
}

// known tries a machine on what has been answered already, which costs nothing, and shows
// that to the guide.
func (e *examination) known(ctx context.Context) (*learners.Counterexample, error) {
	m, isMachine := e.hypothesis.(*automata.Machine)
	if !isMachine {
		return nil, nil
	}
	transitions, wrong := e.seen.replay(m)
	for len(wrong) > 0 { // a word passes only if its old answer has since been outvoted
		if found, err := e.run(ctx, slices.Values(wrong)); found != nil || err != nil {
			return found, err
		}
		transitions, wrong = e.seen.replay(m)
	}
	if e.Guided && e.Method.IsComplete() {
		e.guide = newGuide(e.cover, m, e.rng, e.seen.counterexamples, e.guidedTests(m))
		e.guide.noteTree(e.seen, transitions)
	}
	return nil, nil
}

// Guided tests add about a tenth to the cost of a hypothesis that passes, and a few seconds at most.
const (
	guidedShare    = 0.125
	maxGuidedTests = 30_000
)

// guidedTests is a share of the words that a complete method extends.
func (e *examination) guidedTests(m *automata.Machine) int {
	words := float64(m.Size()) * math.Pow(float64(m.Alphabet().Len()), float64(e.ExtraStates)+1)
	return int(min(guidedShare*words, maxGuidedTests))
}

// defaultLength is the mean number of random symbols in a test.
const defaultLength = 10

func (e *examination) random(ctx context.Context) (*learners.Counterexample, error) {
	length := cmp.Or(e.Length, defaultLength)
	if e.Method != RandomWords {
		return e.run(ctx, e.randomWp(e.rng, e.Tests, length))
	}
	uniform := func() automata.Word { return randomWord(e.rng, e.hypothesis.Alphabet(), length) }
	return e.run(ctx, repeat(e.Tests, uniform))
}

// layerOf returns the stage that runs one layer of a complete method. Once layers 0 to d
// have passed, they allow for d − 1 extra states.
func (e *examination) layerOf(depth int) stage {
	return func(ctx context.Context) (*learners.Counterexample, error) {
		tests := e.layerTests(depth)
		if e.guide != nil {
			tests = e.guide.among(tests)
		}
		found, err := e.run(ctx, tests)
		if found == nil && err == nil {
			e.progress.ExtraStates = depth - 1
			if depth > e.ExtraStates {
				e.progress.Left = 0
			}
			e.report(e.progress)
		}
		return found, err
	}
}

func (e *examination) layerTests(depth int) iter.Seq[automata.Word] {
	share := 1 / e.wordsWithin(e.ExtraStates+1)
	count := func() { e.progress.Left = max(e.progress.Left-share, 0) }
	if m, ok := e.hypothesis.(*automata.Machine); ok && m.Kind() == automata.Mealy && e.Method == H {
		if depth == 0 {
			e.planner = newHPlanner(e.cover, m, e.seen, e.ExtraStates+1)
		}
		return e.planner.layer(depth, count)
	}
	// Where an answer shows no prefixes, one test can seldom serve for another. The H-method
	// is then its special case HSI: harmonised identifiers in every layer.
	after := e.allSuffixes
	if e.Method == H || e.Method == Wp && depth > e.ExtraStates {
		after = e.identifier
	}
	return e.layer(depth, func(w automata.Word) []automata.Word {
		count()
		return after(w)
	})
}

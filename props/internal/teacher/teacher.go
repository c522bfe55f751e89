// Package teacher has the teacher that a subject gets. It passes questions to a
// simulated one, under a guard, and records what the properties need.
package teacher

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/props/internal/engine"
	"github.com/nerode/nerode/props/internal/family"
)

// A Recorder is a [learners.Teacher]. Its fields may be read once its guard has ended the case.
type Recorder struct {
	Rounds []learners.Round
	// Pending is a basis that was shown after the last round, or nil.
	Pending *learners.Basis
	// Accepted is the hypothesis that was found to be right, or nil.
	Accepted automata.Automaton
	// Queries counts the membership queries, Words the different ones, and Repeats the
	// queries and steps that had been asked before.
	Queries, Words, Repeats int
	// Longest is the length of the longest counterexample.
	Longest int
	// ShouldAbandon, if not nil, reports that the rounds so far, with a new hypothesis, fail a
	// property so plainly that more would only take time.
	ShouldAbandon func(automata.Automaton) bool

	guard       *engine.Guard
	target      automata.Automaton
	simulated   learners.Teacher
	problem     learners.Problem
	lastWord    uint64 // the hash of the last word, which steps continue
	symbols     int    // in all the counterexamples
	uncorrected int    // hypotheses in a row that were wrong on the counterexample before
}

// New returns the teacher of a target whose minimal size is at most maxStates.
func New(g *engine.Guard, target automata.Automaton, examples learners.Examples, maxStates int) (*Recorder, error) {
	simulated, err := simulate(target, examples)
	if err != nil {
		return nil, err
	}
	r := &Recorder{guard: g, target: target, simulated: simulated, problem: simulated.Problem()}
	r.problem.MaxStates = maxStates
	g.Bound = r.bound
	return r, nil
}

// Problem returns what the subject knows from the start.
func (r *Recorder) Problem() learners.Problem { return r.problem }

// emptyBatch is the hash under which a batch of no words counts as a question.
const emptyBatch = math.MaxUint64

// Membership answers a batch.
func (r *Recorder) Membership(ctx context.Context, b learners.Batch) ([]automata.Value, error) {
	var values []automata.Value
	err := r.guard.Answer(func() error {
		if err := b.Check(r.problem.Alphabet); err != nil {
			return r.guard.Breach(engine.WellFormed, fmt.Errorf("in a membership query, %w", err))
		}
		if len(b.Queries) == 0 {
			_, err := r.guard.Count(emptyBatch, 0)
			return err
		}
		answers, err := r.simulated.Membership(ctx, b)
		if err != nil {
			return err
		}
		values = slices.Clone(answers) // another goroutine of the subject may ask next
		return r.count(b, values)
	})
	if err != nil {
		return nil, err
	}
	return values, nil
}

func (r *Recorder) count(b learners.Batch, values []automata.Value) error {
	prefixHashes := make([]uint64, len(b.Prefixes))
	for i, prefix := range b.Prefixes {
		prefixHashes[i] = engine.Hash(0, prefix)
	}
	for i, q := range b.Queries {
		if r.guard.Transcribes() {
			r.transcribe("membership", b.Word(i), values[i])
		}
		prefix, suffix := b.Prefixes[q.Prefix], b.Suffixes[q.Suffix]
		r.lastWord = engine.Hash(prefixHashes[q.Prefix], suffix)
		isNew, err := r.guard.Count(r.lastWord, len(prefix)+len(suffix))
		r.Queries++
		if isNew {
			r.Words++
		} else {
			r.Repeats++
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *Recorder) transcribe(question string, w automata.Word, v automata.Value) {
	r.guard.Transcribe(func() string {
		return fmt.Sprintf("%-11s  %s  →  %s", question, r.problem.Alphabet.Format(w), v)
	})
}

// Prefixes gives a machine's values along each word, and counts the word once.
func (r *Recorder) Prefixes(ctx context.Context, words []automata.Word) ([][]automata.Value, error) {
	if _, err := r.Membership(ctx, learners.Words(words...)); err != nil {
		return nil, err
	}
	m := r.target.(*automata.Machine)
	values := make([][]automata.Value, len(words))
	for i, w := range words {
		q := m.Start()
		values[i] = append(values[i], m.ValueFrom(q, nil))
		for _, symbol := range w {
			q = m.Reach(q, automata.Word{symbol})
			values[i] = append(values[i], m.ValueFrom(q, nil))
		}
	}
	return values, nil
}

// Step continues the last word.
func (r *Recorder) Step(ctx context.Context, symbol int) (string, error) {
	var output string
	err := r.guard.Answer(func() (err error) {
		output, err = r.simulated.Step(ctx, symbol)
		if err != nil {
			return r.guard.Breach(engine.WellFormed, fmt.Errorf("in a step, %w", err))
		}
		if r.guard.Transcribes() {
			r.transcribe("step", automata.Word{symbol}, automata.MooreValue(output))
		}
		r.lastWord = engine.Mix(r.lastWord, uint64(symbol))
		isNew, err := r.guard.Count(r.lastWord, 1)
		if !isNew {
			r.Repeats++
		}
		return err
	})
	return output, err
}

// Equivalence plays one round.
func (r *Recorder) Equivalence(ctx context.Context, hypothesis automata.Automaton) (*learners.Counterexample, error) {
	var found *learners.Counterexample
	err := r.guard.Answer(func() (err error) {
		if err := family.Fits(r.target, hypothesis); err != nil {
			return r.guard.Breach(engine.WellFormed, fmt.Errorf("hypothesis %d is malformed: %w", len(r.Rounds)+1, err))
		}
		if err := r.checkProgress(hypothesis); err != nil {
			return r.guard.Breach(engine.Terminates, err)
		}
		found, err = r.simulated.Equivalence(ctx, hypothesis)
		if err != nil {
			return err
		}
		r.addRound(hypothesis, found)
		if r.ShouldAbandon != nil && r.ShouldAbandon(hypothesis) {
			return r.guard.Abandon()
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return found, nil
}

func (r *Recorder) addRound(hypothesis automata.Automaton, found *learners.Counterexample) {
	round := learners.Round{Hypothesis: hypothesis, Basis: r.Pending}
	var w automata.Word
	if found == nil {
		r.Accepted = hypothesis
	} else {
		w = slices.Clone(found.Word)
		round.Counterexample = &learners.Counterexample{Word: w, Value: found.Value}
	}
	r.Rounds = append(r.Rounds, round)
	r.Pending = nil
	r.Longest = max(r.Longest, len(w))
	r.symbols += len(w)
	r.guard.CountRound(w)
	if !r.guard.Transcribes() {
		return
	}
	r.guard.Transcribe(func() string {
		reply := "equivalent"
		if found != nil {
			reply = "counterexample " + r.problem.Alphabet.Format(w)
		}
		return fmt.Sprintf("equivalence  size %d  →  %s", hypothesis.Size(), reply)
	})
}

// WatchBasis returns a context under which the bases that a learner shows are recorded.
func (r *Recorder) WatchBasis(ctx context.Context) context.Context {
	return learners.WatchBasis(ctx, func(b learners.Basis) {
		r.guard.Record(func() {
			r.Pending = &learners.Basis{Rows: cloneWords(b.Rows), Columns: cloneWords(b.Columns)}
		})
	})
}

func cloneWords(words []automata.Word) []automata.Word {
	clones := make([]automata.Word, len(words))
	for i, w := range words {
		clones[i] = slices.Clone(w)
	}
	return clones
}

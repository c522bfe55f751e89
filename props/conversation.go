package props

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
)

// A conversation is the teacher that a subject gets. It passes questions to a
// simulated one, and records what the properties need.
type conversation struct {
	*guard
	teacher learners.Teacher
	problem learners.Problem
	minimal int // the size of the minimal target

	basis    *learners.Basis // shown for the next hypothesis
	lastAsk  uint64          // the hash of the last word, which steps continue
	steps    int             // those that made a new word
	digest   uint64          // of all questions in order
	spent    int             // the total length of the counterexamples
	repeats  int             // equivalence queries in a row that were wrong on the last counterexample
	accepted automata.Automaton
}

// A round is one equivalence query.
type round struct {
	hypothesis     automata.Automaton
	counterexample *learners.Counterexample
	basis          *learners.Basis
}

func newConversation(ctx context.Context, t trial) (*conversation, error) {
	examples := t.Examples
	examples.Seed = t.Seed
	teacher, err := learners.Simulate(t.Target, examples)
	if err != nil {
		return nil, err
	}
	minimal, err := automata.Minimize(ctx, t.Target)
	if err != nil {
		return nil, err
	}
	c := &conversation{guard: newGuard(t), teacher: teacher, problem: teacher.Problem(), minimal: minimal.Size()}
	c.problem.MaxStates = c.minimal + t.Spare
	// A table with a row and a column for every prefix and suffix of every
	// counterexample, then a conformance test of each hypothesis, and all that
	// a hundred times over.
	c.flood = func() float64 {
		n, s := float64(c.problem.MaxStates+1), float64(c.problem.Alphabet.Len()+1)
		return 100 * (math.Pow((n+float64(c.spent))*s, 2) + n*n*math.Pow(s, n))
	}
	return c, nil
}

func (c *conversation) Problem() learners.Problem { return c.problem }

func (c *conversation) Membership(ctx context.Context, b learners.Batch) (values []automata.Value, err error) {
	err = c.answer(func() error {
		alphabet := c.problem.Alphabet
		if err := b.Check(alphabet); err != nil {
			return c.end(wellFormed, "in a membership query, %v", err)
		}
		if values, err = c.teacher.Membership(ctx, b); err != nil {
			return err
		}
		values = slices.Clone(values) // another goroutine of the subject may ask next
		if len(b.Queries) == 0 {
			return c.count(math.MaxUint64)
		}
		prefixes := make([]uint64, len(b.Prefixes))
		for i, prefix := range b.Prefixes {
			prefixes[i] = hashWord(0, prefix)
		}
		for i, q := range b.Queries {
			if len(c.transcript) < maxTranscript {
				w, v := b.Word(i), values[i]
				c.note(func() string { return fmt.Sprintf("membership   %s  →  %s", alphabet.Format(w), v) })
			}
			c.lastAsk = hashWord(prefixes[q.Prefix], b.Suffixes[q.Suffix])
			c.digest = mix(c.digest, c.lastAsk)
			if err := c.count(c.lastAsk); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return values, nil
}

func (c *conversation) Step(ctx context.Context, symbol int) (output string, err error) {
	err = c.answer(func() error {
		if output, err = c.teacher.Step(ctx, symbol); err != nil {
			return c.end(wellFormed, "in a step, %v", err)
		}
		output := output
		c.note(func() string {
			return fmt.Sprintf("step         %s  →  %s", c.problem.Alphabet.Format(automata.Word{symbol}), automata.MooreValue(output))
		})
		c.lastAsk = mix(c.lastAsk, uint64(symbol))
		if c.digest = mix(c.digest, c.lastAsk); !c.words[c.lastAsk] {
			c.steps++
		}
		return c.count(c.lastAsk)
	})
	return output, err
}

func (c *conversation) Equivalence(ctx context.Context, hypothesis automata.Automaton) (found *learners.Counterexample, err error) {
	err = c.answer(func() error {
		if err := c.fits(hypothesis); err != nil {
			return c.end(wellFormed, "hypothesis %d is malformed: %v", len(c.rounds)+1, err)
		}
		if err := c.checkProgress(hypothesis); err != nil {
			return err
		}
		if found, err = c.teacher.Equivalence(ctx, hypothesis); err != nil {
			return err
		}
		r := round{hypothesis: hypothesis, basis: c.basis}
		if found != nil {
			r.counterexample = &learners.Counterexample{Word: slices.Clone(found.Word), Value: found.Value}
			c.longest, c.spent, c.digest = max(c.longest, len(found.Word)), c.spent+len(found.Word), hashWord(c.digest, found.Word)
		} else {
			c.accepted = hypothesis
		}
		c.rounds, c.basis, c.stale = append(c.rounds, r), nil, 0
		c.note(func() string { return fmt.Sprintf("equivalence  size %d  →  %s", r.hypothesis.Size(), r.reply()) })
		return nil
	})
	return found, err
}

func (r round) reply() string {
	if r.counterexample == nil {
		return "equivalent"
	}
	return "counterexample " + r.hypothesis.Alphabet().Format(r.counterexample.Word)
}

// checkProgress ends a case whose rounds lead nowhere, and one whose promise on
// rounds or sizes is so far broken that the rest would only take time.
func (c *conversation) checkProgress(hypothesis automata.Automaton) error {
	if last := len(c.rounds) - 1; last >= 0 {
		c.repeats++
		if found := c.rounds[last].counterexample; found != nil {
			if v, _ := hypothesis.Value(found.Word); v.Equal(found.Value) {
				c.repeats = 0
			}
		}
	}
	switch far := 10*c.minimal + 100; {
	case c.repeats > far/2+c.longest:
		return c.end(terminates, "%d hypotheses in a row were still wrong on the counterexample before them", c.repeats)
	case len(c.rounds) > far+c.longest && c.wants(fewRounds), hypothesis.Size() > far && c.wants(smallHypotheses):
		c.over, c.rounds = true, append(c.rounds, round{hypothesis: hypothesis})
		return errStopped
	}
	return nil
}

// fits returns an error unless a could be the target.
func (c *conversation) fits(a automata.Automaton) error { return sameSort(c.Target, a) }

func sameSort(target, a automata.Automaton) error {
	w, isWeighted := a.(*automata.Weighted)
	m, isMachine := a.(*automata.Machine)
	switch {
	case a == nil || isWeighted && w == nil || isMachine && m == nil:
		return errors.New("it is nil")
	case !isWeighted && !isMachine:
		return fmt.Errorf("it is a %T", a)
	case a.Kind() != target.Kind():
		return fmt.Errorf("its kind is %s, not %s", a.Kind(), target.Kind())
	case !a.Alphabet().Equal(target.Alphabet()):
		return fmt.Errorf("its alphabet is %q, not %q", a.Alphabet().Names(), target.Alphabet().Names())
	case isWeighted && w.Field() != target.(*automata.Weighted).Field():
		return fmt.Errorf("its field is %s, not %s", w.Field(), target.(*automata.Weighted).Field())
	}
	return nil
}

// hold runs a learner to the end of the conversation.
func (c *conversation) hold(ctx context.Context, learn learners.Learner) error {
	ctx = learners.WatchBasis(ctx, func(b learners.Basis) {
		c.locked(func() { c.basis = &learners.Basis{Rows: cloneWords(b.Rows), Columns: cloneWords(b.Columns)} })
	})
	return c.run(ctx, func(ctx context.Context) error {
		result, err := learn(ctx, c)
		c.locked(func() {
			if malformed := c.fits(result); malformed == nil && !c.over {
				c.result = result
			} else if err == nil {
				c.end(wellFormed, "the result is malformed: %v", malformed)
			}
		})
		return err
	})
}

func cloneWords(words []automata.Word) []automata.Word {
	clones := make([]automata.Word, len(words))
	for i, w := range words {
		clones[i] = slices.Clone(w)
	}
	return clones
}

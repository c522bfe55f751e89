package protocol

import (
	"context"
	"errors"
	"io"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
)

// LearnDistribution is [Remote.LearnFrom] for a sample of words alone. The child is told the
// kind Multiplicity and the field R.
func (r *Remote) LearnDistribution(ctx context.Context, sample learners.Sample) (automata.Automaton, error) {
	problem := learners.Problem{Kind: automata.Multiplicity, Alphabet: sample.Alphabet, Real: true}
	start, err := startWithWords(problem, sample.Words)
	if err != nil {
		return nil, err
	}
	start.Tolerance = nil // there is no teacher
	return r.awaitResult(ctx, start, sample.Alphabet)
}

// ServeDistribution is [ServePassive] for a learner of distributions, whose sample has no values.
func ServeDistribution(ctx context.Context, in io.Reader, out io.Writer, learn learners.PassiveLearner) error {
	return serve(in, out, Passive, func(s *suite, start message) (message, error) {
		if start.Kind != automata.Multiplicity {
			return message{}, malformed("kind", errors.New("a learner of distributions needs the kind multiplicity"))
		}
		words, err := decodeWords("words", s.alphabet, start.Words)
		if err != nil {
			return message{}, err
		}
		result, err := learn(ctx, learners.Sample{Kind: start.Kind, Alphabet: s.alphabet, Words: words})
		if err != nil {
			return message{}, err
		}
		return propose(typeResult, result)
	})
}

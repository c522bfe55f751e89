package protocol

import (
	"context"
	"fmt"
	"io"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
)

// LearnFrom is a [learners.PassiveLearner] that gives the child the sample, in the role [Passive].
func (r *Remote) LearnFrom(ctx context.Context, sample learners.Sample) (automata.Automaton, error) {
	if err := sample.Check(); err != nil {
		return nil, err
	}
	start, err := startWithWords(learners.Problem{Kind: sample.Kind, Alphabet: sample.Alphabet}, sample.Words)
	if err != nil {
		return nil, err
	}
	start.Values, err = encodeValues(sample.Kind, sample.Values)
	if err != nil {
		return nil, err
	}
	return r.awaitResult(ctx, start, sample.Alphabet)
}

// startWithWords returns the start message that gives a process words, as yet without values.
func startWithWords(p learners.Problem, words []automata.Word) (start message, err error) {
	start = startMessage(p)
	start.Role = new(Passive)
	start.Words, err = encodeWords(p.Alphabet, learners.Words(words...))
	return start, err
}

// ServePassive is [Serve] for the role [Passive].
func ServePassive(ctx context.Context, in io.Reader, out io.Writer, learn learners.PassiveLearner) error {
	return serve(in, out, Passive, func(s *suite, start message) (message, error) {
		sample, err := decodeSample(start, s.alphabet)
		if err != nil {
			return message{}, err
		}
		result, err := learn(ctx, sample)
		if err != nil {
			return message{}, err
		}
		return propose(typeResult, result)
	})
}

func decodeSample(start message, alphabet automata.Alphabet) (learners.Sample, error) {
	problem, err := decodeProblem(start, alphabet)
	if err != nil {
		return learners.Sample{}, err
	}
	words, err := decodeWords("words", alphabet, start.Words)
	if err != nil {
		return learners.Sample{}, err
	}
	values, err := decodeValues(problem, start.Values, len(words))
	if err != nil {
		return learners.Sample{}, err
	}
	sample := learners.Sample{Kind: start.Kind, Alphabet: alphabet, Words: words, Values: values}
	if err := sample.Check(); err != nil {
		return learners.Sample{}, fmt.Errorf("%w: %w", ErrMalformed, err)
	}
	return sample, nil
}

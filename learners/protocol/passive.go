package protocol

import (
	"context"
	"errors"
	"fmt"
	"io"

	"encoding/json/jsontext"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
)

// LearnFrom is a [learners.PassiveLearner] that gives the child the sample, in the role [Passive].
func (r *Remote) LearnFrom(ctx context.Context, sample learners.Sample) (automata.Automaton, error) {
	if err := sample.Check(); err != nil {
		return nil, err
	}
	values, err := encodeValues(sample.Kind, sample.Values)
	if err != nil {
		return nil, err
	}
	return r.learnFromWords(ctx, learners.Problem{Kind: sample.Kind, Alphabet: sample.Alphabet}, sample.Words, values)
}

// LearnDistribution is [Remote.LearnFrom] for a sample of words alone. The child is told the
// kind Multiplicity and the field R.
func (r *Remote) LearnDistribution(ctx context.Context, sample learners.Sample) (automata.Automaton, error) {
	problem := learners.Problem{Kind: automata.Multiplicity, Alphabet: sample.Alphabet, Real: true}
	return r.learnFromWords(ctx, problem, sample.Words, nil)
}

// learnFromWords runs a case in the role [Passive]. If values is nil, the child gets none.
func (r *Remote) learnFromWords(
	ctx context.Context, p learners.Problem, words []automata.Word, values jsontext.Value,
) (automata.Automaton, error) {
	encoded, err := encodeWords(p.Alphabet, learners.Words(words...))
	if err != nil {
		return nil, err
	}
	start := startMessage(p)
	start.Role = new(Passive)
	start.Tolerance = nil // That is a teacher's, and there is none.
	start.Words = encoded
	start.Values = values
	return r.awaitResult(ctx, start, p.Alphabet)
}

// ServePassive is [Serve] for the role [Passive].
func ServePassive(ctx context.Context, in io.Reader, out io.Writer, learn learners.PassiveLearner) error {
	return serveSamples(ctx, in, out, learn, decodeSample)
}

// ServeDistribution is [ServePassive] for a learner of distributions, whose sample has no values.
func ServeDistribution(ctx context.Context, in io.Reader, out io.Writer, learn learners.PassiveLearner) error {
	return serveSamples(ctx, in, out, learn, decodeWordsAlone)
}

// A sampleDecoder reads the sample in a start message.
type sampleDecoder func(start message, alphabet automata.Alphabet) (learners.Sample, error)

func serveSamples(
	ctx context.Context, in io.Reader, out io.Writer, learn learners.PassiveLearner, decode sampleDecoder,
) error {
	return serve(in, out, Passive, func(s *suite, start message) (message, error) {
		sample, err := decode(start, s.alphabet)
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

func decodeWordsAlone(start message, alphabet automata.Alphabet) (learners.Sample, error) {
	if start.Kind != automata.Multiplicity {
		err := errors.New("a learner of distributions needs the kind multiplicity")
		return learners.Sample{}, malformed("kind", err)
	}
	words, err := decodeWords("words", alphabet, start.Words)
	return learners.Sample{Kind: start.Kind, Alphabet: alphabet, Words: words}, err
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

package main

import (
	"cmp"
	"context"
	"fmt"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/formats"
)

// fromSampleFile learns from the file of --samples, with the learner that its content calls for.
func (l *learning) fromSampleFile(ctx context.Context) (*learned, error) {
	options := formats.SampleOptions{Kind: l.in.Kind, Separator: l.in.Separator}
	file, err := openSamples(ctx, l.in, l.samples, options)
	if err != nil && ctx.Err() != nil {
		return &learned{stop: ctx.Err()}, nil
	}
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if err := l.chooseForSample(file); err != nil {
		return nil, err
	}
	switch materialOf(file.Kind()) {
	case statePairs:
		return l.fromPairs(ctx, file)
	case wordsAlone:
		return l.fromWordsAlone(ctx, file)
	}
	return l.fromLabelledWords(ctx, file)
}

// sampleSeed is 0 unless --seed is given, so that one file gives one result.
func (l *learning) sampleSeed() uint64 {
	seed, _ := l.cmd.Flags().GetUint64("seed")
	return seed
}

// materialOf returns what a sample of a kind holds.
func materialOf(kind automata.Kind) material {
	switch kind {
	case automata.Semiautomaton:
		return statePairs
	case automata.Multiplicity:
		return wordsAlone
	}
	return labelledWords
}

// chooseForSample settles the learner, and refuses one that cannot learn from the file.
func (l *learning) chooseForSample(file *sampleFile) error {
	held := materialOf(file.Kind())
	l.learner = cmp.Or(l.learner, defaultLearner(held, file.Kind()))
	from := l.chosen().from
	if from != held {
		return fmt.Errorf("%s holds %s, and %s learns from %s: "+
			"leave out --learner, or pass --kind to read the file otherwise", file.name, held, l.learner, from)
	}
	return l.chosen().checkOwnFlags(l.cmd)
}

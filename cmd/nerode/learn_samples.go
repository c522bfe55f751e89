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
	file, err := openSamples(ctx, l.in, l.samples, formats.SampleOptions{Kind: l.in.Kind, Separator: l.in.Separator})
	if err != nil && ctx.Err() != nil {
		return &learned{stop: ctx.Err()}, nil
	}
	if err != nil {
		return nil, err
	}
	defer file.Close()
	held := materialOf(file.Kind())
	if held == wordsAlone {
		return l.fromWordsAlone(file)
	}
	if err := l.chooseForSample(file); err != nil {
		return nil, err
	}
	if held == statePairs {
		return l.fromSamples(ctx, file)
	}
	return l.fromLabelledWords(ctx, file)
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
	if from := l.chosen().from; from != held {
		return fmt.Errorf("%s holds %s, and %s learns from %s: "+
			"leave out --learner, or pass --kind to read the file otherwise", file.name, held, l.learner, from)
	}
	return l.chosen().checkOwnFlags(l.cmd)
}

// fromWordsAlone refuses a sample of a distribution, which no learner in the list takes.
func (l *learning) fromWordsAlone(file *sampleFile) (*learned, error) {
	return nil, fmt.Errorf("%s holds words alone, and every learner needs a label, an output or a state for each: "+
		`write a table with the columns "word" and "label"`, file.name)
}

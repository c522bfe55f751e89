package main

import (
	"context"
	"fmt"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/formats"
)

// fromSampleFile learns from the file of --samples, with the learner that its content calls for.
func (l *learning) fromSampleFile(ctx context.Context) (*learned, error) {
	file, err := openSamples(ctx, l.in, l.samples, formats.SampleOptions{Kind: l.in.Kind, Separator: l.in.Separator})
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if file.Kind() != automata.Semiautomaton {
		return nil, fmt.Errorf("%s: no learner takes a sample of the kind %s", file.name, file.Kind())
	}
	return l.fromSamples(ctx, file)
}

// Package engine runs a subject on cases. It keeps the budget, watches for crashes
// and hangs, shrinks failures and says whether enough was checked to pass.
//
// It is generic in the case C, which is plain data, and in the evidence E, which is
// what one run of the subject leaves for the properties to judge.
package engine

import (
	"context"
	"iter"
)

// A Subject is something to check.
type Subject[C, E any] struct {
	Name  string
	Cases Cases[C, E]
	// Run runs the subject on a case, under guards from the trial. Its error is one
	// that is not the subject's fault, and ends the whole check.
	Run func(context.Context, C, *Trial) (E, error)
	// Properties are those to judge.
	Properties []Property[E]
	// AsksNothing marks a subject that is silent until it has its result.
	AsksNothing bool
	// Restart, if the subject runs in other processes, ends them.
	Restart func()
}

// Cases is where a subject's cases come from.
type Cases[C, E any] interface {
	// Tier returns the tier of case i, without drawing it.
	Tier(i int) Tier
	// Draw returns case i of the run with this seed, and the name of its shape.
	Draw(ctx context.Context, seed uint64, i int) (c C, shape string, err error)
	// Admits reports whether the subject may be run on a case.
	Admits(C) bool
	Profile(C) Profile
	// Cost orders cases for shrinking. Costs compare as words do in a dictionary.
	Cost(C) []int
	// Key is the same for two cases only if they are the same.
	Key(C) string
	// Pin returns the case with all that its run was told written into it.
	Pin(C, E) C
	// Tidy returns a case that is as small, and easier to read.
	Tidy(C) C
	// Stages lists the ways to shrink. The steps of each stage are repeated until
	// none of them helps.
	Stages() [][]Step[C, E]
}

// A Step proposes cases that may be smaller than a failing one.
type Step[C, E any] func(ctx context.Context, failing C, evidence E) iter.Seq[C]

// A Tier says what a case may cost. Cases of the zero Tier always run. Under a time
// budget each other class gets a bounded share.
type Tier struct {
	Class int
	// Share is the part of the time spent that the class may have, unless it is of boundary cases.
	Share float64
	// Boundary, unless it is zero, marks one of the few cases that are just past this size.
	// They get more time than others, until one of their class has not finished in it.
	Boundary int
}

// A Profile says what a case is like.
type Profile struct {
	Size, Symbols int
	// Small marks a case that every right subject finishes, however slow it is.
	Small bool
	// Teacher, Sample and Field name those parts of the case, if it has them.
	Teacher, Sample, Field string
}

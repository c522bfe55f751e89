// Package family has what all families of subject share. A family is a sort of subject,
// such as the learners that ask a teacher: it has its own case, its own evidence and
// its own table of properties.
package family

import (
	"context"
	"errors"
	"fmt"
	"iter"

	"pgregory.net/rapid"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/props/gen"
	"github.com/nerode/nerode/props/internal/engine"
	"github.com/nerode/nerode/props/internal/model"
	"github.com/nerode/nerode/props/internal/population"
	"github.com/nerode/nerode/props/internal/report"
	"github.com/nerode/nerode/props/internal/smaller"
	"github.com/nerode/nerode/props/internal/stored"
)

// A Case is the plain data on which one run of a subject depends.
type Case[C any] interface {
	// Automata returns the target, and then any others over its alphabet.
	Automata() []automata.Automaton
	// Edited returns the case with other automata.
	Edited(smaller.Edit) C
	// Rest describes what the case has besides its automata.
	Rest() Rest
	Store() stored.Case
}

// Rest describes what a case has besides its automata.
type Rest struct {
	// Name is the sort of teacher or oracle, and Sample the shape of the sample, for the
	// count of what was covered.
	Name, Sample string
	// Phrase continues the description of the target.
	Phrase string
	// Cost is lower for what is plainer.
	Cost int
	// Large keeps a case with small automata from being a small case.
	Large bool
}

// A Completer draws the rest of a case around its target.
type Completer[C any] func(*rapid.T, population.Population, population.Draft) C

// A Family describes one subject of a family.
type Family[C Case[C], E any] struct {
	Population population.Population
	Complete   Completer[C]
	// Load reads a case that was saved.
	Load func(stored.Case) (C, error)
	// Admits, if not nil, narrows the cases on which the subject may be run.
	Admits func(C) bool
	// SharesGenerators says that cases come from a user's generator, which need not be
	// safe for concurrent use.
	SharesGenerators bool

	// Run, Properties and AsksNothing are those of an [engine.Subject].
	Run         func(context.Context, C, *engine.Trial) (E, error)
	Properties  []engine.Property[E]
	AsksNothing bool
	// DefaultCases is the length of a default run of a Go function.
	DefaultCases int

	// Plainer shrinks the rest of a case from the start, and Polish once the automata are small.
	Plainer, Polish []engine.Step[C, E]
	// Trades, if not nil, returns versions of a case that may still fail with smaller automata,
	// because the rest is harder: a teacher with longer counterexamples, for example.
	Trades func(C, E) []C
	// Pin, if not nil, returns the case with all that its run was told written into it.
	Pin func(C, E) C
	// Show returns what the report on a failure shows of a run.
	Show func(C, E) report.Exhibit
}

// Step returns the step that yields what a function of the case alone does.
func Step[C, E any](candidates func(C) iter.Seq[C]) engine.Step[C, E] {
	return func(_ context.Context, c C, _ E) iter.Seq[C] { return candidates(c) }
}

// Describe says what a case is, in a line.
func Describe[C Case[C]](c C) string {
	target := c.Automata()[0]
	alphabet := target.Alphabet()
	symbols := alphabet.Format(model.UpTo(alphabet.Len()))
	text := fmt.Sprintf("%s of size %d over %s", target.Kind(), target.Size(), symbols)
	if field := population.FieldOf(target); field != "" {
		text += " in " + field
	}
	if phrase := c.Rest().Phrase; phrase != "" {
		text += ", " + phrase
	}
	return text
}

// seedBits is enough for the teachers of one run to differ, and leaves a fuzzer few
// bytes to waste.
const seedBits = 20

// DrawSeed draws the seed of a case.
func DrawSeed(t *rapid.T) uint64 { return gen.Seeds(seedBits).Draw(t, "seed") }

// Fits says why a subject's automaton could not be the target, or returns nil.
func Fits(target, a automata.Automaton) error {
	switch a.(type) {
	case nil, *automata.Machine, *automata.Weighted, *automata.Real:
	default:
		return fmt.Errorf("it is a %T", a)
	}
	switch {
	case a == nil || a == (*automata.Machine)(nil) || a == (*automata.Weighted)(nil) || a == (*automata.Real)(nil):
		return errors.New("it is nil")
	case a.Kind() != target.Kind():
		return fmt.Errorf("its kind is %s, not %s", a.Kind(), target.Kind())
	case !a.Alphabet().Equal(target.Alphabet()):
		return fmt.Errorf("its alphabet is %q, not %q", a.Alphabet().Names(), target.Alphabet().Names())
	case population.FieldOf(a) != population.FieldOf(target):
		return fmt.Errorf("its field is %s, not %s", population.FieldOf(a), population.FieldOf(target))
	}
	return nil
}

// Returned (for use in a guard's Record) takes what a subject has returned. It gives
// the automaton if that could be the target, and nil if not.
func Returned(g *engine.Guard, target, result automata.Automaton, err error) automata.Automaton {
	malformed := Fits(target, result)
	if malformed == nil {
		return result
	}
	if err == nil {
		_ = g.Breach(engine.WellFormed, fmt.Errorf("the result is malformed: %w", malformed))
	}
	return nil
}

// Contextual gives evidence the context of its check.
type Contextual struct{ ctx context.Context }

// In returns the Contextual of ctx.
func In(ctx context.Context) Contextual { return Contextual{ctx} }

// Context returns the context of the check, for a property that does long work.
func (c Contextual) Context() context.Context { return c.ctx }

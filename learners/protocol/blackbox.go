package protocol

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
	"github.com/nerode/nerode/learners"
)

// BoxOptions say how to run a [BlackBox].
type BoxOptions struct {
	// Silence, if positive, limits the wait for one answer.
	Silence time.Duration
	// Reduce takes any rational weight modulo the characteristic of the problem's field.
	// Without it, a weight that is not an element of the field is an error.
	Reduce bool
	// Restarted, if not nil, is told why, each time that the process is started again.
	Restarted func(cause error)
}

// A BlackBox is a teacher in another process, which reads membership messages and writes
// answers. If its problem has Steps, it also gets step messages.
//
// A process that ends or falls silent is started again, and the words of its batch are then
// asked one by one, until one word has done that several times in a row.
type BlackBox struct {
	wireBox
	problem learners.Problem
	command string
	options BoxOptions
	process *process
	// hasAnswered says that the command has worked at least once.
	hasAnswered bool
	last        automata.Word // the last word answered, which steps continue
	rounding    roundingDetector
}

// StartBlackBox runs a shell command line. The caller must Close the box.
func StartBlackBox(command string, p learners.Problem, o BoxOptions) (*BlackBox, error) {
	child, err := startProcess(command)
	if err != nil {
		return nil, err
	}
	b := &BlackBox{problem: p, command: command, options: o, process: child}
	if !o.Reduce {
		p.Field = field.Q() // in which weights are read as they are
	}
	b.wireBox = wireBox{wireTeacher{p, b.exchange}}
	return b, nil
}

// Problem returns the problem that the box was started with.
func (b *BlackBox) Problem() learners.Problem { return b.problem }

// maxQuoted is how much of the end of standard error goes into an error.
const maxQuoted = 2000

func (b *BlackBox) exchange(ctx context.Context, question message) (message, error) {
	reply, err := b.process.exchange(ctx, question, b.options.Silence)
	if err == nil && reply.Type != typeAnswers {
		err = wrongType(reply, "answers")
	}
	if err != nil && ctx.Err() != nil {
		return message{}, err
	}
	if err != nil {
		b.process.close()
		return message{}, b.explain(err)
	}
	b.hasAnswered = true
	if b.problem.Kind == automata.Multiplicity && !b.problem.Real {
		b.rounding.read(reply.Values)
	}
	return reply, nil
}

// explain adds to an error what is known of its cause. The process must have been closed.
func (b *BlackBox) explain(err error) error {
	switch {
	case errors.Is(err, ErrExited) && b.process.commandNotRun() && !b.hasAnswered:
		err = ErrCommand
	case errors.Is(err, ErrSilent) && !b.hasAnswered:
		err = fmt.Errorf("%w. It cannot use the terminal, "+
			"so one that asks for a password, as ssh does, waits for ever", err)
	}
	if stderr := strings.TrimSpace(b.process.stderr.take()); stderr != "" {
		err = fmt.Errorf("%w; its standard error ends:\n%s", err, stderr[max(0, len(stderr)-maxQuoted):])
	}
	return fmt.Errorf("the black box: %w", err)
}

// Membership asks a batch. In an exact field it fails with [ErrRounded] once the weights show
// that the box computes in floating point.
func (b *BlackBox) Membership(ctx context.Context, batch learners.Batch) ([]automata.Value, error) {
	values, err := b.wireBox.Membership(ctx, batch)
	if isBreakdown(ctx, err) {
		values, err = b.askOneByOne(ctx, batch, err)
	}
	if err == nil {
		err = cmp.Or(b.problem.CheckAnswers(batch, values), b.checkRounding(ctx, batch))
	}
	if err != nil {
		return nil, err
	}
	if last := len(batch.Queries) - 1; last >= 0 {
		b.last = batch.Word(last)
	}
	return values, nil
}

// Step continues the last word. After a breakdown it asks that whole word again.
func (b *BlackBox) Step(ctx context.Context, symbol int) (string, error) {
	output, err := b.wireBox.Step(ctx, symbol)
	w := append(slices.Clip(b.last), symbol)
	if isBreakdown(ctx, err) {
		var value automata.Value
		value, err = b.askWithRestarts(ctx, w, err)
		output = value.Output()
	}
	b.last = w
	return output, err
}

// isBreakdown reports whether the process has ended or fallen silent of its own accord.
func isBreakdown(ctx context.Context, err error) bool {
	return ctx.Err() == nil && (errors.Is(err, ErrExited) || errors.Is(err, ErrSilent))
}

func (b *BlackBox) askOneByOne(ctx context.Context, batch learners.Batch, breakdown error) ([]automata.Value, error) {
	values := make([]automata.Value, len(batch.Queries))
	for i := range values {
		var err error
		if values[i], err = b.askWithRestarts(ctx, batch.Word(i), breakdown); err != nil {
			return nil, err
		}
		breakdown = nil
	}
	return values, breakdown
}

// A word is tried this often. A box that breaks down on one word in 100 then fails on one
// in 100 million. A command that has never answered is more likely to be wrong than unlucky.
const (
	maxAttempts      = 4
	maxFirstAttempts = 1
)

// askWithRestarts asks one word until it is answered. If the process has broken down already,
// breakdown says how.
func (b *BlackBox) askWithRestarts(ctx context.Context, w automata.Word, breakdown error) (automata.Value, error) {
	attempts := maxAttempts
	if !b.hasAnswered {
		attempts = maxFirstAttempts
	}
	for range attempts {
		if breakdown != nil {
			if err := b.restart(breakdown); err != nil {
				return automata.Value{}, err
			}
		}
		value, err := learners.Ask(ctx, b.wireBox, w)
		if !isBreakdown(ctx, err) {
			return value, err
		}
		breakdown = err
	}
	return automata.Value{}, fmt.Errorf("on the word %.200s, each time that it was tried, %w",
		b.problem.Alphabet.Format(w), breakdown)
}

func (b *BlackBox) restart(cause error) error {
	if b.options.Restarted != nil {
		b.options.Restarted(cause)
	}
	child, err := startProcess(b.command)
	if err == nil {
		b.process = child
	}
	return err
}

// Close ends the process and its descendants.
func (b *BlackBox) Close() { b.process.close() }

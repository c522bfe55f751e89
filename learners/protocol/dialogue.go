package protocol

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
)

// A worker is a process that serves one case after another.
type worker struct {
	*process
	// used says that it has finished a case.
	used bool
	// opensWithBasis says that its first case began with a basis message.
	opensWithBasis bool
}

// An answerer replies to a child's message. One that ends the case gets no reply.
type answerer func(question message) (reply message, err error)

// A dialogue is the suite's side of one case.
type dialogue struct {
	*worker
	alphabet automata.Alphabet
	trace    Trace
}

// run sends start, and answers the child until the case is over.
func (d dialogue) run(ctx context.Context, start message, answer answerer) error {
	d.tell(ctx, start)
	question, err := d.firstQuestion(ctx)
	if err != nil {
		return err
	}
	for {
		reply, err := answer(question)
		if question.endsCase() {
			return err
		}
		if err != nil {
			d.tell(ctx, message{Type: typeStop})
			return err
		}
		d.tell(ctx, reply)
		if reply.Type == typeEquivalent {
			return nil
		}
		question, err = d.nextQuestion(ctx)
		if err != nil {
			return err
		}
	}
}

// nextQuestion passes on each basis, and returns the first message that is not one.
func (d dialogue) nextQuestion(ctx context.Context) (message, error) {
	for {
		m, err := d.hear(ctx)
		if err != nil || m.Type != typeBasis {
			return m, err
		}
		if err := d.showBasis(ctx, m); err != nil {
			return message{}, err
		}
	}
}

func (d dialogue) firstQuestion(ctx context.Context) (message, error) {
	if d.used {
		return d.resume(ctx)
	}
	m, err := d.hear(ctx)
	if errors.Is(err, ErrExited) && d.commandNotRun() {
		return m, fmt.Errorf("%w: %s", ErrCommand, strings.TrimSpace(d.stderr.take()))
	}
	if err == nil || errors.Is(err, ErrMalformed) {
		d.trace.Ready()
	}
	if err != nil || m.Type != typeBasis {
		return m, err
	}
	d.opensWithBasis = true
	if err := d.showBasis(ctx, m); err != nil {
		return message{}, err
	}
	return d.nextQuestion(ctx)
}

// resume returns the first question of a used worker.
//
// A basis before that question may have been sent after the last case ended, and
// neither its content nor its time of arrival tells. But a learner knows nothing of
// its target before it asks, so it opens one case as it does another, and nothing is
// left over in a worker's first case. If that opened with a basis, the last basis here
// is this case's. All others are left over, and are dropped unread.
func (d dialogue) resume(ctx context.Context) (message, error) {
	var opening message
	m, err := d.hear(ctx)
	for err == nil && m.Type == typeBasis {
		opening = m
		m, err = d.hear(ctx)
	}
	if d.opensWithBasis && opening.Type == typeBasis {
		if err := d.showBasis(ctx, opening); err != nil {
			return message{}, err
		}
		return m, err
	}
	if errors.Is(err, ErrExited) {
		err = fmt.Errorf("%w between two cases, or before its first message in this one; "+
			"one process must serve many", err)
	}
	return m, err
}

func (d dialogue) showBasis(ctx context.Context, m message) error {
	basis, err := decodeBasis(m, d.alphabet)
	if err != nil {
		return err
	}
	learners.ShowBasis(ctx, basis)
	return nil
}

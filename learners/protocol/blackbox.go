package protocol

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/nerode/nerode/learners"
)

// A BlackBox is a teacher in another process, which reads membership messages and
// writes answers. If its problem has Steps, it also gets step messages.
type BlackBox struct {
	wireBox
	process *process
}

// StartBlackBox runs a shell command line. A positive silence limits the wait for
// one answer. The caller must Close the box.
func StartBlackBox(command string, p learners.Problem, silence time.Duration) (*BlackBox, error) {
	child, err := startProcess(command)
	if err != nil {
		return nil, err
	}
	ask := func(ctx context.Context, question message) (message, error) {
		reply, err := child.exchange(ctx, question, silence)
		if err == nil && reply.Type != typeAnswers {
			err = wrongType(reply, "answers")
		}
		if err == nil || ctx.Err() != nil {
			return reply, err
		}
		child.close()
		if errors.Is(err, ErrExited) && child.commandNotRun() {
			err = ErrCommand
		}
		if stderr := strings.TrimSpace(child.stderr.take()); stderr != "" {
			err = fmt.Errorf("%w; its standard error ends:\n%s", err, stderr[max(0, len(stderr)-2000):])
		}
		return reply, fmt.Errorf("the black box: %w", err)
	}
	return &BlackBox{wireBox{wireTeacher{p, ask}}, child}, nil
}

// Close ends the process and its descendants.
func (b *BlackBox) Close() { b.process.close() }

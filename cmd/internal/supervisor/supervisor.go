// Package supervisor runs the work of a command so that it shows progress on a terminal, and obeys
// Ctrl-C, whatever it calls.
//
// [Attach] gives every command a line with its name and its time, and abandons work that does not
// end soon after its context. The work can say more with [Show], and can ask to be waited for with
// [FinishTidily].
package supervisor

import (
	"context"
	"io"
	"os"
	"os/signal"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/spf13/cobra"
)

// stoppingTime is how long an interrupted command has to end by itself, and to say what it was
// doing. A longer wait would no longer feel immediate.
const stoppingTime = 200 * time.Millisecond

// stoppingText is the progress of an interrupted command.
const stoppingText = "stopping; a second Ctrl-C quits at once, and loses what is not saved"

// A supervisor runs the work of one command, which finds it in its context.
type supervisor struct {
	line     *progressLine
	activity atomic.Pointer[func() string]

	// The first to decide wins: the work, that it is waited for, or the supervisor, that it is not.
	decision    sync.Once
	isWaitedFor bool
}

type supervisorKey struct{}

// supervisorOf returns the supervisor of some work. Work that has none gets one that does nothing.
func supervisorOf(ctx context.Context) *supervisor {
	if s, found := ctx.Value(supervisorKey{}).(*supervisor); found {
		return s
	}
	return &supervisor{line: &progressLine{}}
}

// Attach puts root and its subcommands under a supervisor, and gives them the standard streams.
// The program must exit once root has been executed, since abandoned work may still be running.
func Attach(root *cobra.Command) {
	s := &supervisor{line: newProgressLine(os.Stderr)}
	root.SetIn(s.line.reader(os.Stdin))
	root.SetOut(s.line.writer(os.Stdout))
	root.SetErr(s.line.writer(os.Stderr))
	for _, command := range append([]*cobra.Command{root}, root.Commands()...) {
		work := command.RunE
		if work == nil {
			continue
		}
		command.RunE = func(cmd *cobra.Command, args []string) error {
			return s.run(cmd.Context(), cmd.CommandPath(), func(ctx context.Context) error {
				cmd.SetContext(ctx)
				return work(cmd, args)
			})
		}
	}
}

// run returns the error of the work. Soon after ctx ends it abandons work that has not called
// [FinishTidily], and returns the error of ctx. The program must then exit.
func (s *supervisor) run(ctx context.Context, name string, work func(context.Context) error) error {
	s.activity.Store(new(fixedText(name)))
	stopShowing := s.line.show(func() string {
		if ctx.Err() != nil {
			return stoppingText
		}
		describe := *s.activity.Load()
		return describe()
	})
	defer stopShowing()

	ended := make(chan error, 1)
	go func() { ended <- work(context.WithValue(ctx, supervisorKey{}, s)) }()
	select {
	case err := <-ended:
		return err
	case <-ctx.Done():
	}
	select {
	case err := <-ended:
		return err
	case <-time.After(stoppingTime):
	}
	if s.decide(false) {
		return <-ended
	}
	return ctx.Err()
}

// decide settles whether the work is waited for, unless that is settled, and returns the outcome.
func (s *supervisor) decide(wait bool) (isWaitedFor bool) {
	s.decision.Do(func() { s.isWaitedFor = wait })
	return s.isWaitedFor
}

// FinishTidily says that from here on the command has results to save or a file to complete, so
// that an interrupt waits for it. It must then heed ctx itself. If the command has been abandoned
// already, this does not return.
func FinishTidily(ctx context.Context) {
	if !supervisorOf(ctx).decide(true) {
		select {} // the program is exiting
	}
}

// Show describes what the command does until stop is called, in place of the description
// before. It calls describe from another goroutine.
func Show(ctx context.Context, describe func() string) (stop func()) {
	s := supervisorOf(ctx)
	outer := s.activity.Swap(&describe)
	return func() { s.activity.Store(outer) }
}

// ShowStep is [Show] for a step that has nothing to count.
func ShowStep(ctx context.Context, step string) (stop func()) {
	return Show(ctx, fixedText(step))
}

// ShowNews is [Show] for work that sends its own descriptions, from any goroutine.
func ShowNews(ctx context.Context, first string) (send func(string), stop func()) {
	var latest atomic.Pointer[string]
	send = func(news string) { latest.Store(&news) }
	send(first)
	return send, Show(ctx, func() string { return *latest.Load() })
}

// Writer returns what to write to in place of w, so that the line of progress does not run into the
// output. A command's own Out and Err do not need it.
func Writer(ctx context.Context, w io.Writer) io.Writer { return supervisorOf(ctx).line.writer(w) }

func fixedText(text string) func() string {
	return func() string { return text }
}

// Interruptible returns a context that ends on Ctrl-C, SIGTERM or SIGHUP.
func Interruptible() (ctx context.Context, stop func()) {
	ctx = context.Background()
	stopHangups := func() {}
	// To catch a hangup would undo nohup. It stays caught, as a closing terminal may send two.
	if !signal.Ignored(syscall.SIGHUP) {
		ctx, stopHangups = signal.NotifyContext(ctx, syscall.SIGHUP)
	}
	ctx, stopInterrupts := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stopInterrupts) // a second Ctrl-C kills at once
	return ctx, func() {
		stopInterrupts()
		stopHangups()
	}
}

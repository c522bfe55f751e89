package engine

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"
	"time"
)

// errStopped is what a subject gets from its teacher once the case is over.
var errStopped = errors.New("the suite has stopped this case")

// A Guard runs a subject's code, and ends the case if that crashes, hangs or loops.
//
// The subject may have many goroutines, and one that hangs outlives its case. So all
// evidence is written inside [Guard.Answer] or [Guard.Record], which hold the guard's
// lock and do nothing once the case is over. The methods that are "for use in" those
// two rely on the lock.
type Guard struct {
	// Bound, if not nil, returns the most work that a right subject may need so far.
	Bound func() Bound

	mu sync.Mutex
	terms
	ending
	work
	record Record
	fatal  error // an error that is not the subject's fault
	sealed bool  // Run has returned
	leaked bool  // and the subject's goroutine had not

	began   time.Time     // when the subject had started
	heard   time.Time     // when it last asked something new
	wake    chan struct{} // tells Run that the next deadline may be sooner
	warmUp  time.Duration // what start-up took
	excused time.Duration // start-up and stalls, which spend no budget
	ignored int           // questions since the case was over

	asked map[uint64]struct{} // the hashes of the questions so far
}

type guardKey struct{}

// GuardOf returns the guard under which ctx was given to a subject.
func GuardOf(ctx context.Context) *Guard {
	g, _ := ctx.Value(guardKey{}).(*Guard)
	return g
}

// exitGrace is how long a subject gets to return once its context has ended.
const exitGrace = 500 * time.Millisecond

// Run calls the subject in a goroutine of its own. A Go function that hangs cannot
// be killed, and is left behind. The error is not the subject's fault.
func (g *Guard) Run(parent context.Context, subject func(context.Context) error) error {
	ctx, cancel := context.WithCancel(context.WithValue(parent, guardKey{}, g))
	defer cancel()
	g.began = time.Now()
	g.heard = g.began

	returned := make(chan struct{})
	go func() {
		defer close(returned)
		g.call(ctx, subject)
	}()
	leaked := false
	if !g.watch(ctx, returned) {
		cancel()
		select {
		case <-returned:
		case <-time.After(exitGrace):
			leaked = true
		}
	}

	g.mu.Lock()
	defer g.mu.Unlock()
	g.stop(ending{how: abandoned})
	g.sealed = true
	g.leaked = leaked
	g.asked = nil // evidence may keep the guard for long
	return errors.Join(parent.Err(), g.fatal)
}

// call runs the subject, and notes how it returned.
func (g *Guard) call(ctx context.Context, subject func(context.Context) error) {
	err := errors.New("it ended its goroutine")
	defer func() {
		if value := recover(); value != nil {
			stack := string(debug.Stack())
			g.SetStderr(stack)
			err = Crash(fmt.Errorf("it panicked: %v", value), fmt.Sprint(value), PanicPlace(stack))
		}
		g.Record(func() {
			g.started()
			if err != nil {
				_ = g.Breach(NoCrash, err)
			}
			g.stop(ending{how: finished})
		})
	}()
	err = subject(ctx)
}

// PanicPlace returns the file and line at which a goroutine with this stack panicked.
func PanicPlace(stack string) string {
	_, below, found := strings.Cut(stack, "\npanic(")
	if !found {
		below = stack
	}
	for line := range strings.Lines(below) {
		place, _, _ := strings.Cut(strings.TrimSpace(line), " +0x")
		if strings.HasPrefix(line, "\t") && strings.Contains(place, ".go:") && !strings.Contains(place, "runtime/") {
			return place
		}
	}
	return ""
}

// watch waits for the subject, and reports whether it returned in time.
func (g *Guard) watch(ctx context.Context, returned <-chan struct{}) bool {
	timer := time.NewTimer(min(g.silence, g.startup, g.patience))
	defer timer.Stop()
	for {
		select {
		case <-returned:
			return true
		case <-ctx.Done():
			return false
		case <-g.wake:
		case <-timer.C:
		}
		left := g.checkClock()
		if left <= 0 {
			return false
		}
		timer.Reset(left)
	}
}

// checkClock returns how much longer the subject may be silent, and ends the case if
// that is over.
func (g *Guard) checkClock() time.Duration {
	g.mu.Lock()
	defer g.mu.Unlock()
	limit, end := g.silence, ending{stalled, Terminates, g.silenceError()}
	switch {
	case g.starting && g.quiet:
		limit, end = g.startup+g.patience, ending{how: outOfTime}
	case g.starting:
		limit, end = g.startup, ending{unstarted, Terminates, g.startupError()}
	case g.quiet:
		limit, end = g.patience, ending{how: outOfTime}
	}
	silent := time.Since(g.heard)
	if silent >= limit {
		g.stop(end)
		if end.how != outOfTime {
			g.excused += silent
		}
	}
	return limit - silent
}

func (g *Guard) silenceError() error {
	if g.repeats > g.distinct {
		return fmt.Errorf(
			"it goes round in circles: it asked the same %d questions for %s, and nothing new",
			g.distinct,
			g.silence,
		)
	}
	return fmt.Errorf("it was silent for %s. It may hang, or wait without flushing its output. "+
		"It may also only be slow: then raise --silence (in Go, Options.Silence)", g.silence)
}

func (g *Guard) startupError() error {
	const format = "it said nothing after its start for %s. It may hang, or wait without flushing its output. " +
		"It may also only be slow to start: then raise --startup (in Go, Options.Startup)"
	return fmt.Errorf(format, g.startup.Round(time.Millisecond))
}

// Launched says that the subject has had to start a process.
func (g *Guard) Launched() {
	g.Record(func() { g.starting = true })
}

// Ready says that the process has started.
func (g *Guard) Ready() { g.Record(g.started) }

// started sets the clock of the case going.
func (g *Guard) started() {
	if !g.starting {
		return
	}
	g.starting = false
	g.warmUp = time.Since(g.began)
	g.excused += g.warmUp
	g.began = time.Now()
	g.heard = g.began
	select {
	case g.wake <- struct{}{}:
	default:
	}
}

// SetStderr keeps what the subject wrote to standard error, even as it is being killed.
func (g *Guard) SetStderr(text string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if !g.sealed {
		g.record.Stderr = text
	}
}

// Record calls write, unless the case is over.
func (g *Guard) Record(write func()) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.how == running {
		write()
	}
}

// maxIgnored is how many questions a subject may ask after it has been told to stop,
// before it counts as one that takes no notice of errors.
const maxIgnored = 1000

// Answer lets one question of the subject through, if the case is still on.
func (g *Guard) Answer(answer func() error) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.how == running {
		g.started()
		if g.isOverdue() {
			g.stop(ending{how: outOfTime})
		}
	}
	if g.how != running {
		g.ignored++
		if g.ignored > maxIgnored {
			runtime.Goexit()
		}
		return errStopped
	}
	before := g.news
	err := answer()
	if g.news > before {
		g.heard = time.Now()
	}
	return err
}

// isOverdue reports whether the case has had its time. A subject that is well on its way
// to the bound on its work gets longer, so that a loop is not taken for slowness.
func (g *Guard) isOverdue() bool {
	spent := g.heard.Sub(g.began)
	return spent > g.patience && (spent > minPatience || g.excess(suspectShare) == nil)
}

// stop ends the case, unless it is over already.
func (g *Guard) stop(end ending) {
	if g.how == running {
		g.ending = end
	}
}

// Breach (for use in Answer and Record) ends the case as a failure of a property of
// conduct. It returns the error to give the subject.
func (g *Guard) Breach(property string, cause error) error {
	g.stop(ending{breached, property, cause})
	return errStopped
}

// Abandon (for use in Answer) ends a case whose evidence already fails a property.
func (g *Guard) Abandon() error {
	g.stop(ending{how: abandoned})
	return errStopped
}

// Abort (for use in Record) ends the whole check with an error.
func (g *Guard) Abort(err error) {
	g.fatal = err
	g.stop(ending{how: abandoned})
}

// SetMinimal says, before or after Run, what size the target needs.
func (g *Guard) SetMinimal(size int) { g.record.Minimal = max(size, 1) }

// Finished reports, once Run has returned, whether the subject returned without an error.
func (g *Guard) Finished() bool { return g.how == finished }

// Failed reports, once Run has returned, whether the subject failed a property of conduct.
func (g *Guard) Failed() bool { return g.cause != nil }

// Cause returns, once Run has returned, why the subject failed a property of conduct, or nil.
func (g *Guard) Cause() error { return g.cause }

// maxTranscript keeps a transcript short enough to read.
const maxTranscript = 400

// Transcribes (for use in Answer) reports whether the transcript has room for another
// line. If it has not, it counts the line as left out.
func (g *Guard) Transcribes() bool {
	if len(g.record.Transcript) < maxTranscript {
		return true
	}
	g.record.Omitted++
	return false
}

// Transcribe (for use in Answer) adds a line for which there is room.
func (g *Guard) Transcribe(line func() string) {
	g.record.Transcript = append(g.record.Transcript, line)
}

package engine

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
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
	limits
	ending
	work
	record Record
	fatal  error // an error that is not the subject's fault
	sealed bool  // Run has returned
	leaked bool  // and the subject's goroutine had not

	began       time.Time     // when the subject had started
	heard       time.Time     // when it last asked something new
	wake        chan struct{} // tells Run that the next deadline may be sooner
	startupTook time.Duration // what start-up took
	uncharged   time.Duration // start-up and stalls, which spend no budget
	ignored     int           // questions since the case was over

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
	g.stop(ending{status: abandoned})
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
			g.stop(ending{status: finished})
		})
	}()
	err = subject(ctx)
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
	if g.status == running {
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
	if g.status == running {
		g.started()
		if g.isOverdue() {
			g.stop(ending{status: outOfTime})
		}
	}
	if g.status != running {
		g.ignored++
		if g.ignored > maxIgnored {
			runtime.Goexit()
		}
		return errStopped
	}
	before := g.novel
	err := answer()
	if g.novel > before {
		g.heard = time.Now()
	}
	return err
}

// stop ends the case, unless it is over already.
func (g *Guard) stop(end ending) {
	if g.status == running {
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
	g.stop(ending{status: abandoned})
	return errStopped
}

// Abort (for use in Record) ends the whole check with an error.
func (g *Guard) Abort(err error) {
	g.fatal = err
	g.stop(ending{status: abandoned})
}

// SetMinimal says, before or after Run, what size the target needs.
func (g *Guard) SetMinimal(size int) { g.record.Minimal = max(size, 1) }

// Finished reports, once Run has returned, whether the subject returned without an error.
func (g *Guard) Finished() bool { return g.status == finished }

// Failed reports, once Run has returned, whether the subject failed a property of conduct.
func (g *Guard) Failed() bool { return g.cause != nil }

// Cause returns, once Run has returned, why the subject failed a property of conduct, or nil.
func (g *Guard) Cause() error { return g.cause }

package props

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"time"

	"github.com/nerode/nerode/learners/protocol"
)

// The properties that every subject has.
const (
	noCrash    = "no-crash"
	wellFormed = "well-formed"
	terminates = "terminates"
)

// errStopped is what a subject gets from its teacher once the case is over.
var errStopped = errors.New("the suite has stopped this case")

// A guard runs a subject's code, and ends the case if that crashes, hangs, loops
// or is slow. Its lock protects all that the subject's questions record.
type guard struct {
	trial
	outcome
	mu           sync.Mutex
	start, heard time.Time // heard is the time of the last new question
	over         bool
	ignored      int // questions since the case was over
	// breach names the property whose failure ended the case, if one did.
	breach, cause string
	finished      bool // the subject returned without an error

	words   map[uint64]bool // the hashes of the questions so far
	queries int
	stale   int // questions in a row that were not new
	// flood is the number of questions that no correct subject needs.
	flood func() float64
}

func newGuard(t trial) *guard { return &guard{trial: t, words: map[uint64]bool{}} }

// run calls the subject in a goroutine of its own. A Go function that hangs cannot
// be killed, and is left behind. The error is not the subject's fault.
func (g *guard) run(parent context.Context, subject func(context.Context) error) error {
	ctx, cancel := context.WithCancel(parent)
	defer cancel()
	ctx = protocol.WithTrace(ctx, protocol.Trace{Stderr: func(text string) { g.locked(func() { g.stderr = text }) }})
	g.start, g.heard = time.Now(), time.Now()
	done := make(chan error, 1)
	go func() {
		err := errors.New("it ended its goroutine")
		defer func() {
			if value := recover(); value != nil {
				err = fmt.Errorf("it panicked: %v", value)
				g.locked(func() { g.stderr = string(debug.Stack()) })
			}
			done <- err
		}()
		err = subject(ctx)
	}()
	for timer := time.NewTimer(g.silence); ctx.Err() == nil; {
		select {
		case err := <-done:
			return g.conclude(parent, err)
		case <-ctx.Done():
		case <-timer.C:
			g.locked(func() {
				if left := g.silence - time.Since(g.heard); left > 0 {
					timer.Reset(left)
					return
				}
				g.silent = !g.over
				if g.stale > len(g.words) {
					g.end(terminates, "it asked nothing new for %s, only the same questions over again", g.silence)
				}
				g.end(terminates, "it was silent for %s: it hangs, or waits without flushing its output", g.silence)
				cancel()
			})
		}
	}
	select {
	case <-done:
	case <-time.After(min(g.silence, time.Second)):
		g.locked(func() { g.leaked = true })
	}
	g.locked(func() { g.over = true })
	return parent.Err()
}

func (g *guard) conclude(ctx context.Context, err error) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	switch {
	case ctx.Err() != nil || errors.Is(err, protocol.ErrCommand):
		return errors.Join(ctx.Err(), err)
	case errors.Is(err, protocol.ErrMalformed):
		g.end(wellFormed, "%v", err)
	case err != nil:
		g.end(noCrash, "%v", err)
	}
	g.finished, g.over, g.took = !g.over, true, time.Since(g.start)
	return nil
}

func (g *guard) locked(f func()) {
	g.mu.Lock()
	defer g.mu.Unlock()
	f()
}

// end stops the case as a failure of a property, unless it is over already.
func (g *guard) end(property, format string, args ...any) error {
	if !g.over {
		g.over, g.breach, g.cause = true, property, fmt.Sprintf(format, args...)
	}
	return errStopped
}

// answer lets one question through, if the case is still on.
func (g *guard) answer(question func() error) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	if !g.over && g.heard.Sub(g.start) > g.patience {
		g.over, g.inconclusive = true, true
	}
	if g.over {
		if g.ignored++; g.ignored > 1000 {
			runtime.Goexit() // the subject takes no notice of errors
		}
		return errStopped
	}
	known := len(g.words) + len(g.rounds)
	if known == 0 { // the time that a process takes to start is not the case's
		g.start = time.Now()
	}
	err := question()
	if len(g.words)+len(g.rounds) > known {
		g.heard = time.Now()
	}
	return err
}

// count notes a question by its hash. It ends a case in which the subject goes
// round in circles, or asks beyond all reason.
func (g *guard) count(hash uint64) error {
	if g.queries, g.stale = g.queries+1, g.stale+1; !g.words[hash] {
		g.words[hash], g.stale = true, 0
	}
	switch known := len(g.words); {
	case g.stale > 25_000+10*known*known:
		return g.end(terminates, "it asked the same %d questions %d times over, and nothing new", known, g.stale)
	case known > 1<<16 && known%1024 == 0 && g.flood != nil && float64(known) > g.flood():
		return g.end(terminates, "it asked %d different questions of so small a target, and was still asking", known)
	case known > 1<<22:
		g.over, g.inconclusive = true, true
		return errStopped
	}
	return nil
}

const maxTranscript = 400

// note adds a line to the transcript. Most lines are never wanted, so they are
// formatted late.
func (g *guard) note(line func() string) {
	if len(g.transcript) < maxTranscript {
		g.transcript = append(g.transcript, line)
	}
}

func (g *guard) guarded() *guard { return g }

// conduct returns the rules that a guard decides.
func conduct[E interface{ guarded() *guard }](names ...string) (rules []rule[E]) {
	for _, name := range names {
		rules = append(rules, rule[E]{property{name: name}, func(evidence E) verdict {
			switch g := evidence.guarded(); {
			case g.breach == name:
				return fails("%s", g.cause)
			case g.finished:
				return holds
			}
			return outside
		}})
	}
	return rules
}

func hashWord(hash uint64, w []int) uint64 {
	for _, symbol := range w {
		hash = mix(hash, uint64(symbol))
	}
	return hash
}

func mix(hash, value uint64) uint64 {
	hash = (hash ^ hash>>29 + value + 1) * 0x9e3779b97f4a7c15
	return hash ^ hash>>32
}

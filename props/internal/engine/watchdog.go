package engine

import (
	"context"
	"fmt"
	"time"
)

// watch waits for the subject, and reports whether it returned in time.
func (g *Guard) watch(ctx context.Context, returned <-chan struct{}) bool {
	timer := time.NewTimer(min(g.silence, g.startup, g.timeLimit))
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
	limit, end := g.silenceLimit()
	silent := time.Since(g.heard)
	if silent >= limit {
		g.stop(end)
		if end.status != outOfTime {
			g.uncharged += silent
		}
	}
	return limit - silent
}

// silenceLimit returns how long the subject may be silent at present, and how the case then ends.
func (g *Guard) silenceLimit() (time.Duration, ending) {
	switch {
	case g.starting && g.quiet:
		return g.startup + g.timeLimit, ending{status: outOfTime}
	case g.starting:
		return g.startup, ending{unstarted, Terminates, g.startupError()}
	case g.quiet:
		return g.timeLimit, ending{status: outOfTime}
	}
	return g.silence, ending{stalled, Terminates, g.silenceError()}
}

func (g *Guard) silenceError() error {
	if g.repeats > g.distinct {
		const format = "it goes round in circles: it asked the same %d questions for %s, and nothing new"
		return fmt.Errorf(format, g.distinct, g.silence)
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
	g.startupTook = time.Since(g.began)
	g.uncharged += g.startupTook
	g.began = time.Now()
	g.heard = g.began
	select {
	case g.wake <- struct{}{}:
	default:
	}
}

// isOverdue reports whether the case has had its time. A subject that is well on its way
// to the bound on its work gets longer, so that a loop is not taken for slowness.
func (g *Guard) isOverdue() bool {
	spent := g.heard.Sub(g.began)
	return spent > g.timeLimit && (spent > minCaseTime || g.excess(suspectShare) == nil)
}

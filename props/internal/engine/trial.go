package engine

import (
	"slices"
	"time"
)

// limits are those on the time and the work of one case.
type limits struct {
	// silence is how long the subject may go without a new question.
	silence time.Duration
	// startup takes its place while the subject is starting.
	startup  time.Duration
	starting bool
	// timeLimit is how long the case may take. The subject is stopped at its first
	// question after that, so that a hang is still seen as one.
	timeLimit time.Duration
	// quiet says that silence is no fault: the subject is stopped at the time limit.
	quiet bool
	// allowance multiplies the bounds on work.
	allowance float64
}

// An ending is how a run of the subject ended.
type ending struct {
	status status
	// property names the property of conduct that failed, if one did.
	property string
	cause    error
}

// A status says whether a run has ended, and why.
type status uint8

const (
	running   status = iota
	finished         // the subject returned without an error
	breached         // it failed a property of conduct
	stalled          // it was silent for too long
	unstarted        // it was silent for too long from its start
	abandoned        // another property had failed so plainly that the rest was not run
	outOfTime        // it was still at work at the time limit
)

// A Trial is one case being run. Most run the subject once, and so have one guard.
type Trial struct {
	limits
	wanted []string
	guards []*Guard
}

// Wants reports whether the family's own property of this name will be judged.
func (t *Trial) Wants(property string) bool {
	return slices.Contains(t.wanted, property)
}

// Guard returns the guard for one run of the subject.
func (t *Trial) Guard() *Guard {
	g := &Guard{limits: t.limits, asked: map[uint64]struct{}{}, wake: make(chan struct{}, 1)}
	t.guards = append(t.guards, g)
	t.starting = false
	return g
}

// end returns how the first run ended, unless a later one was stopped by the clock.
// Anything else that goes wrong in a later run is for a property to judge.
func (t *Trial) end() ending {
	for i, g := range t.guards {
		byClock := g.status == stalled || g.status == unstarted || g.status == outOfTime
		if byClock || i == 0 && g.status != finished {
			return g.ending
		}
	}
	return ending{status: finished}
}

// A Record is what the guard of a case's first run kept for the report.
type Record struct {
	// Transcript has the first lines of the questions and answers, and Omitted counts
	// the others. Most lines are never wanted, so they are formatted late.
	Transcript []func() string
	Omitted    int
	// Stderr is the end of a process's standard error, or the stack of a panic.
	Stderr string
	Counts
}

// Counts says how far a case went, and what it cost.
type Counts struct {
	// Minimal, if it is not zero, is the size that the target needed, whatever its own.
	Minimal int
	// Longest is the length of the longest counterexample given.
	Longest int
	// Questions and Symbols count all that was asked, repeats too, and Rounds the
	// equivalence queries.
	Questions, Symbols, Rounds int
}

func (t *Trial) record() Record {
	if len(t.guards) == 0 {
		return Record{}
	}
	return t.guards[0].record
}

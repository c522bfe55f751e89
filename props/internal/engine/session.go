package engine

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"
	"time"
)

// Settings say how to check a subject.
type Settings struct {
	Seed uint64
	// Cases is the most cases to run, unless it is zero. If Exact, the run is
	// incomplete with fewer, and no case is left out to save time.
	Cases int
	Exact bool
	// MinCases is how many must finish for the run to pass.
	MinCases int
	// Given is the number of targets that the user gave. The first case on each must
	// finish, whatever the budget.
	Given int
	// Time is the budget, unless it is zero.
	Time             time.Duration
	Silence, Startup time.Duration
	// KeepGoing runs on past a failure, and tells causes apart.
	KeepGoing bool
	// Work multiplies the bounds on what a subject may ask.
	Work     float64
	Workers  int
	Progress func(string)
}

// A Session runs one subject, and remembers how that has been starting and stalling.
// It is safe for concurrent use.
type Session[C, E any] struct {
	subject  Subject[C, E]
	settings Settings
	// wanted names the properties to judge, and builtIn those that no user wrote.
	wanted, builtIn []string

	mu             sync.Mutex
	started        bool          // the subject has been heard from
	slowestStartup time.Duration // of its processes, or of its first calls
	stalls         int           // that a second run did not repeat
	lastStall      time.Time     // when the last of those ended
}

// NewSession returns a session that has run nothing yet.
func NewSession[C, E any](subject Subject[C, E], settings Settings) *Session[C, E] {
	s := &Session[C, E]{subject: subject, settings: settings}
	for _, p := range subject.Properties {
		s.wanted = append(s.wanted, p.Name)
		if !p.Added {
			s.builtIn = append(s.builtIn, p.Name)
		}
	}
	return s
}

// An outcome is what came of running a case.
type outcome[C, E any] struct {
	c        C
	evidence E
	ending
	// verdicts has one for each of the subject's properties.
	verdicts []error
	record   Record
	// took leaves out the uncharged time, which is that of start-up and stalls.
	took, uncharged time.Duration
	leaked          bool
	// unrepeated marks a stall that a second run of the case did not repeat.
	unrepeated bool
}

func (o *outcome[C, E]) hung() bool { return o.status == stalled || o.status == unstarted }

// startupMargin is how many times longer than before a start-up may take on a busy machine.
const startupMargin = 3

// limits returns the limits for a case, given those on its silence and on its whole time.
func (s *Session[C, E]) limits(silence, timeLimit time.Duration) limits {
	s.mu.Lock()
	defer s.mu.Unlock()
	t := limits{silence: silence, startup: s.settings.Startup, timeLimit: timeLimit, allowance: s.settings.Work}
	if s.started {
		t.startup = min(t.startup, startupMargin*s.slowestStartup) + silence
	}
	// A process says when it starts. A function may do so in its first calls.
	t.starting = !s.started && s.subject.Restart == nil
	return t
}

// run runs a case once, and judges it.
func (s *Session[C, E]) run(ctx context.Context, c C, t limits) (*outcome[C, E], error) {
	began := time.Now()
	trial := &Trial{limits: t, wanted: s.builtIn}
	evidence, err := s.subject.Run(ctx, c, trial)
	if err != nil {
		return nil, err
	}
	o := &outcome[C, E]{c: c, evidence: evidence, ending: trial.end(), record: trial.record()}
	for _, p := range s.subject.Properties {
		verdict, err := p.judge(ctx, o.ending, evidence)
		if err != nil {
			return nil, err
		}
		o.verdicts = append(o.verdicts, verdict)
	}
	if o.status == abandoned && s.failed(o) == nil {
		o.status = outOfTime // a case that did not finish must never count as one that passed
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	s.started = s.started || o.status != unstarted && ctx.Err() == nil
	for _, g := range trial.guards {
		o.uncharged += g.uncharged
		o.leaked = o.leaked || g.leaked
		s.slowestStartup = max(s.slowestStartup, g.startupTook)
	}
	o.took = time.Since(began) - o.uncharged
	return o, ctx.Err() // a property may have failed only because the context ended
}

// forgivenStalls is how many stalls are put down to the machine and not the subject.
const forgivenStalls = 1

// attempt runs a case, and runs it again if the subject stalls. A stall that does not
// repeat is forgiven once.
func (s *Session[C, E]) attempt(ctx context.Context, c C, limit time.Duration, small bool) (*outcome[C, E], error) {
	runOnce := func() (*outcome[C, E], error) {
		t := s.limits(s.settings.Silence, limit)
		t.quiet = s.subject.AsksNothing && !small
		return s.run(ctx, c, t)
	}
	began := time.Now()
	first, err := runOnce()
	if err != nil || !first.hung() || !s.hasStarted() {
		return first, err
	}
	stalls := s.countStall(began)
	second, err := runOnce()
	if err != nil {
		return nil, err
	}
	second.uncharged += first.uncharged
	if second.hung() || stalls <= forgivenStalls {
		return second, nil
	}
	first.unrepeated = true
	const format = "it stalls now and then: %d times, though not again on the same case. The last time, %w"
	first.verdicts[slices.Index(s.wanted, Terminates)] = fmt.Errorf(format, stalls, first.cause)
	return first, nil
}

func (s *Session[C, E]) hasStarted() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.started
}

// countStall returns the number of stalls so far. Those of cases that ran at the same
// time count once, since a machine that is suspended stalls them all.
func (s *Session[C, E]) countStall(began time.Time) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.stalls == 0 || began.After(s.lastStall) {
		s.stalls++
		s.lastStall = time.Now()
	}
	return s.stalls
}

// failed returns the indices of the properties that fail, the one to report first.
func (s *Session[C, E]) failed(o *outcome[C, E]) []int {
	var indices []int
	for i, verdict := range o.verdicts {
		if isFailure(verdict) {
			indices = append(indices, i)
		}
	}
	slices.SortStableFunc(indices, s.compareRank)
	return indices
}

func (s *Session[C, E]) compareRank(i, j int) int {
	return cmp.Compare(s.subject.Properties[i].rank(), s.subject.Properties[j].rank())
}

func (s *Session[C, E]) progress(format string, args ...any) {
	if s.settings.Progress != nil {
		s.settings.Progress(s.subject.Name + ": " + fmt.Sprintf(format, args...))
	}
}

func (s *Session[C, E]) restart() {
	if s.subject.Restart != nil {
		s.subject.Restart()
	}
}

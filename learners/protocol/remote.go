package protocol

import (
	"context"
	"errors"
	"sync"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
)

// ErrCommand is wrapped by the error for a command that is blank or could not be started.
var ErrCommand = errors.New("cannot run the command")

// A Remote is a learner in another process. It is safe for concurrent use: each
// call takes an idle process or starts one. A process is killed, with its
// descendants, when the context of its call ends.
type Remote struct {
	command string
	mu      sync.Mutex
	idle    []*worker
}

// NewRemote returns the learner that a shell command line starts. It starts
// nothing yet. The caller must Close it.
func NewRemote(command string) *Remote { return &Remote{command: command} }

// Close ends the idle processes. A later call starts a fresh one.
func (r *Remote) Close() {
	r.mu.Lock()
	defer r.mu.Unlock()
	var closing sync.WaitGroup
	for _, w := range r.idle {
		closing.Go(w.close)
	}
	closing.Wait()
	r.idle = nil
}

// Learn is a [learners.Learner] that passes the child's questions to t, and each basis
// that it sends to [learners.ShowBasis].
func (r *Remote) Learn(ctx context.Context, t learners.Teacher) (last automata.Automaton, err error) {
	p := t.Problem()
	start := startMessage(p)
	start.Role = new(Learner)
	start.MaxStates = &p.MaxStates
	err = r.runCase(ctx, start, p.Alphabet, func(m message) (message, error) {
		switch m.Type {
		case typeMembership:
			return answerWords(ctx, t, m)
		case typeStep:
			return answerStep(ctx, t, m)
		case typeEquivalence, typeResult:
			hypothesis, err := decodeHypothesis(m, p.Alphabet)
			if err != nil {
				return message{}, err
			}
			last = hypothesis
			if m.Type == typeResult {
				return message{}, nil
			}
			return answerEquivalence(ctx, t, hypothesis)
		}
		return message{}, wrongType(m, "membership, step, basis, equivalence or result")
	})
	return last, err
}

// Recover is a [learners.StatisticalLearner] that passes the child's questions to o.
//
// The recovery has a Fit if the child sent one with at least one state. That Fit has a
// suffix, and distinct states of the problem in the child's order. Its Solution has a
// square matrix for each symbol, in which an entry may be NaN; only without FullRank
// may it be nil instead.
func (r *Remote) Recover(ctx context.Context, o learners.Oracle) (recovery *learners.Recovery, err error) {
	p := o.Problem()
	start := message{
		Type:      typeStart,
		Role:      new(Learner),
		Kind:      automata.Semiautomaton,
		Alphabet:  p.Alphabet.Names(),
		States:    p.States,
		Tolerance: &p.Tolerance,
	}
	err = r.runCase(ctx, start, p.Alphabet, func(m message) (reply message, err error) {
		switch m.Type {
		case typeStatistical:
			return answerSuffixes(ctx, o, m)
		case typeResult:
			recovery, err = decodeRecovery(m, p)
			return message{}, err
		}
		return message{}, wrongType(m, "statistical or result")
	})
	return recovery, err
}

// runCase gives a case to a worker, and keeps the worker if the case ends well.
func (r *Remote) runCase(ctx context.Context, start message, alphabet automata.Alphabet, answer answerer) error {
	trace := traceOf(ctx)
	w := r.takeIdle()
	if w == nil {
		trace.Launched()
		p, err := startProcess(r.command)
		if err != nil {
			return err
		}
		w = &worker{process: p}
	}
	err := dialogue{w, alphabet, trace}.run(ctx, start, answer)
	if err != nil {
		w.close()
	}
	trace.Stderr(w.stderr.take())
	if err == nil {
		r.put(ctx, w)
	}
	return err
}

// takeIdle returns nil if no worker is idle.
func (r *Remote) takeIdle() *worker {
	r.mu.Lock()
	defer r.mu.Unlock()
	last := len(r.idle) - 1
	if last < 0 {
		return nil
	}
	w := r.idle[last]
	r.idle = r.idle[:last]
	return w
}

// put keeps w for another case, unless the context may have killed it.
func (r *Remote) put(ctx context.Context, w *worker) {
	if ctx.Err() != nil {
		w.kill()
		return
	}
	w.used = true
	r.mu.Lock()
	defer r.mu.Unlock()
	r.idle = append(r.idle, w)
}

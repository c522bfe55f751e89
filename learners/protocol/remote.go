package protocol

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/formats"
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
	idle    []*process
}

// NewRemote returns the learner that a shell command line starts. It starts
// nothing yet. The caller must Close it.
func NewRemote(command string) *Remote { return &Remote{command: command} }

// Close ends the idle processes. A later call starts a fresh one.
func (r *Remote) Close() {
	r.mu.Lock()
	defer r.mu.Unlock()
	var closing sync.WaitGroup
	for _, p := range r.idle {
		closing.Go(p.close)
	}
	closing.Wait()
	r.idle = nil
}

// Learn is a [learners.Learner] that passes the child's questions to t.
func (r *Remote) Learn(ctx context.Context, t learners.Teacher) (last automata.Automaton, err error) {
	p := t.Problem()
	start := startMessage(p)
	start.MaxStates = &p.MaxStates
	err = r.converse(ctx, start, func(m message) (reply message, err error) {
		switch m.Type {
		case typeMembership:
			return answerWords(ctx, t, m)
		case typeStep:
			return answerStep(ctx, t, m)
		case typeEquivalence, typeResult:
			hypothesis, err := decodeHypothesis(m, p.Alphabet)
			if err != nil {
				return reply, err
			}
			if last = hypothesis; m.Type == typeResult {
				return reply, nil
			}
			c, err := t.Equivalence(ctx, hypothesis)
			if c == nil {
				return message{Type: typeEquivalent}, err
			}
			return message{Type: typeCounterexample, Word: p.Alphabet.Spell(c.Word)}, err
		}
		return reply, malformed("type", fmt.Errorf("%.40q is not membership, step, equivalence or result", m.Type))
	})
	return last, err
}

// Recover is a [learners.StatisticalLearner] that passes the child's questions to o.
func (r *Remote) Recover(ctx context.Context, o learners.Oracle) (recovery *learners.Recovery, err error) {
	p := o.Problem()
	start := message{Type: typeStart, Kind: automata.Semiautomaton, Alphabet: p.Alphabet.Names(), States: p.States, Tolerance: &p.Tolerance}
	err = r.converse(ctx, start, func(m message) (reply message, err error) {
		switch m.Type {
		case typeStatistical:
			return answerSuffixes(ctx, o, m)
		case typeResult:
			result, err := decodeHypothesis(m, p.Alphabet)
			machine, _ := result.(*automata.Machine)
			recovery = &learners.Recovery{Machine: machine, Certain: m.Certain}
			return reply, err
		}
		return reply, malformed("type", fmt.Errorf("%.40q is not statistical or result", m.Type))
	})
	return recovery, err
}

// converse runs one case. It ends with "equivalent", or when answer has no reply.
func (r *Remote) converse(ctx context.Context, reply message, answer func(message) (message, error)) error {
	trace := traceOf(ctx)
	p, used, err := r.take(trace)
	if err != nil {
		return err
	}
	for first := true; err == nil && reply.Type != "" && reply.Type != typeEquivalent; first = false {
		var question message
		question, err = p.exchange(ctx, reply, 0)
		if first && !used && (err == nil || errors.Is(err, ErrMalformed)) {
			trace.Ready()
		}
		switch {
		case err == nil:
			reply, err = answer(question)
		case first && errors.Is(err, ErrExited) && used:
			err = fmt.Errorf("%w between two cases, but one process must serve many", err)
		case first && errors.Is(err, ErrExited) && commandNotRun(p.cmd.ProcessState.ExitCode()):
			err = fmt.Errorf("%w: %s", ErrCommand, strings.TrimSpace(p.stderr.take()))
		}
	}
	if err != nil {
		reply = message{Type: typeStop}
	}
	if reply.Type != "" {
		stop := context.AfterFunc(ctx, p.kill)
		_ = p.send(reply) // a child that has gone is found out at the next case
		stop()
	}
	if err != nil {
		p.close()
	}
	trace.Stderr(p.stderr.take())
	if err == nil {
		r.put(ctx, p)
	}
	return err
}

// commandNotRun knows the statuses by which sh and cmd.exe say so.
func commandNotRun(status int) bool { return status == 126 || status == 127 || status == 9009 }

// take returns an idle process, or else a new one.
func (r *Remote) take(trace Trace) (p *process, used bool, err error) {
	if p := r.takeIdle(); p != nil {
		return p, true, nil
	}
	trace.Launched()
	p, err = startProcess(r.command)
	return p, false, err
}

func (r *Remote) takeIdle() *process {
	r.mu.Lock()
	defer r.mu.Unlock()
	last := len(r.idle) - 1
	if last < 0 {
		return nil
	}
	p := r.idle[last]
	r.idle = r.idle[:last]
	return p
}

// put keeps p for another case, unless the context may have killed it.
func (r *Remote) put(ctx context.Context, p *process) {
	if ctx.Err() != nil {
		p.kill()
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.idle = append(r.idle, p)
}

func answerWords(ctx context.Context, t learners.Teacher, m message) (message, error) {
	words, err := decodeWords("words", t.Problem().Alphabet, m.Words)
	if err != nil {
		return message{}, err
	}
	values, err := t.Membership(ctx, learners.Words(words...))
	if err != nil {
		return message{}, err
	}
	raw, err := encodeValues(t.Problem().Kind, values)
	return message{Type: typeAnswers, Values: raw}, err
}

func answerStep(ctx context.Context, t learners.Teacher, m message) (message, error) {
	if m.Symbol == nil {
		return message{}, malformed("symbol", errMissing)
	}
	w, err := t.Problem().Alphabet.Word(*m.Symbol)
	if err != nil {
		return message{}, malformed("symbol", err)
	}
	output, err := t.Step(ctx, w[0])
	if err != nil {
		return message{}, err
	}
	raw, err := json.Marshal([]string{output})
	return message{Type: typeAnswers, Values: raw}, err
}

func answerSuffixes(ctx context.Context, o learners.Oracle, m message) (message, error) {
	suffixes, err := decodeWords("suffixes", o.Problem().Alphabet, m.Suffixes)
	if err != nil {
		return message{}, err
	}
	rows, err := o.Estimate(ctx, suffixes, nil)
	if err != nil {
		return message{}, err
	}
	raw, err := json.Marshal(rows)
	return message{Type: typeAnswers, Values: raw}, err
}

// decodeHypothesis lets a learner list the symbols in an order of its own.
func decodeHypothesis(m message, alphabet automata.Alphabet) (automata.Automaton, error) {
	if m.Hypothesis == nil {
		return nil, malformed("hypothesis", errMissing)
	}
	var h formats.JSON
	if err := h.UnmarshalJSON(m.Hypothesis); err != nil {
		return nil, malformed("hypothesis", err)
	}
	if own := h.Alphabet(); own.Len() != alphabet.Len() {
		return nil, malformed("hypothesis", fmt.Errorf("its alphabet has %d symbols, not %d", own.Len(), alphabet.Len()))
	}
	hypothesis, err := automata.Over(h.Automaton, alphabet)
	if err != nil {
		return nil, malformed("hypothesis", err)
	}
	return hypothesis, nil
}

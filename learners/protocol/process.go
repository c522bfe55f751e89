package protocol

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// grace is how long a child may take to exit by itself before it is killed.
	grace = time.Second
	// stderrGrace is how long a descendant may hold standard error open after the child has
	// exited. It is well within grace, so that such a child does not seem to linger.
	stderrGrace = grace / 4
	// killGrace is how long a killed child is waited for. That is ample to free a large heap;
	// a child that is still there is stuck in the kernel, or is not ours to kill.
	killGrace = 5 * time.Second
)

// A process is a child that speaks the protocol, with all of its descendants. They end
// when it is killed or closed, and when this process ends in any way.
type process struct {
	conn
	cmd           *exec.Cmd
	stdin, stdout *os.File // our ends of the pipes
	stderr        tail
	killTree      func()        // may be called any number of times
	exited        chan struct{} // is closed once cmd has its ProcessState
	usedTerminal  atomic.Bool   // is set before the child is killed for that
}

// startProcess runs a command line in the system's shell. Its error wraps [ErrCommand].
func startProcess(command string) (*process, error) {
	if strings.TrimSpace(command) == "" {
		return nil, fmt.Errorf("%w: it is empty", ErrCommand)
	}
	p, err := spawn(shell(command))
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrCommand, err)
	}
	return p, nil
}

func spawn(cmd *exec.Cmd) (*process, error) {
	childIn, stdin, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer childIn.Close()
	stdout, childOut, err := os.Pipe()
	if err != nil {
		stdin.Close()
		return nil, err
	}
	defer childOut.Close()

	p := &process{
		conn:   newConn(stdout, stdin),
		cmd:    cmd,
		stdin:  stdin,
		stdout: stdout,
		exited: make(chan struct{}),
	}
	p.cmd.Stdin = childIn
	p.cmd.Stdout = childOut
	p.cmd.Stderr = &p.stderr
	p.cmd.WaitDelay = stderrGrace
	killTree, err := startTree(cmd, stdin, &p.usedTerminal)
	if err != nil {
		stdin.Close()
		stdout.Close()
		return nil, err
	}
	p.killTree = sync.OnceFunc(killTree)
	go func() {
		_ = p.cmd.Wait() // the status is in ProcessState
		p.killTree()
		close(p.exited)
	}()
	return p, nil
}

// abandon kills a child that has not begun to run its command, and does not wait for it.
func abandon(cmd *exec.Cmd) {
	_ = cmd.Process.Kill() // fails if it has ended already
	go cmd.Wait()
}

// exchange sends a message and returns the child's next one. It kills the child
// if the context ends first, or a positive limit of silence passes.
func (p *process) exchange(ctx context.Context, m message, silence time.Duration) (message, error) {
	if silence > 0 {
		cause := fmt.Errorf("%w after %s (does it flush its output?)", ErrSilent, silence)
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, silence, cause)
		defer cancel()
	}
	p.tell(ctx, m)
	return p.hear(ctx)
}

// tell sends a message. It kills the child if the context ends first. A child that
// has gone is found out by hear, which first returns all that the child had sent.
func (p *process) tell(ctx context.Context, m message) {
	stop := context.AfterFunc(ctx, p.kill)
	defer stop()
	_ = p.send(m)
}

const terminalHint = "it tried to use the terminal, which it cannot; " +
	"if it asks for a password, as ssh does, give it a key or an agent"

// hear returns the child's next message. It kills the child if the context ends first.
func (p *process) hear(ctx context.Context) (message, error) {
	stop := context.AfterFunc(ctx, p.kill)
	m, err := p.receive()
	switch {
	case !stop():
		return message{}, context.Cause(ctx)
	case err == nil || errors.Is(err, ErrMalformed):
		return m, err
	}
	p.close()
	if p.usedTerminal.Load() {
		return message{}, fmt.Errorf("%w (%s)", ErrExited, terminalHint)
	}
	state := p.exitState()
	if state == nil {
		return message{}, fmt.Errorf("%w (it closed its output, and could not be killed)", ErrExited)
	}
	return message{}, fmt.Errorf("%w (%s)", ErrExited, state)
}

// exitState returns nil if the child has not exited.
func (p *process) exitState() *os.ProcessState {
	select {
	case <-p.exited:
		return p.cmd.ProcessState
	default:
		return nil
	}
}

// The exit statuses by which a shell says that it could not run a command.
const (
	shNotExecutable = 126
	shNotFound      = 127
	cmdExeNotFound  = 9009
)

// commandNotRun reports whether the shell has exited with such a status.
func (p *process) commandNotRun() bool {
	status := p.exitState().ExitCode()
	return status == shNotExecutable || status == shNotFound || status == cmdExeNotFound
}

// close ends the child's input, and kills it unless it then exits.
func (p *process) close() {
	p.stdin.Close()
	p.awaitExit(grace)
	p.kill()
}

// kill returns once the child is gone, or after killGrace. It may be called at any time.
func (p *process) kill() {
	p.killTree()
	p.awaitExit(killGrace)
	p.stdin.Close()
	p.stdout.Close()
}

func (p *process) awaitExit(limit time.Duration) {
	select {
	case <-p.exited:
	case <-time.After(limit):
	}
}

// A tail keeps the end of what is written to it.
type tail struct {
	mu   sync.Mutex
	text []byte
}

// tailSize holds a stack trace, and bounds the memory that a talkative child can take.
const tailSize = 16 << 10

func (t *tail) Write(b []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.text = append(t.text, b...)
	t.text = slices.Delete(t.text, 0, max(0, len(t.text)-tailSize))
	return len(b), nil
}

// take returns the text and forgets it.
func (t *tail) take() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	text := string(t.text)
	t.text = t.text[:0]
	return text
}

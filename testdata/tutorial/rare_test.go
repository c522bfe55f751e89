// Package rare measures how soon each runner finds a fault behind rare branches.
// measure.sh runs it. Its tests are meant to fail.
package rare

import (
	"context"
	"flag"
	"fmt"
	"os"
	"slices"
	"sync"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/lstar"
	"github.com/nerode/nerode/props"
)

var (
	faultName = flag.String("fault", "shallow", "the fault to plant: shallow, word or table")
	budget    = flag.Duration("budget", 30*time.Second, "the time that props.Test gets")
	pad       = flag.Bool("pad", false, "add zeros to the fuzzer's inputs, so that few are too short")
)

// A fault says whether the learner loses the counterexample w to the hypothesis h.
type fault func(h *automata.Machine, w automata.Word) bool

var faults = map[string]fault{"shallow": shallow, "word": word, "table": table}

// The conditions are arbitrary, but a small case can meet them. Each is a branch of its
// own, so that coverage tells how many were met.
const (
	states = 5
	length = 7
)

// The first three symbols of an alphabet.
const (
	a = iota
	b
	c
)

// shallow has four conditions.
func shallow(h *automata.Machine, w automata.Word) bool {
	if h.Size() != states {
		return false
	}
	if len(w) != length {
		return false
	}
	if w[0] != b {
		return false
	}
	return w[1] == a
}

// word fixes the rest of shallow's counterexample: nine conditions.
func word(h *automata.Machine, w automata.Word) bool {
	if !shallow(h, w) {
		return false
	}
	if w[2] != c {
		return false
	}
	if w[3] != c {
		return false
	}
	if w[4] != a {
		return false
	}
	if w[5] != b {
		return false
	}
	return w[6] == c
}

// table fixes five transitions of the hypothesis: seven conditions.
func table(h *automata.Machine, _ automata.Word) bool {
	if h.Size() != states {
		return false
	}
	if h.Alphabet().Len() != 2 {
		return false
	}
	if h.Next(4, a) != 2 {
		return false
	}
	if h.Next(4, b) != 1 {
		return false
	}
	if h.Next(3, a) != 3 {
		return false
	}
	if h.Next(2, b) != 0 {
		return false
	}
	return h.Next(3, b) == 1
}

// A lossy teacher is the faulty part of a learner that is otherwise right.
type lossy struct {
	learners.Teacher
	loses fault
}

func (l lossy) Equivalence(ctx context.Context, h automata.Automaton) (*learners.Counterexample, error) {
	counterexample, err := l.Teacher.Equivalence(ctx, h)
	if counterexample != nil && l.loses(h.(*automata.Machine), counterexample.Word) {
		return nil, progress.reach()
	}
	return counterexample, err
}

// A meter counts the learner's runs until it first reaches the fault. It writes to a
// file, since the fuzzer runs the learner in a process whose output it drops.
type meter struct {
	mu      sync.Mutex
	start   time.Time
	runs    int
	reached bool
}

var progress = meter{start: time.Now()}

// runsPerNote keeps the cost of writing far below that of the runs.
const runsPerNote = 100

func (m *meter) count() error {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.runs++
	if m.reached || m.runs%runsPerNote != 0 {
		return nil
	}
	return m.note("missed")
}

func (m *meter) reach() error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.reached {
		return nil
	}
	m.reached = true
	return m.note("found")
}

func (m *meter) note(outcome string) error {
	line := fmt.Sprintf("%s %.2f %d\n", outcome, time.Since(m.start).Seconds(), m.runs)
	return os.WriteFile("progress", []byte(line), 0o666)
}

func subject(tb testing.TB) props.Subject {
	loses, ok := faults[*faultName]
	if !ok {
		tb.Fatalf("there is no fault %q", *faultName)
	}
	learn := func(ctx context.Context, teacher learners.Teacher) (automata.Automaton, error) {
		if err := progress.count(); err != nil {
			return nil, err
		}
		return lstar.Learn(ctx, lossy{teacher, loses})
	}
	return props.Learner(*faultName, learn, automata.DFA)
}

func TestProps(t *testing.T) {
	props.Test(t, subject(t), props.Options{Time: *budget, Workers: 1})
}

func TestRapid(t *testing.T) {
	rapid.Check(t, props.Prop(subject(t)))
}

// padding is in bytes. At eight for each of rapid's draws, it is enough for 2,048 of them.
const padding = 16 << 10

func FuzzRare(f *testing.F) {
	check := rapid.MakeFuzz(props.Prop(subject(f)))
	if !*pad {
		f.Fuzz(check)
		return
	}
	zeros := make([]byte, padding)
	f.Fuzz(func(t *testing.T, input []byte) { check(t, slices.Concat(input, zeros)) })
}

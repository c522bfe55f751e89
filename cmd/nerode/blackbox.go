package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"

	"github.com/nerode/nerode/learners"
	"github.com/nerode/nerode/learners/conformance"
	"github.com/nerode/nerode/learners/protocol"
)

// A blackBox holds the flags with which learn and diff run a system and test it.
type blackBox struct {
	cmd       *cobra.Command
	command   string
	instances int
	silence   time.Duration
	tester    conformance.Tester
	repeat    int

	running  []*protocol.BlackBox
	restarts atomic.Int64
	progress atomic.Pointer[conformance.Progress]
}

// Some of its flags also apply to a file that stands in for a system.
var (
	testingFlags = []string{"tester", "extra-states", "guided", "tests", "test-length", "repeat"}
	processFlags = []string{"jobs", "silence"}
)

func blackBoxFlags(cmd *cobra.Command, execUsage string) *blackBox {
	b := &blackBox{cmd: cmd}
	b.tester.Watch = func(p conformance.Progress) { b.progress.Store(&p) }
	b.tester.Watch(conformance.Progress{ExtraStates: conformance.NoGuarantee})
	flags := cmd.Flags()
	flags.StringVar(&b.command, "exec", "", execUsage)
	flags.TextVar(&b.tester.Method, "tester", conformance.H,
		"black box: the `method` of testing, h, wp, w, random-wp or random-words")
	flags.IntVar(&b.tester.ExtraStates, "extra-states", 2, "black box: how many more states h, wp and w allow for")
	flags.BoolVar(&b.tester.Guided, "guided", true, "black box: run guided tests among those of h, wp or w")
	flags.IntVar(&b.tester.Tests, "tests", 1000, "black box: random tests of each hypothesis")
	flags.IntVar(&b.tester.Length, "test-length", 10, "black box: mean number of random symbols in a test")
	flags.IntVar(&b.repeat, "repeat", 1, "black box: ask every word this many times")
	flags.IntVarP(&b.instances, "jobs", "j", 1, "black box: instances to run at once")
	flags.DurationVar(&b.silence, "silence", time.Minute,
		"black box: the longest wait for one answer, or 0 for no limit")
	return b
}

// maxInstances is about as many processes as a user may have files open.
const maxInstances = 1024

func (b *blackBox) check() error {
	switch {
	case b.instances < 1 || b.instances > maxInstances:
		return fmt.Errorf("--jobs must be from 1 to %d", maxInstances)
	case b.repeat < 1 || b.repeat > learners.MaxRepeat:
		return fmt.Errorf("--repeat must be from 1 to %d", learners.MaxRepeat)
	}
	return b.tester.Check()
}

// start runs the instances of the system. The caller must close b, even after an error.
func (b *blackBox) start(p learners.Problem) (instances []learners.Teacher, err error) {
	options := protocol.BoxOptions{
		Silence:   b.silence,
		Reduce:    b.cmd.Flags().Changed("field"),
		Restarted: b.noteRestart,
	}
	for range b.instances {
		instance, err := protocol.StartBlackBox(b.command, p, options)
		if err != nil {
			return nil, err
		}
		b.running = append(b.running, instance)
		instances = append(instances, instance)
	}
	return instances, nil
}

func (b *blackBox) noteRestart(cause error) {
	if b.restarts.Add(1) == 1 {
		b.cmd.PrintErrf("nerode: restarting, and from now on only counting restarts: %v\n", cause)
	}
}

func (b *blackBox) close() {
	for _, instance := range b.running {
		instance.Close()
	}
}

// boxFigures says what it took to be sure of a black box's answers, and how sure that is.
type boxFigures struct {
	Retries   int    `json:"retries"`
	Conflicts int    `json:"conflicts"`
	Restarts  int    `json:"restarts"`
	Guarantee string `json:"guarantee,omitempty"`
}

func (b *blackBox) figures(cache *learners.VotingCache) *boxFigures {
	doubts := cache.Doubts()
	return &boxFigures{Retries: doubts.Retries, Conflicts: doubts.Conflicts, Restarts: int(b.restarts.Load())}
}

// guarantee says what is known of a model that has passed its tests.
func (b *blackBox) guarantee(cache *learners.VotingCache) string {
	claim := b.tester.Guarantee(b.progress.Load().Size) + withinTolerance(cache.Problem())
	if !b.tester.Method.IsComplete() {
		return claim
	}
	return claim + ", assuming that " + cache.Assumption()
}

// withinTolerance continues a guarantee over R.
func withinTolerance(p learners.Problem) string {
	if !p.Real {
		return ""
	}
	return fmt.Sprintf(", to within a relative tolerance of %g on each word tested", p.RealTolerance())
}

// guaranteeSoFar says what is known of the last model of a run that was stopped, if anything.
// The words on which that model rests have not been asked again.
func (b *blackBox) guaranteeSoFar(cache *learners.VotingCache, stop error) string {
	p := b.progress.Load()
	isCutShort := errors.Is(stop, learners.ErrBudget) ||
		errors.Is(stop, context.Canceled) || errors.Is(stop, context.DeadlineExceeded)
	if !isCutShort || p.ExtraStates == conformance.NoGuarantee {
		return ""
	}
	reached := b.tester
	reached.ExtraStates = p.ExtraStates
	return reached.Guarantee(p.Size) + withinTolerance(cache.Problem()) + ", assuming that every answer was right"
}

// suiteLeft continues a line of progress.
func (b *blackBox) suiteLeft() string {
	p := b.progress.Load()
	if p.ExtraStates == conformance.NoGuarantee {
		return ""
	}
	return fmt.Sprintf("; right up to %d states, %.0f%% of the suite left",
		p.Size+p.ExtraStates, math.Ceil(100*p.Left))
}

// misuse returns the error for a run that stopped on a mistake in the command line, or nil.
func misuse(stop error) error {
	switch {
	case errors.Is(stop, protocol.ErrCommand):
		return stop
	case errors.Is(stop, learners.ErrOutsideField):
		const advice = "Give --field: R takes floats, Q takes any fraction as it is, and GF(p) takes it modulo p"
		return fmt.Errorf("%w. %s", stop, advice)
	case errors.Is(stop, protocol.ErrRounded):
		return fmt.Errorf(`%w. Give --field R, or if they are exact send them as fractions, such as "3/10"`, stop)
	}
	return nil
}

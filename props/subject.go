package props

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/nerode/nerode/automata"
)

// A Subject is something to check, with the properties that apply to it.
type Subject struct {
	name       string
	population population
	properties []property
	// judge runs a case, and gives a verdict on each property that is wanted.
	judge func(context.Context, trial) (*outcome, error)
	// cases limits a default run, unless it is zero.
	cases int
	// own marks Nerode's subjects, of which every property is asked.
	own bool
	// command is the command line of a learner in another process, and reset ends
	// its processes.
	command string
	reset   func()
}

// Name returns the name under which s is reported.
func (s Subject) Name() string { return s.name }

// A level says when a property is asked.
type level uint8

const (
	always    level = iota // every correct subject has it
	byDefault              // unless it is waived
	onRequest
)

// A property is a named claim about every case within its premise.
type property struct {
	name  string
	level level
	// optional marks a premise that a correct subject need never meet.
	optional bool
}

// A rule decides a property from the evidence of one run.
type rule[E any] struct {
	property
	decide func(E) verdict
}

func propertiesOf[E any](rules []rule[E]) (properties []property) {
	for _, r := range rules {
		properties = append(properties, r.property)
	}
	return properties
}

// A trial is a case with the terms on which it runs.
type trial struct {
	Case
	wanted []property
	// silence is how long the subject may ask nothing new. After patience, it is
	// stopped when it does.
	silence, patience time.Duration
}

func (t trial) wants(name string) bool {
	return slices.ContainsFunc(t.wanted, func(p property) bool { return p.name == name })
}

type status uint8

const (
	isOutside status = iota // the case doesn't meet the premise, or the run was cut short
	isHeld
	isFailed
)

// A verdict is what one case says of one property.
type verdict struct {
	status  status
	cause   string
	witness *witness
}

// A witness is a word on which two automata differ.
type witness struct {
	word      automata.Word
	want, got automata.Value
}

var (
	outside = verdict{}
	holds   = verdict{status: isHeld}
)

func fails(format string, args ...any) verdict {
	return verdict{status: isFailed, cause: fmt.Sprintf(format, args...)}
}

// demand holds if ok, and otherwise fails with this cause.
func demand(ok bool, format string, args ...any) verdict {
	if ok {
		return holds
	}
	return fails(format, args...)
}

// on adds the word that tells the target from another automaton.
func (v verdict) on(w automata.Word, target, other automata.Automaton) verdict {
	want, err := target.Value(w)
	got, otherErr := other.Value(w)
	if errors.Join(err, otherErr) == nil {
		v.witness = &witness{w, want, got}
	}
	return v
}

// An outcome is the verdicts on a case, and what a report shows of its run.
type outcome struct {
	verdicts     map[string]verdict
	inconclusive bool
	silent       bool // the subject hung
	leaked       bool // and its goroutine is still running
	took         time.Duration
	transcript   []func() string
	rounds       []round
	longest      int // counterexample
	result       automata.Automaton
	stderr       string
}

func decide[E any](o *outcome, t trial, rules []rule[E], evidence E) *outcome {
	o.verdicts = map[string]verdict{}
	for _, r := range rules {
		if t.wants(r.name) {
			o.verdicts[r.name] = r.decide(evidence)
		}
	}
	return o
}

// selected returns the properties that the options ask of s.
func (s Subject) selected(o Options) (wanted []property) {
	for _, p := range s.properties {
		if p.level == always || !slices.Contains(o.Waive, p.name) && (p.level == byDefault || s.own || slices.Contains(o.Require, p.name)) {
			wanted = append(wanted, p)
		}
	}
	return wanted
}

// checkNames refuses a name that no subject has, which would otherwise do nothing.
func checkNames(subjects []Subject, o Options) error {
	var all []property
	for _, s := range subjects {
		all = append(all, s.properties...)
	}
	for i, name := range slices.Concat(o.Waive, o.Require) {
		found := slices.IndexFunc(all, func(p property) bool { return p.name == name })
		if found < 0 {
			var names []string
			for _, p := range all {
				if p.level != always && !slices.Contains(names, p.name) {
					names = append(names, p.name)
				}
			}
			return fmt.Errorf("unknown property %q: those that can be waived or required are %v", name, names)
		}
		if i < len(o.Waive) && all[found].level == always {
			return fmt.Errorf("the property %s cannot be waived: everything that is correct has it", name)
		}
	}
	return nil
}
